"""The art that a game gets from its layout alone, in layers that a plug-in may replace one by one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist
from random import Random

from controller.plugins.appearance import Appearance
from controller.plugins.art import signs
from controller.plugins.art.paper import Printable, standee
from controller.plugins.art.scenery import on_the_way, scatter
from controller.plugins.art.signs import CREAM, GOLD, INK, NIGHT
from engine.rules import HIDDEN
from hardware.kit.grid import CELL, LED_AT, STAND_AT, point_in
from hardware.kit.svg import WHITE, Point, at, box, circle, cropped, line, mix, paint, shape, stroke, text
from userfiles.cells import cell_at

PLATE = "M4 -50H36A14 14 0 0 1 50 -36V-4C50 22 26 40 0 40A40 40 0 0 1 -40 0C-40 -26 -22 -50 4 -50Z"
"""A space round its standing point, reaching out to hold its LED."""
TAG = "M14 -50H38A12 12 0 0 1 50 -38V-14C50 8 32 24 10 24A34 34 0 0 1 -24 -10C-24 -32 -8 -50 14 -50Z"
"""A lamp: smaller than a space, and dark, so that nobody stands on it."""
RIBBON = "#b5653a"
PASTELS = ("#ffe9b8", "#cdebc5", "#ffd3c2", "#c9e4f5")


def boxed(*parts: str) -> str:
    """From round the origin into a box of one CELL."""
    return at(CELL / 2, CELL / 2, *parts)


class Art:
    """Each picture is an SVG fragment with no ids that another could clash with."""

    def __init__(self, game: Appearance) -> None:
        self.game = game
        self.layout = game.layout

    def overlay(self, size: tuple[int, int]) -> str:
        """The board, for a panel of `size` columns and rows."""
        columns, rows = size
        lamps = (at(*_point(cell), self._tag(lamp)) for lamp, cell in self.layout.lamps.items())
        sockets = (_socket(cell_at(x, y)) for x in range(columns) for y in range(rows))
        parts = self.ground(), self.spaces(), *lamps, *sockets
        width, height = columns * CELL, rows * CELL
        return cropped(width, height, self.backdrop(width, height), at(0, height, *parts))

    def button_squares(self, size: tuple[int, int], cells: Mapping[str, str]) -> str:
        """To lay over the overlay, where squares stand in for buttons. `cells` is button to cell."""
        squares = (
            at(
                *_point(cell),
                box(-42, -50, 92, 92, "#242f38", CREAM, 2, r=14),
                at(0, -9, signs.button(button), scale=0.68),
                text(2, 30, signs.button_name(button), 16, CREAM, room=80),
            )
            + _socket(cell)
            for button, cell in cells.items()
        )
        return at(0, size[1] * CELL, *squares)

    def pieces(self) -> list[str]:
        """All that has a magnet: the players' pieces, then any that belong to nobody."""
        rules = self.game.rules.sample(self.layout)
        return list(dict.fromkeys([*rules.pieces, *rules.describe(rules.start()).pieces]))

    def piece(self, name: str) -> str:
        """A piece from above, in a box of one CELL."""
        pieces, colour = self.game.rules.pieces, self.colour(name)
        if name not in pieces:
            return self._named_disc(name)
        emblem = signs.EMBLEMS[pieces.index(name) % len(signs.EMBLEMS)]
        return boxed(signs.disc(colour), shape(emblem, signs.ink_on(colour)))

    def token(self, name: str) -> str:
        """A marker, a holding (`?` is a card's back) or a character, in a box of one CELL."""
        return boxed(signs.CARD_BACK) if name == HIDDEN else self.piece(name)

    def printables(self) -> Sequence[Printable]:
        words = self.game.words
        return [standee(words.label(p), self.piece(p), self.colour(p)) for p in self.pieces()]

    def centre(self, space: str | int) -> Point:
        """Where a piece stands on a space, for `ground`, `spaces` and `decorate` to draw by."""
        return _point(self.layout.cells[str(space)])

    def colour(self, thing: str) -> str:
        """The colour of its light."""
        return paint(self.game.colour_of(thing))

    def backdrop(self, width: int, height: int) -> str:
        random = Random(1)
        stars = (
            at(x, y, shape(signs.star(round(random.uniform(4, 10)), 4, 0.35), "#52699c"))
            for x, y in scatter(width, height, 70, random)
        )
        return box(0, 0, width, height, "#25355e") + "".join(stars)

    def ground(self) -> str:
        """What lies under the spaces."""
        return "".join(line(step, RIBBON, 34) for step in self.steps())

    def spaces(self) -> str:
        drawn, last = [], len(self.layout.cells) - 1
        for number, space in enumerate(self.layout.cells):
            colour = {0: "#8fd694", last: GOLD}.get(number, PASTELS[number % len(PASTELS)])
            mark = shape(signs.star(39, 8, 0.72), CREAM) if number == last else ""
            ring = circle(0, 0, 27, mix(colour, WHITE, 0.55))
            plate = shape(PLATE, colour, mix(colour, INK, 0.5), 2)
            drawn.append(at(*self.centre(space), plate, mark, ring))
        numbers = (
            at(*self.centre(space), circle(0, 0, 21, CREAM), text(0, 0, space, 28, INK, room=38))
            for space in self.layout.cells
        )
        return "".join([*drawn, self.arrows(RIBBON), self.decorate(), *numbers])

    def steps(self) -> list[tuple[Point, Point]]:
        """From each space to the next, where that is its neighbour."""
        return [pair for pair in pairwise(map(self.centre, self.layout.cells)) if dist(*pair) < 1.5 * CELL]

    def arrows(self, colour: str) -> str:
        arrow = circle(0, 0, 10, colour) + stroke("M-3 -6L3 0L-3 6", CREAM, 3.5)
        return "".join(on_the_way(*step, arrow) for step in self.steps())

    def decorate(self) -> str:
        """Whatever a game adds over its spaces. Their numbers and the LEDs are kept clear of it."""
        return ""

    def lamp(self, name: str) -> str:
        """What a lamp means, round the origin and about 80 across."""
        if found := re.fullmatch(r"(seat|die)([0-9]{1,2})", name):
            return (signs.seat if found[1] == "seat" else signs.die)(int(found[2]))
        return signs.PRESS_OK if name == "ok" else text(0, 0, self.game.words.label(name), 26, CREAM, room=84)

    def lamp_colour(self, name: str) -> str:
        """Lamps that belong together share one."""
        return "#8794a3"

    def _tag(self, lamp: str) -> str:
        colour = self.lamp_colour(lamp)
        return shape(TAG, mix(colour, NIGHT, 0.72), colour, 2.5) + at(7, -7, self.lamp(lamp), scale=0.6)

    def _named_disc(self, name: str) -> str:
        colour = self.colour(name)
        label = text(0, 0, self.game.words.label(name), 30, signs.ink_on(colour), room=74)
        return boxed(signs.disc(colour), label)


def _point(cell: str, offset: Point = STAND_AT) -> Point:
    """Measured from the panel's bottom left, so that it is the same on a panel of any size."""
    return point_in(cell, 0, offset)


def _socket(cell: str) -> str:
    """A dark surround makes the faintest glow show."""
    return circle(*_point(cell, LED_AT), 9, NIGHT, "#3d464d", 1.5)
