"""A layout says where a game's spaces and lamps lie on the grid."""

from collections.abc import Mapping
from dataclasses import dataclass

from userfiles.cells import cell_named
from userfiles.tables import Table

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
