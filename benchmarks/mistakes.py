"""Whole games played by the model of children who err, occasion by occasion and mistake by mistake."""

import argparse
import multiprocessing
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from benchmarks.hands import PANELS
from testkit.erring import FAILURES, OCCASIONS, play_erringly

Counts = Counter[Any]


def _play(game: tuple[str, str, int]) -> Counts:
    counts: Counts = play_erringly(*game)
    return counts


def _row(title: str, counts: Counts, kind: str | None = None) -> str:
    def total(outcome: str) -> int:
        return sum(n for key, n in counts.items() if key[0] == outcome and kind in (None, key[1]))

    made, handled = total("made"), total("handled")
    cells = [title, f"{made:,}", f"{100 * handled / max(made, 1):.2f} %", *map(total, FAILURES)]
    cells.append(f"{total('reads as legal'):,}")
    if kind is None:
        cells += [counts["games"], counts["stuck"], counts["set right by eye"]]
    return f"| {' | '.join(map(str, cells))} |"


def _head(*titles: str) -> str:
    return f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}"


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks mistakes", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="of each occasion (default: 200)")
    seeds = range(parser.parse_args(argv).games)
    games = [(occasion, PANELS[seed % len(PANELS)], seed) for occasion in OCCASIONS for seed in seeds]
    rows: defaultdict[str, Counts] = defaultdict(Counter)
    with multiprocessing.get_context("spawn").Pool() as pool:
        for (occasion, _, _), counts in zip(games, pool.imap(_play, games, 4), strict=True):
            rows[occasion] += counts
    everything: Counts = sum(rows.values(), Counter())
    columns = ("made", "handled", *FAILURES, "reads as legal")
    print(_head("occasion", *columns, "games", "stuck", "set right by eye"))
    for title, counts in (rows | {"**all**": everything}).items():
        print(_row(title, counts))
    print(_head("mistake", *columns))
    for kind in sorted({key[1] for key in everything if key[0] == "made"}):
        print(_row(kind, everything, kind))
