"""Few presses from one game to the next and for a Rüne, and a board that is calm meanwhile."""

from itertools import pairwise

import pytest

from engine.record import format_record
from testkit.table import KIWETIN, WICKET

NEARLY_WON = "game kiwetin;player blue tin Bo;player red we Ada;tile 5 web;at blue 37;bot 2 hard;"
THREE = KIWETIN + "player green ki;at red 5;at blue 9;at green 14;hand 1 grip;hand 2 swap crosswind"
HALF_AN_HOUR = f"wait {30 * 60_000}"


def set_up_lines(match):
    return [line for line in format_record(match).splitlines() if line.startswith(("player", "tile", "bot"))]


def win(table):
    start, flower = (table.scene.cells[space] for space in (table.at("blue"), [*table.scene.cells][-1]))
    table.roll(3)
    table.move(start, flower)
    assert table.mode == "over"


@pytest.mark.parametrize("presses", ["press ok; press ok", "press menu 2500; press rune; press ok"])
def test_the_same_players_play_again_after_two_presses(sit, presses):
    table = sit(NEARLY_WON)
    before = set_up_lines(table.match)
    win(table)
    table.do(presses)
    table.move("e5", "a9")
    assert (table.mode, table.match.history, set_up_lines(table.match)) == ("playing", [], before)


@pytest.mark.parametrize(
    ("game", "piece", "size"), [("wicket wicket latara", "latara", 3), ("kiwetin red blue", "red", 1)]
)
def test_a_game_that_is_repeated_says_that_its_head_start_is_gone(sit, game, piece, size):
    name, *pieces = game.split()
    first = sit(stand=False)
    first.do(f"page set-up {name} {pieces[0]}=off {pieces[1]}=off; page head-start {piece} {size}")
    first.do("page answers dice=board" + "; press ok" * 5 * (name == "wicket"))
    record = format_record(first.match)
    lines = [line for line in first.match.arranged if line[0] in ("at", "has", "boost")]
    table = sit(record.replace("\n", ";"))
    table.do("press menu 2500; press rune; press ok")
    assert lines and not [line for line in table.match.arranged if line in lines]
    assert "This time, nobody has a head start." in table.show()["said"]
    table.do("press menu 2500; press rune; press ok")
    assert not any("head start" in line for line in table.log())


def test_one_ok_too_many_at_the_win_can_still_be_taken_back(sit):
    win(table := sit(NEARLY_WON))
    table.do("press ok; press undo")
    assert table.state["winner"] == 1
    table.do("press undo")
    assert table.state["winner"] is None


def test_a_new_kiwetin_for_two_takes_three_presses(sit):
    table = sit(stand=False)
    table.do("press next; press ok; place b9; place c9; wait 500; press ok; press rune")
    table.move("b9", "a9")
    table.move("c9", "a9")
    assert (table.mode, [player["piece"] for player in table.state["players"]]) == (
        "playing",
        ["red", "blue"],
    )


def lifts(table, pawn):
    cell = table.scene.cells[table.at(pawn)]
    table.do(f"lift {cell}; wait 400; place {cell}; wait 400")


def test_lifted_pawns_say_who_plays_a_rune_and_on_whom(sit):
    table = sit(THREE)
    table.do("press rune")
    lifts(table, "blue")
    table.do("press next; press ok")
    lifts(table, "green")
    assert table.match.lines[-1] == "rune 2 swap green"


def test_a_pawn_that_is_lifted_while_a_card_is_chosen_plays_nothing(sit):
    table = sit(THREE)
    table.do("press rune")
    lifts(table, "blue")
    assert "Who plays a card? Lift your piece." in table.show()["said"]
    lifts(table, "red")
    shown = table.show()
    assert not table.match.history and shown["sounds"] == ["not-there"]
    assert shown["said"][0] == "You choose, Blue!" and shown["said"][-1].endswith("UNDO stops.")


def test_nobody_is_told_to_lift_a_pawn_that_no_reed_would_miss(sit):
    table = sit(KIWETIN + "hand 1 tailwind;hand 2 tailwind")
    table.show()
    table.do("press rune")
    assert table.show()["said"][:2] == ["Who plays a card? Choose with NEXT and OK.", "How about Red?"]


def test_undo_takes_a_card_back_and_leaves_the_roll_before_it(sit):
    table = sit(THREE)
    table.roll(1)
    table.move(table.scene.cells["5"], table.scene.cells[table.at("red")])
    before = list(table.match.lines)
    table.do("press rune")
    lifts(table, "blue")
    table.do("press ok")
    lifts(table, "green")
    assert table.match.lines[len(before)].startswith("rune 2")
    table.do("press undo")
    assert [played.action[0] for played in table.match.history] == ["roll"]


@pytest.mark.parametrize("ending", ["press undo", "press ok"])
def test_the_voice_says_whose_turn_it_is_again_after_a_card(sit, ending):
    table = sit(KIWETIN + "at red 5;at blue 9;hand 2 snare")
    table.do("press rune")
    table.show()
    table.do(ending)
    assert any("piece!" in line for line in table.show()["said"])


def test_the_voice_says_whose_turn_it_is_again_after_somebody_has_joined(sit):
    table = sit(WICKET)
    table.show()
    table.do("page join paploo; place h8; wait 1000")
    assert any(line.endswith("Wicket!") for line in table.show()["said"])


def test_what_has_one_answer_is_not_asked(sit):
    table = sit(KIWETIN + "at red 5;at blue 9;hand 2 swap tailwind")
    table.do("press rune; press next; press ok")
    assert table.match.lines[-1] == "rune 2 swap red"


def test_a_food_is_lit_as_it_is_touched_and_goes_back_with_the_turn(sit):
    table = sit(WICKET)
    table.move("b2", "b1")
    table.move("b1", "a1")
    assert (len(table.lit("held")), table.holds(1)) == (1, [])
    table.do("press undo")
    table.move("a1", "b2")
    assert not table.lit("held")
    assert "Oops, that food goes back." in table.show()["said"]


def test_a_food_goes_back_aloud_when_a_turn_that_has_counted_is_changed(sit):
    table = sit(WICKET)
    table.move("b2", "a2")
    assert table.holds(1) == ["berries"]
    table.show()
    table.move("a2", "c2", rest_ms=2000)
    assert table.holds(1) == [] and "Oops, that food goes back." in table.show()["said"]


def test_a_computers_steps_are_heard_one_by_one_and_its_food_as_it_is_reached(sit):
    table = sit(WICKET + "has wicket nuts pears mushrooms honey;bot 1 hard")
    while not table.match.history:
        table.do("wait 100")
    table.do("wait 5000")
    heard = [(sound.name, sound.at_ms) for sound in table.scene.sounds if sound.name != "begin"]
    assert [name for name, _ in heard] == ["step", "step", "berries", "all-foods", "step"]
    assert all(later - earlier >= 900 for (_, earlier), (_, later) in pairwise(heard[:3]))


def test_a_hint_that_comes_too_late_leaves_the_green_lights(sit):
    table = sit(WICKET)
    table.move("b2", "b1")
    table.do("press hint; wait 500; lift b8; wait 3000; place b8; wait 3000")
    assert table.lit("legal") and "UNDO" in table.scene.prompt()
    table.do("press undo")
    table.move("b1", "b2")
    assert not table.lit("legal") and "UNDO" not in table.scene.prompt()


def test_the_computer_waits_while_somebody_chooses_a_card(sit):
    table = sit(KIWETIN + "hand 2 tailwind;bot 1 easy")
    table.do("page choosing on; wait 60000")
    assert not table.match.history
    table.do("page choosing off; wait 2000")
    assert table.match.history


@pytest.mark.parametrize("touch", ["press undo", "press next", "lift b8; wait 300; place b8"])
def test_an_idle_board_goes_dark_and_a_touch_wakes_it_with_nothing_lost(sit, touch):
    table = sit(WICKET)
    table.move("b2", "a2")
    before = table.show()
    table.do(HALF_AN_HOUR)
    assert table.show()["lights"] == {}
    table.do(touch + "; wait 1000")
    after = table.show()
    assert (after["state"], after["cues"]) == (before["state"], before["cues"]) and after["lights"]


def test_a_board_that_was_put_away_shows_where_its_tiles_go(sit):
    table = sit(KIWETIN + "tile 20 web;tile 30 gust;roll 2;grab 6 6", stand=False)
    table.do("wait 3000")
    assert table.lit("tile") == {table.scene.cells["20"], table.scene.cells["30"]}
    table.stand_pieces()
    assert not table.lit("tile")
