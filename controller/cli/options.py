"""Options that several commands share."""

import argparse
from pathlib import Path


def port_number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 6 and int(word) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(word)


def add_port(parser: argparse.ArgumentParser, of: str, default: int) -> None:
    summary = f"the {of}'s port; 0 picks one (default: {default})"
    parser.add_argument("--port", type=port_number, default=default, metavar="N", help=summary)


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir",
        type=Path,
        metavar="DIR",
        help="where saved games, settings and panel.toml live (default: the XDG state directory)",
    )


def add_speaker(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--speaker",
        metavar="NAME",
        help="use this sound card (its name or number) or ALSA device (default: found by itself)",
    )


def data_dir(args: argparse.Namespace) -> Path:
    if args.data_dir is not None:
        return Path(args.data_dir)
    from platformdirs import user_state_path

    return user_state_path("reedlight", appauthor=False)
