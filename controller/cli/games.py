"""`reedlight games`: the saved games."""

import argparse
import json

from controller.cli.options import add_data_dir, data_dir
from controller.cli.replay import called, standing
from controller.plugins.faults import blaming
from controller.storage.saves import SavedGame, Saves, recover
from userfiles.errors import ReedlightError, printable
from userfiles.text import whole_number

NEWEST = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one line of JSON a game")
    amount = parser.add_mutually_exclusive_group().add_argument
    amount("--newest", metavar="N", help=f"list only the last N (default: {NEWEST}; with --json, all)")
    amount("--all", action="store_true", help="list every one")
    add_data_dir(parser)


def _described(saved: SavedGame) -> tuple[dict[str, object], str]:
    """For a program, and for a person."""
    try:
        match, _, _, damage, _ = recover(saved.path)
        with blaming(match.rules.name):
            state = match.as_json()
            summary = f"{', '.join(called(match))}: {standing(match)}, after {len(match.history)} actions"
    except ReedlightError as error:
        return {"state": None, "damage": error.cause}, f"cannot be read: {error.cause}"
    return {"state": state, "damage": damage}, summary + (f" (damaged: {damage})" if damage else "")


def run(args: argparse.Namespace) -> int:
    saves = Saves(data_dir(args))
    listed = shown = saves.listed()
    if args.newest is not None:
        shown = listed[-whole_number("--newest", args.newest, 1, 10**9) :]
    elif not (args.all or args.json):
        shown = listed[-NEWEST:]
    for saved in shown:
        entry, summary = _described(saved)
        played = saved.last_played()
        entry = {
            "name": saved.name,
            "file": str(saved.path),
            "played": played and played.isoformat(),
            **entry,
        }
        when = f"{played:%Y-%m-%d %H:%M}" if played else ""
        print(json.dumps(entry) if args.json else printable(f"{saved.name:14} {when:17} {summary}"))
    if args.json:
        return 0
    if not listed:
        print(f"No games are saved in {saves.games} yet.")
        return 0
    print(f"\nThey are in {saves.games}. Go on with one by giving its number to --resume, for sim or run.")
    if len(shown) < len(listed):
        print(f"These are the newest {len(shown)} of {len(listed):,}. --all lists every one.")
    return 0
