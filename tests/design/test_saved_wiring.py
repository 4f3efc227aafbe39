"""A board is saved, built and calibrated. Then it is opened again, changed, and compared."""

import re
import tomllib
from dataclasses import replace

import pytest

from controller.plugins.registry import read_layout
from engine.kiwetin.box import read_box
from engine.wicket.board import read_board
from hardware.kit import woodwork
from hardware.panel import load_panel
from tests.design.test_editing import ROW, drawing

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small_kit")]


def calibrated(cli, file):
    """Every wire was soldered somewhere else than the kit said."""
    planned = load_panel(str(file))
    status, said, _ = cli("calibrate", "--panel", file, "--fault", "scrambled:3", "--out", file)
    assert status == 0, said
    built = load_panel(str(file))
    assert built.leds != planned.leds
    return built


def edited(file, *changes):
    text = file.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    file.write_text(text)


def lines_of(question):
    return [line for lines in question["lists"].values() for line in lines]


def holes(panel):
    left, _, _, top = panel.geometry.bounds
    return {
        (h.kind, h.name, round(left + h.at[0], 1), round(top - h.at[1], 1)) for h in woodwork.holes(panel)
    }


def is_soldered_alike(old, new):
    before, after = (panel.wiring.contacts(panel.pins(old.host)) for panel in (old, new))
    return before.items() <= after.items() and (new.order, new.leds[: len(old.leds)]) == (old.order, old.leds)


class Board:
    """One that was drawn and saved."""

    def __init__(self, editor, points=ROW, **answers):
        self.page, self.folder = drawing(editor, "kiwetin", "Track", points), editor.boards / "our-kiwetin"
        self.panel_file, self.layout_file = self.folder / "panel.toml", self.folder / "layout.toml"
        for question, answer in answers.items():
            self.page.ask("build", question, answer)
        assert self.page.saves() is None

    @property
    def panel(self):
        return load_panel(str(self.panel_file))

    @property
    def layout(self):
        return read_layout(self.layout_file)


@pytest.fixture
def board(editor):
    return Board(editor)


@pytest.mark.parametrize("route", ["still open", "address", "list", "files alone", "undo and redo"])
def test_another_die_adds_its_lamps_and_leaves_all_else_as_it_was_built(editor, board, cli, route):
    page = board.page
    built = calibrated(cli, board.panel_file)
    edited(board.panel_file, ("gamma = 2.2", "gamma = 2.0 # too pale"), ("[leds]", "# From the shop\n[leds]"))
    edited(
        board.layout_file, ("[dice]", "# Gran's dice\n[dice]"), ('move = "1 2 3"', "move = [1, 2, 2] # worn")
    )
    if route == "files alone":
        (editor.folder / f"drafts/{page.draft}.draft").unlink()
    if route in ("address", "list", "files alone"):
        editor.restart()
        page = editor.line(page.draft) if route == "address" else editor.opens("open_saved", "our-kiwetin")
    for step in ["undo"] * 3 + ["redo"] * 3 if route == "undo and redo" else []:
        page.ask(step)
    page.ask("add_row", "dice.grab")
    before = board.panel_file.read_text()
    listed = lines_of(page.saves())
    assert board.panel_file.read_text() == before and page.view["saved"] is None
    page.saves(agrees=True)

    assert is_soldered_alike(built, board.panel) and holes(built) < holes(board.panel)
    new = sorted(name.removesuffix("-lamp") for _, name, *_ in holes(board.panel) - holes(built))
    assert new == re.findall(r"lamp (\w+) is new", " ".join(listed)) == [f"third{n}" for n in range(1, 7)]
    assert not woodwork.clashes(board.panel) and "third6" in board.layout.lamps
    assert all(kept in board.panel_file.read_text() for kept in ("2.0 # too pale", "shop\n[leds]"))
    assert all(kept in board.layout_file.read_text() for kept in ("dice\n[dice]", "[1, 2, 2] # worn"))
    assert [entry["state"] for entry in editor.line().view["home"]["boards"]] == ["saved"]


def test_a_slip_is_listed_and_can_be_put_back_and_a_move_keeps_the_calibration(board, cli):
    page, built = board.page, calibrated(cli, board.panel_file)
    page.ask("move", "s3", 0.408, 0.5)
    assert page.view["changes"]["moved"] == ["s3"]
    assert [line for line in lines_of(page.saves()) if line.startswith("The reed of space 3 moves 4 mm, to ")]
    page.ask("put_back")
    assert page.view["changes"] is None and page.view["saved"]
    page.ask("undo")
    listed = lines_of(page.saves(agrees=True))
    assert is_soldered_alike(built, board.panel) and len(listed) == len(holes(board.panel) - holes(built))


@pytest.mark.parametrize(
    ("wiring", "spaces"), [("mcp23017", 8), ("matrix", 10), ("direct", 8), ("shift-register", 8)]
)
def test_a_new_space_gets_a_new_input_and_no_other_wire_moves(editor, cli, wiring, spaces):
    """Each of these is full, and needs another chip, row or pin."""
    board = Board(editor, [(n / 11, 0.5) for n in range(1, spaces + 1)], wiring=wiring, lamps="none")
    page, built = board.page, calibrated(cli, board.panel_file)
    page.ask("insert", "s1", "s2")
    page.ask("move", new := f"s{spaces}", 0.2, 0.8)
    page.ask("delete", "s5")
    listed = lines_of(page.saves(agrees=True))
    assert is_soldered_alike(built, board.panel) and board.panel.reeds == built.reeds | {new}
    assert list(board.layout.cells.values())[:7] == ["s0", "s1", new, "s2", "s3", "s4", "s6"]
    assert listed[1] == "The reed of space 2 is new, 100 mm from the left and 80 mm above the bottom edge."
    assert listed[2].startswith("The reed of space 2 goes to GP") or wiring == "shift-register"
    assert listed[3:] == ["The LED string goes on from its end to space 2."]


def test_a_space_that_is_deleted_and_clicked_again_has_its_old_hole(board):
    board.page.ask("delete", "s3")
    board.page.ask("click", 0.405, 0.503)
    assert board.page.view["saved"]


def test_a_yes_holds_only_for_the_changes_that_were_shown(board):
    page, before = board.page, board.panel
    page.ask("move", "s3", 0.408, 0.5)
    token = page.saves()["token"]
    page.ask("move", "s4", 0.5, 0.6)
    assert page.ask("save", token)["token"] != token and board.panel == before


def test_another_computer_keeps_the_calibration_and_wiring_afresh_says_that_it_does_not(board, cli):
    page, built = board.page, calibrated(cli, board.panel_file)
    edited(
        board.panel_file,
        ("[cells]", "[cells] # measured twice"),
        ("s1 = [100, 200]", "s1 = [100, 200] # knot"),
    )
    page.ask("build", "host", "pico")
    assert lines_of(page.saves(agrees=True)) == ["The wires move from the Pi to a Pico."]
    assert (board.panel.wiring, board.panel.leds) == (built.wiring, built.leds)
    page.ask("build", "keep", "no")
    page.ask("insert", "s1", "s2")
    listed = " ".join(lines_of(page.saves(agrees=True)))
    assert "moves from GP" in listed and "The LED string takes another way" in listed
    assert (
        list(board.layout.cells.values())
        == list(board.panel.geometry.points)[:9]
        == [f"s{n}" for n in range(9)]
    )
    assert board.panel.order == built.order
    assert all(kept in board.panel_file.read_text() for kept in ("# measured twice", "# knot"))
    page.ask("undo")
    assert (list(page.at)[:3], page.view["changes"]) == (["s0", "s1", "s3"], None)


def test_a_die_gets_a_lamp_for_each_pip_unless_its_owner_will_not_drill(editor, board):
    page, before = board.page, board.panel_file.read_text()
    page.ask("set", "dice.move", 0, 0, "1 2 3 4")
    page.ask("build", "lamps", "kept")
    assert page.problems[0][1].startswith("The board lacks a lamp")
    assert page.saves() is None and board.panel_file.read_text() == before
    page.ask("build", "lamps", "strip")
    page.saves(agrees=True)
    assert board.layout.lamps["die4"] in board.panel.leds


def test_a_built_in_board_says_what_would_move_too(editor):
    page = editor.opens("open_built_in", "kiwetin", "forest")
    page.ask("add_row", "dice.grab")
    page.saves(agrees=True)
    panel, forest = load_panel(str(editor.boards / "our-kiwetin-forest/panel.toml")), load_panel("forest")
    assert is_soldered_alike(forest, panel) and len(holes(panel) - holes(forest)) == 6
    page = editor.opens("open_built_in", "wicket", "forest")
    page.ask("move", "a1", 0.06, 0.95)
    assert page.saves()["lists"]["To wire"]


def test_a_comment_outlasts_its_line_and_runes_keep_their_order_and_spelling(board):
    page = board.page
    page.ask("build", "lamps", "kept")
    page.ask("add_row", "dice.grab")
    for row, name in enumerate(["Troll", "No #2"]):
        page.ask("add_row", "runes")
        page.ask("set", "runes", row, 0, name)
    page.saves()
    edited(board.layout_file, ('grab3 = "2 3 4 5 6 X"', 'grab3 = "2 3 4 5 6 X" # the blue one'))
    page.ask("remove_row", "dice.grab", 2)
    page.ask("set", "runes", 0, 0, "Big Troll")
    page.saves()
    box, text = read_box(board.layout.data), board.layout_file.read_text()
    assert (len(box.grab_dice), [rune.name for rune in box.deck.values()][-2:]) == (2, ["Big Troll", "No #2"])
    assert "# the blue one" in text and text.count("#2") == 1


def test_wickets_own_rings_stay_until_a_path_changes(editor):
    page = editor.opens("open_built_in", "wicket", "forest")
    page.saves()
    file = editor.boards / "our-wicket-the-ewok-forest/layout.toml"
    before, paths = file.read_text(), read_board(read_layout(file).data).paths
    assert "ring1" not in tomllib.loads(before)["rings"]
    page.ask("cut", "a1", "a2")
    assert page.saves() is None
    after = read_board(read_layout(file).data).paths
    assert {(a, b) for a in paths for b in paths[a]} ^ {(a, b) for a in after for b in after[a]} == {
        ("a1", "a2"),
        ("a2", "a1"),
    }


def test_a_new_name_reaches_the_kit_and_the_board_stays_in_its_folder(editor, board, cli):
    built = calibrated(cli, board.panel_file)
    board.page.ask("name", "Ada's")
    assert board.page.saves() is None
    assert (board.folder / "kit/a4/pi.pdf").read_text() == "Ada's"
    assert board.panel == replace(built, name="Ada's")
    assert [(entry["name"], entry["board"]) for entry in editor.line().view["home"]["boards"]] == [
        ("Ada's", "our-kiwetin")
    ]
