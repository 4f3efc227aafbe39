"""One board has one entry, and no draft overwrites work that it has not seen."""

import os
import shutil
from pathlib import Path

import pytest

from controller.design import saving
from controller.plugins.registry import parse_match
from controller.storage.journal import Journal
from controller.storage.saves import Saves
from hardware.panel import load_panel
from testkit.table import KIWETIN, open_table
from tests.design.conftest import Editor
from tests.design.test_editing import ROW, drawing, photo
from tests.design.test_saved_wiring import Board, calibrated, edited, is_soldered_alike, lines_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small_kit")]

STALE, OLDER, NEWER, NAMESAKE = (letter * 12 for letter in "abcd")
"""The drafts in first_format/, which a release that wrote that format made."""


def entries(editor, *keys):
    return [tuple(entry[key] for key in keys) for entry in editor.line().view["home"]["boards"]]


def move_die(page):
    return page.view["draft"]["rows"]["dice.move"][0][0]


def test_a_board_has_one_entry_however_often_it_is_opened_and_saved(editor):
    first = Board(editor).page
    for faces in ("1 2", "1 1 2"):
        page = editor.opens("open_saved", "our-kiwetin")
        page.ask("set", "dice.move", 0, 0, faces)
        assert entries(editor, "draft", "state") == [(first.draft, "changed")]
        page.saves()
    page.ask("name", "Slip")
    editor.line().ask("discard", page.draft)
    assert entries(editor, "name", "state") == [("Our Kiwetin", "saved")]
    assert len(list(editor.folder.glob("drafts/*.draft"))) == 1


def test_the_last_that_was_opened_comes_first_whatever_the_clock_says(editor):
    first = drawing(editor, "kiwetin", "Track", ROW[:1])
    os.utime(editor.folder / f"drafts/{first.draft}.draft", (2**32, 2**32))
    second = drawing(editor, "wicket", "Rocks", ROW[:1])
    assert entries(editor, "draft") == [(second.draft,), (first.draft,)]
    editor.line(first.draft)
    assert entries(editor, "draft") == [(first.draft,), (second.draft,)]


def test_changes_by_hand_join_those_in_the_editor_and_win_where_they_clash(editor):
    page = (board := Board(editor)).page
    page.ask("photo", photo())
    page.ask("set", "dice.grab", 0, 0, "6 X")
    edited(board.layout_file, ('"1 2 3"', '"1 2"'))
    page.ask("ping")
    assert (move_die(page), page.view["news"], page.view["saved"]) == ("1 2", "", None)
    page.ask("set", "dice.move", 0, 0, "3")
    edited(board.layout_file, ('"1 2"', '"2"'))
    page.ask("ping")
    assert move_die(page) == "2" and "unsaved changes to: Movement die." in page.view["news"]
    page.ask("undo")
    assert move_die(page) == "3" and page.view["picture"]
    assert page.view["draft"]["rows"]["dice.grab"][0] == ["6 X"]


def test_a_file_that_changes_while_the_kit_is_drawn_is_not_overwritten(editor, monkeypatch):
    board = Board(editor)
    monkeypatch.setattr(saving, "kit_files", lambda *_: edited(board.panel_file, ('"GRB"', '"RGB"')) or [])
    board.page.saves()
    assert "changed while its kit was drawn" in board.page.view["saving"]["failure"]
    assert board.panel.order == "RGB"


def test_a_file_with_a_mistake_is_told_of_and_the_draft_waits_for_it(editor):
    board = Board(editor)
    board.page.ask("name", "Mine")
    edited(board.panel_file, ('"GRB"', '"pink"'))
    assert f"{board.panel_file}:" in editor.line(board.page.draft).view["home"]["trouble"]
    edited(board.panel_file, ('"pink"', '"RGB"'))
    assert editor.line(board.page.draft).view["draft"]["name"] == "Mine"


def played_on(folder):
    record = KIWETIN.replace("\n", "\nlayout layout.toml\n", 1) + "roll 1\n"
    Journal(Saves(folder)).save(parse_match(record, folder=folder))


def starts(folder):
    """The mode that the board comes up in, and its notices."""
    with open_table(panel=str(folder / "panel.toml"), folder=folder) as table:
        return table.mode, list(table.scene.notices)


def test_a_saved_game_goes_on_after_its_board_has_lost_a_space(editor):
    board = Board(editor, [*ROW, (0.9, 0.5)])
    played_on(board.folder)
    board.page.ask("delete", "s2")
    assert board.page.saves() is None and starts(board.folder) == ("playing", [])


def test_the_games_of_a_board_that_is_replaced_go_with_its_files_and_play_there(editor):
    played_on(folder := Board(editor).folder)
    page = editor.opens("open_built_in", "wicket", "forest")
    page.ask("name", "Our Kiwetin")
    question = page.saves(agrees=True)
    assert question["text"].startswith("Another board") and "0001-kiwetin" in lines_of(question)
    assert (starts(folder), starts(folder / "earlier-1")) == (("menu", []), ("playing", []))
    assert entries(editor, "draft", "state") == [(page.draft, "saved")]


@pytest.fixture
def upgraded(tmp_path):
    with Editor(shutil.copytree(Path(__file__).with_name("first_format"), tmp_path / "data")) as editor:
        yield editor


def test_drafts_of_the_first_format_open_whole_and_only_unsaved_work_is_listed(upgraded):
    assert entries(upgraded, "draft", "state") == [
        (OLDER, "apart"),
        (NEWER, "changed"),
        (NAMESAKE, "unsaved"),
    ]
    stale = upgraded.line(STALE)
    assert move_die(stale) == "1 2 3 4" and stale.view["saved"]
    stale.ask("undo")
    assert move_die(stale) == "1 2 3" and stale.view["saved"] is None
    assert (len(upgraded.line(NAMESAKE).at), move_die(upgraded.line(OLDER))) == (8, "1 1 2")


def test_a_draft_of_the_first_format_keeps_the_wiring_and_asks_if_it_may_be_older(upgraded, cli):
    built = calibrated(cli, file := upgraded.boards / "our-kiwetin/panel.toml")
    page = upgraded.opens("open_saved", "our-kiwetin")
    assert page.draft == NEWER and len(lines_of(page.saves(agrees=True))) == 4
    assert is_soldered_alike(built, load_panel(str(file)))
    assert "Movement die" in upgraded.line(OLDER).saves()["lists"]["What differs"]
