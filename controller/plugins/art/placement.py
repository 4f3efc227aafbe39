"""Where a layout's spaces, LEDs and signs lie in a drawing, whatever the panel's geometry."""

from cmath import rect, tau
from collections.abc import Iterable
from functools import cached_property
from math import dist

from controller.plugins.art.scenery import between
from controller.plugins.art.spaces import EAR_R, EDGE
from engine.layout import Layout
from hardware.geometry import Geometry
from hardware.kit.grid import CELL
from hardware.kit.svg import Point

Disc = tuple[Point, float]
"""Something in the way: its middle and its radius."""

CORNERS = ((-30, 31), (35, 29), (-31, -36))
"""Round a space, where a base hides nothing and the LED usually is not. The first is for its name."""
CORNER_ROOM = 15
KEEP_OFF = 55
"""Whatever lay nearer than this to a space would seem to belong to it."""
_TURNS = [rect(1, tau * n / 24) for n in sorted(range(-11, 13), key=abs)]


class Placement:
    """A space has CELL units. The origin is the board's bottom left, so it is the same on a larger grid."""

    def __init__(self, layout: Layout, geometry: Geometry) -> None:
        def drawn(x: float, y: float) -> tuple[int, int]:
            return round(x * CELL / geometry.pitch_mm), -round(y * CELL / geometry.pitch_mm)

        self.points = {cell: drawn(*point) for cell, point in geometry.points.items()}
        self.leds = {cell: drawn(*geometry.led_at(cell)) for cell in geometry.points}
        self.spaces = list(layout.cells.values())
        self.lamps = {lamp: cell for lamp, cell in layout.lamps.items() if cell in geometry.cells}
        width, top = drawn(*geometry.size_mm)
        self.board_size = width, -top
        left, bottom, right, top_mm = geometry.bounds
        self.top_left, self._bottom_right = drawn(left, top_mm), drawn(right, bottom)

    @property
    def size(self) -> tuple[int, int]:
        """With any strip of lamps."""
        return self._bottom_right[0] - self.top_left[0], self._bottom_right[1] - self.top_left[1]

    def ear(self, cell: str) -> Point:
        """Its LED, from where a piece stands."""
        (x, y), (u, v) = self.points[cell], self.leds[cell]
        return u - x, v - y

    @cached_property
    def discs(self) -> list[Disc]:
        plates: list[Disc] = [(self.points[cell], KEEP_OFF) for cell in self.spaces]
        return plates + [(self.leds[cell], EAR_R + EDGE) for cell in self.leds]

    @cached_property
    def corners(self) -> dict[str, list[Point]]:
        """For each space's cell, its CORNERS, each turned aside if something else is there."""
        taken, corners = list(self.discs), {cell: list[Point]() for cell in self.spaces}
        for usual in CORNERS:
            for cell in self.spaces:
                x, y = point = self.points[cell]
                near = (self.points[c] for c in self.spaces if 0 < dist(point, self.points[c]) < 1.35 * CELL)
                ways = [(between(point, other), CORNER_ROOM) for other in near]
                right, down = self.clear_side(point, usual, CORNER_ROOM, [*taken, *ways])
                corners[cell].append((right, down))
                taken.append(((x + right, y + down), EAR_R + EDGE))
        return corners

    def clear_side(self, point: Point, usual: Point, wanted: float, taken: Iterable[Disc]) -> Point:
        """The offset `usual`, turned round `point` as little as gives it `wanted` room, or else the most."""
        near = [(middle, r) for middle, r in taken if 0 < dist(point, middle) < 1.5 * CELL]
        (left, top), (right, bottom) = self.top_left, self._bottom_right
        best, most = usual, -float(CELL)
        for turned in (complex(*usual) * turn for turn in _TURNS):
            side = round(turned.real), round(turned.imag)
            x, y = point[0] + side[0], point[1] + side[1]
            room = min(x - left, right - x, y - top, bottom - y, *(dist((x, y), at) - r for at, r in near))
            if room >= wanted:
                return side
            if room > most:
                best, most = side, room
        return best
