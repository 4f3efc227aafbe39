"""`reedlight kit`: writes everything that a builder prints."""

import argparse
from pathlib import Path

from controller.cli.boards import chosen_panel
from controller.cli.options import add_data_dir
from hardware.panel import BUILT_IN_PANELS
from userfiles.errors import ReedlightError, printable, quoted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write into")
    parser.add_argument(
        "--panel",
        metavar="NAME|FILE",
        help=f"{', '.join(BUILT_IN_PANELS)} or a file (default: panel.toml in the data folder, else forest)",
    )
    parser.add_argument(
        "--layout",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="your own layouts, in place of their games' built-in ones",
    )
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    from controller.kit import contents as kit
    from controller.plugins.registry import read_layout

    panel, out = chosen_panel(args), Path(args.out)
    games, left_out = kit.games_for(panel, [read_layout(file) for file in args.layout])
    if out.exists() and not out.is_dir():
        raise ReedlightError("this is a file. Give --out a folder, new or old.", str(out))
    for name, item in kit.contents(panel, games).items():
        for file, data in kit.files(name, item):
            (out / file).parent.mkdir(parents=True, exist_ok=True)
            (out / file).write_bytes(data)
        print(name, flush=True)
    for note in left_out:
        print(note)
    print(printable(f"The kit for panel {quoted(panel.name)} is in {out}."))
    print("Print from a4 or letter, at 100 %. poster has the large sheets whole, and svg has everything.")
    return 0
