"""What hands do in Wicket, and the turn that the board makes of it."""

import pytest

from testkit.table import WICKET

RIDING = WICKET + "at wagon d2;at wicket d2"
AT_THE_DOCK = WICKET + "at wagon d2;at wicket c2"


def test_the_legal_lights_narrow_to_the_lifted_piece(sit):
    table = sit(WICKET)
    assert table.lit("legal") >= {"b1", "a1", "c1", "a2", "c2", "d2", "f2", "d4"}
    table.do("lift b2; wait 50")
    assert table.lit("legal") == {"b1", "a1", "c1", "a2", "c2"}
    table.do("place b2; lift e2; wait 50")
    assert table.lit("legal") == {"d2", "f2"}


def test_foods_glow_for_whoever_lacks_them_and_lamps_show_what_is_held(sit):
    table = sit(WICKET + "has wicket nuts pears")
    assert table.lit("goal") == {"a9", "e5"}
    lamps = table.scene.game.layout.lamps
    assert table.lit("held") == {lamps["wicket-nuts"], lamps["wicket-pears"]}


def test_the_lamps_count_the_steps_left(sit):
    table = sit(WICKET)
    counts = [len(table.lit("steps"))]
    for start, end in (("b2", "b1"), ("e2", "d2")):
        table.move(start, end)
        counts.append(len(table.lit("steps")))
    assert counts == [3, 2, 1]


def test_sliding_over_the_end_of_another_turn_changes_nothing(sit):
    table = sit(WICKET)
    table.do("lift b2; wait 100; place c2; wait 300; lift c2; wait 50; place a2; wait 1000")
    assert table.match.lines == ["step wicket b1", "step wicket a1", "step wicket a2"]


def test_both_hands_at_once(sit):
    table = sit(WICKET)
    table.do("lift b2; lift h5; wait 400; place h6; place c1; wait 1000")
    assert (table.turn, table.at("wicket"), table.at("pony")) == (2, "c1", "h6")


@pytest.mark.parametrize("order", ["d2 f2;d2 g2", "d2 g2;d2 f2", "d2 e2;d2 e2;e2 f2;e2 f2;f2 g2"])
def test_a_rider_and_its_card_moved_apart_with_long_pauses(sit, order):
    table = sit(RIDING)
    for move in order.split(";"):
        assert table.mode == "playing"
        table.move(*move.split(), rest_ms=10_000)
    assert (table.turn, table.at("wicket"), table.at("wagon")) == (2, "g2", "f2")


def test_an_ewok_that_was_not_seen_to_land_needs_ok(sit):
    table = sit(AT_THE_DOCK)
    table.move("c2", "d2")
    table.move("d2", "f2", magnets=2, rest_ms=60_000)
    assert (table.mode, table.turn, len(table.lit("ok"))) == ("playing", 1, 1)
    table.press("ok")
    assert (table.turn, table.at("wicket")) == (2, "f2")


def test_or_the_next_players_start(sit):
    table = sit(AT_THE_DOCK)
    table.move("c2", "d2")
    table.move("d2", "f2", magnets=2)
    table.move("b8", "b9")
    assert (table.turn, table.at("wicket"), table.at("latara")) == (1, "f2", "b9")


def test_saying_that_a_turn_had_not_ended_leads_only_the_next_player_back(sit):
    table = sit(AT_THE_DOCK)
    table.move("c2", "d2")
    table.move("b8", "b9")
    table.press("undo")
    assert (table.match.history, table.lit("put"), table.lit("take")) == ([], {"b8"}, {"b9"})


def test_the_next_player_may_drag_the_same_card_at_once(sit):
    table = sit(WICKET)
    table.move("b2", "c1")
    table.move("e2", "d2", rest_ms=150)
    table.move("d2", "f2")
    table.move("b8", "a8")
    assert (table.turn, table.at("wagon"), table.match.history[3].before.at[2]) == (1, "f2", "d2")


def test_stepping_off_a_card_that_goes_back_needs_ok_unless_it_was_seen_at_the_dock(sit):
    table = sit(WICKET + "at wicket e2")
    table.move("e2", "g2")
    assert table.turn == 1
    table = sit(WICKET + "at wicket e2")
    table.move("e2", "f2", magnets=2)
    table.move("f2", "g2")
    table.move("f2", "e2")
    assert (table.turn, table.at("wicket")) == (2, "g2")


@pytest.mark.parametrize("answer", ["push b4", "press next; press ok"])
def test_the_board_asks_when_a_reading_has_two_outcomes(sit, answer):
    table = sit(AT_THE_DOCK + ";at ox b4")
    table.do("lift c2; wait 300; place b4; wait 1000; press ok")
    assert (table.turn, table.lit("ask"), table.offer["pieces"]["wicket"]) == (1, {"d2", "b4"}, "d2")
    table.do(answer)
    assert (table.turn, table.at("wicket"), table.offer) == (2, "b4", None)


def test_a_push_ends_a_turn_that_went_there_and_back(sit):
    table = sit(WICKET)
    for start, end in (("b2", "b1"), ("b1", "a1"), ("a1", "b1")):
        table.move(start, end)
    table.push("b1")
    assert (table.turn, table.holds(1)) == (2, ["berries"])


def test_a_second_ok_is_not_taken_for_the_next_players_unseen_turn(sit):
    table = sit(WICKET + "at wicket b1;at latara d2;at wagon d2")
    table.move("b1", "c2")
    table.move("h5", "h4")
    assert table.turn == 2
    table.press("ok")
    assert (table.turn, table.offer["pieces"]["latara"]) == (2, "c2")
    table.press("undo")
    assert (table.turn, table.offer, len(table.match.history)) == (2, None, 3)


def test_joining_a_space_that_then_reads_empty(sit):
    table = sit(WICKET + "at latara a2")
    table.do("lift b2; wait 300; place a2; stuck a2 open; wait 5000; press ok")
    assert (table.mode, table.turn, table.at("wicket")) == ("playing", 2, "a2")
    table.move("a2", "c3")
    assert (table.turn, table.at("latara")) == (1, "c3")


def test_second_thoughts_take_the_food_back(sit):
    table = sit(WICKET)
    table.move("b2", "a2")
    table.move("a2", "c2", rest_ms=5000)
    assert (table.turn, table.at("wicket"), table.holds(1)) == (2, "c2", [])


def test_second_thoughts_come_too_late_once_the_next_player_has_moved(sit):
    table = sit(WICKET + "player paploo")
    table.move("b2", "a2")
    table.move("b8", "b9")
    table.move("a2", "c2", rest_ms=3000)
    assert (table.mode, table.at("wicket"), table.lit("put"), table.lit("take")) == (
        "fixing",
        "a2",
        {"a2"},
        {"c2"},
    )


def test_a_knocked_over_piece_is_asked_for_but_is_no_error(sit):
    table = sit(WICKET)
    table.do("lift b8; wait 60000")
    table.move("b2", "a2")
    assert (table.mode, table.turn, table.lit("put")) == ("playing", 1, {"b8"})
    table.do("place b8; wait 1000")
    assert table.turn == 2


def test_fixing_keeps_a_legal_move_and_asks_only_for_the_stray_piece(sit):
    table = sit(WICKET)
    table.move("b2", "c1")
    table.move("b8", "g7", rest_ms=3000)
    assert (table.mode, table.lit("take"), table.lit("put")) == ("fixing", {"g7"}, {"b8"})


def test_a_swept_board_is_led_back_piece_by_piece(sit):
    table = sit(RIDING)
    cells = list(table.state["pieces"].values())
    table.do("".join(f"lift {cell};" for cell in cells) + "wait 3000")
    assert (table.mode, table.lit("put")) == ("fixing", set(cells))
    assert table.scene.put["d2"] == ["wagon", "wicket"]
    for cell in reversed(cells):
        table.do(f"place {cell}; wait 3000")
        assert table.lit("put") == set(cells) - set(table.hands.magnets)
    assert (table.mode, table.match.history) == ("playing", [])


def test_undo_goes_back_any_number_of_turns_and_never_replays_one_on_the_way(sit):
    table = sit(WICKET)
    table.move("b2", "a2")
    table.move("b8", "b9")
    table.do("press undo; press undo; press undo")
    table.move("b9", "b8", rest_ms=5000)
    assert (table.mode, table.match.history, table.lit("take")) == ("fixing", [], {"a2"})
    table.move("a2", "b2")
    assert (table.mode, table.turn, table.cue("b2")) == ("playing", 1, "mover")


def test_after_undo_a_piece_may_go_straight_to_another_legal_space(sit):
    table = sit(WICKET)
    table.move("b2", "a2")
    table.press("undo")
    table.move("a2", "c2")
    assert (table.turn, table.at("wicket")) == (2, "c2")


def test_undo_in_the_middle_of_a_turn_takes_back_only_that_turns_steps(sit):
    table = sit(WICKET)
    table.move("b2", "a2")
    table.move("b8", "a8")
    table.press("undo")
    assert (table.turn, table.lit("take"), table.lit("put")) == (2, {"a8"}, {"b8"})


def test_undo_works_after_a_win_and_a_new_game_needs_menu_held(sit):
    table = sit(WICKET + "at wicket b1;has wicket berries nuts pears mushrooms honey")
    table.move("b1", "b2")
    table.do("press ok; press next; press menu; press menu 1500")
    assert table.mode == "over"
    table.press("undo")
    assert (table.mode, table.state["winner"], table.lit("put")) == ("fixing", None, {"b1"})
    table.press("menu", 2500)
    assert table.mode == "menu"
    table.do("lift b2; place b1; press undo")
    assert (table.mode, table.at("wicket")) == ("playing", "b1")


def test_a_record_that_stops_in_mid_turn_is_finished_by_hand(sit):
    table = sit(WICKET + "step wicket b1;step wicket c1")
    table.move("c1", "c2")
    assert (table.turn, table.at("wicket")) == (2, "c2")


SHARING = WICKET + "player paploo;at wicket a3;at latara a3;"


def test_undo_and_fixing_show_where_a_piece_goes_back_to_a_crowd(sit):
    table = sit(SHARING)
    table.move("a3", "c2")
    table.do("press undo; lift c2; wait 1000")
    assert (table.mode, table.lit("put")) == ("playing", {"a3"})
    table.do("place a3; wait 2000")
    assert table.cue("a3") == "mover"
    table.move("a3", "g2", rest_ms=3000)
    assert (table.lit("take"), table.lit("put")) == ({"g2"}, {"a3"})


@pytest.mark.parametrize("end", ["push c2", "press ok"])
def test_a_turn_from_crowd_to_crowd_is_ended_by_hand_and_led_back_by_undo(sit, end):
    table = sit(SHARING + "at paploo c2")
    table.move("a3", "c2")
    table.do(end)
    assert (table.turn, table.at("wicket")) == (2, "c2")
    table.do("press undo; wait 9000")
    assert table.scene.put == {"a3": ["wicket"]}


def test_ok_does_not_play_an_undone_turn_again(sit):
    table = sit(WICKET)
    table.move("b2", "a2")
    table.do("press undo; press ok; press ok; wait 3000")
    assert (table.mode, table.match.history) == ("fixing", [])


def test_second_thoughts_from_a_space_of_ones_own_to_an_empty_one_need_no_button(sit):
    table = sit(WICKET)
    table.move("b2", "c2")
    table.move("c2", "a2")
    assert (table.turn, table.at("wicket"), table.holds(1)) == (2, "a2", ["berries"])


def test_second_thoughts_that_need_steps_which_no_reed_felt_are_asked_about(sit):
    table = sit(WICKET)
    table.move("b2", "c2")
    table.move("c2", "b1")
    assert (table.at("wicket"), table.lit("ask")) == ("c2", {"b1"})
    table.press("ok")
    assert (table.turn, table.at("wicket"), table.holds(1)) == (2, "b1", [])


def test_a_crowd_that_read_empty_is_asked_for_too_once_the_board_is_swept(sit):
    table = sit(WICKET + "at latara a2")
    table.do("lift b2; wait 300; place a2; stuck a2 open; wait 1000; press ok")
    table.do("lift e2; lift h5; lift b5; wait 3000")
    assert (table.mode, table.scene.put["a2"]) == ("fixing", ["latara", "wicket"])


def test_a_card_that_bounces_at_the_dock_has_not_gone_back(sit):
    table = sit(WICKET + "at wicket e2")
    table.move("e2", "c2")
    table.do("lift e2; wait 300; place d2; wait 30; lift d2; wait 90; place d2; wait 1000")
    assert table.turn == 1
    table.move("e8", "f8")
    table.press("ok")
    assert (table.turn, table.at("wagon"), table.at("vine")) == (2, "d2", "f8")


@pytest.mark.parametrize("rest_ms", [100, 300, 3000])
def test_a_turn_whose_three_steps_were_all_seen_needs_no_button(sit, rest_ms):
    table = sit(WICKET)
    for start, end in (("b2", "b1"), ("e2", "d2"), ("h5", "h4")):
        table.move(start, end, rest_ms=rest_ms)
    table.wait(500)
    assert table.match.lines == ["step wicket b1", "step wagon d2", "step pony h4"]


def test_once_a_player_has_not_waited_for_ok_the_same_readings_are_asked_about(sit):
    table = sit(WICKET + "player paploo")
    table.move("b2", "b1")
    table.move("b8", "b7")
    table.do("press ok; wait 1000")
    assert table.turn == 3
    for start, end in (("h8", "h9"), ("e2", "d2"), ("h5", "h4")):
        table.move(start, end)
    assert (table.turn, table.scene.options[:2]) == (
        3,
        ["Paploo on h9, the pony on h4, the wagon on d2", "Paploo on h9"],
    )


def test_the_first_answer_goes_on_from_the_steps_that_were_felt(sit):
    table = sit(WICKET + "at wicket h7;at latara i9;at pony h6;at vine f8")
    table.move("h7", "i7")
    table.move("i7", "i8")
    table.move("i8", "i9")
    table.do("press ok")
    assert len(table.scene.options) == 3
    table.do("press ok")
    assert (table.at("wicket"), table.holds(1)) == ("i9", ["pears"])


def after_a_third_step_that_is_not_felt(sit):
    """Latara's rock is three steps from Wicket's start too, but the other way round."""
    table = sit(WICKET + "at wicket i9;at latara g8")
    table.move("i9", "i8")
    table.move("i8", "i7")
    table.do("lift i7; wait 1000")
    return table


@pytest.mark.parametrize(("presses", "end"), [("ok", "g8"), ("next; press ok", "h7")])
def test_ok_asks_about_a_crowd_that_the_felt_steps_lead_away_from(sit, presses, end):
    table = after_a_third_step_that_is_not_felt(sit)
    table.do("press ok")
    assert table.match.lines == []
    table.do(f"press {presses}")
    assert (table.at("wicket"), table.turn) == (end, 2)


def test_a_piece_is_missed_though_a_crowd_out_of_its_reach_could_hide_it(sit):
    table = after_a_third_step_that_is_not_felt(sit)
    table.do("wait 6000")
    assert table.scene.prompt().startswith("The board cannot feel Wicket.")
