"""How a game looks and sounds on one layout. Its art is drawn from this alone."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import cycle
from pathlib import Path
from typing import Any, ClassVar

from controller.plugins import cues
from controller.plugins.cues import Cue, Cues
from controller.plugins.words import ENGLISH, Words
from engine.layout import Layout
from engine.rules import Rules
from hardware.geometry import Geometry, stand_in
from hardware.signals import Rgb

PALETTE: Mapping[str, Rgb] = {
    "red": (255, 20, 10),
    "blue": (20, 60, 255),
    "green": (0, 200, 105),
    "yellow": (255, 230, 0),
    "purple": (225, 105, 240),
    "white": (255, 255, 255),
}
"""They differ in lightness too, for eyes that cannot tell red from green."""


def folder_of(kind: type) -> Path:
    return Path(sys.modules[kind.__module__].__file__ or ".").parent


class Appearance:
    """The part of a `Game` that its art may use: colours, words and places."""

    rules: ClassVar[type[Rules[Any]]]
    title: ClassVar[str] = ""
    colour: ClassVar[Rgb] = cues.TEAL
    """Its colour in the menu."""
    colours: ClassVar[Mapping[str, Rgb]] = {}
    """Of pieces, markers and holdings. A piece that is left out gets one."""

    def __init__(self, layout: Layout, language: str = ENGLISH) -> None:
        self.layout = layout
        self.words = Words(folder_of(type(self)), language=language)
        spare = (colour for name, colour in PALETTE.items() if name not in self.rules.pieces)
        self._colours = {
            **dict(zip(self.rules.pieces, cycle(spare), strict=False)),
            **PALETTE,
            **self.colours,
        }

    @property
    def display_title(self) -> str:
        if "game.title" in self.words:
            return self.words.phrase("game.title")
        return self.title or self.rules.name.capitalize()

    @cached_property
    def geometry(self) -> Geometry:
        """Where the cells lie. `game_on` puts the panel's here."""
        return stand_in(self.layout.cells.values(), self.layout.lamps.values())

    def around(self, cell: str, reach: int = 1) -> list[str | None]:
        """The cell, if any, `reach` steps away in each of eight directions, clockwise from above."""
        return self.geometry.around(cell, reach)

    def colour_of(self, thing: str) -> Rgb:
        """A piece with no colour of its own has its side's."""
        if colour := self._colours.get(thing):
            return colour
        kind = self.rules.kind_of(thing)
        return self._colours.get(kind) or self._colours.get(self.rules.owner(kind) or "", cues.TEAL)

    @cached_property
    def piece_counts(self) -> Mapping[str, int]:
        """How many pieces of each kind the game comes with: the players' first, then any others."""
        counts = Counter[str]()
        for seats in range(len(self.rules.pieces), self.rules.fewest_players - 1, -1):
            rules = self.rules.sample(self.layout, seats)
            counts |= Counter(map(rules.kind_of, rules.describe(rules.start()).pieces))
        counts.update(self.rules.spare_pieces)
        return dict(sorted(counts.items(), key=lambda item: self.rules.owner(item[0]) is None))

    def has_several(self, side: str) -> bool:
        """Whether a player has more than the one piece."""
        return sum(count for kind, count in self.piece_counts.items() if self.rules.owner(kind) == side) > 1

    def lamps(self, lit: Mapping[str, Cue]) -> Cues:
        """From lamps' names to cells, leaving out those that this layout lacks."""
        lamps = self.layout.lamps
        return {lamps[lamp]: cue for lamp, cue in lit.items() if lamp in lamps}

    def cells(self, spaces: Sequence[str]) -> list[str]:
        return [self.layout.cells[space] for space in spaces]

    def asking(self, thing: str) -> Cue:
        """The look of the option that OK would take."""
        colour = self.colour_of(thing)
        return Cue("ask", cues.see_saw(colour, cues.TEAL if colour == cues.WHITE else cues.WHITE))
