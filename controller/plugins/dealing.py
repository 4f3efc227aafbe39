"""New games with no board, whose set-up is answered by lot."""

from collections import deque
from collections.abc import Collection, Mapping
from itertools import cycle
from random import Random
from typing import NamedTuple

from controller.plugins.game import HEAD_STARTS, Game
from controller.plugins.questions import Choose, Join, Occasion, Seating
from controller.plugins.settings import Settings
from engine.match import PERSON, Match
from engine.rules import Action, Player, Rules, State
from userfiles.text import one_of


class Lot(NamedTuple):
    """How new games are set up."""

    seats: int = 2
    house: Mapping[str, str] = {}
    answers: Collection[str] = ()
    """Options to take in the game's set-up. Any other question gets its first."""
    head_starts: Mapping[int, int] = {}
    """By seat."""


def deal(game: Game[State], lot: Lot, random: Random, first: int = 0) -> Match[State]:
    """A new game, with pieces and characters drawn by lot. `first` counts round the table to who starts."""
    seating = _set_up(game, lot, random)
    kinds = game.rules.characters
    characters = cycle(random.sample(kinds, len(kinds)) or [""])
    players = list(map(Player, (player.piece for player in seating.players), characters))
    rules = game.rules(game.layout, players[first:] + players[:first], {**lot.house, **seating.house})
    return Match.set_up(rules, [*seating.arranged, *head_start_lines(game, rules, lot.head_starts)])


def head_start_lines(game: Game[State], rules: Rules[State], sizes: Mapping[int, int]) -> list[Action]:
    """`sizes` is by seat."""
    return [line for seat, size in sizes.items() for line in game.head_start(rules, seat, HEAD_STARTS[size])]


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
