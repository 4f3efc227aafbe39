"""A mistake, a pause or another player's early hand costs no more than itself."""

from itertools import pairwise

import pytest

from testkit.table import WICKET
from tests.games.test_chess import STALEMATE

CHESS = "game chess;player white;player black;"
MAY_CASTLE = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"


@pytest.fixture
def board(sit, chess):
    return lambda moves="", more="": sit(
        CHESS + "".join(f"move {m};" for m in moves.split()) + more, "chessboard-64"
    )


def moves(table, count):
    return " ".join(table.match.state.moves[-count:])


def test_the_next_player_who_lifts_early_gets_their_lights_with_the_piece_in_hand(sit):
    table = sit(WICKET)
    table.do("lift b2; wait 300; lift b8; wait 100; place a2; wait 1000")
    assert (table.turn, table.at("wicket"), table.lit("legal")) == (2, "a2", {"a8", "a7", "b7", "a9", "b9"})


def test_both_turns_count_when_the_next_player_even_lands_first(sit):
    table = sit(WICKET)
    table.do("lift b2; wait 300; lift b8; wait 300; place b9; wait 100; place a2; wait 2000")
    assert (table.at("wicket"), table.at("latara")) == ("a2", "b9")


def test_only_the_piece_that_went_astray_meanwhile_is_led_back(sit):
    table = sit(WICKET)
    table.do("lift b2; wait 300; lift b8; wait 300; place g7; wait 100; place a2; wait 3000")
    assert (table.lit("take"), table.scene.put) == ({"g7"}, {"b8": ["latara"]})
    table.move("g7", "b8")
    assert (table.turn, table.at("wicket")) == (2, "a2")


def test_another_players_piece_is_not_taken_for_a_mover_who_shares_a_space(sit):
    table = sit(WICKET + "player paploo;at wicket a3;at paploo a3")
    table.move("b8", "c2", rest_ms=3000)
    assert table.match.lines == []


def test_a_person_may_lift_while_the_computers_piece_is_still_landing(sit):
    table = sit(WICKET + "bot 1 hard")
    table.wait(3000)
    ((end, _),) = table.scene.put.items()
    table.do(f"lift b2; wait 300; lift b8; wait 100; place {end}; wait 300; place b9; wait 1000")
    assert table.at("latara") == "b9"


@pytest.mark.parametrize(
    ("before", "hands", "played"),
    [
        ("", "lift e2; wait 300; lift e7; wait 100; place e4; wait 300; place e5", "e2e4 e7e5"),
        (
            "e2e4 d7d5",
            "lift d5; lift e4; wait 300; lift d8; wait 100; place d5; wait 900; lift d5; wait 200; place d5",
            "e4d5 d8d5",
        ),
        (
            "e2e4 a7a6 e4e5 d7d5",
            "lift e5; wait 300; place d6; wait 300; lift g8; wait 100; lift d5; wait 300; place f6",
            "e5d6 g8f6",
        ),
        (
            "e2e4",
            "lift d7; wait 300; lift e4; wait 100; place d5; wait 30; lift d5; wait 30; place d5; "
            "wait 900; place e5",
            "d7d5 e4e5",
        ),
        (
            MAY_CASTLE,
            "lift h1; wait 300; place f1; wait 2000; lift e1; wait 300; lift d7; wait 200; place g1; "
            "wait 900; place d6",
            "e1g1 d7d6",
        ),
        (
            "e2e4 a7a6 d1f3",
            "lift h7; wait 600; lift f3; wait 200; place h5; wait 30; place h7; wait 700; lift h7; "
            "wait 200; place e2",
            "h7h5 f3e2",
        ),
        (
            "e2e4 h7h6 d2d4 a7a6",
            "lift c1; wait 50; place g5; wait 130; lift g5; wait 200; lift h6; wait 300; place f4; "
            "wait 100; lift f4; wait 30; place f4; wait 600; place h5",
            "c1f4 h6h5",
        ),
    ],
    ids=[
        "plain",
        "captures",
        "en passant",
        "a bounce",
        "rook first",
        "where it left",
        "a slide that bounces",
    ],
)
def test_chess_moves_that_overlap(board, before, hands, played):
    table = board(before)
    table.do(f"{hands}; wait 2000")
    if table.offer:
        table.do("press ok; wait 1000")
    assert moves(table, 2) == played


def test_a_queen_that_rests_in_mid_capture_is_not_taken_for_her_victim(board):
    table = board("e2e4 e7e5 d2d4 d8g5")
    table.move("g2", "g3", rest_ms=300)
    table.do("lift g3; wait 4000; lift g5; wait 50; place g4; wait 1400")
    assert (moves(table, 1), table.lit("ask")) == ("d8g5", {"g3", "g4"})


@pytest.mark.parametrize("rest_ms", [300, 3000])
def test_a_king_that_rests_on_its_way_can_castle(board, rest_ms):
    table = board(MAY_CASTLE)
    table.move("e1", "f1", rest_ms=600)
    table.move("f1", "g1", rest_ms=rest_ms)
    assert not table.lit("take")
    table.move("h1", "f1")
    assert moves(table, 2) == "f8c5 e1g1"


@pytest.mark.parametrize("kings_way", [["e1", "c1"], ["e1", "d1", "c1"]])
def test_a_rook_that_rests_on_its_way_can_castle(board, kings_way):
    table = board("d2d4 d7d5 b1c3 b8c6 c1f4 c8f5 d1d2 d8d7")
    for start, end in [*pairwise(kings_way), ("a1", "b1"), ("b1", "d1")]:
        table.move(start, end, rest_ms=1000)
    assert moves(table, 2) == "d8d7 e1c1"


@pytest.mark.parametrize("rest", ["d3", "c4"])
def test_a_piece_that_rests_on_its_way_can_capture(board, rest):
    """On c4 Black could be capturing the bishop instead, so the board asks."""
    table = board("e2e4 d7d5 g1f3 a7a6")
    table.move("f1", rest, rest_ms=600)
    table.do(f"lift a6; wait 300; lift {rest}; wait 300; place a6; wait 1000")
    assert bool(table.offer) == (rest == "c4")
    table.do("press ok" if table.offer else "")
    assert moves(table, 2) == "a7a6 f1a6"


@pytest.mark.parametrize(("rest_ms", "played"), [(1500, "c8g4"), (2100, "c8e6")])
def test_a_piece_that_pauses_where_it_would_draw_the_game_can_go_on(board, rest_ms, played):
    table = board(STALEMATE)
    table.move("c8", "e6", rest_ms=rest_ms)
    table.move("e6", "g4")
    assert moves(table, 1) == played


@pytest.mark.parametrize(("then", "played"), [("lift e1; wait 300; place g1", "e1g1"), ("press ok", "h1f1")])
def test_the_computer_does_not_answer_half_a_castling(board, then, played):
    table = board(MAY_CASTLE, "bot 2 easy")
    table.move("h1", "f1", rest_ms=60_000)
    assert (moves(table, 1), table.lit("ask")) == ("f8c5", {"f1"})
    table.do(f"{then}; wait 700")
    assert moves(table, 1) == played


def test_an_answer_outlasts_swapping_the_pawn_for_the_new_piece(board):
    table = board("a2a4 b7b5 a4b5 b8c6 b5b6 c6d4 b6b7 d4f5")
    table.move("b7", "b8")
    table.do("press next; press next; press next; lift b8; wait 2500; place b8; wait 1000; press ok")
    assert moves(table, 1) == "b7b8n"


def test_a_turn_that_has_counted_is_not_rewritten_for_the_next_players_card(sit):
    table = sit(WICKET + "at wicket b1;at latara b4;at ox b4")
    table.move("b1", "a3", rest_ms=2000)
    played = table.match.lines
    table.do("lift b4; wait 400; lift a3; wait 300; place a2; wait 700; place b5; wait 1400")
    table.do("lift b4; wait 300; place b5; wait 2000")
    assert table.match.lines == played


def test_a_slip_is_led_back_to_the_last_good_step(sit):
    table = sit(WICKET)
    for start, end in (("b2", "b1"), ("b1", "c1"), ("c1", "g7")):
        table.move(start, end, rest_ms=2000)
    assert table.scene.put == {"c1": ["wicket"]}


def test_an_ewok_that_is_lifted_and_put_back_beside_its_card_has_not_boarded(sit):
    table = sit(WICKET + "at wicket c2")
    for start, end in (("e5", "d4"), ("c2", "c3"), ("c3", "c3")):
        table.move(start, end, rest_ms=3000)
    assert (table.mode, len(table.lit("steps"))) == ("playing", 1)


def test_a_rider_that_goes_to_a_green_rock_first_is_asked_to_bring_its_card(sit):
    table = sit(WICKET + "at wicket d6;at glider d6")
    table.move("d6", "g3", rest_ms=3000)
    assert (table.lit("take"), table.scene.put) == (set(), {"f4": ["glider"]})


def test_a_card_that_comes_to_a_waiting_ewok_lights_no_fourth_step(sit):
    table = sit(WICKET + "at wicket g3;at latara g3;at glider f6")
    table.move("g3", "f4", rest_ms=3000)
    assert "glider" in table.scene.put["f4"]
    table.move("f6", "f4", rest_ms=3000)
    assert (table.lit("legal"), table.lit("mover"), len(table.lit("ok"))) == (set(), {"f4"}, 1)


@pytest.mark.parametrize("gap_ms", [0, 40, 300])
@pytest.mark.parametrize(("first", "second"), [("undo", "menu"), ("menu", "undo")])
def test_two_fingers_mute_in_either_order(sit, first, second, gap_ms):
    table = sit(WICKET)
    table.move("b2", "a2")
    table.do(f"down {first}; wait {gap_ms}; down {second}; wait 200; up {first}; up {second}; wait 1000")
    settings = table.scene.settings
    assert (table.turn, settings.mute, settings.brightness) == (2, True, 100)


def test_next_with_menu_changes_the_volume_and_nothing_else(sit):
    table = sit()
    table.do("down next; wait 60; down menu; wait 200; up menu; wait 2000; up next; wait 500")
    assert (table.scene.chosen, table.scene.settings.volume, table.mode) == (0, 80, "menu")
