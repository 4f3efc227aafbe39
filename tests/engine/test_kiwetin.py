"""A test for each rule of the rulebook, and for each of our rulings."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engine.kiwetin.rules import shuffled_tiles
from testkit.table import KIWETIN, match_of
from userfiles.errors import IllegalError, MalformedError

THREE = KIWETIN + "player green ki;"
STRICT = KIWETIN + "rule flower-grab on;"


def after(lines="", start=KIWETIN):
    state = match_of(start + lines).as_json()
    players = state["players"]
    spaces = {pawn: int(space) for pawn, space in state["pieces"].items()}
    return state | spaces | {"holds": [p["holds"] for p in players], "plays": [p["piece"] for p in players]}


def due(lines, start=KIWETIN):
    state = after(lines, start)
    return state["turn"], state["waiting"]


def refusal(lines, start=KIWETIN):
    with pytest.raises((IllegalError, MalformedError)) as raised:
        match_of(start + lines)
    return raised.value.cause


def test_rule_1_tiles_are_spaced_by_rolls_and_stop_short_of_the_flower():
    box = match_of(KIWETIN).rules.box
    for seed in range(50):
        tiles = shuffled_tiles(box, Random(seed))
        assert all(1 <= b - a <= 3 for a, b in pairwise([0, *tiles]))
        assert max(tiles) < 40
        assert len(tiles) == 20 or max(tiles) >= 37
        assert max(Counter(tiles.values()).values()) == 2


@pytest.mark.parametrize(("character", "space"), [("ki", 4), ("we", 5), ("tin", 6)])
def test_rules_2_and_3_a_move_is_the_roll_plus_natural_movement(character, space):
    assert after("roll 3", f"game kiwetin;player red {character};player blue ki;")["red"] == space


@pytest.mark.parametrize(("tile", "space"), [("breeze", 6), ("zephyr", 7), ("gust", 4), ("squall", 3)])
def test_rule_4_winds_push(tile, space):
    assert after(f"tile 5 {tile};roll 3")["red"] == space


def test_rule_4_tile_follows_tile_and_each_acts_once():
    assert after("tile 5 zephyr;tile 7 breeze;tile 8 breeze;roll 3")["red"] == 9
    assert after("tile 5 zephyr;tile 7 squall;roll 3")["red"] == 5


@pytest.mark.parametrize(("dice", "space"), [("5 1", 5), ("1 6", 5), ("4 3", 3), ("4 4", 3), ("6 X", 3)])
def test_rule_5_one_die_must_reach_the_target_with_no_x(dice, space):
    assert after(f"roll 3;grab {dice}")["red"] == space


def test_rule_6_wind_in_the_sails_and_headwind():
    assert after("roll 3;grab 5 5")["red"] == 6
    assert after("roll 3;grab X X")["red"] == 2


def test_rule_7_a_rune_may_be_played_until_someone_wins():
    assert after("hand 2 tailwind;rune 2 tailwind")["blue"] == 2
    assert "has won" in refusal("hand 2 tailwind;at red 39;roll 1;rune 2 tailwind")


def test_ruling_the_flower_wins_at_once_for_whoever_holds_the_pawn():
    assert after("at red 39;roll 3")["winner"] == 1
    state = after("at red 34;tile 39 whirlwind;roll 3;grab 6 6")
    assert (state["red"], state["winner"], state["turn"], state["waiting"]) == (40, 2, None, None)


def test_ruling_nobody_falls_behind_the_start():
    assert after("tile 3 squall;roll 1;grab X X")["red"] == 0


def test_ruling_pawns_may_share_a_space():
    assert after("at blue 5;roll 3")["pieces"] == {"red": "5", "blue": "5"}


def test_ruling_tiles_never_change_the_target():
    assert after("tile 3 zephyr;roll 1;grab 3 1")["red"] == 5


def test_ruling_a_fall_is_one_jump_and_tiles_act_where_it_ends_with_no_second_grab():
    assert after("tile 3 web;tile 2 breeze;roll 3;grab X X")["red"] == 3
    assert due("tile 6 zephyr;roll 3;grab 6 6") == (2, "roll")
    assert after("tile 6 zephyr;roll 3;grab 6 6")["red"] == 8


def test_ruling_a_tile_is_used_up_until_the_turn_passes_and_then_stays():
    assert after("tile 3 zephyr;roll 1;grab 1 1")["red"] == 3
    assert after("tile 4 zephyr;roll 2;grab 6 1;roll 1")["blue"] == 6


def test_ruling_mush_gives_a_whole_new_move_with_no_grab_for_the_last():
    assert due("tile 5 mush;roll 3") == (1, "roll")
    assert after("tile 5 mush;roll 3;roll 1;grab 3 1")["red"] == 8


@pytest.mark.parametrize("lines", ["tile 3 mush;roll 3;grab 1 1", "tile 6 mush;roll 3;grab 5 5"])
def test_ruling_mush_acts_after_a_fall_or_wind_in_the_sails(lines):
    assert due(lines) == (1, "roll")


def test_ruling_branches_count_only_where_the_rolls_move_ends_on_them_unused():
    assert due("tile 5 breeze;tile 6 strong;roll 3") == (2, "roll")
    assert due("tile 3 rotten;roll 3;grab 1 1") == (2, "roll")
    assert due("tile 2 strong;hand 1 tailwind;hand 2 crosswind crosswind;rune 1 tailwind") == (1, "roll")
    used = "at red 3;tile 5 strong;hand 1 tailwind;hand 2 crosswind crosswind;rune 1 tailwind;"
    assert due(used + "rune 2 crosswind red;rune 2 crosswind red;roll 2") == (1, "grab")


def test_ruling_on_a_rotten_branch_the_first_failure_ends_it_and_only_the_second_grab_sails():
    assert due("tile 5 rotten;roll 3;grab 1 1") == (2, "roll")
    assert after("tile 5 rotten;roll 3;grab 6 6;grab 6 1")["red"] == 5
    assert after("tile 5 rotten;roll 3;grab 6 1;grab 6 6")["red"] == 6


def test_ruling_the_web_catches_on_landing_even_if_the_pawn_falls_off():
    assert due("tile 5 web;roll 3") == (1, "grab")
    assert due("tile 5 web;roll 3;grab 1 1;roll 1;grab 6 1") == (2, "roll")


def test_ruling_the_web_belongs_to_the_pawn_and_is_checked_as_the_turn_passes():
    assert due("hand 2 snare;rune 2 snare red") == (1, "roll")
    assert due("tile 5 web;hand 1 trade;roll 3;rune 1 trade blue;grab 6 1") == (1, "roll")


def test_ruling_webs_do_not_add_up():
    twice = "hand 1 snare snare;rune 1 snare blue;rune 1 snare blue;roll 1;grab 6 1;"
    assert due(twice) == (1, "roll")
    assert due(twice + "roll 1;grab 6 1") == (2, "roll")


def test_ruling_a_whirlwind_acts_at_once_and_runes_stay_with_the_players():
    state = after("tile 5 whirlwind;hand 1 grip;roll 3", THREE)
    assert (state["plays"], state["holds"]) == (["green", "red", "blue"], [["grip"], [], []])
    state = after("tile 5 whirlwind;roll 3;grab 1 1", THREE)
    assert (state["red"], state["turn"]) == (3, 2)


def test_ruling_grabs_that_were_due_stay_due_from_wherever_the_pawn_stands():
    assert after("hand 2 crosswind;roll 3;rune 2 crosswind red;grab 4 1")["red"] == 1


def test_ruling_the_moving_pawn_is_fixed_by_the_first_roll():
    assert after("hand 1 trade;rune 1 trade blue;roll 1")["blue"] == 4
    assert after("tile 5 mush;hand 1 trade;roll 3;rune 1 trade blue;roll 1")["red"] == 8


def test_ruling_a_rune_may_be_played_to_no_effect():
    assert after("hand 1 crosswind;rune 1 crosswind blue")["holds"] == [[], []]


@pytest.mark.parametrize("card", ["join", "swap"])
def test_ruling_joining_or_swapping_on_ones_own_space_is_still_a_landing(card):
    assert after(f"tile 9 zephyr;at red 9;at blue 9;hand 1 {card};rune 1 {card} blue")["red"] == 11


def test_ruling_a_runes_move_plays_tiles_but_only_uses_up_mush():
    assert after("tile 2 zephyr;hand 2 tailwind;rune 2 tailwind")["blue"] == 4
    back = "at red 3;tile 5 mush;hand 1 tailwind;hand 2 crosswind crosswind;rune 1 tailwind;"
    assert due(back + "rune 2 crosswind red;rune 2 crosswind red;roll 2") == (1, "grab")


def test_ruling_a_draw_goes_to_the_holder_and_comes_before_anything_else():
    assert after("tile 2 rune;hand 2 tailwind;rune 2 tailwind;draw swap")["holds"] == [[], ["swap"]]
    assert due("tile 3 rune;roll 3;grab 1 1") == (1, "draw")
    assert "has to draw" in refusal("tile 5 rune;hand 1 tailwind;roll 3;rune 1 tailwind")
    swapped = "tile 4 rune;tile 9 whirlwind;at red 9;at blue 4;hand 1 swap;rune 1 swap blue;draw grip"
    assert after(swapped)["holds"] == [["grip"], []]


def test_ruling_an_empty_deck_gives_nothing_and_played_runes_do_not_return():
    assert due(f"tile 7 rune;hand 1 {'? ' * 24};rune 1 tailwind;roll 3") == (1, "grab")


def test_ruling_grip_is_refused_unless_ones_own_pawn_is_due_to_grab():
    assert "due to grab" in refusal("hand 1 grip;rune 1 grip")
    assert "due to grab" in refusal("hand 2 grip;roll 1;rune 2 grip")


def test_grip_holds_every_grab_that_is_due():
    assert due("tile 5 rotten;hand 1 grip;roll 3;rune 1 grip") == (2, "roll")


def test_swap_plays_ones_own_tiles_first():
    state = after("tile 39 breeze;tile 38 zephyr;at red 38;at blue 39;hand 1 swap;rune 1 swap blue")
    assert (state["winner"], state["blue"]) == (1, 38)


def test_aimed_runes_need_another_pawn():
    assert "another pawn" in refusal("hand 1 join;rune 1 join red")
    assert "rune 1 join PAWN" in refusal("hand 1 join;rune 1 join")


def test_printed_cards_are_counted_and_learnt_when_played():
    assert after("hand 1 ? ?;rune 1 join blue")["holds"] == [["?"], []]
    assert "all 2 copies" in refusal("hand 1 ? ? ?;rune 1 join blue;rune 1 join blue;rune 1 join blue")


def test_at_most_two_players_share_a_character():
    assert "two players are we" in refusal("player green we;player white we")


def test_house_rule_runes_off():
    assert due("rule runes off;tile 5 rune;roll 3") == (1, "grab")
    assert "no Rünes" in refusal("rule runes off;hand 1 grip")


def test_house_rule_flower_grab():
    assert due("at red 38;roll 3", STRICT) == (1, "grab")
    assert after("at red 38;roll 3;grab 5 1", STRICT)["winner"] == 1
    assert after("at red 38;roll 3;grab 1 1", STRICT)["red"] == 38
    assert after("at red 34;roll 3;grab 5 5", STRICT)["winner"] == 1
    assert after("at red 38;hand 1 tailwind;rune 1 tailwind", STRICT)["winner"] == 1


def test_a_seat_sees_only_its_own_hand_and_cannot_count_the_others_from_the_deck():
    one, other = match_of(KIWETIN + "hand 1 grip;hand 2 swap"), match_of(KIWETIN + "hand 1 grip;hand 2 join")
    assert [seat.holds for seat in one.rules.view(one.state, 1).seats] == [("grip",), ("?",)]
    assert one.rules.seen_by(one.state, 1) == other.rules.seen_by(other.state, 1)
