"""Plays many games on all cores, and counts how they went."""

import signal
from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from math import sqrt
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from controller.bots.balance.play import Policy, at_random, computer, play_out
from controller.plugins.dealing import Lot, deal
from controller.plugins.faults import GameFault, blaming
from controller.plugins.game import Game
from controller.plugins.registry import (
    built_in_layout,
    find_game,
    game_called,
    game_on,
    read_layout,
    read_match,
)
from controller.plugins.watchdog import run_apart
from engine.match import Match, turn_starts
from engine.rules import DRAW, Action
from userfiles.errors import ReedlightError
from userfiles.text import fold, one_of

BATCH = 4
"""Games sent to a worker at once. Few, because Ctrl-C waits for them."""
SLIPS = 0.1
Z_95 = 1.96


class GameSource(NamedTuple):
    """A game's name with one of its layouts, a layout file, or a record to play on from."""

    name: str
    layout: str | None = None

    def open(self) -> tuple[Game[Any], Match[Any] | None]:
        file = Path(self.name)
        if game_called(self.name) or not (file.suffix or file.parent.name or file.is_file()):
            game = find_game(self.name).rules.name
            layout = self.layout and one_of("layout", fold(self.layout), find_game(game).layouts())
            return game_on(built_in_layout(game, layout)), None
        if self.layout:
            raise ReedlightError("--layout goes with a game's name. This file names its own.", self.name)
        if file.suffix.lower() == ".toml":
            return game_on(read_layout(file)), None
        match = read_match(file)
        return game_on(match.rules.layout), match


class Batch(NamedTuple):
    """All that a worker process is sent."""

    source: GameSource
    lot: Lot
    level: str
    seed: int
    levels: Mapping[int, str] = {}
    """By seat, for those that play at another level."""


class Outcome(NamedTuple):
    """How one game went."""

    sides: tuple[str, ...]
    """Each seat's character at the start, or its piece in a game without characters."""
    winner: tuple[int, str] | None
    """The seat, and the character or piece that it held by then."""
    turns: int
    events: Counter[str]
    is_drawn: bool = False


@dataclass
class Statistics:
    """The counts over all the games of a run."""

    games: int = 0
    seats: int = 0
    draws: int = 0
    entered: Counter[str] = field(default_factory=Counter)
    """The games that each side was in; twice if two played it."""
    wins_by_side: Counter[str] = field(default_factory=Counter)
    wins_by_pick: Counter[str] = field(default_factory=Counter)
    """By the side that the winner began with, where pieces can change hands."""
    wins_by_seat: Counter[int] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    """Turns to games, of those that ended."""
    events: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.seats = len(outcome.sides)
        self.entered.update(outcome.sides)
        self.events += outcome.events
        self.draws += outcome.is_drawn
        if outcome.winner:
            seat, side = outcome.winner
            self.wins_by_seat[seat] += 1
            self.wins_by_side[side] += 1
            self.wins_by_pick[outcome.sides[seat - 1]] += 1
        if outcome.winner or outcome.is_drawn:
            self.lengths[outcome.turns] += 1


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95 % confidence interval, which holds near 0 and 100 % too."""
    middle = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return max((middle - reach) / (games + Z_95**2), 0.0), min((middle + reach) / (games + Z_95**2), 1.0)


def outcome_of(match: Match[Any]) -> Outcome:
    rules, history, seat = match.rules, match.history, match.state.winner
    sides = {player.piece: player.character or player.piece for player in match.players}
    winner = (
        None if seat in (None, DRAW) else (seat, sides[rules.describe(match.state).seats[seat - 1].piece])
    )
    events = Counter(event.kind for played in history for event in played.events)
    began = tuple(player.character or player.piece for player in match.players)
    return Outcome(began, winner, len(turn_starts(rules, history)), events, seat == DRAW)


@cache
def _open(source: GameSource) -> tuple[Game[Any], Match[Any] | None]:
    """Once a process, since the advisors' tables belong to a layout."""
    return source.open()


def _fallible(policy: Policy, random: Random) -> Policy:
    """Without dice or slips, computer players would play one game over and over."""
    slip = at_random(random)

    def play(match: Match[Any], seat: int, repeats: int) -> Sequence[Action]:
        slips = not match.rules.chances(match.state) and random.random() < SLIPS
        return (slip if slips else policy)(match, seat, repeats)

    return play


def play_batch(plan: Batch, numbers: range) -> list[Outcome]:
    try:
        game, start = _open(plan.source)
        with blaming(game.rules.name):
            return run_apart(partial(_play_games, game, start, plan, numbers), is_slow=True)
    except GameFault as fault:  # Only a plain error can be sent to another process.
        raise ReedlightError(fault.cause) from None


def _play_games(game: Game[Any], start: Match[Any] | None, plan: Batch, numbers: range) -> list[Outcome]:
    """Each game has its own seed, so the number of cores changes no result."""
    outcomes = []
    for number in numbers:
        random = Random(f"{plan.seed} {number}")
        match = start.copy() if start else deal(game, plan.lot, random, number % plan.lot.seats)
        levels = (plan.levels.get(seat, plan.level) for seat in range(1, len(match.names) + 1))
        players = [_fallible(computer(game, level), random) for level in levels]
        outcomes.append(outcome_of(play_out(match, players, random)))
    return outcomes


def play_all(plan: Batch, games: int, jobs: int) -> Generator[Outcome, None, None]:
    batches = [range(first, min(first + BATCH, games)) for first in range(0, games, BATCH)]
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)  # It is for the parent to answer.
    pool = ProcessPoolExecutor(min(jobs, len(batches)), get_context("spawn"), ignore_ctrl_c)
    try:
        for outcomes in pool.map(partial(play_batch, plan), batches):
            yield from outcomes
    finally:
        pool.shutdown(cancel_futures=True)
