"""Players who leave, join late or hand a seat over, as a record holds them."""

from random import Random

import pytest

from engine.match import LEVELS
from engine.record import format_record
from testkit.table import match_of
from userfiles.errors import ReedlightError

WICKET = "game wicket;player wicket;player latara;player paploo;"
KIWETIN = "game kiwetin;player red ki;player blue we;player green tin;"
WALK = {
    "wicket": "step wicket b1;step wicket c1;step wicket c2;",
    "latara": "step latara a8;step latara a7;step latara b7;",
    "paploo": "step paploo h9;step paploo g9;step paploo g8;",
}
HOLD = "grab 6 5;"


def after(record):
    return match_of(record).as_json()


def plays(state):
    return [player["piece"] for player in state["players"]]


def test_a_seat_that_is_left_keeps_its_number_and_is_skipped():
    state = after(f"{WICKET}leave 2;{WALK['wicket']}")
    assert (state["turn"], plays(state)) == (3, ["wicket", "latara", "paploo"])
    assert "latara" not in state["pieces"]
    assert [player.get("left") for player in state["players"]] == [None, True, None]


@pytest.mark.parametrize("game", [WICKET, KIWETIN])
def test_the_last_player_left_wins(game):
    state = after(f"{game}leave 1;leave 3")
    assert (state["winner"], state["turn"], state["waiting"]) == (2, None, None)


def test_ruling_the_steps_of_a_player_who_leaves_are_not_passed_on():
    match = match_of(f"{WICKET}step wagon d2;leave 1")
    assert (match.state.turn, match.state.steps_left, match.as_json()["pieces"]["wagon"]) == (2, 3, "d2")


def test_ruling_a_rider_leaves_the_card_and_its_other_riders_where_they_are():
    riding = f"{WICKET}at wicket e2;at latara e2;has latara nuts;leave 2;"
    assert after(riding)["pieces"].items() >= {"wicket": "e2", "wagon": "e2"}.items()
    state = after(f"{riding}step wagon f2")
    assert (state["pieces"]["wicket"], "latara" in state["pieces"]) == ("f2", False)
    assert state["players"][1]["holds"] == []


def test_a_late_ewok_starts_on_its_door_and_plays_after_the_last_seat():
    state = after(f"{WICKET}{WALK['wicket']}JOIN Kneesaa Zoë #2;{WALK['latara']}{WALK['paploo']}")
    assert (state["turn"], state["pieces"]["kneesaa"]) == (4, "h2")
    assert state["players"][3] == {"name": "Zoë #2", "piece": "kneesaa", "holds": []}


def test_a_piece_that_was_left_can_be_taken_again_from_its_start():
    state = after(f"{WICKET}has wicket nuts;{WALK['wicket']}leave 1;join wicket;leave 2;leave 3")
    assert (state["winner"], state["pieces"]["wicket"], state["players"][3]["holds"]) == (4, "b2", [])
    again = f"{KIWETIN}hand 2 crosswind;at red 9;leave 1;join red tin;roll 1;{HOLD}roll 1;{HOLD}roll 3;"
    assert after(f"{again}rune 2 crosswind red")["pieces"]["red"] == "4"


def test_ruling_a_player_takes_away_the_pawn_that_a_whirlwind_gave_them():
    state = after(f"{KIWETIN}tile 2 whirlwind;roll 1;{HOLD}leave 3")
    assert (plays(state), [*state["pieces"]]) == (["green", "red", "blue"], ["red", "green"])


def test_ruling_a_whirlwind_passes_over_an_empty_seat_and_takes_in_a_late_one():
    state = after(f"{KIWETIN}tile 2 whirlwind;leave 2;join white we;roll 1;{HOLD}")
    assert (plays(state), state["turn"]) == (["white", "blue", "red", "green"], 3)


@pytest.mark.parametrize(("leaver", "turn"), [(1, 2), (2, 3)], ids=["in turn", "holding the moving pawn"])
def test_ruling_leaving_ends_a_turn_that_was_the_players_or_their_pawns(leaver, turn):
    state = after(f"{KIWETIN}tile 2 whirlwind;roll 1;leave {leaver}")
    assert (state["turn"], state["waiting"]) == (turn, "roll")


def test_a_grab_stays_due_when_somebody_else_leaves():
    assert after(f"{KIWETIN}roll 1;leave 3").items() >= {"turn": 1, "waiting": "grab"}.items()


@pytest.mark.parametrize("hand", ["trade trade", "? ?"])
def test_ruling_held_cards_go_back_into_the_deck(hand):
    match = match_of(f"{KIWETIN}hand 2 {hand};leave 2")
    assert (match.state.cards_left(1), match.as_json()["players"][1]["holds"]) == (24, [])


def test_ruling_a_web_goes_with_its_pawn():
    state = after(f"{KIWETIN}hand 1 snare;rune 1 snare blue;leave 2;join blue we;leave 3;roll 1;{HOLD}")
    assert state["turn"] == 4


def test_a_late_player_draws_only_when_dealt_in():
    assert after(f"{KIWETIN}join white ki")["waiting"] == "roll"
    state = after(f"{KIWETIN}join white ki;deal 4;draw grip;draw swap;draw grip")
    assert (state["players"][3]["holds"], state["waiting"]) == (["grip", "grip", "swap"], "roll")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (f"{WICKET}leave 4", "from 1 to 3"),
        (f"{WICKET}leave 2;leave 2", "seat 2 has left"),
        (f"{WICKET}leave 2;hand-over 2 easy", "seat 2 has left"),
        (f"{WICKET}leave 1;leave 2;join kneesaa", "seat 3 has won"),
        (f"{WICKET}leave 2;step latara a8", "latara is not in this game"),
        (f"{WICKET}join latara", "latara is taken"),
        (f"{WICKET}join", "too few words"),
        (f"{WICKET}leeve 2", "leave"),
        (f"{WICKET}leave 2;has wicket nuts", "set-up line"),
        (f"{WICKET}{''.join(f'join kneesaa;leave {n};' for n in range(4, 17))}join kneesaa", "16 seats"),
        (f"{KIWETIN}join white", "PIECE CHARACTER"),
        (f"{KIWETIN}join white ki;join purple ki", "two players are ki"),
        (f"{KIWETIN}hand 1 snare;leave 2;rune 1 snare blue", "blue"),
        (f"{KIWETIN}hand 2 tailwind;leave 2;rune 2 tailwind", "seat 2 has left"),
        (f"{KIWETIN}tile 2 rune;roll 1;leave 2", "has to draw first"),
        (f"{KIWETIN}deal 1", "joins late"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(record, cause):
    with pytest.raises(ReedlightError, match=cause) as refusal:
        match_of(record)
    assert refusal.value.line == record.count(";") + 1


def test_undo_takes_back_a_leaving_a_joining_and_a_hand_over():
    start = f"{WICKET}has latara nuts;bot 3 hard;"
    match = match_of(f"{start}leave 2;join kneesaa Bo;bot 4 easy;hand-over 1 easy;hand-over 3 off;undo 4")
    assert (match.as_json(), match.bots) == (after(start), {3: "hard"})


def reseatings(match):
    seats = match.seats
    return [
        *(("leave", str(seat)) for seat in seats if len(seats) > 2),
        *(("hand-over", str(seat), level) for seat in seats for level in LEVELS[:1]),
        *(("join", *filter(None, player), "Al") for player in match.rules.newcomers(match.state)),
    ]


@pytest.mark.parametrize(
    "game", [WICKET, f"{KIWETIN}tile 3 whirlwind;tile 5 whirlwind;tile 7 web;hand 1 trade swap"]
)
def test_any_run_of_comings_and_goings_is_written_and_read_back(game):
    for seed in range(15):
        random, match = Random(seed), match_of(game)
        rules = match.rules
        while match.state.winner is None and len(match.lines) < 80:
            if (luck := random.random()) < 0.1 and match.history:
                match.undo(random.randint(1, min(len(match.history), 4)))
            elif luck < 0.35:
                match.play(random.choice(reseatings(match)))
            else:
                match.play(random.choice([*rules.actions(match.state), *rules.chances(match.state)]))
            sides = {rules.describe(match.state).seats[seat - 1].piece for seat in match.seats}
            assert match.state.turn in match.seats
            assert sides == {piece for piece in match.as_json()["pieces"] if rules.owner(piece)}
        again = match_of(format_record(match))
        assert (again.state, again.names, again.bots) == (match.state, match.names, match.bots)
