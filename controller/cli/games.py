"""`reedlight games`: the saved games."""

import argparse
import json

from controller.cli.options import add_data_dir, data_dir
from controller.cli.replay import standing
from controller.storage.saves import Saves, recover
from userfiles.errors import ReedlightError, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one line of JSON a game")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    saves = Saves(data_dir(args))
    listed = saves.listed()
    for saved in listed:
        entry: dict[str, object] = {"name": saved.name, "file": str(saved.path)}
        try:
            match, _, _, damage, _ = recover(saved.path)
            entry |= {"state": match.as_json(), "damage": damage}
            summary = f"{', '.join(match.names)}: {standing(match)}, after {len(match.history)} actions"
            summary += f" (damaged: {damage})" if damage else ""
        except ReedlightError as error:
            entry |= {"state": None, "damage": error.cause}
            summary = f"cannot be read: {error.cause}"
        print(json.dumps(entry) if args.json else printable(f"{saved.name:14} {summary}"))
    if not args.json:
        resume = "Go on with one by giving its number to --resume, for sim or run."
        print(
            f"\nThey are in {saves.games}. {resume}"
            if listed
            else f"No games are saved in {saves.games} yet."
        )
    return 0
