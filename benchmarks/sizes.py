"""What a large layout or a full data folder costs, against a small one in the same run."""

import argparse
import contextlib
import io
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.speed import best_seconds
from controller.bots.advice import advise
from controller.cli import main as reedlight
from controller.plugins.registry import game_on, parse_match
from testkit.large_layouts import kiwetin_layout, wicket_layout

RECORDS = {
    "wicket": "player wicket\nplayer latara\nplayer paploo\nplayer kneesaa",
    "kiwetin": "player red ki\nplayer blue tin\nhand 1 tailwind swap grip\nhand 2 crosswind",
}
SMALL = {"wicket": wicket_layout(), "kiwetin": kiwetin_layout(20)}
LARGE = [
    ("wicket", "197 spaces against 29, in long rings", wicket_layout(rocks=22)),
    ("wicket", "197 spaces against 29, in long outlines", wicket_layout(row=45)),
    ("wicket", "four arms on every card against 29 spaces", wicket_layout(rocks=5, arms=4)),
    ("kiwetin", "200 spaces against 20", kiwetin_layout(200)),
]


def hint_seconds(game: str, layout: str, rounds: int) -> float:
    """To read the layout afresh, and work out the first `hard` hint on it."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "box.toml").write_text(layout)

        def hint() -> None:
            match = parse_match(f"game {game}\nlayout box.toml\n{RECORDS[game]}", "record", Path(folder))
            advise(game_on(match.rules.layout), match, 1, "hard")

        return best_seconds(hint, 1, rounds)


def listing_seconds(saves: int) -> float:
    record = "game wicket\nplayer wicket\nplayer latara\n" + "step ox b4\nstep ox b5\n" * 90
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        (games := Path(folder) / "games").mkdir()
        for number in range(1, saves + 1):
            (games / f"{number:04}-wicket.txt").write_text(record)
        return best_seconds(lambda: reedlight(["games", "--data-dir", folder]), 1, 3)


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks sizes", description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="the best of these counts (default: 7)")
    rounds = parser.parse_args(argv).rounds
    print("| what | times the cost |\n|---|---|")
    for game, title, layout in LARGE:
        ratio = hint_seconds(game, layout, rounds) / hint_seconds(game, SMALL[game], rounds)
        print(f"| A hint in {game.capitalize()}: {title} | {ratio:.1f} |")
    print(
        f"| `reedlight games`: 2,000 saves against 20 | {listing_seconds(2000) / listing_seconds(20):.1f} |"
    )
