"""Whole games played by the model of sloppy hands, habit by habit."""

import argparse
import multiprocessing
from collections import Counter, defaultdict
from collections.abc import Sequence

from testkit.fingers import HABITS, MIXED, NEVER_OK
from testkit.plans import WANDERING
from testkit.sloppy import play_sloppily

PANELS = ("forest", "forest-lite")
EXTRA_SHARE = 25
"""Each row below the total gets one game for this many above it."""

Game = tuple[str, str, str, int, float]


def _play(game: Game) -> Counter[str]:
    counts: Counter[str] = play_sloppily(*game)
    return counts


def _row(title: str, counts: Counter[str], *, reads_turns: bool) -> str:
    def share(key: str) -> str:
        return f"{counts[key]} ({100 * counts[key] / counts['turns']:.2f} %)" if counts[key] else "0"

    cells = [
        title,
        counts["games"],
        f"{counts['turns']:,}",
        share("misread"),
        share("unread"),
        counts["stuck"],
        share("false alarms"),
    ]
    if reads_turns:
        no_button, choice = 1 - counts["buttons"] / counts["turns"], counts["choices"] / counts["turns"]
        cells += [f"{100 * no_button:.0f} %", f"{100 * choice:.1f} %", counts["not mended by one undo"]]
    return f"| {' | '.join(map(str, cells))} |"


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks hands", description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each game on each panel (default: 1000)")
    games = parser.parse_args(argv).games
    habits = (*HABITS, MIXED)
    for name in ("wicket", "kiwetin"):
        plan = [(habits[n % len(habits)], habits[n % len(habits)], n, WANDERING) for n in range(games)]
        for n in range(games // EXTRA_SHARE if name == "wicket" else 0):
            plan += [
                (NEVER_OK, NEVER_OK, n, WANDERING),
                ("straight, always heading for food", HABITS[0], n, 0),
            ]
            plan += [("straight, nine turns in ten at random", HABITS[0], n, 0.9)] * (n % 5 == 0)
        played = [(row, (name, panel, *how)) for row, *how in plan for panel in PANELS]
        rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
        with multiprocessing.get_context("spawn").Pool() as pool:
            for (row, _), counts in zip(
                played, pool.imap(_play, [game for _, game in played], 4), strict=True
            ):
                rows[row] += counts
        total = sum((rows[habit] for habit in habits if habit in rows), Counter())
        titles = [
            "habit",
            "games",
            "turns" if name == "wicket" else "actions",
            "not as meant",
            "not read",
            "stuck",
            "false `fixing`",
        ]
        titles += ["no button", "a choice", "needed 2+ UNDOs"] * (name == "wicket")
        print(f"\n{name}\n\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")
        for row in [
            *(habit for habit in habits if habit in rows),
            "**all**",
            *(r for r in rows if r not in habits),
        ]:
            print(_row(row, rows.get(row, total), reads_turns=name == "wicket"), flush=True)
