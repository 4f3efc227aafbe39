"""What every way of placing cells must be able to say."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from userfiles.cells import Cell
from userfiles.tables import Table

Point = tuple[float, float]
"""Millimetres to the right of the board's bottom left corner, and up from it."""

LED_POSITIONS: Mapping[str, Point] = {"corner": (0.38, 0.38), "beside": (0.5, 0), "centre": (0, 0)}
"""From where a piece stands to its space's LED, in pitches."""


class Bounds(NamedTuple):
    """A rectangle on the board."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def size(self) -> Point:
        return self.right - self.left, self.top - self.bottom


@dataclass(frozen=True, kw_only=True)
class Geometry(ABC):
    KEYS: ClassVar[tuple[str, ...]]
    """Its keys in a panel file."""
    LONGEST_STEP: ClassVar[float]
    """In pitches. Two spaces that are further apart are not joined by a drawn track."""

    pitch_mm: float
    """The room that a space has. Art, holes and bases are sized by it."""
    led_position: str = "corner"

    @classmethod
    @abstractmethod
    def parse(cls, table: Table) -> Self: ...

    def with_spaces(self, spaces: Collection[Cell], table: Table) -> Self:
        """Once it is known which cells pieces stand on. The others are lamps."""
        return self

    @abstractmethod
    def text(self) -> str:
        """The lines that `parse` reads. They may end in a table."""

    @property
    @abstractmethod
    def size_mm(self) -> Point:
        """Of the board, which a layout's picture covers."""

    @property
    def bounds(self) -> Bounds:
        """The board, and any strip of lamps beside it."""
        return Bounds(0, 0, *self.size_mm)

    @property
    @abstractmethod
    def points(self) -> Mapping[Cell, Point]:
        """Where a piece stands on each cell, in the order in which one would read them."""

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(self.points)

    def led_at(self, cell: Cell) -> Point:
        (x, y), (right, up) = self.points[cell], LED_POSITIONS[self.led_position]
        return x + right * self.pitch_mm, y + up * self.pitch_mm

    @property
    @abstractmethod
    def span(self) -> str:
        """To follow "the board goes"."""

    @property
    @abstractmethod
    def edges(self) -> frozenset[Cell]:
        """A shape that shows whether the LEDs are in order."""

    @property
    @abstractmethod
    def edges_in_words(self) -> str: ...

    @abstractmethod
    def cell_named(self, word: str) -> Cell:
        """Raises if there is none."""

    @abstractmethod
    def around(self, cell: Cell, reach: int = 1) -> list[Cell | None]:
        """What lies `reach` steps away in each of eight directions, clockwise from above."""

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Clockwise, from the one above."""
        return [other for other in self.around(cell) if other]

    @abstractmethod
    def steps_between(self, one: Cell, other: Cell) -> int:
        """As the crow flies."""

    @abstractmethod
    def walking_order(self, cell: Cell) -> tuple[int, int]:
        """Sorts the cells so that each is near the last."""

    @abstractmethod
    def onward(self, trail: Sequence[Cell]) -> list[Cell]:
        """Where a strip may go after these cells, the likeliest first."""
