"""The Ludo example. Red's yard is a1 a2 b1 b2, and its start b3; blue's are a8 a9 b8 b9, and c8."""

import pytest

import reedlight
from controller.plugins.registry import find_game
from testkit.table import open_table

pytestmark = pytest.mark.usefixtures("ludo")

LUDO = "game ludo;player red;player blue;"
RED_YARD, BLUE_YARD = {"a1", "a2", "b1", "b2"}, {"a8", "a9", "b8", "b9"}
# Red is on b7, and blue has men on d8 and f8. Blue's free places are a8 and a9.
CHASE = f"{LUDO}roll 6;move yard;roll 4;move 1;roll 6;move yard;roll 3;move 7;roll 1;move 5;"
CHASE += "roll 6;move yard;roll 1;move 7;"


def test_it_passes_the_check():
    reedlight.check_game(find_game("ludo"), games=2)


@pytest.mark.parametrize("place", sorted(RED_YARD))
def test_a_six_brings_out_any_man(sit, place):
    table = sit(LUDO)
    table.roll(6)
    assert (table.lit("mover"), table.lit("legal")) == (RED_YARD, {"b3"})
    table.move(place, "b3")
    assert (table.match.lines, table.turn, table.scene.put) == (["roll 6", "move yard"], 1, {})


def test_without_a_six_the_turn_passes(sit):
    table = sit(LUDO)
    table.roll(3)
    assert (table.turn, table.log()[-1]) == (2, "Red cannot move.")


def test_only_men_who_can_move_breathe_and_each_shows_its_own_space(sit):
    table = sit(CHASE + "roll 1;move 6")
    table.roll(3)
    assert (table.lit("mover"), table.lit("legal")) == ({"d8", "f8"}, {"g8", "h7"})
    table.do("lift f8; wait 100")
    assert table.lit("legal") == {"h7"}


@pytest.mark.parametrize("place", ["a8", "a9"])
@pytest.mark.parametrize(
    "hands", ["lift d8, place {}, lift c7, place d8", "lift c7, lift d8, place d8, place {}"]
)
def test_a_captured_man_goes_to_any_free_place(sit, hands, place):
    table = sit(CHASE)
    table.roll(2)
    table.do(hands.format(place).replace(",", "; wait 300;") + "; wait 1000")
    assert (table.match.lines[-1], table.turn, table.scene.put) == ("move 6", 2, {})
    assert table.log()[-1] == "Blue's man goes back to the yard."


def test_a_captured_man_who_is_kept_in_the_hand_gets_a_light_in_his_yard(sit):
    table = sit(CHASE)
    table.roll(2)
    table.do("lift c7; lift d8; wait 300; place d8; wait 3000")
    assert list(table.scene.put.values()) == [["blue"]]
    assert table.lit("put") <= {"a8", "a9"}


def test_men_may_change_places_in_their_yard_at_any_time(sit):
    table = sit(CHASE)
    table.move("b8", "a9", rest_ms=3000)
    assert (table.mode, table.scene.put, table.lit("take")) == ("playing", {}, set())


def test_a_man_in_the_wrong_yard_is_lit(sit):
    table = sit(CHASE)
    table.move("b8", "a1", rest_ms=3000)
    assert (table.mode, table.lit("take")) == ("fixing", {"a1"})
    assert table.lit("put") <= BLUE_YARD


def test_undo_takes_back_one_throw_after_a_six_and_the_man_goes_to_any_place(sit):
    table = sit(LUDO + "roll 6;move yard;roll 6;move 1;roll 6;move yard")
    table.press("undo")
    assert table.match.lines[-1] == "undo 2"
    (other,) = {"a1", "b1"} - table.lit("put")
    table.move("b3", other)
    assert (table.mode, table.scene.put) == ("playing", {})


def test_a_hint_points_at_a_man_who_is_really_in_the_yard(sit):
    table = sit(CHASE + "roll 1;move 6;roll 1;move 10;roll 1;move 7;roll 1;move 11")
    table.move("b2", "a1")
    table.roll(6)
    table.press("hint")
    assert table.lit("hint") - {"b3"} <= {"a1", "a2", "b1"}
    assert "b3" in table.lit("hint")


def test_a_computers_capture_is_led_and_the_game_resumes_with_the_yard_as_it_lies(sit, tmp_path):
    with open_table(CHASE + "bot 1 normal", folder=tmp_path) as table:
        table.do("dice 2; wait 4000")
        assert table.match.lines[-1] == "move 6"
        (other,) = {"a8", "a9"} - table.lit("put")
        table.move("d8", other)
        table.move("c7", "d8")
        assert table.scene.put == {}
        standing = list(table.hands.magnets)
    table = sit(folder=tmp_path, stand=False)
    table.do(";".join(f"place {cell}" for cell in standing) + "; wait 100")
    assert (table.mode, table.turn) == ("playing", 2)


def test_a_real_die_is_read_from_the_man_that_moves(sit):
    table = sit(LUDO + "dice real")
    assert table.scene.ok_does == "None can move"
    table.press("ok")
    assert (table.turn, table.log()[-2]) == (2, "Red throws the dice.")
    table.move("a9", "c8", rest_ms=2000)
    table.move("c8", "f8", rest_ms=2000)
    assert table.match.lines[-4:] == ["roll 6", "move yard", "roll 3", "move 7"]


def test_it_plays_by_pushes_alone(sit):
    table = sit(CHASE, "forest-buttons")
    table.roll(2)
    table.push("d8")
    assert table.match.lines[-1] == "move 6"


def test_a_side_leaves_and_another_joins_with_all_its_men(sit):
    table = sit(f"{CHASE}join green")
    table.do("press next 2000; press next; press ok; press ok; wait 100")
    assert (table.match.lines[-1], table.lit("take")) == ("leave 2", {"b8", "b9", "d8", "f8"})
    assert table.log()[-1] == "Blue leaves the game."
    table.do("lift b8; lift b9; lift d8; lift f8; wait 1000; page join yellow; wait 100")
    for cell in list(table.scene.put):
        table.hands.place(cell)
    table.wait(1000)
    assert (len(table.state["pieces"]), table.scene.ok_does) == (12, "Roll")
