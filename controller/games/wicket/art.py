"""Wicket's forest: rings of rocks round the huts, a track for each ride, and a sky for the glider."""

from collections.abc import Sequence
from math import cos, dist, sin, tau
from random import Random

from controller.games.wicket.art_figures import FOLK, FOODS, RIDES, WOOD, hut, paw
from controller.plugins.art import CELL, Art, Printable, signs
from controller.plugins.art.base import PLATE, boxed
from controller.plugins.art.paper import counter, standee
from controller.plugins.art.scenery import blossom, bush, fir, on_the_way, puff, rounded, scatter, sprig, wavy
from controller.plugins.art.signs import CREAM, GOLD, INK
from engine.wicket.board import Board, read_board
from hardware.kit.svg import WHITE, Point, at, box, circle, line, mix, shape, stroke, through, veil

GREENS = ("#2b6b3f", "#3a7d44", "#1f5c3d", "#4f8a3d", "#2f7550", "#3a7d44", "#b9772e")
GLADE, SAND, SKY = "#6da34a", "#d9b877", "#3f86c4"
GROUNDS = {"wagon": "#b4693c", "pony": "#c2a23a", "vine": "#2a9c94", "ox": "#8d6a9f", "glider": "#8fc6ee"}
"""Each ride's card has the colour of its track."""
CLOUD = "M-22 8A9 9 0 0 1 -17 -8A13 13 0 0 1 7 -11A11 11 0 0 1 22 8Z"
SLOT = "M-14 -26H14Q26 -26 26 -14V14Q26 26 14 26H-14Q-26 26 -26 14V-14Q-26 -26 -14 -26"
CHIP_MM, CARD_MM = 32, 36


class WicketArt(Art):
    @property
    def board(self) -> Board:
        return read_board(self.layout.data)

    def piece(self, name: str) -> str:
        if name in FOLK:
            return boxed(signs.disc(self.colour(name)), at(0, 3, FOLK[name], scale=0.92))
        if name in RIDES:
            frame = box(-47, -47, 94, 94, GROUNDS[name], INK, 3, r=24) + box(-41, -41, 82, 82, CREAM, r=19)
            return boxed(frame, RIDES[name])
        return super().piece(name)

    def token(self, name: str) -> str:
        if name not in FOODS:
            return super().token(name)
        rim = circle(0, 0, 48, self.colour(name), INK, 2) + circle(0, 0, 42, "#fffaf0")
        return boxed(rim, at(0, 0, FOODS[name], scale=0.92))

    def printables(self) -> Sequence[Printable]:
        cards = "Transport cards: glue each to a sealed base"
        return [
            *(standee(self.game.words.label(e), boxed(FOLK[e]), self.colour(e)) for e in FOLK),
            *(counter(cards, self.piece(ride), CARD_MM)._replace(on_a_space=True) for ride in RIDES),
            *(counter("Food chips", self.token(food), CHIP_MM, len(FOLK)) for food in FOODS),
        ]

    def backdrop(self, width: int, height: int) -> str:
        random, parts = Random(3), [box(0, 0, width, height, "#17402e")]
        rocks = [self.centre(rock) for ring in self.board.rings for rock in ring]
        for x, y in scatter(width, height, 54, random):
            if any(dist((x, y - height), rock) < 56 for rock in rocks):
                continue
            tree = random.choice((fir, fir, bush))
            parts.append(at(x, y, tree(random.choice(GREENS if tree is bush else GREENS[:-1]))))
        return "".join(parts)

    def ground(self) -> str:
        board = self.board
        rings = [through(map(self.centre, ring)) + "Z" for ring in board.rings]
        glades = "".join(shape(ring, GLADE, GLADE, 108) for ring in rings)
        paths = "".join(rings)
        docks = [(self.centre(end), self.centre(rock)) for end, rock in board.docks.items()]
        return (
            self._sky()
            + "".join(stroke(ring, mix(GLADE, "#17402e", 0.5), 118) for ring in rings)
            + glades
            + stroke(paths, mix(SAND, INK, 0.3), 30)
            + stroke(paths, SAND, 25)
            + "".join(map(self._track, board.outlines))
            + "".join(_jetty(*dock) for dock in docks)
        )

    def spaces(self) -> str:
        board, random, parts = self.board, Random(5), []
        homes = {door: ewok for ewok, door in board.doors.items()}
        for space in board.spaces:
            food = board.foods.get(space)
            if ewok := homes.get(space):
                home = hut(self.colour(ewok)) + at(0, 18, FOLK[ewok], scale=0.48)
                picture = at(0, 0, home, scale=0.92) + circle(38, -38, 12, WOOD, INK)
            elif ride := board.card_area.get(space):
                picture = _stop(ride, space == board.middles[ride] and not food)
            else:
                picture = _rock(random, bare=not food)
            if food:
                bed = shape(puff(34, 12), mix(self.colour(food), CREAM, 0.75), self.colour(food), 2.5)
                picture += bed + at(0, 0, FOODS[food], scale=0.8)
            parts.append(at(*self.centre(space), picture))
        return "".join(parts) + "".join(map(self._doorstep, board.doors))

    def lamp(self, name: str) -> str:
        owner, _, food = name.rpartition("-")
        if food in FOODS:
            badge = (
                at(-33, 33, signs.disc(self.colour(owner)), FOLK[owner], scale=0.42) if owner in FOLK else ""
            )
            return at(0, 0, FOODS[food], scale=0.92) + badge
        if name in FOLK:
            return at(0, 3, FOLK[name], scale=1.08)
        prints = {
            "step1": [(0, 0)],
            "step2": [(-16, 12), (16, -10)],
            "step3": [(-22, 14), (0, -20), (22, 14)],
        }
        paws = (at(x, y, paw(CREAM), scale=1.15) for x, y in prints.get(name, ()))
        return "".join(paws) or super().lamp(name)

    def lamp_colour(self, name: str) -> str:
        owner = name.partition("-")[0]
        return self.colour(owner) if owner in FOLK else super().lamp_colour(name)

    def _doorstep(self, ewok: str) -> str:
        """The one way between a hut and the rocks."""
        door = self.board.doors[ewok]
        mat = box(-17, -12, 34, 24, self.colour(ewok), INK, 2, r=9)
        both_ways = shape("M-12 0L-3 -7V7ZM12 0L3 -7V7Z", WHITE)
        return on_the_way(self.centre(door), self.centre(self.board.paths[door][0]), mat, both_ways)

    def _sky(self) -> str:
        middle = self.centre(self.board.middles["glider"])
        reach = min(max(dist(middle, self.centre(s)) for s in self.board.outlines["glider"]), 1.5 * CELL) + 50
        bands = (circle(0, 0, reach * (1 - n / 6), mix(SKY, "#cfeaff", n / 7)) for n in range(5))
        sun = shape(signs.star(66, 14, 0.78), GOLD)
        clouds = (
            at(x * reach, y * reach, shape(CLOUD, "#dcefff"))
            for x, y in ((-0.72, 0.26), (0.78, 0.26), (-0.26, -0.76), (-0.24, 0.78))
        )
        return at(*middle, shape(puff(reach, 22), "#dcefff"), *bands, sun, *clouds)

    def _track(self, ride: str) -> str:
        links = self.board.outlines[ride]
        legs = [
            (self.centre(one), self.centre(other)) for one in links for other in links[one] if one < other
        ]
        route, colour = "".join(map(through, legs)), GROUNDS[ride]
        if ride == "glider":
            return stroke(route, WHITE, 6, "1 11")
        band = stroke(route, mix(colour, INK, 0.45), 90) + stroke(route, colour, 84)
        if ride == "vine":
            return band + "".join(line(wavy(*leg, 9, 50), "#b9e38a", 5) for leg in legs)
        return band + stroke(route, mix(colour, INK, 0.4), 34) + stroke(route, colour, 26)


def _jetty(end: Point, rock: Point) -> str:
    return line([end, rock], INK, 26, cap="butt") + line([end, rock], WOOD, 22, "8 2", "butt")


def _stop(ride: str, is_start: bool) -> str:
    """The card is pictured too faintly to be taken for the card, and largest where it starts."""
    colour = GROUNDS[ride]
    if ride == "glider":
        pale = WHITE
        outline = puff(35, 9) + "M18 -24A12 12 0 0 1 25 -39A13 13 0 1 1 40 -25A12 12 0 0 1 26 -14Z"
    else:
        pale, outline = mix(colour, WHITE, 0.62), PLATE
    picture = at(0, 0, RIDES[ride], scale=0.76 if is_start else 0.45) + veil(outline, pale, 0.45)
    return shape(outline, pale) + picture + ("" if is_start else stroke(SLOT, colour, 2.5, "5 6"))


def _rock(random: Random, bare: bool) -> str:
    """One corner reaches out to hold the LED."""
    reaches = [(tau * n / 8, random.uniform(37, 42) + n % 2 * random.uniform(0, 12)) for n in range(7)]
    corners = [(far * cos(angle), far * sin(angle)) for angle, far in reaches]
    outline = rounded([*corners, (14, -50), (54, -55), (50, -14)])
    grey = random.choice(("#c9c3b4", "#bdbab0", "#d2c8b2", "#b9bdb4"))
    stone = at(1, 5, shape(outline, "#6a675e", "#3f4436", 2)) + shape(outline, grey, "#6a675e", 2)
    top = at(-1, -2, shape(outline, mix(grey, WHITE, 0.3)), scale=0.76)
    plant = random.choice((at(0, 6, sprig("#3c7d35"), scale=0.5), blossom(WHITE), blossom("#f6a5c0"), ""))
    return stone + top + (paw(mix(grey, INK, 0.25)) if bare else "") + at(-36, 35, plant)
