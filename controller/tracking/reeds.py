"""Which reeds are closed, and which are to be believed."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Self

from hardware.panel import Panel
from userfiles.cells import Cell

RELAPSE_MS = 120_000
"""A reed that has to be overruled again this soon is ignored for the rest of the game."""

if TYPE_CHECKING:

    class Cells(int):
        """A set of cells, one bit each. It is a type of its own to mypy, and a plain int at run time."""

        def __and__(self, other: int) -> Self: ...
        def __or__(self, other: int) -> Self: ...
        def __xor__(self, other: int) -> Self: ...
        def __invert__(self) -> Self: ...

else:
    Cells = int

NOWHERE = Cells(0)
"""No cell. As a piece's place, it is off the board."""


def each(cells: Cells) -> Iterator[Cells]:
    while cells:
        yield (lowest := cells & -cells)
        cells ^= lowest


def union(masks: Iterable[Cells]) -> Cells:
    cells = NOWHERE
    for mask in masks:
        cells |= mask
    return cells


class Reeds:
    def __init__(self, panel: Panel) -> None:
        self.bit = {cell: Cells(1 << number) for number, cell in enumerate(sorted(panel.cells))}
        self.name = {bit: cell for cell, bit in self.bit.items()}
        self.fitted = self.trusted = union(self.bit[cell] for cell in panel.reeds)
        self.changed_ms = 0
        self._closed = self._condemned = NOWHERE
        self._overruled_ms: dict[Cell, int] = {}

    def names(self, cells: Cells) -> tuple[Cell, ...]:
        return tuple([self.name[bit] for bit in each(cells)]) if cells else ()

    @property
    def closed(self) -> Cells:
        return self._closed & self.trusted

    def is_closed(self, cell: Cell) -> bool:
        return bool(self.bit[cell] & self.closed)

    @property
    def overruled(self) -> tuple[Cell, ...]:
        return self.names(self.fitted & ~self.trusted)

    @property
    def condemned(self) -> tuple[Cell, ...]:
        return self.names(self._condemned)

    def sense(self, cell: Cell, closed: bool, now_ms: int) -> bool:
        """Whether this is news. An overruled reed that moves is given one more chance."""
        bit = self.bit[cell]
        self._closed = self._closed | bit if closed else self._closed & ~bit
        if bit & self._condemned:
            return False
        self.trusted |= bit
        self.changed_ms = now_ms
        return True

    def overrule(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if self.changed_ms < self._overruled_ms.get(cell, -RELAPSE_MS) + RELAPSE_MS:
                self._condemned |= self.bit[cell]
            self._overruled_ms[cell] = self.changed_ms
            self.trusted &= ~self.bit[cell]

    def forget_doubts(self) -> None:
        """Every overruled reed gets another chance."""
        self._overruled_ms, self._condemned = {}, NOWHERE
