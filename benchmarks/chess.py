"""Whole games of chess, replayed through the pins with sloppy hands. It needs python-chess."""

import argparse
import multiprocessing
from collections import Counter
from collections.abc import Sequence

from testkit.chess_hands import play_chess
from testkit.examples import installed

KINDS = ("capture", "castling", "en passant", "promotion")
FAULTS = {
    "misread": "misread",
    "stuck": "stuck",
    "buttons": "needed a button",
    "false alarms": "false `fixing`",
}


def _play(seed: int) -> Counter[str]:
    with installed("chess"):
        counts: Counter[str] = play_chess(seed)
    if counts["misread"] or counts["stuck"]:
        print(f"Game {seed} went wrong at its half-move {counts['moves']}.", flush=True)
    return counts


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks chess", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="(default: %(default)s)")
    with multiprocessing.get_context("spawn").Pool() as pool:
        counts = sum(pool.imap_unordered(_play, range(parser.parse_args(argv).games)), Counter[str]())
    columns = {"games": "games", "moves": "half-moves", **{kind: kind for kind in KINDS}, **FAULTS}
    print(f"| {' | '.join(columns.values())} |\n|{'---|' * len(columns)}")
    print(f"| {' | '.join(f'{counts[key]:,}' for key in columns)} |")
