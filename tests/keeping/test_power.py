"""Pulled plugs, damaged files and bad disks."""

import errno
import json
import os
import random
import subprocess
import sys
import threading
import time

import pytest

import reedlight
from controller.storage.saves import Saves
from testkit.table import KIWETIN, WICKET, open_table
from userfiles.errors import ReedlightError

pytestmark = pytest.mark.slow


def saved(folder):
    return Saves(folder).listed()[-1].path


def play_a_little(folder):
    with open_table(KIWETIN + "tile 5 rune", folder=folder) as table:
        table.do("page name 1 Zoë; cards snare")
        table.roll(3)
        table.move("a9", "e8")
        table.roll("X", 2)
        table.move("e8", "c8")
        table.press("undo")
        table.move("c8", "a9")
        table.press("ok")


def test_after_a_cut_at_any_byte_the_game_is_back_at_its_last_whole_action(tmp_path):
    play_a_little(tmp_path / "whole")
    data = saved(tmp_path / "whole").read_bytes()
    # The set-up lines are written to another name and then renamed, so no cut can fall inside them.
    for cut in range(data.index(b"name 1"), len(data) + 1):
        (games := tmp_path / str(cut) / "games").mkdir(parents=True)
        (games / "0001-kiwetin.txt").write_bytes(data[:cut] + b"\0" * 9 * (cut % 3 == 0))
        whole = reedlight.replay(data[: data.rindex(b"\n", 0, cut) + 1].decode())
        with open_table(folder=games.parent) as table:
            assert (table.mode, table.state["pieces"], table.turn) == (
                "playing",
                whole["pieces"],
                whole["turn"],
            )
            assert table.state == whole or whole["waiting"] == "draw"
            table.press("ok")
            assert reedlight.replay(saved(games.parent)) == table.state


def test_a_restart_checks_the_pieces_against_the_record(sit, tmp_path):
    with open_table(WICKET, folder=tmp_path) as table:
        table.move("b2", "a2")
    table = sit(folder=tmp_path, stand=False)
    table.do("place a2; place b9; place e2; place h5; place e8; place b5; place e5; wait 5000")
    assert (table.mode, table.turn, table.lit("take"), table.lit("put")) == ("fixing", 2, {"b9"}, {"b8"})


@pytest.mark.parametrize("damage", [b"step wicket h9\n", b"\xff\xfe\x01junk\n", b"\0" * 40 + b"\n"])
def test_a_damaged_record_is_kept_aside_untouched(sit, tmp_path, damage):
    (tmp_path / "games").mkdir()
    data = WICKET.encode() + b"step wicket b1\n" + damage + b"step wicket c1\n"
    (tmp_path / "games/0001-wicket.txt").write_bytes(data)
    table = sit(folder=tmp_path)
    assert (table.at("wicket"), "damaged" in table.scene.notices[0]) == ("b1", True)
    table.move("b1", "a2")
    assert (tmp_path / "damaged/0001-wicket.txt").read_bytes() == data
    assert reedlight.replay(saved(tmp_path))["turn"] == 2


def test_a_record_that_cannot_be_read_at_all_is_left_where_it_is(sit, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/0007-ludo.txt").write_text("game ludo\nroll 6\n")
    with open_table(folder=tmp_path) as table:
        assert (table.mode, "left as it is" in table.scene.notices[0]) == ("menu", True)
    sit(WICKET, folder=tmp_path)
    assert (tmp_path / "games/0007-ludo.txt").read_text() == "game ludo\nroll 6\n"
    assert saved(tmp_path).name == "0008-wicket.txt"


def test_a_new_game_leaves_the_old_one_on_file_to_be_resumed(sit, tmp_path, cli):
    with open_table(WICKET, folder=tmp_path) as table:
        table.move("b2", "a2")
    with open_table(KIWETIN, folder=tmp_path):
        pass
    listed = [json.loads(line) for line in cli("games", "--json", "--data-dir", tmp_path)[1].splitlines()]
    assert [(game["name"], game["state"]["turn"]) for game in listed] == [
        ("0001-wicket", 2),
        ("0002-kiwetin", 1),
    ]
    with open_table(folder=tmp_path, resume="1") as table:
        table.move("b8", "b9")
    assert sit(folder=tmp_path).at("latara") == "b9"


def test_an_owners_layout_is_kept_with_its_game(sit, tmp_path):
    text = sit(KIWETIN).match.rules.layout.data.file_text().replace('move = "1 2 3"', 'move = "5"')
    (tmp_path / "box.toml").write_text(text, encoding="utf-8")
    (tmp_path / "r.txt").write_text(KIWETIN + "layout box.toml")
    with open_table(tmp_path / "r.txt", folder=tmp_path / "data") as table:
        table.press("ok")
    (tmp_path / "box.toml").unlink()
    assert sit(folder=tmp_path / "data").at("red") == "7"


def test_broken_settings_are_reported_and_never_overwritten(sit, tmp_path):
    (tmp_path / "settings.toml").write_text("brightnes = 40\n")
    table = sit(WICKET, folder=tmp_path)
    table.press("menu")
    assert "Did you mean 'brightness'?" in table.scene.notices[0]
    assert (tmp_path / "settings.toml").read_text() == "brightnes = 40\n"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_bad_disk_warns_and_play_goes_on_and_is_saved_later(sit, tmp_path, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    table = sit(WICKET, folder=tmp_path)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fail)
        table.move("b2", "a2")
        table.move("b8", "b9")
        assert (table.turn, len(table.lit("warning"))) == (1, 1)
        assert os.strerror(code).lower() in table.scene.notices[0]
    table.wait(6000)
    assert (table.scene.notices, reedlight.replay(saved(tmp_path))) == ([], table.state)


def test_a_data_folder_that_cannot_be_made_does_not_stop_play(sit, tmp_path):
    (tmp_path / "file").touch()
    table = sit(WICKET, folder=tmp_path / "file" / "data")
    table.move("b2", "a2")
    assert (table.turn, "not being saved" in table.scene.notices[0]) == (2, True)


class SlowDisk:
    """Each sync lasts until the test lets it end."""

    def __init__(self, table):
        self.table, self.may_end = table, threading.Event()

    def fsync(self, _):
        assert self.may_end.wait(30)

    def finish(self):
        self.may_end.set()
        done = threading.Event()
        self.table.shell.autosave._worker.post("after", done.set)
        assert done.wait(30)
        self.table.wait(10)


@pytest.fixture
def slow(sit, tmp_path, monkeypatch):
    disk = SlowDisk(sit(WICKET, folder=tmp_path, inline=False))
    disk.finish()
    disk.may_end.clear()
    monkeypatch.setattr(os, "fsync", disk.fsync)
    yield disk
    disk.may_end.set()


def test_nothing_is_shown_before_it_is_synced_and_no_reading_is_lost_meanwhile(slow, tmp_path):
    table = slow.table
    table.move("b2", "a2", rest_ms=600)
    table.do("lift b8; wait 100; place a8; wait 100; lift a8; wait 100; place b9; wait 700")
    assert (table.turn, table.match.history) == (1, [])
    slow.finish()
    assert (table.at("wicket"), table.at("latara")) == ("a2", "b9")
    assert reedlight.replay(saved(tmp_path)) == table.state


def test_a_disk_that_hangs_is_given_up_on_with_a_warning(slow):
    slow.table.move("b2", "a2", rest_ms=3000)
    assert (slow.table.turn, "does not answer" in slow.table.scene.notices[0]) == (2, True)
    slow.finish()
    assert not slow.table.scene.notices


def test_a_second_copy_on_the_same_folder_is_refused(sit, tmp_path):
    sit(WICKET, folder=tmp_path)
    with pytest.raises(ReedlightError, match="another reedlight is using this folder"):
        sit(folder=tmp_path)


def test_the_latest_game_is_found_whatever_the_wall_clock_says(sit, tmp_path, monkeypatch):
    for record in (KIWETIN, WICKET):
        with open_table(record, folder=tmp_path):
            os.utime(saved(tmp_path), (0, 0) if record == WICKET else None)
    monkeypatch.setattr(time, "time", lambda: pytest.fail("the wall clock was read"))
    monkeypatch.setattr("logging.Logger.isEnabledFor", lambda *_: False)
    table = sit(folder=tmp_path)
    table.move("b2", "a2")
    monkeypatch.undo()
    assert (table.state["game"], table.turn) == ("wicket", 2)


def test_the_real_process_killed_at_random_moments_never_loses_what_it_showed(tmp_path):
    """On a board of buttons, OK alone plays Kiwetin, so the process can be fed far ahead of the kill."""
    (record := tmp_path / "start.txt").write_text(KIWETIN + "player green ki")
    (script := tmp_path / "hands.txt").write_text("press ok\nshow\npress ok\nshow\npress undo\nshow\n" * 3000)
    chance, start, lines = random.Random(3), ["--record", record], []
    for _ in range(8):
        command = [
            "sim",
            "--panel",
            "forest-buttons",
            "--data-dir",
            tmp_path / "data",
            "--script",
            script,
            *start,
        ]
        with subprocess.Popen([sys.executable, "-m", "reedlight", *command], stdout=subprocess.PIPE) as board:
            shown = [json.loads(board.stdout.readline())["state"] for _ in range(chance.randint(1, 60))]
            board.kill()
        before, lines = lines, saved(tmp_path / "data").read_text().splitlines()
        assert lines[: len(before)] == before
        states = iter(
            reedlight.replay("\n".join(lines[:n])) for n in range(max(len(before), 8), len(lines) + 1)
        )
        state = None
        for wanted in shown:
            while state != wanted:
                state = next(states)
        start = ["--resume"]
    assert len(Saves(tmp_path / "data").listed()) == 1


def test_resuming_the_game_in_play_keeps_turns_that_are_not_saved_yet(sit, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.EROFS, "Read-only file system")

    table = sit(WICKET, folder=tmp_path)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", fail)
        table.move("b2", "a2")
        table.do("press menu 2500; press menu 2500")
        table.shell.resume("1")
    table.wait(6000)
    table.move("b5", "b4")
    table.press("ok")
    assert table.turn == 1
    assert reedlight.replay(saved(tmp_path)) == table.state
