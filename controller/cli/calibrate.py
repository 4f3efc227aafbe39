"""`reedlight calibrate`: learns how a board is wired, and writes its panel file."""

import argparse
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from controller.cli.boards import own_panel_path
from controller.cli.workshop import add_workshop_options, chosen_probe, is_virtual, report
from hardware.panel import BUILT_IN_PANELS, parse_panel
from hardware.panel_text import panel_text
from hardware.workshop.calibrate import calibrate
from hardware.workshop.maker import Quit
from userfiles.disk import read_text, replace_file
from userfiles.errors import ReedlightError
from userfiles.kinds import PANEL
from userfiles.rewriting import with_values_of
from userfiles.tables import MAX_TOML_BYTES, parse_toml
from userfiles.text import fold


def configure(parser: argparse.ArgumentParser) -> None:
    add_workshop_options(parser)
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="where to write (default: the --panel file, else panel.toml in the data folder; "
        "for the virtual board, the screen). An old file is kept beside it",
    )


def run(args: argparse.Namespace) -> int:
    target = _target(args)
    with chosen_probe(args) as probe:
        if target:
            # Better to hear of this now than after a hundred switches.
            target.parent.mkdir(parents=True, exist_ok=True)
            if target.is_dir() or not os.access(target.parent, os.W_OK):
                raise ReedlightError("cannot write a file here. Use --out FILE, or sudo.", str(target))
        try:
            panel, faults = calibrate(probe)
        except Quit:
            print("Stopped. Nothing was written.")
            return 1
    text = f"# Written by 'reedlight calibrate'. Edit it as you like.\n{panel_text(panel)}"
    if target is None:
        print(f"\n{text}", end="")
        return report(faults)
    try:
        _save(target, text)
    except OSError as error:
        print(f"\n{text}", end="")
        raise ReedlightError(f"{error.strerror}. Save the text above by hand.", str(target)) from None
    return report(faults)


def _target(args: argparse.Namespace) -> Path | None:
    if args.out or is_virtual(args):
        return Path(args.out) if args.out else None
    return (
        Path(args.panel) if args.panel and fold(args.panel) not in BUILT_IN_PANELS else own_panel_path(args)
    )


def _with_owners_comments(target: Path, text: str) -> str:
    """The old file with the new values in it, if it is a panel file at all."""
    with suppress(ReedlightError):
        old = read_text(target, MAX_TOML_BYTES, PANEL)
        merged = with_values_of(old, str(target), text)
        if parse_panel(parse_toml(merged, str(target))) == parse_panel(parse_toml(text, str(target))):
            return merged
    return text


def _save(target: Path, text: str) -> None:
    kept = ""
    if target.exists():
        names = (target.with_name(f"{target.name}.old{number}") for number in count(1))
        backup = next(name for name in names if not name.exists())
        with backup.open("xb") as file:
            file.write(target.read_bytes())
            file.flush()
            os.fsync(file.fileno())
        kept = f" The old one is kept as {backup.name}."
        text = _with_owners_comments(target, text)
    replace_file(target, text)
    print(f"\nWrote {target}.{kept}")
