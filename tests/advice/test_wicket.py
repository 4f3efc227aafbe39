from random import Random

import pytest

from controller.bots.advice import repeats_in
from controller.bots.balance.play import computer, play_out
from controller.games.wicket.advisor_search import Outlook
from controller.plugins.dealing import Lot, deal
from controller.plugins.registry import find_layout, game_on
from engine.match import LEVELS
from engine.turns import reaches
from engine.wicket.board import CARDS
from engine.wicket.rules import ALL_FOODS, WicketRules, WicketState
from tests.advice.asking import HERE, follow, hint, position
from tests.tiers import usually

pytestmark = pytest.mark.slow

TWO = "game wicket; player wicket; player kneesaa"
EVERYTHING = "berries nuts pears mushrooms honey"
LAYOUTS = {name: find_layout("wicket", name, HERE) for name in ("forest", "chessboard", "long-tracks")}


def scattered(rules, random, foods):
    """Any position at all, with each seat's foods drawn from `foods`."""
    board = rules.board
    cards = [random.choice(list(board.outlines[card])) for card in CARDS]
    rocks = [rock for ring in board.rings for rock in ring]
    at = [random.choice(random.choice([rocks, cards])) for _ in rules.ewoks]
    return WicketState((*at, *cards), tuple(random.choice(foods) for _ in at), rules.ewoks)


def whole_turns(rules, state):
    return [reach for reach in reaches(rules, state) if reach.whole]


def can_win(rules, state):
    return any(turn.state.winner == state.turn for turn in whole_turns(rules, state))


@pytest.mark.parametrize("layout", ["forest", "chessboard"])
def test_a_tour_is_one_step_longer_than_the_best_tour_after_one_step(layout):
    """Only the true distances obey this everywhere."""
    rules, random = WicketRules.sample(LAYOUTS[layout], 1), Random(1)
    outlook = Outlook(rules, rules.start(), 1)
    for _ in range(400):
        state = scattered(rules, random, range(ALL_FOODS + 1))
        onward = min(outlook.tour(after, 1) for _, after in rules.successors(state))
        assert outlook.tour(state, 1) == onward + 1


def test_the_forest_takes_48_steps_alone():
    match = position(TWO)
    assert Outlook(match.rules, match.state, 1).tour(match.state, 1) == 48


@pytest.mark.parametrize("level", LEVELS)
def test_a_win_is_taken_by_the_shortest_way(level):
    advice = hint(position(TWO, f"has wicket {EVERYTHING}; at wicket c1"), level)
    assert advice == ((("step", "wicket", "b1"), ("step", "wicket", "b2")), "Run home: you win!")


def test_an_ewok_set_down_at_home_with_everything_steps_out_and_in():
    match = position(TWO, f"has wicket {EVERYTHING}")
    follow(match)
    assert match.state.winner == 1


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("layout", ["chessboard", "long-tracks"])
def test_a_win_in_one_turn_is_blocked_wherever_any_turn_blocks_it(layout, level):
    rules, random, blocked = WicketRules.sample(LAYOUTS[layout], 2), Random(2), 0
    game, outlook = game_on(rules.layout), Outlook(rules, rules.start(), 1)
    while blocked < 5:
        state = scattered(rules, random, [ALL_FOODS, ALL_FOODS >> 1, 3])
        if outlook.tour(state, 2) > 4 or can_win(rules, state):
            continue
        turns = {turn.actions: turn.state for turn in whole_turns(rules, state)}
        if can_win(rules, turns[game.advise(rules, state, 1, level, []).actions]):
            assert all(can_win(rules, after) for after in list(turns.values())[::8])
        else:
            blocked += can_win(rules, state._replace(turn=2))


def test_the_reason_for_a_block_names_the_danger():
    match = position(TWO, f"layout chessboard; has kneesaa {EVERYTHING}; at glider e3; at kneesaa e3")
    assert follow(match).why.startswith("Move the glider, or Kneesaa wins next turn!")


@pytest.mark.parametrize(("level", "winner"), [("hard", 1), ("normal", 2)])
def test_two_spare_steps_drag_a_rival_back_and_win_the_race(level, winner):
    match = position(
        TWO,
        f"has wicket {EVERYTHING}; at wagon f2; at wicket g2",
        f"has kneesaa {EVERYTHING}; at glider f4; at kneesaa f4",
    )
    assert ("drags Kneesaa the wrong way" in follow(match, level).why) == (level == "hard")
    while match.state.winner is None:
        follow(match)
    assert match.state.winner == winner


def test_a_card_that_a_rival_must_move_is_a_free_ride():
    match = position(
        TWO,
        "at pony h6; at wicket h6; at kneesaa h6; at wagon d2",
        f"has wicket berries pears mushrooms honey; has kneesaa {EVERYTHING}",
    )
    advice = follow(match)
    assert advice.why.startswith("Ride the pony: Kneesaa has to move it for you.")
    assert "pony" not in [piece for _, piece, _ in advice.actions]


def test_a_turn_that_has_begun_is_finished():
    match = position(TWO, "has wicket nuts pears mushrooms honey; step wicket b1")
    advice = follow(match)
    assert (len(advice.actions), match.state.turn) == (2, 2)
    assert advice.why == "You get the berries!"


def test_a_seat_that_is_not_in_turn_is_told_to_wait():
    assert hint(position(TWO), seat=2) == ((), "There is nothing for you to do just now.")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("honey", ["riders", "mover-only"])
def test_the_board_reads_each_advised_turn_as_it_was_meant(level, honey):
    match = position(TWO, f"player paploo; layout chessboard; rule honey {honey}")
    while match.state.winner is None:
        before = match.state
        read_as = {turn.places: turn.state for turn in whole_turns(match.rules, before)}
        assert follow(match, level).why
        assert match.state == read_as[match.state.at]
        assert match.state.at != before.at


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", usually([2, 4], long=[2, 3, 4]))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_game_between_computers_ends(layout, seats, level):
    game, random = game_on(LAYOUTS[layout]), Random(seats)
    match = play_out(deal(game, Lot(seats), random), [computer(game, level)] * seats, random)
    assert match.state.winner
    assert len(match.history) < 200 * seats


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_rider_is_blocked_again_and_again_but_not_for_ever(level):
    match = position(
        "game wicket; layout long-tracks; player kneesaa; player wicket",
        f"has wicket {EVERYTHING}; at wagon c1; at wicket c1",
    )
    assert "or Wicket wins next turn" in hint(match, level).why
    play_out(match, [computer(game_on(match.rules.layout), level)] * 2, Random(0))
    assert match.state.winner == 2


def test_a_tug_of_war_on_one_card_ends_in_a_truce():
    lines = (
        "game wicket; layout long-tracks; player wicket; player kneesaa",
        f"at wagon g1; at wicket g1; at kneesaa g1; has wicket {EVERYTHING}; has kneesaa {EVERYTHING}",
    )
    match = position(*lines)
    forgetful = computer(game_on(match.rules.layout), "normal")
    for _ in range(10):
        for action in forgetful(match, match.state.turn, 0):
            match.play(action)
    assert match.state == position(*lines).state
    match = play_out(position(*lines), [forgetful] * 2, Random(0))
    assert match.state.winner
    assert 0 < repeats_in(match) < 12
