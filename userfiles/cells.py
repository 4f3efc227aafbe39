"""Cells are named as on a chessboard: `a1` is bottom left."""

import re

from userfiles.errors import MalformedError, quoted
from userfiles.text import fold

Cell = str
"""A cell's name. Code outside geometry treats it as opaque."""

MAX_SIDE = 16
_CELL = re.compile(r"[a-p](?:[1-9]|1[0-6])")


def cell_named(word: str) -> str:
    cell = fold(word.strip())
    if not _CELL.fullmatch(cell):
        raise MalformedError(f"{quoted(word)} is not a cell. Cells go from a1 (bottom left) to p{MAX_SIDE}.")
    return cell


def coordinates(cell: str) -> tuple[int, int]:
    """Column and row from 0, counted from the bottom left."""
    return ord(cell[0]) - ord("a"), int(cell[1:]) - 1


def cell_at(column: int, row: int) -> str:
    return f"{chr(ord('a') + column)}{row + 1}"
