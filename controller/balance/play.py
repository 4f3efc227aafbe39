"""Whole games between programs, with no board: for `reedlight balance`, the benchmark and the tests."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import cycle
from random import Random
from typing import Any, NamedTuple, TypeAlias

from controller.games.plugin import Game
from controller.questions import Choose, Join, Occasion, Seating
from controller.settings import Settings
from engine.match import PERSON, Match
from engine.rules import Action, Player, State
from userfiles.text import one_of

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


class Lot(NamedTuple):
    """How new games are set up."""

    seats: int = 2
    house: Mapping[str, str] = {}
    answers: Collection[str] = ()
    """Options to take in the game's set-up. Any other question gets its first."""


def deal(game: Game[State], lot: Lot, random: Random, first: int = 0) -> Match[State]:
    """A new game, with pieces and characters drawn by lot. `first` counts round the table to who starts."""
    seating = _set_up(game, lot, random)
    kinds = game.rules.characters
    characters = cycle(random.sample(kinds, len(kinds)) or [""])
    players = list(map(Player, (player.piece for player in seating.players), characters))
    rules = game.rules(game.layout, players[first:] + players[:first], {**lot.house, **seating.house})
    return Match.set_up(rules, seating.arranged)


def _set_up(game: Game[State], lot: Lot, random: Random) -> Seating:
    talk = game.set_up(Occasion(Settings(rules={game.rules.name: lot.house}), random, True, deque()))
    offered: dict[str, None] = {}
    reply: object = None
    while True:
        try:
            question = talk.send(reply)
        except StopIteration as done:
            for answer in lot.answers:
                one_of("set-up option", answer, offered)
            seating: Seating = done.value
            return seating
        reply = None
        if isinstance(question, Join):
            joining = random.sample(list(question.spots), lot.seats)
            reply = {piece: PERSON for piece in question.spots if piece in joining}
        elif isinstance(question, Choose):
            options = [option.value for option in question.options]
            offered |= dict.fromkeys(options)
            reply = next((option for option in options if option in lot.answers), options[0])
