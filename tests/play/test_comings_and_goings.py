"""Players who leave, join late or hand a seat over, at the board."""

from random import Random

import pytest

from controller.bots.balance.play import computer, play_out
from controller.plugins.registry import game_on
from testkit.table import KIWETIN, WICKET, match_of, open_table
from userfiles.errors import ReedlightError

THREE_EWOKS = f"{WICKET}player paploo;"
THREE_PAWNS = f"{KIWETIN}player green ki;at red 5;at blue 9;at green 12;"
ASK_WHO = "press next 2000"


def test_a_player_who_walks_off_with_their_piece_is_let_go_and_no_reed_is_blamed(sit):
    table = sit(THREE_EWOKS)
    table.do("lift b8; wait 3000")
    assert "press NEXT for two seconds" in table.scene.prompt()
    table.do(ASK_WHO)
    assert (table.lit("ask"), table.scene.options[table.scene.chosen]) == ({"b8"}, "Latara")
    table.do("press ok; press ok")
    assert "leave" in table.show()["sounds"]
    table.move("b2", "c2")
    assert (table.turn, table.mode, table.scene.notices) == (3, "playing", [])
    assert table.match.lines[0] == "leave 2"
    assert table.cue("a6") is None


def test_the_piece_that_is_left_behind_is_led_off_and_undo_leads_it_back(sit):
    table = sit(THREE_EWOKS)
    table.do("page leave 1; wait 3000")
    assert (table.lit("take"), table.turn) == ({"b2"}, 2)
    assert "off the board" in table.scene.prompt()
    assert "not-there" not in table.show()["sounds"]
    table.do("lift b2; wait 1000")
    assert table.cue("b8") == "mover"
    table.do("press undo")
    assert (table.lit("put"), table.turn) == ({"b2"}, 1)
    assert table.log()[-1] == "UNDO takes back Wicket's leaving."


def test_a_rider_leaves_though_no_reed_can_feel_it(sit):
    table = sit(f"{THREE_EWOKS}at latara e2")
    table.do("page leave 2; lift e2; wait 3000")
    table.move("b2", "c2")
    assert (table.turn, table.at("wagon"), table.mode) == (3, "e2", "playing")


def test_undo_stops_at_a_change_of_players_and_then_takes_it_back(sit):
    table = sit(THREE_PAWNS)
    table.roll(1)
    table.move("e8", "g9")
    table.do("page leave 3; lift i7; wait 1000")
    table.roll(6, 5)
    table.do("press undo")
    assert (table.state["waiting"], "green" in table.state["pieces"]) == ("grab", False)
    table.do("press undo")
    assert (table.state["waiting"], table.at("green")) == ("grab", "12")


def test_a_late_ewok_joins_from_the_panel(sit):
    table = sit(WICKET)
    table.do(f"{ASK_WHO}; press next; press next")
    assert table.lit("ask") == {"h8"}
    table.do("press ok; press ok")
    assert table.lit("put") == {"h8"}
    table.do("place h8; wait 1000")
    table.move("b2", "c2")
    table.move("b8", "b7")
    assert (table.turn, table.cue("h8"), table.cue("f9")) == (3, "mover", "turn")


@pytest.mark.parametrize(("hands", "cards"), [("hand 1 grip", 3), ("hand 1 ? ? ?", 3), ("", 0)])
def test_a_late_pawn_is_dealt_in_as_the_others_were_and_one_undo_takes_it_all_back(sit, hands, cards):
    table = sit(f"{THREE_PAWNS}{hands}")
    before = table.state
    table.do(f"{ASK_WHO}; press next; press next; press next; press ok; press next; press ok; press ok")
    assert (table.match.players[3], table.at("yellow")) == (("yellow", "we"), "0")
    assert (len(table.holds(4)), table.state["waiting"]) == (cards, "roll")
    table.do("press undo")
    assert table.state == before
    assert (
        table.log()[-1]
        == f"UNDO takes back Player 4's joining{' and the Rüne that Player 4 drew' * bool(cards)}."
    )


def test_the_computer_takes_over_and_undo_gives_the_seat_back(sit):
    table = sit(THREE_EWOKS)
    table.do(f"{ASK_WHO}; press ok; press next; press next; press ok; wait 3000")
    assert (table.match.bots, table.turn) == ({1: "normal"}, 2)
    table.do("press undo; wait 3000")
    assert (table.match.bots, table.turn, table.cue("b2")) == ({}, 1, "mover")


def test_the_last_one_left_is_celebrated(sit):
    table = sit(WICKET)
    table.do("page leave 1; lift b2; wait 1000")
    assert (table.mode, table.state["winner"], table.cue("b8")) == ("over", 2, "winner")
    assert table.log()[-1] == "Latara is the last one left, and wins!"


def test_a_turn_that_is_only_resting_counts_and_one_half_made_starts_again(sit):
    table = sit(THREE_EWOKS)
    table.move("b2", "c2", rest_ms=200)
    table.do("page join kneesaa Bo; place h2; wait 1000; lift e5; wait 300; place d4; wait 600")
    table.do("page leave 3; wait 2000")
    assert (table.at("wicket"), table.turn, table.state["players"][3]["name"]) == ("c2", 2, "Bo")
    assert (table.lit("put"), table.lit("mover"), table.lit("take")) == ({"e5"}, {"d4"}, {"h8"})


def test_a_turn_that_the_board_is_asking_about_does_not_count_unanswered(sit):
    table = sit(THREE_EWOKS)
    table.move("b2", "b1")
    table.move("b8", "b7")
    table.do("press ok; wait 1000")
    for start, end in (("h8", "h9"), ("e2", "d2"), ("h5", "h4")):
        table.move(start, end)
    asked = table.scene.options
    table.do(f"{ASK_WHO}; press undo")
    assert (table.turn, table.scene.options) == (3, asked)
    assert len(asked) > 1


def test_a_seventh_seat_takes_the_lamp_of_one_that_was_left(sit):
    table = sit(
        f"{THREE_PAWNS}leave 2;join blue we;leave 4;join blue we;leave 5;join blue we;leave 6;join blue we"
    )
    assert table.lit("seat") | table.lit("turn") == {"a4", "a5", "a6"}


@pytest.mark.parametrize(
    "script", ["press next 1000", "press next 25000", f"{ASK_WHO}; press ok; press undo"]
)
def test_a_tap_a_stuck_button_or_a_change_of_mind_changes_nothing(sit, script):
    table = sit(WICKET)
    table.do(script)
    assert (table.cue("b2"), table.match.lines) == ("mover", [])


def test_what_is_refused_changes_nothing(sit):
    table = sit(WICKET)
    with pytest.raises(ReedlightError, match="latara is taken"):
        table.do("page join latara")
    assert table.match.lines == []


@pytest.mark.parametrize(("game", "late"), [("wicket", "paploo"), ("kiwetin", "green tin")])
def test_computers_play_on_round_an_empty_seat(game, late):
    start = (
        f"{WICKET}rule foods 2;" if game == "wicket" else f"{KIWETIN}rule race short;hand 2 snare swap trade;"
    )
    match = match_of(f"{start}join {late};leave 1")
    hard = computer(game_on(match.rules.layout), "hard")
    assert play_out(match, [hard] * 3, Random(1)).state.winner in (2, 3)


def test_it_all_comes_back_after_a_power_cut(sit, tmp_path):
    with open_table(THREE_EWOKS, folder=tmp_path) as table:
        table.do("page join kneesaa Bo; page leave 1; page hand-over 3 hard")
        before = table.state
    table = sit(folder=tmp_path)
    assert (table.state, table.match.bots) == (before, {3: "hard"})
    table.do("press undo; press undo; press undo")
    assert (len(table.state["players"]), table.turn, table.match.bots) == (3, 1, {})


@pytest.mark.usefixtures("snakes")
def test_in_a_game_that_keeps_its_players_a_seat_can_still_be_handed_over(sit):
    table = sit("game snakes;player red;player blue;player green")
    with pytest.raises(ReedlightError, match="keeps the players that it began with"):
        table.do("page leave 1")
    table.do(f"{ASK_WHO}; press ok; press ok")
    assert table.match.bots == {1: "easy"}
    table.press("undo")
    assert table.match.bots == {}
