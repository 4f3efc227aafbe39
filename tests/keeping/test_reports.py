"""The flight recorder's report replays to the same state."""

import json
import re
from random import Random

import pytest

from controller.storage import flight_recorder as flight
from testkit.by_lights import child_at
from testkit.fingers import MIXED
from testkit.plans import new_record
from testkit.sloppy import KiwetinFamily, WicketFamily
from testkit.table import WICKET, match_of, open_table
from tests.hardware.workshop import calibrated_board

pytestmark = pytest.mark.slow


@pytest.fixture
def replayed(cli, tmp_path):
    def replay(*options):
        assert cli("report", "--data-dir", tmp_path, "--out", tmp_path / "report.txt", *options)[0] == 0
        status, out, err = cli("sim", "--script", tmp_path / "report.txt", "--json")
        assert (status, err) == (0, "")
        return essence(json.loads(out))

    return replay


def essence(shown):
    """A report has no names."""
    state = shown["state"] and shown["state"] | {
        "players": [p | {"name": ""} for p in shown["state"]["players"]]
    }
    return {"mode": shown["mode"], "state": state, "cues": shown["cues"]}


def test_a_report_holds_no_name(replayed, tmp_path):
    (tmp_path / "settings.toml").write_text('[names]\n3 = "Xavier"\nlatara = "Xenia Tin"\n')
    with open_table("game kiwetin;player red we Xiomara;player blue tin tin Xu", folder=tmp_path) as table:
        table.do("page name 1 Xanthe; page join green ki Xerxes #2; page name wicket Xolani; wait 1000")
    assert replayed() == essence(table.show())
    report = (tmp_path / "report.txt").read_text()
    assert not re.findall(r"X\w+", report)
    assert "player blue tin Name" in report


@pytest.mark.parametrize("game", ["wicket", "kiwetin"])
def test_a_game_from_the_menu_with_a_computer_player(replayed, tmp_path, game):
    with open_table(folder=tmp_path, seed=None) as table:
        table.do("page name 1 Zoë; page bot 2 easy")
        child_at(table, game).play_from_the_menu()
    assert replayed() == essence(table.show())


@pytest.mark.parametrize(("game", "family"), [("wicket", WicketFamily), ("kiwetin", KiwetinFamily)])
def test_sloppy_hands_with_a_recorder_that_fills_many_times(replayed, tmp_path, monkeypatch, game, family):
    monkeypatch.setattr(flight, "STRETCH_CHARACTERS", 1500)
    record = new_record(game, random := Random(5))
    with open_table(record, folder=tmp_path) as table:
        family(table, match_of(record), MIXED, random).play()
    assert replayed() == essence(table.show())
    assert "with file record.txt" in (tmp_path / flight.EARLIER).read_text()
    assert len((tmp_path / flight.LATEST).read_text().split("wait 50\n", 1)[1]) < 2 * 1500 + 100


def test_a_chattering_reed_cannot_fill_the_disk(replayed, tmp_path, monkeypatch):
    monkeypatch.setattr(flight, "STRETCH_CHARACTERS", 1000)
    with open_table(WICKET, folder=tmp_path) as table:
        table.do("lift b2;" + "stuck g7 closed; wait 5; stuck g7 open; wait 5;" * 1000)
    assert max(file.stat().st_size for file in tmp_path.glob("flight*")) < 3000
    assert replayed()["state"] == essence(table.show())["state"]


def test_the_report_carries_the_makers_own_panel_and_the_stretch_before_a_restart(replayed, tmp_path):
    with open_table(WICKET, board=calibrated_board("forest-lite", seed=2), folder=tmp_path) as table:
        table.move("b2", "c3", rest_ms=3000)
    with open_table(folder=tmp_path):
        pass
    assert replayed("--earlier") == essence(table.show())
    assert table.mode == "fixing"


def test_a_chattering_reed_that_fills_the_recorder_leaves_a_set_up_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(flight, "STRETCH_CHARACTERS", 1000)
    with open_table(folder=tmp_path) as table:
        table.do("press ok; place b2; place b8; wait 50; press ok; press next")
        before = table.show()["prompt"]
        table.do("stuck g7 closed; wait 50; stuck g7 open; wait 50;" * 1000)
        assert (table.mode, table.show()["prompt"]) == ("setup", before)
    assert (tmp_path / flight.EARLIER).exists()


@pytest.mark.parametrize(("game", "family"), [("wicket", WicketFamily), ("kiwetin", KiwetinFamily)])
def test_a_game_goes_the_same_with_the_recorder_and_without(tmp_path, monkeypatch, game, family):
    monkeypatch.setattr(flight, "STRETCH_CHARACTERS", 500)
    record, games = new_record(game, Random(7)), []
    for folder in (None, tmp_path):
        with open_table(record, folder=folder) as table:
            family(table, match_of(record), MIXED, Random(7)).play()
            games.append((table.match.lines, table.log(), table.shell.now_ms))
    assert games[0] == games[1]


@pytest.mark.parametrize("first", ["with seed 7", "with screen", "with edition 2", "with edition 99"])
def test_a_report_of_another_edition_is_refused(cli, tmp_path, first):
    (report := tmp_path / "report.txt").write_text(f"# readings\n{first}\nwith game wicket\npress ok\n")
    status, out, err = cli("sim", "--script", report)
    assert (status, out) == (2, "")
    assert err.startswith(f"{report}:2: this report is of another edition")


def test_a_guided_game_a_head_start_and_players_who_come_and_go(replayed, tmp_path):
    with open_table(folder=tmp_path, seed=None) as table:
        child_at(table, "kiwetin").learn_from_the_menu()
        table.do("press ok; place b9; place c9; page head-start blue 2; page rule kiwetin race short")
        table.do("press ok;" * 8)
        table.do("page join green tin Cy #3; page hand-over 1 easy; page leave 2; wait 3000")
    assert table.match.seats == [1, 3]
    assert replayed() == essence(table.show())
