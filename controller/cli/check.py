"""`reedlight check`: is this a sound record, layout, panel or settings file?"""

import argparse
import re
import sys
from pathlib import Path

from controller.cli import BAD_INPUT
from controller.cli.replay import standing
from controller.games.catalogue import parse_match, read_layout
from controller.menu import require_fit
from controller.settings import Settings, parse_settings
from engine.layout import Layout
from engine.record import MAX_RECORD_BYTES
from hardware.panel import BUILT_IN_PANELS, Panel, load_panel, parse_panel
from userfiles.disk import read_text
from userfiles.errors import ReedlightError, printable
from userfiles.tables import parse_toml


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--panel", metavar="NAME|FILE", help="also check that records and layouts fit this panel"
    )


def run(args: argparse.Namespace) -> int:
    panel, status = load_panel(args.panel) if args.panel else None, 0
    for file in args.files:
        try:
            print(printable(f"{file}: {_verdict(file, panel)}"))
        except ReedlightError as error:
            print(error, file=sys.stderr)
            status = BAD_INPUT
    return status


def _verdict(file: Path, panel: Panel | None) -> str:
    text = read_text(file, MAX_RECORD_BYTES)
    first = next((line for line in map(str.strip, text[:4096].splitlines()) if line[:1] not in "#`"), "")
    if file.suffix.lower() != ".toml" and not re.match(r"\[|[\w-]+\s*=", first):
        match = parse_match(text, str(file), file.parent)
        if panel:
            require_fit(match.rules.layout, panel)
        return f"a sound record of {match.rules.name}, {len(match.history)} actions, {standing(match)}"
    data = parse_toml(text, str(file))
    if {"matrix", "leds", "pi", "pico"} & set(data):
        parsed = parse_panel(data)
        return f"a sound panel, {len(parsed.switches)} switches and {len(parsed.leds)} LEDs"
    if "game" not in data and (
        file.stem.lower() == "settings" or set(Settings._fields) - {"dice"} & set(data)
    ):
        parse_settings(data)
        return "sound settings"
    layout = read_layout(file)
    if panel:
        require_fit(layout, panel)
    fitting = [panel.name] if panel else [name for name in BUILT_IN_PANELS if _fits(layout, load_panel(name))]
    fits = ", ".join(fitting) or "no built-in panel"
    return f"a sound layout of {layout.game}, {len(layout.cells)} spaces; fits {fits}"


def _fits(layout: Layout, panel: Panel) -> bool:
    try:
        require_fit(layout, panel)
    except ReedlightError:
        return False
    return True
