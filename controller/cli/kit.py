"""`reedlight kit`: writes everything that a builder prints, cuts or orders."""

import argparse
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from controller.cli.boards import chosen_panel
from controller.cli.options import add_data_dir
from hardware.panel import BUILT_IN_PANELS, Panel
from userfiles.errors import ReedlightError, printable, quoted

CAD_LIBRARIES = ("ezdxf", "manifold3d")
GET_CAD = (
    'For laser and 3D-printer files too, run pip install ".[cad]" in reedlight\'s folder, then this again.'
)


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
    from hardware.kit import breadboard
    from hardware.kit.shopping import spreadsheet

    panel, out = chosen_panel(args), Path(args.out)
    games, left_out = kit.games_for(panel, [read_layout(file) for file in args.layout])
    if out.exists() and not out.is_dir():
        raise ReedlightError("this is a file. Give --out a folder, new or old.", str(out))
    for name, item in kit.contents(panel, games).items():
        _write(out, name, kit.files(name, item))
    _write(out, "parts.csv", [("parts.csv", spreadsheet(panel, kit.piece_count(games)))])
    wooden = not breadboard.suits(panel)
    if wooden:
        _write_for_machines(out, panel, kit.piece_count(games))
    for note in left_out:
        print(note)
    print(printable(f"The kit for panel {quoted(panel.name)} is in {out}."))
    posters = "poster has the large sheets whole, and " * wooden
    print(f"Print from a4 or letter, at 100 %. {posters}svg has everything.")
    return 0


def _write_for_machines(out: Path, panel: Panel, pieces: int) -> None:
    if not all(map(find_spec, CAD_LIBRARIES)):
        print(GET_CAD)
        return
    from controller.kit.contents import files
    from hardware.kit.cad import contents as cad
    from hardware.kit.cad.instructions import instructions
    from hardware.kit.parts import base_count

    bases = base_count(panel, pieces)
    sheets = cad.sheets(panel, bases)
    _write(out, "machine-work", files("machine-work", instructions(panel, sheets, bases)))
    _write(out, "cut and print3d", cad.files(panel, sheets))


def _write(out: Path, name: str, files: Iterable[tuple[str, bytes]]) -> None:
    for file, data in files:
        (out / file).parent.mkdir(parents=True, exist_ok=True)
        (out / file).write_bytes(data)
    print(name, flush=True)
