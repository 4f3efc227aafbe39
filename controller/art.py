"""A game's pictures, as SVG. The page and the kit draw the same ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from controller.games.plugin import Game

CELL = 100
"""User units a cell. The origin is the top left of the panel."""
LED_AT = (84, 16)
"""Where in its cell each LED sits."""
STAND_AT = (46, 54)
"""Where in its cell a piece stands."""


class Printable(NamedTuple):
    title: str
    svg: str
    width_mm: float
    height_mm: float
    copies: int = 1


class Art:
    """Each picture is an SVG fragment with no ids that another could clash with."""

    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    def overlay(self, size: tuple[int, int]) -> str:
        """The board, for a panel of `size` columns and rows."""
        raise NotImplementedError

    def piece(self, name: str) -> str:
        """A piece from above, in a box of one CELL."""
        raise NotImplementedError

    def token(self, name: str) -> str:
        """A marker, a holding (`?` is a card's back) or a character, in a box of one CELL."""
        raise NotImplementedError

    def printables(self) -> Sequence[Printable]:
        raise NotImplementedError
