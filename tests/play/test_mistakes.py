"""Players break the rules of Wicket. The board says so, and says no more than it knows."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from controller.plugins import cues
from testkit.table import WICKET


def walk(table, route, rest_ms=300):
    for start, end in pairwise(route.split()):
        table.move(start, end, rest_ms=rest_ms)


def test_no_prompt_asks_for_nothing_to_be_put_back(cli, tmp_path):
    script = (Path(__file__).parent / "empty-prompt.txt").read_text().replace("\n", "\nshow\n")
    (tmp_path / "script.txt").write_text(script)
    out = cli("sim", "--panel", "chessboard", "--seed", 895, "--json", "--script", tmp_path / "script.txt")[1]
    prompts = [json.loads(line)["prompt"] for line in out.splitlines()]
    assert len(prompts) > 50
    assert not [prompt for prompt in prompts if "  " in prompt]


@pytest.mark.parametrize(("place", "is_green"), [("b2", False), ("d4", True)])
def test_the_honey_is_green_only_for_an_ewok_that_can_reach_it(sit, place, is_green):
    table = sit(WICKET + f"at glider d4;at wicket {place}")
    assert table.cue("e5") == "legal"
    greens = {cues.LEGAL.look.colours[0], cues.LEGAL_ON_THE_WAY.look.colours[0]}
    assert (table.scene.cues["e5"].look.colours[0] in greens) == is_green


def test_moving_only_the_ox_tells_of_the_ox_alone(sit):
    table = sit(WICKET)
    table.move("b5", "b4")
    table.press("ok")
    assert [line for line in table.log() if "Wicket " in line][1:] == ["Wicket moves the ox to b4."]
    assert not [line for line in table.match.lines if "wagon" in line]


def test_a_trip_to_a_food_and_back_is_told_as_that(sit):
    table = sit(WICKET)
    walk(table, "b2 b1 a1 b1")
    table.press("ok")
    assert "Wicket goes to the berries and back." in table.log()


@pytest.mark.parametrize("rest_ms", [300, 1000])
@pytest.mark.parametrize("route", ["b2 b1 a1 a2 a1", "b2 b1 c1 c2 c3", "b2 b1 c1 b1 a1"])
def test_a_fourth_step_is_led_back_to_the_third(sit, route, rest_ms):
    table, (_, *steps, fourth) = sit(WICKET), route.split()
    walk(table, route, rest_ms)
    table.wait(2000 - rest_ms)
    assert (table.lit("take"), table.scene.put) == ({fourth}, {steps[-1]: ["wicket"]})
    table.move(fourth, steps[-1])
    if table.turn == 1:
        table.press("ok")
    assert table.match.lines == [f"step wicket {step}" for step in steps]


def test_going_back_to_the_start_begins_the_count_again(sit):
    table = sit(WICKET)
    walk(table, "b2 b1 a1 a2 b2 b1 c1")
    table.wait(5000)
    assert (table.mode, table.lit("take"), len(table.lit("steps"))) == ("playing", set(), 1)


def test_a_card_moved_after_a_walk_there_and_back_may_be_the_next_players(sit):
    table = sit(WICKET)
    walk(table, "b2 b1 c1 b1", 1000)
    table.move("e2", "d2", rest_ms=2000)
    assert (table.turn, table.lit("ask")) == (1, {"b1"})
    table.press("undo")
    assert (table.lit("take"), table.scene.put) == ({"d2"}, {"e2": ["wagon"]})


def test_ok_after_two_steps_blinks_the_step_that_is_left(sit):
    table = sit(WICKET)
    walk(table, "b2 b1 c1")
    table.press("ok")
    assert (table.match.lines, len(table.lit("steps-due"))) == ([], 1)
    assert "not a whole turn" in table.scene.prompt()


def test_a_hint_goes_out_once_it_has_been_followed(sit):
    table = sit(WICKET + "at wicket a2;has wicket berries nuts pears mushrooms honey")
    table.press("hint")
    assert table.lit("hint") == {"a2", "b2"}
    table.move("a2", "b2", rest_ms=100)
    assert (table.turn, table.lit("hint"), table.scene.hint) == (1, set(), "")


def test_after_undo_only_the_pieces_that_must_move_are_named(sit):
    table = sit(WICKET + "player paploo;at wicket a3;at latara a3;at paploo c2")
    table.move("a3", "c2")
    table.do("press ok; press undo; wait 3000")
    assert table.scene.put == {"a3": ["wicket"]}
    assert not {"Latara", "Paploo"} & set(table.scene.prompt().split())


def test_an_ewok_that_rests_between_two_reeds_is_asked_about_and_not_guessed(sit):
    table = sit(WICKET)
    table.do("lift b2; wait 300; place a2; place a3; wait 2000")
    assert (table.match.lines, table.lit("take") or table.lit("ask")) == ([], {"a2", "a3"})
    table.do("lift a3; wait 1000")
    assert (table.turn, table.at("wicket")) == (2, "a2")


def test_a_card_put_back_spends_no_turn_however_often_ok_is_pressed(sit):
    table = sit(WICKET)
    walk(table, "e2 d2 e2", 1200)
    table.do("press ok; press ok; press ok; wait 2000")
    assert (table.match.lines, table.offer) == ([], None)


def test_only_a_second_ok_after_two_card_steps_asks_whether_the_second_was_the_next_players(sit):
    table = sit(WICKET)
    table.move("e2", "d2")
    table.move("h5", "h4")
    table.press("ok")
    assert (table.offer, len(table.lit("steps-due"))) == (None, 1)
    table.press("ok")
    assert (table.match.lines, table.offer["pieces"]["pony"]) == ([], "h5")


def test_three_steps_there_and_back_put_out_the_step_lamps(sit):
    table = sit(WICKET)
    walk(table, "b2 b1 a1 b1")
    assert (table.lit("steps"), len(table.lit("ok"))) == (set(), 1)
    assert "all your steps" in table.scene.prompt()


def test_the_question_holds_the_true_turn_when_the_next_player_has_joined_its_end(sit):
    table = sit(WICKET + "at wicket b3;at ox b4;at glider d4;at latara b7")
    table.move("b3", "b4")
    table.move("b4", "b5", magnets=2)
    table.move("b5", "b6", magnets=2)
    table.move("b7", "b6")
    assert table.offer["pieces"]["wicket"] == "b6"


def test_a_card_that_has_made_the_computers_move_is_no_longer_asked_for(sit):
    table = sit(WICKET + "bot 2 easy")
    table.move("b2", "a2", rest_ms=5000)
    assert table.scene.put == {"f2": ["wagon"], "d8": ["vine"], "d4": ["glider"]}
    table.move("e8", "d8")
    assert table.scene.put == {"f2": ["wagon"], "d4": ["glider"]}


def test_a_magnet_that_was_shown_red_in_a_computers_turn_is_no_landing_when_a_person_takes_over(sit):
    table = sit(WICKET + "at wagon d2;at wicket d2")
    table.do("place b1; page bot 1 easy; wait 3000; page bot 1 off; wait 3000")
    assert (table.match.history, table.lit("take")) == ([], {"b1"})


def test_two_steps_that_read_like_three_are_not_ended_by_the_next_players_start(sit):
    """Boarding the glider reads just like walking on to the wagon."""
    table = sit(WICKET + "at wicket g3;at wagon f2")
    table.move("e5", "f4")
    table.move("g3", "f4")
    table.move("b8", "b9", rest_ms=2000)
    assert table.match.lines == []
    assert table.lit("ask")


def test_while_a_mistake_is_shown_the_berries_are_not_red_too(sit):
    table = sit(WICKET)
    table.move("b2", "c3", rest_ms=2000)
    assert (table.lit("take"), table.scene.cues["a1"]) == ({"c3"}, cues.LEGAL_ON_THE_WAY)


def test_a_push_ends_no_turn_while_a_stray_stands_that_the_next_turn_would_be_read_from(sit):
    table = sit(WICKET + "player paploo;at wagon d2;at wicket d2;at latara c2;at paploo c2")
    table.do("lift e8; place a1; wait 2500; push d8; wait 2500")
    assert (table.mode, table.match.history, table.lit("take")) == ("fixing", [], {"a1"})
