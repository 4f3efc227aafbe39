"""A plug-in that never returns takes down its own game at most."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from controller.plugins import registry, watchdog
from controller.plugins.watchdog import Limits
from controller.storage.saves import Saves
from controller.table.inputs import Resume
from controller.web import archive
from controller.web.tally import Tally
from hardware.notify import Notifier
from testkit.table import WICKET, match_of
from tests.games.spoiling import replace
from tests.test_faulty_plugins import SAVE, assert_the_board_goes_on, package, save  # noqa: F401
from userfiles.errors import ReedlightError

pytestmark = pytest.mark.slow

TOO_LONG = "it did not answer in time"
PATIENCE_S = 20


def spin(over):
    while not over.is_set():
        pass


def wait(over):
    over.wait()


def catch_errors(over):
    while not over.is_set():
        try:
            time.sleep(0.01)
        except Exception:
            continue


def catch_everything(over):
    while not over.is_set():
        try:
            over.wait()
        except BaseException:
            continue


@pytest.fixture
def hang(snakes, monkeypatch):
    """Make a method hang until the test is over. Gives a list with an entry for each call."""
    over, calls = threading.Event(), []

    def spoil(method, how=wait, limit=0.2):
        replace(monkeypatch, method, lambda *_: (calls.append(method), how(over)))
        monkeypatch.setattr(Limits, "slow_call" if method == "advise" else "call", limit)
        return calls

    watchdog.allow_waking()
    yield spoil
    over.set()


@pytest.mark.parametrize(
    ("method", "how"),
    [("play", spin), ("play", wait), ("play", catch_everything), ("lights", wait), ("read_spaces", spin)],
)
def test_a_hang_at_the_start(sit, hang, save, method, how):  # noqa: F811
    hang(method, how)
    table = sit(folder=save.parent.parent, faulty=True)
    assert f"the plug-in snakes has a fault ({TOO_LONG}" in table.scene.notices[0]
    assert_the_board_goes_on(table, save)


@pytest.mark.parametrize(("method", "how"), [("play", spin), ("chances", wait), ("animate", catch_errors)])
def test_a_hang_in_mid_game(sit, hang, save, method, how):  # noqa: F811
    table = sit(folder=save.parent.parent, faulty=True)
    hang(method, how)
    table.do("dice 3 3; press ok")
    assert f"The plug-in snakes has a fault ({TOO_LONG}" in table.scene.notices[0]
    assert_the_board_goes_on(table, save)


def test_an_import_that_hangs_is_waited_for_once(sit, package, save, monkeypatch):  # noqa: F811
    (package / "__init__.py").write_text(
        "import time\nopen(__file__ + '.tries', 'a').write('x')\nwhile True: time.sleep(0.01)"
    )
    monkeypatch.setattr(Limits, "slow_call", 0.3)
    table = sit(folder=save.parent.parent, faulty=True)
    assert f"snakes does not load ({TOO_LONG}, at {package / '__init__.py'}:3)" in table.scene.notices[0]
    assert (package / "__init__.py.tries").read_text() == "x"
    assert_the_board_goes_on(table, save)


def test_the_other_saved_games_are_listed_and_tallied(cli, hang, save):  # noqa: F811
    won = "has wicket berries nuts pears mushrooms honey\nat wicket b1\nstep wicket b2\n"
    save.with_name("0002-wicket.txt").write_text(WICKET + won)
    hang("play")
    saves = Saves(save.parent.parent)
    status, out, _ = cli("games", "--data-dir", saves.folder)
    assert (status, TOO_LONG in out, "Wicket has won" in out) == (0, True, True)
    wicket, snakes = archive.listing(saves, 0, "en")["games"]
    assert (wicket["winner"], TOO_LONG in snakes["error"]) == ("Wicket", True)
    assert Tally().count(saves, "en")["rows"][0] == {"name": "Wicket", "wins": 1, "games": 1}
    assert save.read_text() == SAVE


def test_a_saved_game_that_hangs_as_it_is_shown_is_refused(hang, save):  # noqa: F811
    review = archive.Review(Saves(save.parent.parent), "1", "en")
    hang("describe")
    with pytest.raises(ReedlightError, match=TOO_LONG):
        review.step(1)


@pytest.mark.parametrize("how", [spin, wait])
def test_a_computer_whose_advisor_hangs_plays_on_and_does_not_ask_it_again(sit, hang, how):
    calls = hang("advise", how)
    table = sit("game snakes;rule dice two;player red;player blue;bot 1 hard;roll 1 2")
    table.wait(5000)
    assert table.match.lines[-1] in ("move 1", "move 2")
    assert f"snakes could not think of a move ({TOO_LONG}" in table.scene.notices[0]
    table.press("hint")
    assert (bool(table.scene.hint), calls) == (True, ["advise"])


def test_another_games_computer_does_not_wait_for_that_advisor(sit, hang):
    calls = hang("advise", limit=10 * PATIENCE_S)
    table = sit("game snakes;player red;player blue;bot 1 hard", inline=False)
    wicket = match_of(WICKET + "bot 1 easy")
    table.do("lift a1; lift a1")
    table.shell.handle(Resume(registry.game_on(wicket.rules.layout), wicket))
    table.stand_pieces()
    give_up_at = time.monotonic() + PATIENCE_S
    while not (table.match.history and calls) and time.monotonic() < give_up_at:
        table.wait(100)
    assert (len(table.match.history), calls) == (3, ["advise"])


def test_a_long_record_and_a_slow_advisor_are_no_hang(cli, snakes, save, monkeypatch):  # noqa: F811
    game = registry.find_game("snakes")
    play, advise = game.rules.play, game.advise
    monkeypatch.setattr(Limits, "call", 0.3)
    replace(monkeypatch, "play", lambda *args: (time.sleep(0.002), play(*args))[1])
    replace(monkeypatch, "advise", lambda *args: (time.sleep(0.6), advise(*args))[1])
    save.write_text(SAVE + "roll 1 1\nundo 1\n" * 300)
    assert cli("hint", save)[::2] == (0, "")


def test_a_hang_is_stopped_before_systemd_would_restart_the_board(monkeypatch):
    unit = (Path(__file__).parents[2] / "systemd/reedlight.service").read_text()
    seconds = int(re.search(r"WatchdogSec=(\d+)", unit)[1])
    monkeypatch.setenv("WATCHDOG_USEC", str(seconds * 10**6))
    assert Notifier()._every_ms / 1000 + Limits.call + 2 * watchdog.LOOK_SECONDS < seconds


NEVER_WOKEN = """
def lights(*_):
    print("hung", flush=True)
    while True:
        try: time.sleep(999)
        except BaseException: pass
Snakes.lights = lights
"""


@pytest.mark.parametrize(
    ("code", "sent", "grace", "status"),
    [
        ("print('hung', flush=True); time.sleep(999)", signal.SIGINT, 999, 0),
        (NEVER_WOKEN, signal.SIGTERM, 0.1, 1),
    ],
    ids=["in its import", "beyond waking"],
)
def test_a_signal_ends_a_program_that_hangs(snakes, package, save, code, sent, grace, status):  # noqa: F811
    with (package / "__init__.py").open("a") as file:
        file.write(f"import time\n{code}")
    program = f"""
import sys
from controller.cli import live, main
live.Limits.call = live.Limits.slow_call = 999
live.STOPPING_SECONDS = {grace}
sys.exit(main(sys.argv[1:]))
"""
    words = ["sim", "--no-browser", "--port", "0", "--data-dir", save.parent.parent]
    path = {"PYTHONPATH": os.pathsep.join([str(package.parent), str(snakes.parent)])}
    with subprocess.Popen(
        [sys.executable, "-c", program, *words], stdout=subprocess.PIPE, env=os.environ | path
    ) as board:
        try:
            assert board.stdout.readline() == b"hung\n"
            board.send_signal(sent)
            assert (board.wait(PATIENCE_S), save.read_text()) == (status, SAVE)
        finally:
            board.kill()
