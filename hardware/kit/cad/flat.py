"""Flat parts, and the sheets that they are cut from. Millimetres, from the top left."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from manifold3d import CrossSection

from hardware.kit.svg import Point
from hardware.kit.woodwork import SHEET

GAP = 3
"""Between parts."""
USUAL_BED = 290
"""Small parts are laid in rows that fit a desktop laser."""

Polygon = Sequence[Point]
"""Its last corner joins its first."""


class Circle(NamedTuple):
    x: float
    y: float
    across: float


Outline = Polygon | Circle


class Rectangle(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def corners(self) -> Polygon:
        right, bottom = self.x + self.width, self.y + self.height
        return [(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)]


class Flat(NamedTuple):
    """One part: its outline, its holes and what is engraved on it."""

    size: Point
    edge: Outline
    holes: Sequence[Outline] = ()
    engraving: Sequence[Outline] = ()

    def moved(self, x: float, y: float) -> "Flat":
        def move(outline: Outline) -> Outline:
            if isinstance(outline, Circle):
                return Circle(outline.x + x, outline.y + y, outline.across)
            return [(u + x, v + y) for u, v in outline]

        return Flat(self.size, move(self.edge), [*map(move, self.holes)], [*map(move, self.engraving)])


class Sheet(NamedTuple):
    """One file for the laser."""

    name: str
    purpose: str
    size: Point
    flats: Sequence[Flat]
    copies: int = 1
    thickness: float = SHEET


def plate(size: Point, holes: Sequence[Outline] = (), engraving: Sequence[Outline] = ()) -> Flat:
    return Flat(size, Rectangle(0, 0, *size).corners, holes, engraving)


def notched(size: Point, notches: Iterable[Rectangle]) -> Flat:
    """A rectangle, less the notches in its edges."""
    shape = CrossSection.square(size)
    for x, y, width, height in notches:
        shape -= CrossSection.square((width, height)).translate((x, y))
    (edge,) = shape.simplify(0.001).to_polygons()
    return Flat(size, [(x, y) for x, y in edge.tolist()])


def nested(name: str, purpose: str, flats: Sequence[Flat], thickness: float = SHEET) -> Sheet:
    """In rows, on a sheet as wide as the widest part or a small laser's bed."""
    most = max(USUAL_BED, *(flat.size[0] for flat in flats))
    placed, x, y, right, bottom = [], 0.0, 0.0, 0.0, 0.0
    for flat in flats:
        width, height = flat.size
        if x + width > most:
            x, y = 0, bottom + GAP
        placed.append(flat.moved(x, y))
        right, bottom = max(right, x + width), max(bottom, y + height)
        x += width + GAP
    return Sheet(name, purpose, (right, bottom), placed, thickness=thickness)
