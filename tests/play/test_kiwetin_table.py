"""Kiwetin at the table: dice, tiles, Rünes, and real dice."""

import pytest

from engine.kiwetin.box import RUNES, TILES
from testkit.table import KIWETIN

REAL = KIWETIN + "dice real;"


def lamps(table, meaning):
    return {lamp for lamp, cell in table.scene.game.layout.lamps.items() if table.cue(cell) == meaning}


def film(table, ms=2500):
    frames = []
    for _ in range(ms // 50):
        table.wait(50)
        frames.append(frozenset(table.hands.lights()))
    return tuple(frames)


def name_on_the_panel(table, *labels):
    table.press("rune")
    for label in labels:
        for _ in range(next(n for n, option in enumerate(table.scene.options) if label in option.lower())):
            table.press("next")
        table.press("ok")


def test_the_lamps_show_the_roll_the_path_the_target_and_the_result(sit):
    table = sit(KIWETIN + "tile 2 web")
    table.roll(2)
    assert lamps(table, "die") == {"die1", "die2"}
    assert (table.lit("path"), table.cue("c9"), table.lit("put")) == ({"b9", "c8"}, "tile", {"d8"})
    assert not lamps(table, "target")
    table.move("a9", "d8")
    assert len(lamps(table, "target")) == 2 * 4
    table.roll(2, "X")
    assert (lamps(table, "grab"), len(lamps(table, "cross"))) == ({"left1", "left2"}, 6)
    assert table.lit("put") == {"c9"}


def test_tiles_are_lit_until_the_first_roll_and_then_only_on_a_pawns_way(sit):
    table = sit(KIWETIN + "tile 2 web;tile 4 breeze;tile 6 gust;tile 20 mush")
    space = {cell: int(space) for space, cell in table.scene.cells.items()}

    def lit_tiles():
        return {space[cell] for cell in table.lit("tile")}

    assert lit_tiles() == {2, 4, 6, 20}
    table.roll(2)
    assert lit_tiles() == {2, 4}
    assert {space[cell] for cell in table.lit("path") | table.lit("put")} == {1, 3, 5}
    table.move("a9", table.scene.cells["5"])
    table.roll(5, 6)
    assert (table.turn, lit_tiles()) == (2, set())


def test_each_tile_and_each_wind_has_its_own_movement_of_light(sit):
    """Colours are left out of the film: the pattern alone must tell them apart."""
    films = []
    for tile in TILES:
        table = sit(KIWETIN + f"at red 9;tile 14 {tile}")
        table.roll(3)
        start_ms, animation = table.scene.animations[1]
        films.append(tuple(frozenset(animation.paint(ms)) for ms in range(0, animation.duration_ms, 50)))
        table.wait(start_ms - table.shell.now_ms + 5)
        assert set(animation.paint(0)) & set(table.shell.frame)
    for dice in ((6, 6), ("X", "X")):
        table = sit(KIWETIN + "at red 9;roll 3")
        table.roll(*dice)
        films.append(film(table))
    assert len(set(films)) == len(TILES) + 2


def test_a_win_lights_every_space(sit):
    table = sit(KIWETIN + "at red 38")
    table.roll(3)
    table.move("c7", "e5")
    assert (table.mode, len(table.lit("winner"))) == ("over", 41)


def test_no_press_is_lost_to_an_animation(sit):
    table = sit(KIWETIN + "tile 5 whirlwind")
    table.do("dice 3 6 1; press ok; lift a9; place e8; wait 30; press ok")
    assert table.match.lines == ["roll 3", "grab 6 1"]


def test_the_seat_lamps_change_colour_in_a_whirlwind(sit):
    table = sit(KIWETIN + "tile 5 whirlwind")

    def first_seat():
        return max(table.scene.cues[table.scene.game.layout.lamps["seat1"]].look.colours)

    assert first_seat() == table.scene.game.colour_of("red")
    table.roll(3)
    assert first_seat() == table.scene.game.colour_of("blue")


def test_pawns_may_wait_beside_the_board(sit):
    table = sit(KIWETIN, stand=False)
    table.roll(3)
    table.do("wait 5000; place e8; wait 100")
    table.roll(6, 1)
    assert (table.mode, table.turn) == ("playing", 2)


def test_ok_is_trusted_when_a_move_changes_no_reed(sit):
    table = sit(KIWETIN + "player green ki;at green 5")
    table.roll(3)
    assert table.lit("put") == {"e8"}
    table.roll(6, 1)
    assert table.turn == 2


def test_a_shared_space_may_read_empty_once_it_is_left(sit):
    table = sit(KIWETIN + "at red 9;at blue 9")
    table.roll(1)
    table.do("stuck h9 open; lift h9; wait 300; place i7; wait 5000")
    table.roll(6, 1)
    table.roll(1)
    assert (table.mode, table.at("blue")) == ("playing", "13")


def test_a_pawn_that_stops_short_is_told_but_is_no_error(sit):
    table = sit(KIWETIN)
    table.roll(3)
    table.move("a9", "d8", rest_ms=3000)
    assert (table.mode, table.lit("take"), table.lit("put")) == ("playing", {"d8"}, {"e8"})


def test_a_swept_board_is_led_back(sit):
    table = sit(KIWETIN + "at red 9;at blue 12")
    table.do("lift h9; lift i7; wait 3000")
    assert (table.mode, table.lit("put")) == ("fixing", {"h9", "i7"})


def test_undo_takes_back_the_whole_turn_and_grants_no_new_dice(sit):
    table = sit(KIWETIN)
    table.roll(3)
    table.move("a9", "e8")
    table.roll("X", 1)
    table.move("e8", "c8")
    table.press("undo")
    assert (table.turn, table.at("red"), table.lit("take")) == (1, "0", {"c8"})
    table.move("c8", "a9")
    table.roll(1)
    table.move("a9", "e8")
    table.press("ok")
    assert table.match.lines == ["roll 3", "grab x 1", "undo 2", "roll 3", "grab x 1"]


@pytest.mark.parametrize("hand", ["? ? ?", " ".join(RUNES)], ids=["printed", "dealt"])
@pytest.mark.parametrize("card", RUNES)
def test_every_rune_can_be_played_from_the_panel(sit, card, hand):
    seat, aim = (1, []) if card == "grip" else (2, ["red"] * (card != "tailwind"))
    table = sit(KIWETIN + f"hand {seat} {hand};at blue 9;roll 3")
    name_on_the_panel(table, card)
    assert table.match.lines[-1] == " ".join(["rune", str(seat), card, *aim])


def test_undo_cancels_a_rune_that_is_being_named(sit):
    table = sit(KIWETIN + "hand 1 ?;roll 3")
    table.do("press rune; press next; press undo")
    assert (table.match.lines, table.scene.options) == (["roll 3"], ())


def test_the_board_deals_a_rune_at_once_and_does_not_say_which(sit):
    table = sit(KIWETIN + "tile 5 rune")
    table.do("cards swap")
    table.roll(3)
    assert (table.holds(1), table.state["waiting"]) == (["swap"], "grab")
    assert not any("swap" in line.lower() for line in table.log())


def test_with_printed_cards_the_board_does_not_know_what_was_drawn(sit):
    table = sit(KIWETIN + "tile 5 rune;hand 2 ?")
    table.roll(3)
    assert table.holds(1) == ["?"]


def test_real_dice_light_each_result_and_the_landing_tells_the_roll(sit):
    table = sit(REAL)
    assert table.lit("legal") == {"c8", "d8", "e8"}
    table.do(
        "lift a9; wait 200; place b9; wait 3000; lift b9; place c8; wait 900; lift c8; place d8; wait 2000"
    )
    assert (table.mode, table.match.lines[-1]) == ("playing", "roll 2")


@pytest.mark.parametrize(("hands", "space"), [("press ok", "5"), ("d8", "4"), ("c8", "3"), ("f8", "6")])
def test_real_grab_dice_are_told_by_where_the_pawn_ends(sit, hands, space):
    table = sit("game kiwetin;player red ki;player blue we;dice real;at red 1;roll 3")
    table.do(hands) if " " in hands else table.move("e8", hands, rest_ms=2000)
    assert (table.turn, table.at("red")) == (2, space)


def test_real_dice_ask_where_two_rolls_lead_to_one_space(sit):
    table = sit(REAL + "tile 3 breeze")
    table.move("a9", "d8", rest_ms=2000)
    assert (table.match.history, lamps(table, "die")) == ([], {"die1"})
    table.do("press next")
    assert lamps(table, "die") == {"die1", "die2"}
    table.press("ok")
    assert table.match.lines[-1] == "roll 2"


def test_a_slow_count_with_real_dice_is_not_taken_for_wind_in_the_sails(sit):
    table = sit(REAL)
    table.move("a9", "d8", rest_ms=1800)
    table.move("d8", "e8", rest_ms=2000)
    assert (len(table.scene.options), table.turn) == (2, 1)


def test_undo_lets_a_misread_real_roll_be_made_again(sit):
    table = sit(REAL)
    table.move("a9", "d8", rest_ms=5000)
    table.press("undo")
    table.move("d8", "a9")
    table.move("a9", "c8", rest_ms=2000)
    assert table.match.lines[-1] == "roll 1"


def test_undo_leads_a_pawn_back_to_the_start(sit):
    table = sit(KIWETIN)
    table.roll(3)
    table.move("a9", "e8")
    table.press("undo")
    assert (table.lit("take"), table.lit("put")) == ({"e8"}, {"a9"})


@pytest.mark.parametrize("how", ["press rune; wait 3000; press ok; press ok", "page card 1 rune 1 tailwind"])
def test_a_rune_played_as_the_pawn_lands_comes_after_the_real_roll(sit, how):
    table = sit(KIWETIN + "hand 1 tailwind;dice real")
    table.move("a9", "e8", rest_ms=600)
    table.do(how)
    assert table.match.lines[1:] == ["roll 3", "rune 1 tailwind"]


def test_a_rune_played_before_the_pawn_is_moved_leaves_both_moves_lit(sit):
    table = sit(KIWETIN + "at blue 12;hand 1 crosswind", "forest-buttons")
    table.roll(3)
    table.do("page card 1 rune 1 crosswind blue")
    assert table.lit("put") == {"e8", "i9"}


def test_a_swept_board_asks_for_the_pawn_that_was_left_on_a_shared_space_too(sit):
    table = sit(KIWETIN + "player green ki;at red 2;at green 2;at blue 12")
    table.roll(3)
    table.move("c9", "g8")
    table.do("lift c9; lift g8; lift i7; wait 3000")
    assert (table.mode, table.lit("put")) == ("fixing", {"c9", "g8", "i7"})


def test_real_throws_that_all_win_need_no_question(sit):
    table = sit(KIWETIN + "at red 38;dice real")
    table.move("c7", "e5", rest_ms=2000)
    assert table.mode == "over"


def test_the_prompt_gives_the_odds_of_the_boards_dice_only(sit):
    assert "needs a 3" in sit(KIWETIN + "roll 1").scene.prompt()
    assert "needs a 3" not in sit(REAL + "roll 1").scene.prompt()


def test_a_pawn_in_the_air_and_one_off_its_reed_are_not_a_swept_board(sit):
    table = sit(KIWETIN + "at red 9;at blue 9")
    table.roll(1)
    table.do("stuck h9 open; lift h9; wait 5000")
    assert table.mode == "playing"


@pytest.mark.parametrize(
    ("hands", "told"), [("press ok", "The red pawn holds on."), ("lift f8; place d8", "The red pawn slips.")]
)
def test_the_log_gives_no_faces_for_real_grab_dice(sit, hands, told):
    table = sit(REAL + "at red 1;roll 3")
    table.do(f"{hands}; wait 2000")
    assert told in table.log()
    assert not any("dice show" in line for line in table.log())


def test_a_real_roll_that_a_gust_blew_back_is_asked_about_and_then_told_rightly(sit):
    table = sit(REAL + "tile 4 gust")
    table.move("a9", "c8", rest_ms=2000)
    assert (table.match.history, len(table.scene.options)) == ([], 2)
    table.do("press next; press ok")
    assert ("Player 1 rolls 2." in table.log(), "Player 1 rolls 1." in table.log()) == (True, False)


@pytest.mark.parametrize("card", ["grip", "snare"])
def test_the_ok_for_a_shared_space_says_that_it_grabs_too_whatever_the_hand_holds(sit, card):
    table = sit(KIWETIN + f"hand 1 {card};at red 1;at blue 6")
    table.roll(3)
    table.move("b9", "f8")
    assert "The same OK will grab for Player 1" in table.scene.prompt()
    assert "needs a 5" in table.scene.prompt()
    assert "If you have Grip, RÜNE plays it first." in table.scene.prompt()
    assert (len(lamps(table, "target")), lamps(table, "may-play")) == (2 * 5, {"grip"})
    table.roll(6, 1)
    assert table.match.lines == ["roll 3", "grab 6 1"]


def test_the_ok_for_a_fall_onto_a_shared_space_says_that_it_rolls_for_the_next_player(sit):
    table = sit(KIWETIN + "at red 1;at blue 4;roll 3")
    table.roll(2, 2)
    table.move("f8", "d8")
    assert "The same OK will roll for Player 2" in table.scene.prompt()
    assert lamps(table, "turn") == {"seat2"}
    table.roll(1)
    assert table.match.lines[-1] == "roll 1"


def test_next_says_that_a_pawn_has_landed_on_another_and_throws_nothing(sit):
    table = sit(KIWETIN + "at red 1;at blue 6")
    table.roll(3)
    table.press("next")
    assert table.lit("put") == {"f8"}, "the pawn has not even set out"
    table.move("b9", "f8")
    table.press("next")
    assert (table.lit("put"), table.match.lines) == (set(), ["roll 3"])


def test_undo_says_all_that_it_takes_back(sit):
    table = sit(KIWETIN + "tile 5 rune;hand 2 snare tailwind;at blue 12")
    table.roll(3)
    table.move("a9", "e8")
    table.do("page card 2 rune 2 snare red; press undo")
    assert table.log()[-1] == "UNDO takes back Player 2's Snare."
    table.press("undo")
    assert table.log()[-1] == "UNDO takes back Player 1's turn and the Rüne that Player 1 drew."


def test_undo_of_a_rune_alone_takes_back_no_turn(sit):
    table = sit(KIWETIN + "hand 1 tailwind")
    table.do("page card 1 rune 1 tailwind; press undo")
    assert table.log()[-1] == "UNDO takes back Player 1's Tailwind."


def test_a_real_roll_that_ends_on_another_pawn_says_to_press_ok(sit):
    table = sit(REAL + "at red 1;at blue 5")
    table.move("b9", "e8", rest_ms=5000)
    assert "if the red pawn has landed, press OK" in table.scene.prompt()
    table.press("ok")
    assert table.match.lines[-1] == "roll 2"


def test_a_pawn_counted_onto_a_squall_is_shown_where_that_blows_it(sit):
    table = sit(REAL + "at red 15;tile 20 squall")
    table.move("h5", "i1", rest_ms=2000)
    assert (table.mode, table.lit("take"), table.lit("legal")) == ("playing", {"i1"}, {"i3"})
    assert "Move it on to a green one" in table.scene.prompt()


def test_a_pawn_that_misses_a_shared_space_is_the_one_named(sit):
    table = sit(KIWETIN + "player green ki;at red 1;at blue 4;at green 4")
    table.roll(1)
    table.move("b9", "f8", rest_ms=2000)
    assert (table.lit("take"), table.scene.put) == ({"f8"}, {"d8": ["red"]})


def test_a_winning_pawn_that_has_yet_to_move_is_asked_for_in_words(sit):
    table = sit(KIWETIN + "at red 38")
    table.roll(3)
    assert table.scene.prompt() == "Move the red pawn to where the light blinks."


def test_a_real_grab_that_may_have_held_and_been_blown_back_is_not_called_a_slip(sit):
    table = sit("game kiwetin;player red ki;player blue we;dice real;at red 3;tile 6 squall;roll 1")
    table.move("e8", "d8", rest_ms=2000)
    assert table.log()[-1] == "The red pawn ends on 4."
    assert not any("slips" in line or "holds" in line for line in table.log())
