import json
import os
import subprocess
import sys

import pytest

from benchmarks import players
from controller.bots.balance.trials import interval
from tests.advice.asking import HERE

pytestmark = pytest.mark.slow

WICKET = "game wicket\nplayer wicket Ada\nplayer paploo\n"
WON = f"{WICKET}has wicket berries nuts pears mushrooms honey\nat wicket b1\nstep wicket b2\n"
KIWETIN = "game kiwetin\nplayer red ki\nplayer blue tin\nhand 1 tailwind\nat red 38\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="game.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_hint_prints_a_line_of_json_for_each_record(cli, saved):
    status, out, _ = cli("hint", saved(WICKET, "a"), saved(KIWETIN, "b"), saved(WON, "c"), "--json")
    wicket, kiwetin, won = map(json.loads, out.splitlines())
    assert (status, len(wicket["actions"]), wicket["actions"][0]) == (0, 3, "step wicket b1")
    assert kiwetin["actions"] == ["rune 1 tailwind"]
    assert won == {"actions": [], "why": "Ada has won, so there is nothing left to play."}


def test_a_plain_hint_can_be_appended_to_its_record(cli, saved):
    _, out, _ = cli("hint", saved(WICKET), "--level", "Normal")
    assert json.loads(cli("replay", saved(WICKET + out), "--json")[1])["turn"] == 2


def test_a_hint_is_the_same_in_every_process(saved):
    files = [saved(f"{WICKET}at wicket {rock}\n", rock) for rock in ("c3", "g2", "i9", "b7")]
    command = [sys.executable, "-m", "reedlight", "hint", *files]
    printed = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": salt}) for salt in "12"}
    assert len(printed) == 1


def test_hint_names_the_line_of_a_bad_record(cli, saved):
    status, _, err = cli("hint", file := saved(f"{WICKET}step wicket e5\n"))
    assert (status, err.startswith(f"{file}:4: wicket cannot step to e5")) == (2, True)


def balance(cli, *words):
    status, out, err = cli("balance", *words, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_the_seed_decides_the_games_and_the_cores_do_not(cli):
    one, two, other = (
        balance(cli, "kiwetin", "--games", 25, "--jobs", jobs, "--seed", seed)
        for jobs, seed in ((1, 0), (2, 0), (1, 1))
    )
    assert one == two != other
    for table in ("seats", "characters", "picked"):
        assert [share["games"] for share in one[table].values()] == [25] * 3
        assert sum(share["wins"] for share in one[table].values()) == 25 == sum(one["turns"].values())


@pytest.mark.parametrize("layout", ["forest", "chessboard"])
def test_no_pick_is_a_bad_one_and_every_rule_happens_with_the_default_dice_and_tiles(cli, layout):
    """A coarse check: moving one tile can take a third of a character's wins."""
    report = balance(cli, "kiwetin", "--layout", layout, "--rule", "runes", "off", "--games", 600)
    assert all(0.26 < share["share"] < 0.41 for share in report["picked"].values())
    assert {"headwind", "sails"} <= report["events"].keys()
    assert "tailwind" not in report["events"]


def mean_turns(report):
    return sum(int(turns) * games for turns, games in report["turns"].items()) / report["games"]


@pytest.mark.parametrize(
    ("whole", "short"),
    [("wicket --games 4", "--rule foods 2"), ("kiwetin --rule runes off --games 80", "--rule race short")],
)
def test_a_short_game_takes_half_the_turns_at_most(cli, whole, short):
    assert (
        mean_turns(balance(cli, *f"{whole} {short}".split())) <= mean_turns(balance(cli, *whole.split())) / 2
    )


def test_a_head_start_gives_easy_a_chance_against_normal(cli):
    """A coarse check. The manual has the figures of many more games."""
    duel = ["wicket", "--rule", "foods", 2, "--games", 48, "--bot", 1, "easy"]
    without, ahead = (
        balance(cli, *duel, *more)["seats"]["1"]["share"] for more in ([], ["--head-start", 1, 2])
    )
    assert without < 0.25 < ahead < 0.75


def test_games_without_dice_differ_on_an_owners_layout(cli):
    report = balance(cli, HERE / "long-tracks.toml", "--players", 4, "--games", 8)
    assert (report["unfinished"], len(report["characters"])) == (0, 4)
    assert len(report["turns"]) > 4


def test_a_record_is_played_on_from_its_end_and_charted(cli, saved):
    status, out, _ = cli("balance", saved(KIWETIN), "--games", 10)
    assert status == 0
    assert f"  Seat 1 100.0 % (72.2 to 100.0) {'█' * 40}\n" in out
    assert "  TIN      0.0 % (0.0 to 27.8)\n" in out
    assert "Turns a game (mean 1.0, median 1, from 1 to 1)" in out


def test_a_terminal_shows_progress(cli, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert f"\r[{'█' * 20:40}] 2 of 4" in cli("balance", "kiwetin", "--games", 4)[2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["wikket"], "Did you mean 'wicket'?"),
        (["wicket", "--layout", "chess"], "Did you mean 'chessboard'?"),
        (["wicket", "--players", "5"], "--players"),
        (["wicket", "--games", "0"], "--games"),
        (["wicket", "--rule", "honey", "all"], "unknown value for honey"),
        (["kiwetin", "--choose", "shufled"], "Did you mean 'shuffled'?"),
        (["wicket", "--bot", "3", "easy"], "the seat must be"),
        (["wicket", "--head-start", "1", "4"], "a head start must be"),
        (["missing.toml"], "missing.toml: cannot read this file"),
        ([WON], "this game is over"),
        ([WICKET, "--players", "3"], "a record has its own set-up"),
        ([WICKET, "--layout", "forest"], "--layout goes with a game's name"),
    ],
)
def test_balance_refuses_in_one_line(cli, saved, words, cause):
    status, out, err = cli("balance", *(saved(word) if "\n" in word else word for word in words))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_the_benchmark_plays_every_duel_to_its_end(capsys):
    assert players.main(["--quick"]) == 0
    rows = [line.split(" | ") for line in capsys.readouterr().out.split("\n\n")[0].splitlines()[2:]]
    assert [row[6] for row in rows] == ["0"] * len(players.DUELS)
    assert rows[0][3:5] + rows[0][7:8] == ["hard", "random", "100.0 %"]
