"""`reedlight replay`: the state that each record ends in."""

import argparse
import json
from pathlib import Path
from typing import Any

from controller.plugins.registry import game_on, read_match
from engine.match import Match
from userfiles.errors import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="one line of JSON a file")


def called(match: Match[Any]) -> list[str]:
    return game_on(match.rules.layout).called(match)


def standing(match: Match[Any]) -> str:
    state, names = match.state, called(match)
    if state.winner is not None:
        return f"{names[state.winner - 1]} has won"
    return f"{names[state.turn - 1]} to {match.rules.describe(state).waiting}"


def in_words(match: Match[Any]) -> str:
    view = match.rules.describe(match.state)
    lines = [f"{match.rules.name}, {standing(match)}"]
    for number, (name, (piece, holds)) in enumerate(zip(called(match), view.seats, strict=True), 1):
        holding = f", holding {' '.join(sorted(holds))}" if holds else ""
        lines.append(f"  {number}. {name}: {piece} on {view.pieces[piece]}{holding}")
    held = {seat.piece for seat in view.seats}
    if others := [f"{piece} on {space}" for piece, space in view.pieces.items() if piece not in held]:
        lines.append(f"  {', '.join(others)}")
    return "\n".join(lines)


def run(args: argparse.Namespace) -> int:
    for file in args.files:
        match = read_match(file)
        print(json.dumps(match.as_json()) if args.json else f"{printable(str(file))}: {in_words(match)}")
    return 0
