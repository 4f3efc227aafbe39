"""A layout says where a game's spaces and lamps lie on the grid."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from userfiles.cells import cell_named
from userfiles.errors import unknown
from userfiles.tables import Table

if TYPE_CHECKING:
    from engine.rules import Rules

FORMAT = 1
MAX_SPACES = 200


@dataclass(frozen=True, eq=False)
class Layout:
    name: str
    game: str
    cells: Mapping[str, str]
    """Space to cell."""
    lamps: Mapping[str, str]
    """Lamp to cell. A lamp that a layout has no room for is left out."""
    data: Table
    """The whole file, for the keys that belong to the game."""


def cells_in(table: Table, key: str) -> list[str]:
    words = table.words(key)
    if len(words) > MAX_SPACES:
        raise table.error(key, f"{table.name(key)} has {len(words)} spaces; the limit is {MAX_SPACES}.")
    with table.blame(key):
        cells = [cell_named(word) for word in words]
    for number, cell in enumerate(cells):
        if cell in cells[:number]:
            raise table.error(key, f"{table.name(key)} names {cell} twice. A cell holds one space.")
    return cells


def cell_in(table: Table, key: str) -> str:
    with table.blame(key):
        return cell_named(table.text(key))


def require_known_lamps(layout: Layout, models: Iterable[Layout]) -> None:
    """A mistyped lamp would just stay dark. The game's own layouts show which ones it lights."""
    known = dict.fromkeys(["ok", *(lamp for model in models for lamp in model.lamps)])
    for lamp in layout.lamps:
        if lamp not in known and not re.fullmatch(r"(seat|die)[1-9][0-9]?", lamp):
            with layout.data.table("lamps").blame(lamp):
                raise unknown("lamp", lamp, known)


def parse_layout(data: Table, name: str, rules: type[Rules[Any]]) -> Layout:
    """Raises if the game cannot be played, or won, on it."""
    if (version := data.integer("format", 1, 999, FORMAT)) > FORMAT:
        raise data.error("format", f"this layout is format {version}. Upgrade reedlight to read it.")
    data.choice("game", [rules.name])
    data.only("format", "game", "lamps", *rules.layout_keys)
    cells = rules.read_spaces(data)
    if len(cells) > MAX_SPACES:
        raise data.error(None, f"this layout has {len(cells)} spaces; the limit is {MAX_SPACES}.")
    listed = data.table("lamps", required=False)
    lamps: dict[str, str] = {}
    for lamp in listed:
        cell = cell_in(listed, lamp)
        if cell in cells.values() or cell in lamps.values():
            raise listed.error(lamp, f"the lamp {lamp} is on {cell}, which is taken. Choose a free cell.")
        lamps[lamp] = cell
    layout = Layout(name, rules.name, cells, lamps, data)
    with data.blame():
        rules.sample(layout).start()
    return layout
