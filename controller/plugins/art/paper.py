"""Things to print and cut out. Their pictures are in millimetres."""

from hardware.kit.grid import CELL
from hardware.kit.sheets import Printable
from hardware.kit.svg import WHITE, at, box, line, mix, text
from hardware.kit.words import say

STANDEE_MM = 26, 34
FOOT_MM = 9


def counter(title: str, token: str, across_mm: float, copies: int = 1) -> Printable:
    """A picture in a box of one CELL, printed flat."""
    return Printable(title, at(0, 0, token, scale=across_mm / CELL), across_mm, across_mm, copies)


def standee(name: str, figure: str, colour: str) -> Printable:
    """Folds at the top, so that both sides are upright, with a foot each side to glue to the base."""
    width, height = STANDEE_MM
    side = (
        box(-width / 2, 0, width, height, mix(colour, WHITE, 0.75))
        + box(-width / 2, height, width, FOOT_MM, colour)
        + at(-width / 2 + 1, 2, figure, scale=(width - 2) / CELL)
        + text(0, height - 4, name, 4, room=width - 2)
    )
    half = height + FOOT_MM
    folds = (line([(0, y), (width, y)], "#555555", 0.2, "1 1") for y in (FOOT_MM, half, half + height))
    outline = box(0, 0, width, 2 * half, "none", "#555555", 0.2)
    sides = at(width / 2, half, side) + at(width / 2, half, side, turn=180)
    title = say("sheets.standees")
    return Printable(title, sides + "".join(folds) + outline, width, 2 * half)
