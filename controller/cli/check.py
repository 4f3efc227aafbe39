"""`reedlight check`: is this a sound record, layout, panel, settings or language file?"""

import argparse
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from controller.cli import BAD_INPUT
from controller.cli.replay import standing
from controller.plugins.box_picture import picture_fault
from controller.plugins.fitting import dark_spaces, require_fit
from controller.plugins.registry import (
    find_layout,
    game_names,
    language_fault,
    parse_match,
    read_layout,
)
from controller.plugins.settings import Settings
from controller.storage.settings import parse_settings
from engine.layout import Layout, line_naming
from engine.record import MAX_RECORD_BYTES
from hardware.panel import BUILT_IN_PANELS, Panel, load_panel, parse_panel
from hardware.spacing import crowded
from userfiles.cells import likely_slip, off_any_grid
from userfiles.disk import read_text
from userfiles.errors import IllegalError, MalformedError, ReedlightError, located, printable
from userfiles.kinds import LAYOUT, PANEL, RECORD, SETTINGS, kind_of, require_kind
from userfiles.languages import ENGLISH, Language
from userfiles.tables import Table, parse_toml

MOST_WARNINGS = 5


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
    if re.fullmatch(r"words\W.+\.toml(\.txt)?", file.name.lower()):
        from controller.cli.catalogues import check_language

        return check_language(file)
    text = read_text(file, MAX_RECORD_BYTES)
    kind = kind_of(text, despite_typos=True)
    if kind is None and file.suffix.lower() == ".toml":
        keys = set(parse_toml(text, str(file))) - {"format"}
        if not keys and file.stem.lower() != "settings":
            raise MalformedError("this file has nothing in it. Save it again.", str(file), 1)
        if keys - set(Settings._fields):
            raise MalformedError(
                'this is not a layout, a panel or settings. A layout starts with game = "NAME".', str(file), 1
            )
        kind = SETTINGS
    if kind == PANEL:
        parsed = parse_panel(parse_toml(text, str(file)))
        _warn_of_crowding(parsed, parsed.cells, file)
        sizes = f"{len(parsed.switches)} switches and {len(parsed.leds)} LEDs"
        if parsed.dark:
            return f"a panel that plays, {sizes}; but it has no LED at {' '.join(sorted(parsed.dark))}"
        return f"a sound panel, {sizes}"
    if kind == SETTINGS:
        return _settings(parse_toml(text, str(file)), file, panel)
    if kind == LAYOUT:
        return _layout(read_layout(file), file, panel)
    with located(str(file)):
        require_kind(text, RECORD)
    match = parse_match(text, str(file), file.parent)
    _require_fit(match.rules.layout, panel, file)
    return f"a sound record of {match.rules.name}, {len(match.history)} actions, {standing(match)}"


def _settings(data: Table, file: Path, panel: Panel | None) -> str:
    settings = parse_settings(data)
    language = Language(settings.language, file.parent)
    if fault := language_fault(language):
        raise data.error("language", fault)
    for game, name in settings.layouts.items():
        if game in game_names():
            with data.table("layouts").blame(game):
                _require_fit(find_layout(game, name, file.parent), panel, file)
    absent = sorted({*settings.layouts, *settings.rules} - {*game_names()})
    verdict = "sound settings" + f"; no game called {' or '.join(absent)} is installed" * bool(absent)
    if language.own and ENGLISH not in language.codes:
        from controller.cli.catalogues import missing_lines

        if count := len(missing_lines(language)):
            verdict += f"; the language lacks {count:,} lines, which a check of its own file lists"
    return verdict


def _layout(layout: Layout, file: Path, panel: Panel | None) -> str:
    _require_fit(layout, panel, file)
    if panel:
        _warn_of_crowding(panel, layout.cells.values(), file)
    elif slip := likely_slip([*layout.cells.values(), *layout.lamps.values()]):
        cause = f"{off_any_grid(slip)} If your panel does have it, add --panel."
        raise MalformedError(cause, str(file), line_naming(layout.data, slip))
    if fault := picture_fault(layout):
        raise fault
    panels = [panel] if panel else [load_panel(name) for name in BUILT_IN_PANELS]
    fits = ", ".join(_fit(layout, each) for each in panels if _fits(layout, each)) or "no built-in panel"
    return f"a sound layout of {layout.game}, {len(layout.cells)} spaces; fits {fits}"


def _warn_of_crowding(panel: Panel, cells: Iterable[str], file: Path) -> None:
    pairs = crowded(panel, cells)
    warnings = [str(pair) for pair in pairs[:MOST_WARNINGS]]
    if len(pairs) > MOST_WARNINGS:
        warnings.append(f"{len(pairs)} pairs of spaces in all are too close.")
    for warning in warnings:
        print(printable(f"{file}: warning: {warning}"), file=sys.stderr)


def _fit(layout: Layout, panel: Panel) -> str:
    dark = dark_spaces(layout, panel) + [
        lamp for lamp, cell in layout.lamps.items() if cell not in panel.leds
    ]
    return f"{panel.name} (with no LED for {' '.join(dark)})" if dark else panel.name


def _require_fit(layout: Layout, panel: Panel | None, file: Path) -> None:
    """Blames the file that was given, which may only name the layout."""
    try:
        if panel:
            require_fit(layout, panel)
    except ReedlightError as error:
        line = error.line if error.source == str(file) else None
        raise IllegalError(error.cause, str(file), line) from None


def _fits(layout: Layout, panel: Panel) -> bool:
    try:
        require_fit(layout, panel)
    except ReedlightError:
        return False
    return True
