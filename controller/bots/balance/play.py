"""Whole games between programs, with no board: for `reedlight balance`, the benchmark and the tests."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from controller.plugins.game import Game
from engine.match import Match
from engine.rules import Action, State

LONGEST_GAME = 3000
"""Actions, after which a game counts as one that never ends."""

Policy: TypeAlias = Callable[[Match[Any], int, int], Sequence[Action]]
"""From the match, a seat and the number of repeated positions to that seat's play, which may be nothing."""


def computer(game: Game[State], level: str) -> Policy:
    def policy(match: Match[State], seat: int, repeats: int) -> Sequence[Action]:
        seen = match.rules.seen_by(match.state, seat)
        return game.advise(match.rules, seen, seat, level, match.names, repeats).actions

    return policy


def at_random(random: Random) -> Policy:
    """Any one action, or while dice are due none, all equally likely."""

    def policy(match: Match[State], seat: int, repeats: int) -> Sequence[Action]:
        rules, state = match.rules, match.state
        plays = [[action] for action in rules.actions(state) if rules.actor(state, action) == seat]
        return random.choice([*plays, []] if rules.chances(state) else plays)

    return policy


def play_out(match: Match[State], policies: Sequence[Policy], random: Random) -> Match[State]:
    """Plays on to the end. Before any dice, each seat that has a choice is asked, from the one in turn."""
    rules, seats = match.rules, len(policies)
    seen = {match.state, *(played.before for played in match.history)}
    limit = len(match.history) + LONGEST_GAME
    while match.state.winner is None and len(match.history) < limit:
        state, repeats = match.state, len(match.history) + 1 - len(seen)
        choosers = {rules.actor(state, action) for action in rules.actions(state)}
        asked = sorted(choosers, key=lambda seat: (seat - state.turn) % seats)
        actions = next(filter(None, (policies[seat - 1](match, seat, repeats) for seat in asked)), None)
        if actions is None:
            if not (odds := rules.chances(state)):
                break
            actions = random.choices(list(odds), [float(chance) for chance in odds.values()])
        for action in actions:
            match.play(action)
            seen.add(match.state)
    return match
