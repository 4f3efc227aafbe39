"""Play at the virtual board, in which each turn that is recorded is held against the one that was made."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from controller.conformance.protocol import random_action, require
from controller.conformance.sitting import MOVE_MS, REST_MS, Sitting
from controller.conformance.turns import is_draw, said
from controller.plugins.questions import Join
from controller.table.commands import PlayCard, SetBot
from controller.table.inputs import Foretell
from engine.match import PERSON, Level, reseats
from engine.rules import Action, Rules
from engine.turns import landings, reaches

PAUSE_MS = 700
"""Between the actions of one turn. A person who thinks rests a piece for long enough to make it count."""
LONG_PRESS_MS = 1800
MOST_QUESTIONS = 200
COMPUTER_TURNS = 4
MOVING_WEIGHT = 20
"""A turn that moves nothing is only ever asked about, so it is seldom worth making."""


def start_from_the_menu(sitting: Sitting) -> None:
    rules = sitting.game.rules
    for _ in range(MOST_QUESTIONS):
        if sitting.scene.match:
            return sitting.follow_the_record()
        if isinstance(question := sitting.scene.question, Join):
            spots = question.spots
            are_spaces = len({*spots.values()} & sitting.board.panel.reeds) == len(spots)
            require(are_spaces, f"each player needs a space's cell of their own to join on, not {spots}")
            require(len(spots) >= rules.fewest_players, f"only {spots} of {rules.pieces} can join")
            sitting.stand(Counter(spots.items()))
        sitting.press("ok")
    raise AssertionError("the set-up does not end")


def let_computers_play(sitting: Sitting) -> None:
    for seat in sitting.match.seats:
        sitting.shell.handle(SetBot(seat, Level.NORMAL if seat % 2 else Level.EASY))
    sitting.shell.publish()
    for _ in range(COMPUTER_TURNS):
        sitting.wait(REST_MS)
        sitting.follow_the_record()
    require(sitting.match.history, "the computer players do not play")


def play_the_guided_game(sitting: Sitting) -> None:
    game = sitting.game
    for _, key in game.course.steps:
        require(key in game.words, f"the words have no {key}")
    sitting.press("hint")
    sitting.follow_the_record()
    for number, (action, _) in enumerate(game.course.steps):
        if number == len(sitting.match.history):  # Otherwise the board has drawn it.
            make_turn(sitting, [action])
    require(sitting.match.state.winner is not None, "its steps do not lead to the end of the game")


def try_turn(sitting: Sitting, actions: Sequence[Action]) -> None:
    """Ask for a hint, make the turn, and take it back."""
    sitting.press("hint")
    make_turn(sitting, actions)
    sitting.press("undo")
    sitting.follow_the_record()


def play_on(sitting: Sitting, random: Random, turns: int) -> None:
    for _ in range(turns):
        match = sitting.match
        rules, state = match.rules, match.state
        if state.winner is not None:
            return
        if rules.chances(state) and not match.awaits_throw():
            make_turn(sitting, [random_action(rules, state, random)])
        else:
            still, *others = (landings if match.awaits_throw() else reaches)(rules, state)
            ways = [way for way in others if way.whole]
            weights = [1 if way.places == still.places else MOVING_WEIGHT for way in ways]
            make_turn(sitting, random.choices(ways, weights)[0].actions)


def make_turn(sitting: Sitting, actions: Sequence[Action]) -> None:
    """A throw, a card, a change of players, or all that a player does with the pieces at one go."""
    before, first = sitting.match, actions[0]
    rules, meant, trail = before.rules, before.copy(), []
    for action in actions:
        meant.play(action)
        trail.append(meant.state)
    if reseats(rules, first):
        _reseat(sitting, first)
    elif before.awaits_throw() or not rules.chances(before.state):
        _move_by_hand(sitting, trail)
    elif first in rules.chances(before.state):
        sitting.shell.handle(Foretell("chance", first))
        sitting.press("ok")
    else:
        sitting.shell.handle(PlayCard(rules.actor(before.state, first), first))
        sitting.shell.publish()
        sitting.wait(MOVE_MS)
    state, read = sitting.match.state, sitting.match.history[len(before.history) :]
    require(read, f"the board does not take {said(actions)}. It says: {sitting.scene.prompt()}")
    while len(read) > 1 and (reseats(rules, first) or is_draw(rules, read[-1].before)):
        state = read.pop().before  # The board has dealt that by itself.
    require(
        _is_as_good(rules, before.state, state, meant.state),
        f"the board reads {said(actions)} as {said([played.action for played in read])}. "
        "A reed feels only a space's first piece come, and its last one go",
    )
    sitting.follow_the_record()


def _is_as_good(rules: Rules[Any], start: Any, read: Any, meant: Any) -> bool:
    """Of turns that end in one position, the board may take any that wins, or that the rules rank."""
    is_either = read.winner == meant.winner and (
        meant.winner is not None or rules.merit(meant, start.turn) is not None
    )
    return bool(read == meant or (is_either and {*rules.stacks(read)} == {*rules.stacks(meant)}))


def _move_by_hand(sitting: Sitting, trail: Sequence[Any]) -> None:
    before, meant = sitting.match, trail[-1]
    for state in trail:
        sitting.stand_as_in(state)
        sitting.wait(PAUSE_MS)
    sitting.wait(REST_MS)
    if sitting.match.lines == before.lines and sitting.scene.offer is None:
        sitting.press("ok")
    offers = []
    for _ in sitting.scene.options:
        if (offer := sitting.scene.offer) == meant:
            break
        offers.append(offer)
        sitting.press("next")
    else:
        alike = (n for n, offer in enumerate(offers) if _is_as_good(before.rules, before.state, offer, meant))
        for _ in range(next(alike, 0)):
            sitting.press("next")
    if sitting.scene.offer is not None:
        sitting.press("ok")


def _reseat(sitting: Sitting, action: Action) -> None:
    verb, who, *character = action
    sitting.press("next", LONG_PRESS_MS)
    sitting.answer(who)
    if character and PERSON not in sitting.answers:  # It is not asked for if only one is free.
        sitting.answer(*character)
    sitting.answer(verb if verb == "leave" else PERSON)
