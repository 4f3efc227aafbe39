"""`reedlight balance`: who wins a layout, over many games between computer players."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import closing
from random import Random
from typing import Any

from controller.bots.balance.report import BAR_WIDTH, as_json, charts
from controller.bots.balance.trials import Batch, GameSource, Outcome, Statistics, play_all
from controller.plugins.dealing import Lot, deal
from controller.plugins.game import HEAD_STARTS, Game
from engine.match import LEVELS, Level
from userfiles.errors import ReedlightError, located, printable
from userfiles.text import fold, one_of, whole_number

MOST_GAMES = 1_000_000
MOST_JOBS = 61
"""The most that Windows can wait for."""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="GAME|FILE", help="a game's name, a layout file, or a record to play on from")
    add("--layout", metavar="NAME", help="one of the game's built-in layouts")
    add("--games", default="2000", metavar="N", help=f"up to {MOST_GAMES:,} (default: %(default)s)")
    add("--players", metavar="N", help="default: one of each character, or else the fewest")
    add(
        "--level",
        type=str.lower,
        choices=LEVELS,
        default=Level.NORMAL,
        help="of all seats (default: %(default)s)",
    )
    add(
        "--bot",
        nargs=2,
        action="append",
        default=[],
        metavar=("SEAT", "LEVEL"),
        help="another level for one seat",
    )
    add(
        "--head-start",
        nargs=2,
        action="append",
        default=[],
        metavar=("SEAT", "SIZE"),
        help=f"from 1 to {max(HEAD_STARTS)}",
    )
    add("--rule", nargs=2, action="append", default=[], metavar=("NAME", "VALUE"), help="a house rule")
    add(
        "--choose",
        action="append",
        default=[],
        metavar="OPTION",
        help="an answer in the game's set-up, such as 'shuffled' (default: each question's first)",
    )
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same games (default: 0)")
    add("--jobs", metavar="N", help="processes (default: one a core)")
    add("--json", action="store_true", help="the counts as one line of JSON")


def _lot(game: Game[Any], args: argparse.Namespace) -> Lot:
    rules, house = game.rules, {}
    fewest, most = rules.fewest_players, len(game.join_spots())
    usual = min(max(len(rules.characters), fewest), most)
    for name, value in args.rule:
        rule = one_of("house rule", fold(name), rules.house_rules)
        house[rule] = one_of(f"value for {rule}", fold(value), rules.house_rules[rule])
    seats = whole_number("--players", args.players or str(usual), fewest, most)
    head_starts = {
        whole_number("the seat", seat, 1, seats): whole_number("a head start", size, 1, max(HEAD_STARTS))
        for seat, size in args.head_start
    }
    if head_starts and not game.has_head_starts:
        raise ReedlightError(f"{rules.name} has no head starts. Leave out --head-start.")
    lot = Lot(seats, house, [fold(answer) for answer in args.choose], head_starts)
    # A mistake is reported now, rather than by every worker.
    deal(game, lot, Random(args.seed))
    return lot


def _block() -> str:
    return "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"


def _count(outcomes: Iterator[Outcome], games: int) -> Statistics:
    tally, bar = Statistics(), ""
    try:
        for outcome in outcomes:
            tally.add(outcome)
            if sys.stderr.isatty():
                done = _block() * (BAR_WIDTH * tally.games // games)
                bar = f"[{done:{BAR_WIDTH}}] {tally.games:,} of {games:,}"
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    except BrokenExecutor:
        raise ReedlightError("a worker was stopped, perhaps for want of memory. Try --jobs 1.") from None
    finally:
        if bar:
            print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr)
    return tally


def run(args: argparse.Namespace) -> int:
    source = GameSource(args.source, args.layout)
    with located("reedlight balance"):
        game, start = source.open()
        if start and (args.players or args.rule or args.choose or args.head_start):
            options = "--players, --rule, --choose and --head-start"
            raise ReedlightError(f"a record has its own set-up. Leave out {options}.")
        if start and start.state.winner is not None:
            raise ReedlightError(
                "this game is over. Remove its last actions to play on from there.", args.source
            )
        games = whole_number("--games", args.games, 1, MOST_GAMES)
        jobs = whole_number("--jobs", args.jobs or str(min(os.cpu_count() or 1, MOST_JOBS)), 1, MOST_JOBS)
        lot = Lot(len(start.names)) if start else _lot(game, args)
        levels = {
            whole_number("the seat", seat, 1, lot.seats): one_of("level", level, LEVELS)
            for seat, level in args.bot
        }
        plan = Batch(source, lot, args.level, args.seed, levels)
        with closing(play_all(plan, games, jobs)) as outcomes:
            tally = _count(outcomes, games)
    sides = game.rules.characters or game.rules.pieces
    if args.json:
        print(json.dumps(as_json(tally, sides)))
        return 0
    what = f"{game.display_title}, {game.layout.name}: {games:,} games"
    players = [
        f"{tally.seats} players at {args.level}",
        *(f"seat {seat} at {level}" for seat, level in levels.items()),
        *(f"seat {seat} with head start {size}" for seat, size in lot.head_starts.items()),
    ]
    print(printable(f"{what}, {', '.join(players)}, seed {args.seed}"))
    print(*charts(tally, sides, game.words.label, _block()), sep="\n")
    return 0
