"""Whole games between programs, with no board: for `reedlight balance`, the benchmark and the tests."""

from collections.abc import Callable, Collection, Sequence
from itertools import cycle
from random import Random
from typing import Any, TypeAlias

from controller.games.plugin import Game
from controller.questions import Choose, Join, Seating
from controller.settings import Settings
from engine.match import PERSON, Match
from engine.rules import Action, Player, State

LONGEST_GAME = 3000
"""Actions, after which a game counts as one that never ends."""

Policy: TypeAlias = Callable[[Match[Any], int, int], Sequence[Action]]
"""From the match, a seat and the number of repeated positions to that seat's play, which may be nothing."""


def computer(game: Game[State], level: str) -> Policy:
    def policy(match: Match[State], seat: int, repeats: int) -> Sequence[Action]:
        seen = match.rules.seen_by(match.state, seat)
        return game.advise(match.rules, seen, seat, level, match.names, repeats).actions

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


def deal(
    game: Game[State], seats: int, random: Random, first: int = 0, answers: Collection[str] = ()
) -> Match[State]:
    """A new game with pieces and characters drawn by lot, in which the player numbered `first` starts."""
    seating, _ = set_up(game, seats, random, answers)
    kinds = game.rules.characters
    characters = cycle(random.sample(kinds, len(kinds)) or [""])
    players = list(map(Player, (player.piece for player in seating.players), characters))
    rules = game.rules(game.layout, players[first:] + players[:first], seating.house)
    state = rules.start()
    for statement in seating.arranged:
        state = rules.arrange(state, statement)
    return Match(rules, seating.arranged, state)


def set_up(
    game: Game[State], seats: int, random: Random, answers: Collection[str]
) -> tuple[Seating, list[str]]:
    """Answers each question with one of `answers`, or else its first option. Also returns all options."""
    talk = game.set_up(Settings(), random, True)
    offered: list[str] = []
    reply: Any = None
    while True:
        try:
            question = talk.send(reply)
        except StopIteration as done:
            return done.value, offered
        reply = None
        if isinstance(question, Join):
            joining = random.sample(list(question.spots), seats)
            reply = {piece: PERSON for piece in question.spots if piece in joining}
        elif isinstance(question, Choose):
            options = [option.value for option in question.options]
            offered += options
            reply = next((option for option in options if option in answers), options[0])
