"""A phone is let in at the board, and then does from the page what would need a terminal."""

import json
import subprocess
import sys
import time
from array import array
from base64 import b64decode, b64encode
from contextlib import ExitStack, suppress
from io import BytesIO
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from controller.runtime.upkeep import Progress
from controller.sound.audio_files import as_wav, read_recording
from controller.table.consent import Change
from controller.web.admitted import browser_of
from controller.web.transfers import PART_BYTES
from hardware.appliance.jobs import Network, Update, Wifi
from hardware.signals import Switch
from testkit.table import KIWETIN, WICKET
from tests.sound.recordings import pitch_of, tone, wav
from tests.web.people import PHONE
from tests.web.rig import Line, served
from userfiles.errors import ReedlightError
from userfiles.messages import message

AWKWARD = 'Mum\'s "net" $(reboot) <b>'


class Helper:
    """Stands for the box's privileged helper, and keeps what it was asked to do."""

    def __init__(self):
        self.jobs, self.failed, self.latest = [], None, Update("none")

    def wifi(self):
        return Wifi(None, "reedlight-1234", True, [Network(AWKWARD, 70, False)], self.failed)

    def check_network(self, name, password):
        if len(password) < 8:
            raise ReedlightError("short").known_as("box.bad-password")

    def join(self, name, password):
        self.jobs.append((name, password))

    def last_update(self):
        return self.latest

    def check_wheel(self, wheel):
        wheel.read()
        return "9.9"

    def update(self, wheel):
        self.jobs.append(wheel.read())


@pytest.fixture
def box(serve):
    return lambda *record: serve(*record, hands=False, phones=True, box=Helper())


def new_browser(rig):
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{rig.port}/") as page:
        return {"Cookie": page.headers["Set-Cookie"].partition(";")[0]}


def line_of(rig, browser, link="no key"):
    return rig.line(link, additional_headers=browser)


def hold(rig, *buttons, ms=3200):
    for is_down in (True, False):
        for button in buttons:
            rig.board.hold(Switch("button", button), is_down)
        rig.wait(ms if is_down else 100)


def outcome(line):
    while line.sees("consent")["stage"] in ("waiting", "working"):
        line.listen()
    return line.state["consent"]


def agree(rig):
    rig.wait(1000)
    if rig.scene.mode != "menu":
        hold(rig, "menu")
    hold(rig, "ok", "hint")


def let_in(rig, name="Mum"):
    door = line_of(rig, browser := new_browser(rig))
    door.ask("knock", name)
    agree(rig)
    assert (outcome(door)["stage"], door.state["door"]) == ("done", "open")
    return browser


def send(line, data):
    line.ask("upload", len(data))
    for at in range(0, len(data), PART_BYTES):
        line.ask("part", b64encode(data[at : at + PART_BYTES]).decode())


def fetch(line, *request):
    size = line.ask(*request)
    return b"".join(b64decode(line.ask("download", at)) for at in range(0, size, PART_BYTES))


def test_a_new_phone_sees_nothing_and_can_only_ask(box):
    rig = box(KIWETIN + "name 1 Secretta\n")
    door = line_of(rig, new_browser(rig))
    for request in (["menu"], ["backup"], ["saved", 0], ["switch-off"]):
        assert "not been let in" in door.answer(*request)["error"]
    door.ask("knock", "")
    assert (set(door.state), rig.scene.mode) == ({"words", "door", "consent", "answer"}, "playing")
    assert "Secretta" not in json.dumps(door.heard)
    assert line_of(rig, {"Accept-Language": "fr-FR,en"}).sees("words")["language"] == "fr"
    assert "cookies" in line_of(rig, {}).answer("knock", "")["error"]


def test_the_gesture_lets_in_only_the_phone_that_asked_first_even_if_it_has_dozed_off(box):
    rig = box()
    first, second = new_browser(rig), new_browser(rig)
    (door := line_of(rig, first)).ask("knock", "Mum")
    door.socket.close()
    other = line_of(rig, second)
    assert "Another screen" in other.answer("knock", "Stranger")["error"]
    other.ask("never-mind")
    agree(rig)
    while "door" in (line := line_of(rig, first)).listen():
        line.socket.close()
    assert (line.sees("now")["mode"], other.sees("door")) == ("menu", "shut")


def test_a_request_that_nobody_agrees_to_expires(box):
    rig = box()
    (door := line_of(rig, new_browser(rig))).ask("knock", "")
    rig.wait(120_000)
    agree(rig)
    assert (outcome(door)["stage"], door.state["door"]) == ("expired", "shut")


def test_a_phone_is_remembered_after_a_restart_until_it_is_forgotten(tmp_path):

    with served(tmp_path, hands=False, phones=True) as rig:
        mum, dad = let_in(rig), let_in(rig, "Dad <b>")
    assert mum["Cookie"].partition("=")[2] not in (tmp_path / "phones.txt").read_text()
    with served(tmp_path, hands=False, phones=True) as rig:
        mums, dads = line_of(rig, mum), line_of(rig, dad)
        (phone,) = [phone for phone in mums.ask("admitted") if not phone["isThis"]]
        assert (phone["name"], dads.sees("now")["mode"]) == ("Dad <b>", "menu")
        mums.ask("forget", phone["browser"])
        with pytest.raises(ConnectionClosed):
            dads.ask("backup")
        assert line_of(rig, dad).sees("door") == "shut"


def test_a_seats_code_admits_a_phone_to_that_seat_alone(box):
    rig = box(KIWETIN)
    link, browser = rig.line().ask("invite", 2)["link"], new_browser(rig)
    phone = line_of(rig, browser, link)
    assert phone.sees("you")["seat"] == 2
    for request in (["backup"], ["admitted"], ["wifi"], ["switch-off"], ["upload", 1], ["offers"]):
        assert "nknown request" in phone.answer(*request)["error"]
    assert line_of(rig, browser).sees("door") == "shut"


def test_the_start_screen_sets_a_real_board_up_and_the_lights_lead_the_pieces_out(box):
    rig = box()
    page, row = rig.line(), {"character": "", "level": "off"}
    seats = [
        row | {"piece": "latara", "name": "Ada"},
        row | {"piece": "paploo", "level": "hard", "name": "Hal"},
    ]
    page.ask("start", "wicket", seats, {"foods": "2"})
    for _ in range(5):
        assert "chips" in rig.scene.prompt()
        hold(rig, "ok", ms=100)
    match = rig.scene.match
    assert (match.names, match.bots, match.rules.house["foods"]) == (["Ada", "Hal"], {2: "hard"}, "2")
    assert (rig.scene.mode, rig.scene.put["b8"]) == ("setup", ["latara"])
    assert "Hal" not in rig.scene.settings.names.values()


def test_playing_again_keeps_whoever_came_late(box):
    page = box(KIWETIN + "join green ki Léo\nleave 1\n").line()
    (offer,) = [offer for offer in page.ask("offers") if offer["name"] == "kiwetin"]
    assert [(seat["piece"], seat["name"]) for seat in offer["seats"]] == [("blue", ""), ("green", "Léo")]


def test_the_wifi_and_the_program_change_only_once_that_is_agreed(box):
    rig = box()
    page, jobs, wheel = line_of(rig, let_in(rig)), rig.upkeep.box.jobs, bytes(range(256)) * 400
    assert page.ask("wifi")["heard"][0]["name"] == AWKWARD
    assert "8 to 63" in page.answer("join-wifi", AWKWARD, "short")["error"]
    page.ask("join-wifi", "Withdrawn", "long enough")
    page.ask("join-wifi", AWKWARD, "long enough")
    assert not jobs
    agree(rig)
    assert AWKWARD in outcome(page)["said"][0]
    send(page, wheel)
    page.ask("update")
    assert jobs == [(AWKWARD, "long enough")]
    agree(rig)
    assert (outcome(page)["stage"], jobs[1:]) == ("done", [wheel])


def test_a_backup_goes_to_the_phone_and_comes_back_once_that_is_agreed(box, tmp_path):
    rig = box(WICKET)
    page = line_of(rig, let_in(rig))
    backup = fetch(page, "backup")
    assert ZipFile(BytesIO(backup)).namelist() == ["reedlight-backup.txt", "games/0001-wicket.txt"]
    (tmp_path / "games/0001-wicket.txt").write_text(KIWETIN)
    send(page, backup[:-9])
    assert "damaged" in page.answer("restore")["error"]
    send(page, backup)
    page.ask("restore")
    assert rig.restarts.empty()
    agree(rig)
    rig.restarts.get(timeout=20)()
    said = outcome(page)["said"]
    assert said[0] == "The backup is back. Games added: 1. Recordings, settings and other files: 0."
    assert sorted(file.name for file in tmp_path.glob("games/*")) == ["0001-wicket.txt", "0002-wicket.txt"]


def test_a_service_that_runs_as_root_takes_no_file(box, monkeypatch):
    rig = box()
    rig.upkeep.is_service = True
    for user, is_refused in ((0, True), (999, False)):
        monkeypatch.setattr("os.geteuid", lambda user=user: user)
        assert ("error" in rig.line().answer("upload", 1)) == is_refused


def test_a_report_from_the_page_holds_no_name_and_replays_a_request(box, cli, tmp_path):
    rig = box(KIWETIN + "name 1 Secretta\n")
    report = fetch(line_of(rig, let_in(rig)), "report", False)
    (file := tmp_path / "report.txt").write_bytes(report)
    assert b"Secretta" not in report
    assert cli("sim", "--script", file)[1].startswith("playing: Name1, press OK")


def test_a_recording_replaces_a_line_and_the_one_before_is_kept(box, tmp_path):

    page = box().line()
    name = next(each["name"] for each in page.ask("recordings")["recordable"] if each["label"] == "Two more!")
    takes = [as_wav(array("h", [9000] * length + [-9000] * length) * 200) for length in (20, 30)]
    for take, asked, why in [
        (takes[0], "../../settings", "nknown sound"),
        (as_wav(array("h", bytes(9000))), name, "silent"),
        (b"M4A", name, "cannot play"),
    ]:
        send(page, take)
        assert why in page.answer("record", asked)["error"]
    for take in takes:
        send(page, take)
        page.ask("record", name)
    assert page.ask("recordings")["own"] == [[name, "Two more!"]]
    assert page.ask("recital", "Two more!", "") == [{"wav": page.ask("hear", name)}]
    assert (tmp_path / f"sounds/earlier/{name}.wav").read_bytes() == takes[0]
    page.ask("language", "fr")
    assert page.ask("recordings")["own"] == [[name, "Two more!"]]


def test_a_parent_is_let_in_records_a_line_and_saves_a_backup_by_touch(box, visit, tmp_path_factory):
    rig, memo = box(WICKET), tmp_path_factory.mktemp("phone") / "memo.wav"
    memo.write_bytes(wav(tone(rate=48_000), rate=48_000, bits=24, channels=(0, 1)))
    mum = visit(rig, PHONE, "no key", script="// A browser of its own, with no cookie yet.")
    page = mum.page
    page.get_by_label("Whose phone is this?").fill("Mum")
    page.get_by_text("Ask to be let in", exact=True).tap()
    page.wait_for_selector("#consent[open]")
    agree(rig)
    mum.arrives().clicks("Board")
    page.get_by_text("Your own voice").tap()
    page.get_by_label("Look for a word").fill("a WIN")
    page.get_by_label("Record it").set_input_files(memo)
    page.get_by_text("Listen").tap()
    page.get_by_text("Backup", exact=True).tap()
    page.get_by_text("Make a backup").tap()
    with page.expect_download() as saving:
        page.get_by_text("Save reedlight-").tap()
    recorded = read_recording(ZipFile(saving.value.path()).read("sounds/win.wav"))
    assert pitch_of(recorded) == pytest.approx(440, rel=0.03)


@pytest.mark.slow
def test_how_a_restore_has_ended_is_not_hidden_by_the_board_screen(box, visit):
    rig = box()
    page = (mum := visit(rig, PHONE, painted=True)).page
    page.keyboard.press("Escape")
    mum.clicks("Board")
    page.wait_for_selector("#upkeep[open]")
    browser = browser_of(SimpleNamespace(headers=Headers(Cookie=page_cookie(page))))
    rig.upkeep.progress = Progress(browser, Change.RESTORE, "done", (message("backup.newer-kept"),))
    page.reload()
    page.wait_for_selector("#upkeep[open]")
    page.locator("#consent").get_by_role("button", name="Close").tap()
    page.wait_for_selector("#consent", state="hidden")


def page_cookie(page):
    return "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies())


@pytest.mark.slow
def test_how_a_long_job_has_ended_shows_by_itself(serve, visit):
    rig = serve(WICKET, hands=False, phones=True, box=(helper := Helper()))
    page = (mum := visit(rig, PHONE).arrives()).page
    mum.clicks("Board")
    page.get_by_text("Update", exact=True).tap()
    page.get_by_text("Choose the new version").wait_for()
    helper.latest = Update("not-started", "9.9")
    page.get_by_text("9.9 did not start").wait_for()
    page.get_by_text("Wi-Fi", exact=True).tap()
    page.get_by_label("The network's name").fill("Home")
    page.get_by_label("Its password").fill("not the one")
    page.get_by_text("Join this network").tap()
    page.wait_for_selector("#consent[open]")
    agree(rig)
    page.get_by_text("is joining Home").wait_for()
    helper.failed = ("Home", "password")
    page.get_by_text("could not join Home").wait_for()
    page.wait_for_selector("#consent", state="hidden")


def test_the_start_screen_makes_way_when_another_screen_starts_a_game(box, visit):
    rig = box(WICKET)
    first, second = (visit(rig, PHONE).arrives() for _ in range(2))
    for each in (first, second):
        each.clicks("New game")
        each.sees_the_start_screen()
    first.clicks("Start")
    second.page.wait_for_selector("#start", state="hidden")
    assert rig.scene.mode == "setup"


@pytest.mark.slow
def test_the_real_command_starts_again_after_a_restore_with_the_backups_settings(cli, tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/settings.toml").write_text("volume = 35\n")
    cli("backup", tmp_path / "old.zip", "--data-dir", tmp_path / "old")
    command = [sys.executable, "-m", "reedlight", "sim", "--port", "0", "--no-browser", "--data-dir", "new"]
    with (
        subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as sim,
        ExitStack() as stack,
    ):
        stack.callback(sim.terminate)
        site = sim.stdout.readline().strip().rstrip("/")
        lines = (
            Line(None, stack.enter_context(connect(f"ws{site[4:]}/live", origin=site, proxy=None)))
            for _ in range(2)
        )
        send(page := next(lines), (tmp_path / "old.zip").read_bytes())
        page.ask("restore")
        with pytest.raises(ConnectionClosed):
            page.ask("agree")
            outcome(page)
        while not is_listening(site):
            assert sim.poll() is None
            time.sleep(0.05)
        page = next(lines)
        assert (outcome(page)["stage"], page.sees("sound")["volume"]) == ("done", 35)
    assert sim.returncode == 0


def is_listening(site):
    with suppress(OSError), build_opener(ProxyHandler({})).open(site):
        return True
    return False
