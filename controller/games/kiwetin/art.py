"""Kiwetin's treetops: a winding branch whose leaves lead to the sacred flower."""

import re
from collections.abc import Sequence
from random import Random

from controller.games.kiwetin.art_figures import FLOWER, GRAB_DICE, OWL, RUNE_SIGNS, hand, sprite, tile_sign
from controller.plugins.art import Art, Printable, signs
from controller.plugins.art.base import boxed
from controller.plugins.art.scenery import blossom, bush, puff, scatter, sprig
from controller.plugins.art.signs import CREAM, GOLD, INK
from engine.kiwetin.box import NATURAL, RUNES, TILES, Box, read_box
from hardware.kit.svg import WHITE, at, box, circle, line, mix, oval, shape, stroke, text

CANOPY = ("#17505a", "#1b5e5c", "#14455a", "#226b5e", "#1d4f6b")
BARK = "#7d5233"
LEAF = "M-36 36C-54 -12 -22 -52 51 -51C52 22 12 54 -36 36Z"
SEASONS = ("#9fdc8c", "#cfe57f", "#f7dc74", "#f9b877", "#f7a9b4")
"""The leaves ripen along the way, which shows at a glance who leads."""
NEST = (
    shape(LEAF, SEASONS[0], INK)
    + oval(0, 4, 43, 38, "#b98a4c", INK, 2.5)
    + stroke(
        "M-40 -6Q-20 -38 18 -30M40 12Q22 44 -16 38M-44 14Q-34 32 -22 30M44 -4Q38 -22 26 -22", "#ecc987", 3
    )
    + oval(0, 2, 29, 25, "#f6e3b4", "#7d5233", 3)
    + stroke("M-9 18V-16", INK, 3.5)
    + shape("M-9 -17L17 -8L-9 2Z", "#e0574a", INK)
)


class KiwetinArt(Art):
    @property
    def box(self) -> Box:
        return read_box(self.layout.data)

    def token(self, name: str) -> str:
        if name in TILES:
            colour = mix(self.colour(name), WHITE, 0.2)
            tile = box(-46, -46, 92, 92, colour, INK, 3, r=24) + box(-40, -40, 80, 80, "none", WHITE, 2, r=19)
            return boxed(tile, tile_sign(name, signs.ink_on(colour)))
        if name in RUNES:
            face = at(0, 10, RUNE_SIGNS[name], scale=0.86) + text(0, -28, RUNES.index(name) + 1, 21, WHITE)
            return boxed(at(0, 0, signs.card(face), scale=1.12))
        if name in NATURAL:
            return boxed(circle(0, 0, 48, CREAM, INK, 2), at(0, 0, sprite(NATURAL[name]), scale=0.98))
        return super().token(name)

    def printables(self) -> Sequence[Printable]:
        from controller.games.kiwetin.art_paper import printables

        return [*super().printables(), *printables(self)]

    def backdrop(self, width: int, height: int) -> str:
        random, parts = Random(7), [box(0, 0, width, height, "#0f3140")]
        for x, y in scatter(width, height, 84, random):
            parts.append(at(x, y, bush(random.choice(CANOPY)), scale=round(random.uniform(1.3, 1.9), 1)))
        for x, y in scatter(width, height, 92, random):
            twig = sprig(random.choice(("#2f8068", "#3d8f66", "#2a7378")))
            parts.append(at(x, y, twig, scale=0.7, turn=random.randrange(-70, 70)))
        for x, y in scatter(width, height, 130, random):
            parts.append(at(x, y, blossom(random.choice(("#c98bb0", "#8fb8d0")), "#e9cfa3")))
        return "".join(parts)

    def ground(self) -> str:
        track = [self.centre(space) for space in self.layout.cells]
        glow = (shape(puff(r, 14), mix("#226b5e", "#ffe9a8", share)) for r, share in ((96, 0.2), (76, 0.45)))
        branch = line(track, "#33200f", 40) + line(track, BARK, 34) + line(track, "#96683f", 16, "46 14 8 14")
        return at(*track[-1], *glow) + branch + self._owl()

    def spaces(self) -> str:
        flower = self.box.flower
        pictures = [NEST, *map(self._leaf, range(1, flower)), FLOWER]
        drawn = (at(*self.centre(space), picture) for space, picture in enumerate(pictures))
        return "".join(drawn) + self.arrows(BARK)

    def lamp(self, name: str) -> str:
        if found := re.fullmatch(r"(left|right)([1-6])", name):
            colour = GRAB_DICE[found[1]]
            badge = at(-33, 33, circle(0, 0, 36, INK, colour, 4), hand(CREAM), scale=0.5)
            return signs.die(int(found[2]), colour) + badge
        if name in RUNES:
            number = circle(0, 0, 18, CREAM, INK) + text(0, 0, RUNES.index(name) + 1, 28, INK)
            return at(0, 0, RUNE_SIGNS[name], scale=1.1) + at(-36, 33, number)
        pairs = {
            "tiles": [at(-28, -28, self.token(tile), scale=0.56) for tile in ("breeze", "mush")],
            "cards": [at(0, 0, signs.CARD_BACK, scale=0.66)] * 2,
            "dice": [at(0, 0, signs.die(pips), scale=0.75) for pips in (2, 3)],
        }
        if name in pairs:
            back, front = pairs[name]
            query = circle(0, 0, 18, GOLD, INK) + text(0, 0, "?", 28, INK)
            return at(-12, -9, back, turn=-14) + at(12, 10, front, turn=10) + at(-36, 33, query)
        return super().lamp(name)

    def lamp_colour(self, name: str) -> str:
        if name in RUNES:
            return "#b48cf2"
        return GRAB_DICE.get(name[:-1]) or super().lamp_colour(name)

    def _leaf(self, space: int) -> str:
        season, share = divmod((len(SEASONS) - 1) * space / self.box.flower, 1)
        colour = mix(SEASONS[int(season)], SEASONS[int(season) + 1], share)
        dark = mix(colour, INK, 0.5)
        veins = stroke("M-41 41L32 -32M-2 -32L2 -2L32 2M-29 -12L-22 22L12 29", mix(colour, INK, 0.18), 2)
        leaf = shape(LEAF, colour, dark, 2) + veins + circle(0, 0, 27, mix(colour, WHITE, 0.6))
        leaf += text(0, 0, space, 30, mix(colour, INK, 0.8), room=48)
        if not (tile := self.box.quick_start.get(space)):
            return leaf
        # Small, so that it is not taken for a tile when the shuffled ones are in play.
        tint = self.colour(tile)
        badge = box(-15, -15, 30, 30, mix(tint, WHITE, 0.6), dark, 1.5, r=8)
        return leaf + at(-28, 28, badge, at(0, 0, tile_sign(tile, mix(tint, INK, 0.85)), scale=0.42))

    def _owl(self) -> str:
        """It watches from a free cell above the branch, if there is one."""
        taken = {*self.layout.cells.values(), *self.layout.lamps.values()}
        for space, cell in reversed(list(self.layout.cells.items())):
            if f"{cell[0]}{int(cell[1:]) + 1}" not in taken:
                x, y = self.centre(space)
                return at(x - 6, y - 92, stroke("M-30 25Q0 20 32 27", BARK, 7), OWL)
        return ""
