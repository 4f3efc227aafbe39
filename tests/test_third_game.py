"""Snakes and Ladders comes in by its entry point, and gets all this with no code of its own."""

import pytest

import reedlight
from controller.kit import contents as kit
from controller.plugins import registry
from hardware.panel import load_panel
from testkit.by_lights import child_at
from testkit.table import open_table

SNAKES = "game snakes;player red;player blue;"

pytestmark = pytest.mark.usefixtures("snakes")


def test_it_passes_the_check():
    reedlight.check_game(registry.find_game("snakes"))


def test_a_child_plays_it_from_the_menu_by_the_lights(sit):
    table = sit(panel="forest-lite")
    assert table.scene.options == ["Wicket the Ewok", "Kiwetin", "Snakes and Ladders"]
    child_at(table, "snakes").play_from_the_menu()
    assert table.mode == "over"


def test_recovery_undo_and_resume(sit, tmp_path):
    with open_table(SNAKES, folder=tmp_path) as table:
        table.roll(6)
        table.move("a1", "i9", rest_ms=3000)
        assert (table.mode, table.lit("take"), table.lit("put")) == ("fixing", {"i9"}, {"h4"})
        assert "Red climbs a ladder to 14!" in table.log()
        table.move("i9", "h4")
        table.roll(1)
        table.press("undo")
    table = sit(folder=tmp_path)
    table.press("ok")
    assert table.state["pieces"] == {"red": "14", "blue": "1"}


def test_a_choice_is_lit_hinted_and_read_from_the_pawn(sit):
    table = sit(SNAKES + "rule dice two")
    table.roll(5, 6)
    assert table.lit("legal") == {"e2", "h4"}
    table.press("hint")
    assert table.lit("hint") == {"a1", "h4"}
    table.move("a1", "h4")
    assert (table.turn, table.at("red")) == (2, "14")
    table.roll(3, 3)
    assert table.at("blue") == "3"


def test_real_dice_and_computer_players(sit):
    table = sit(SNAKES + "dice real;bot 2 hard")
    table.move("a1", "d2", rest_ms=6000)
    assert (table.at("red"), table.turn, len(table.match.history)) == ("4", 1, 2)


def test_its_overlay_has_the_ladders_and_is_in_the_kit():
    games, _ = kit.games_for(panel := load_panel("forest"), [])
    ((_, overlay),) = kit.svg_files("snakes", kit.contents(panel, games)["snakes-overlay"])
    assert "#7a4b26" in overlay


def test_a_plug_in_that_is_broken_or_does_not_fit_is_left_out_with_the_reason(sit, snakes):
    with (snakes / "entry_points.txt").open("a") as points:
        points.write("ludo = nowhere:Ludo\n")
    table = sit(panel="chessboard")
    assert table.scene.options == ["Wicket the Ewok", "Kiwetin"]
    broken, misfit = table.scene.notices
    assert "ludo does not load" in broken
    assert misfit.startswith("Snakes and Ladders does not fit the panel chessboard. It plays on forest, ")
    table.press("ok")
    assert table.scene.notices == [broken]
