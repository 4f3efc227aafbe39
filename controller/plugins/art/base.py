"""The art that a game gets from its layout alone, in layers that a plug-in may replace one by one."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist
from random import Random

from controller.plugins.appearance import Appearance
from controller.plugins.art import signs
from controller.plugins.art.gauges import gauge, quiet_ground, socket
from controller.plugins.art.paper import Printable, standee
from controller.plugins.art.scenery import on_the_way, scatter
from controller.plugins.art.signs import CREAM, GOLD, INK
from controller.plugins.art.spaces import SPACE_R, plate
from engine.rules import HIDDEN
from hardware.kit.grid import CELL, STAND_AT, point_in
from hardware.kit.svg import Point, at, box, circle, cropped, line, paint, shape, stroke, text
from userfiles.cells import cell_at

RIBBON = "#c98a52"
PASTELS = ("#ffe9b8", "#cdebc5", "#ffd3c2", "#c9e4f5")


def boxed(*parts: str) -> str:
    """From round the origin into a box of one CELL."""
    return at(CELL / 2, CELL / 2, *parts)


class Art:
    """Each picture is an SVG fragment with no ids that another could clash with."""

    def __init__(self, game: Appearance) -> None:
        self.game = game
        self.layout = game.layout

    def overlay(self, size: tuple[int, int], printed: str = "") -> str:
        """The board, for a panel of `size` columns and rows, with one of `printed_on` lying on its spaces."""
        columns, rows = size
        groups: dict[str, list[Point]] = {}
        for lamp, cell in self.layout.lamps.items():
            groups.setdefault(self.lamp_group(lamp), []).append(_point(cell))
        lamps = (
            at(*_point(cell), gauge(self.lamp(lamp), self.lamp_colour(lamp)))
            for lamp, cell in self.layout.lamps.items()
        )
        used = {*self.layout.cells.values(), *self.layout.lamps.values()}
        cells = (cell_at(x, y) for x in range(columns) for y in range(rows))
        sockets = (at(*_point(cell), socket(is_spare=cell not in used)) for cell in cells)
        parts = *map(quiet_ground, groups.values()), self.ground(), self.spaces(), printed, *lamps, *sockets
        width, height = columns * CELL, rows * CELL
        return cropped(width, height, self.backdrop(width, height), at(0, height, *parts))

    def printed_on(self) -> Mapping[str, str]:
        """For each overlay of the kit: the end of its file's name, and what lies on its spaces for good."""
        return {"": ""}

    def button_squares(self, size: tuple[int, int], cells: Mapping[str, str]) -> str:
        """To lay over the overlay, where squares stand in for buttons. `cells` is button to cell."""
        squares = (
            at(
                *_point(cell),
                box(-42, -50, 92, 92, "#242f38", CREAM, 2, r=14),
                at(0, -9, signs.button(button), scale=0.68),
                text(2, 30, signs.button_name(button), 16, CREAM, room=80),
                socket(is_spare=True),
            )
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
            at(x, y, shape(signs.star(round(random.uniform(4, 10)), 4, 0.35), "#33466f"))
            for x, y in scatter(width, height, 70, random)
        )
        return box(0, 0, width, height, "#1c2949") + "".join(stars)

    def ground(self) -> str:
        """What lies under the spaces."""
        return "".join(line(step, RIBBON, 40) for step in self.steps())

    def spaces(self) -> str:
        drawn, last = [], len(self.layout.cells) - 1
        for number, space in enumerate(self.layout.cells):
            colour = {0: "#8fd694", last: GOLD}.get(number, PASTELS[number % len(PASTELS)])
            mark = shape(signs.star(SPACE_R - 2, 8, 0.72), CREAM) if number == last else ""
            drawn.append(at(*self.centre(space), plate(colour), mark))
        numbers = (
            at(*self.centre(space), circle(0, 0, 21, CREAM), text(0, 0, space, 28, INK, room=38))
            for space in self.layout.cells
        )
        return "".join([*drawn, self.arrows(INK), self.decorate(), *numbers])

    def steps(self) -> list[tuple[Point, Point]]:
        """From each space to the next, where that is its neighbour."""
        return [pair for pair in pairwise(map(self.centre, self.layout.cells)) if dist(*pair) < 1.5 * CELL]

    def arrows(self, colour: str) -> str:
        arrow = stroke("M-4 -9L5 0L-4 9", colour, 5)
        return "".join(on_the_way(*step, arrow) for step in self.steps())

    def decorate(self) -> str:
        """Whatever a game adds over its spaces. Their numbers and the LEDs are kept clear of it."""
        return ""

    def lamp(self, name: str) -> str:
        """What a lamp means, round the origin and about 80 across."""
        if found := re.fullmatch(r"(seat|die)([0-9]{1,2})", name):
            return (signs.seat if found[1] == "seat" else signs.die)(int(found[2]))
        return signs.PRESS_OK if name == "ok" else text(0, 0, self.game.words.label(name), 26, CREAM, room=84)

    def lamp_group(self, name: str) -> str:
        """Lamps that belong together lie on one patch of ground."""
        return name.rstrip("0123456789")

    def lamp_colour(self, name: str) -> str:
        """Of the ring round its LED."""
        return "#8794a3"

    def _named_disc(self, name: str) -> str:
        colour = self.colour(name)
        label = text(0, 0, self.game.words.label(name), 30, signs.ink_on(colour), room=74)
        return boxed(signs.disc(colour), label)


def _point(cell: str) -> Point:
    """Measured from the panel's bottom left, so that it is the same on a panel of any size."""
    return point_in(cell, 0, STAND_AT)
