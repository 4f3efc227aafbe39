"""Where things lie in a cell. The art and the drill template both follow this, so they line up."""

from hardware.kit.svg import Point
from userfiles.cells import coordinates

CELL = 100
"""User units a cell. The origin is the top left of the panel."""
LED_AT = (84, 16)
"""Where in its cell each LED sits."""
STAND_AT = (46, 54)
"""Where in its cell a piece stands."""
BASE = 76
"""Across a piece's base: as large as leaves the LED in view."""


def point_in(cell: str, rows: int, offset: Point = STAND_AT) -> Point:
    column, row = coordinates(cell)
    return column * CELL + offset[0], (rows - 1 - row) * CELL + offset[1]
