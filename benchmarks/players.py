"""How strong the computer players are, and what a hint costs. Seats rotate, and every game is seeded."""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from controller.bots.balance.play import Policy, at_random, computer, play_out
from controller.bots.balance.trials import interval
from controller.games.wicket.advisor_search import Outlook
from controller.plugins.dealing import Lot, deal
from controller.plugins.game import Game
from controller.plugins.registry import built_in_layout, game_on
from engine.match import LEVELS, Match
from engine.rules import Action
from engine.wicket.rules import STEPS_A_TURN, WicketRules

QUICK_GAMES = 2


def slowly_at_random(random: Random) -> Policy:
    """As `at_random`, but at one moment in ten, so that its cards last the race."""
    spend = at_random(random)
    return lambda match, seat, repeats: spend(match, seat, repeats) if random.random() < 0.1 else ()


def shortest_tour(random: Random) -> Policy:
    """Any step that lies on a shortest tour."""

    def policy(match: Match[Any], seat: int, repeats: int) -> Sequence[Action]:
        assert isinstance(match.rules, WicketRules)
        outlook = Outlook(match.rules, match.state, seat)
        steps = match.rules.successors(match.state)
        return [min(steps, key=lambda step: (outlook.tour(step[1], seat), random.random()))[0]]

    return policy


BASELINES: dict[str, Callable[[Random], Policy]] = {
    "random": at_random,
    "slow random": slowly_at_random,
    "shortest tour": shortest_tour,
}


class Duel(NamedTuple):
    game: str
    level: str
    rival: str
    games: int
    layout: str = "forest"
    seats: int = 2


DUELS = (
    Duel("wicket", "hard", "random", 100),
    Duel("wicket", "hard", "shortest tour", 200),
    Duel("wicket", "hard", "shortest tour", 60, "chessboard"),
    Duel("wicket", "hard", "normal", 60),
    Duel("wicket", "hard", "normal", 32, seats=4),
    Duel("wicket", "normal", "easy", 60),
    Duel("wicket", "easy", "random", 40),
    Duel("kiwetin", "hard", "random", 500),
    Duel("kiwetin", "hard", "slow random", 500),
    Duel("kiwetin", "hard", "normal", 1000),
    Duel("kiwetin", "hard", "normal", 90, seats=6),
    Duel("kiwetin", "normal", "easy", 500),
)


def _timed(policy: Policy, times: list[float], *question: Any) -> Sequence[Action]:
    started = time.process_time()
    actions = policy(*question)
    times.append(time.process_time() - started)
    return actions


def fight(duel: Duel, times: list[float]) -> tuple[int, int]:
    """The games that `level` wins against a table of rivals, and those that nobody wins."""
    game: Game[Any] = game_on(built_in_layout(duel.game, duel.layout))
    lot = Lot(duel.seats, answers=["shuffled"] if duel.game == "kiwetin" else [])
    wins = unfinished = 0
    for number in range(duel.games):
        # Each deal is played from every seat.
        seed, seat = divmod(number, duel.seats)
        random = Random(seed)
        match = deal(game, lot, random, seed % duel.seats)
        # Without dice, two levels would play one game over and over: so each seat's first turn is random.
        while (
            duel.rival in LEVELS and duel.game == "wicket" and len(match.history) < STEPS_A_TURN * duel.seats
        ):
            match.play(random.choice(match.rules.actions(match.state)))
        rival = BASELINES[duel.rival](random) if duel.rival in BASELINES else computer(game, duel.rival)
        policies = [rival] * duel.seats
        policies[seat] = partial(_timed, computer(game, duel.level), times)
        winner = play_out(match, policies, Random(f"dice {number}")).state.winner
        wins += winner == seat + 1
        unfinished += winner is None
    return wins, unfinished


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks players", description=__doc__)
    parser.add_argument("--quick", action="store_true", help=f"only {QUICK_GAMES} games a row")
    quick = parser.parse_args(argv).quick
    print("| game | layout | seats | player | against | games | unfinished | wins | 95 % interval |")
    print("|---|---|--:|---|---|--:|--:|--:|---|")
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for duel in DUELS:
        games = QUICK_GAMES if quick else duel.games
        wins, unfinished = fight(duel._replace(games=games), times[duel.game, duel.level])
        low, high = interval(wins, games)
        who = f"{duel.game} | {duel.layout} | {duel.seats} | {duel.level} | {duel.rival}"
        score = f"{100 * wins / games:.1f} % | {100 * low:.1f} to {100 * high:.1f}"
        print(f"| {who} | {games:,} | {unfinished} | {score} |", flush=True)
    print("\n| game | level | hints | median | 99th percentile | longest |\n|---|---|--:|--:|--:|--:|")
    for (game, level), taken in times.items():
        taken.sort()
        costs = " | ".join(f"{1000 * taken[int(part * (len(taken) - 1))]:.1f} ms" for part in (0.5, 0.99, 1))
        print(f"| {game} | {level} | {len(taken):,} | {costs} |")
    return 0
