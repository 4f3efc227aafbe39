"""Which reeds are closed, and which are to be believed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from hardware.debounce import WAKING_MS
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


class Doubt(NamedTuple):
    """An overruled reed."""

    cell: Cell
    closed: bool
    ignored: bool


class Reeds:
    """The reeds of a panel, one bit each."""

    def __init__(self, panel: Panel) -> None:
        self.home_bit = {cell: Cells(1 << number) for number, cell in enumerate(sorted(panel.cells))}
        self.bit = dict(self.home_bit)
        """The same, but for the cells of a yard, which trade bits."""
        self.name = {bit: cell for cell, bit in self.bit.items()}
        self._yards: list[list[Cells]] = []
        self.fitted = self.trusted = union(self.bit[cell] for cell in panel.reeds)
        self.changed_ms = 0
        self._closed = self._ignored = NOWHERE
        self._overruled_ms: dict[Cell, int] = {}

    def names(self, cells: Cells) -> tuple[Cell, ...]:
        return tuple([self.name[bit] for bit in each(cells)]) if cells else ()

    @property
    def closed(self) -> Cells:
        return self._closed & self.trusted

    @property
    def belief(self) -> tuple[Cells, Cells]:
        """This changes whenever a reed is overruled, ignored or believed again."""
        return self.trusted, self._ignored

    def is_closed(self, cell: Cell) -> bool:
        return bool(self.bit[cell] & self.closed)

    @property
    def overruled(self) -> tuple[Cell, ...]:
        return self.names(self.fitted & ~self.trusted)

    @property
    def ignored(self) -> tuple[Cell, ...]:
        return self.names(self._ignored)

    def sense(self, cell: Cell, closed: bool, now_ms: int) -> bool:
        """Whether this is news. An overruled reed that moves is given one more chance."""
        bit, before = self.bit[cell], self._closed
        self._closed = before | bit if closed else before & ~bit
        has_moved = self._closed != before and now_ms > WAKING_MS
        if bit & self._ignored or not (has_moved or bit & self.trusted):
            return False
        self.trusted |= bit
        self.changed_ms = now_ms
        for yard in self._yards:
            if bit in yard:
                self._fill_in_order(yard)
        return True

    def use_yards(self, yards: Iterable[Sequence[Cell]]) -> None:
        """In a yard, a piece may stand on any cell. It reads as if its cells were filled in their order."""
        self._renumber(self.home_bit)
        self._yards = [[self.home_bit[cell] for cell in yard] for yard in yards]
        for yard in self._yards:
            self._fill_in_order(yard)

    def with_alike(self, cells: Cells) -> Cells:
        """`cells`, and the rest of any yard that they are in."""
        return cells | union(whole for whole in map(union, self._yards) if whole & cells)

    def _fill_in_order(self, yard: Sequence[Cells]) -> None:
        believed = [bit for bit in yard if bit & self.trusted]
        closed_first = sorted(believed, key=lambda bit: not bit & self._closed)
        self._renumber({self.name[old]: new for old, new in zip(closed_first, believed, strict=True)})

    def _renumber(self, bits: Mapping[Cell, Cells]) -> None:
        moved = [(self.bit[cell], new) for cell, new in bits.items() if self.bit[cell] != new]

        def follow(cells: Cells) -> Cells:
            return cells & ~union(new for _, new in moved) | union(new for old, new in moved if cells & old)

        self._closed, self._ignored = follow(self._closed), follow(self._ignored)
        self.trusted, self.fitted = follow(self.trusted), follow(self.fitted)
        self.bit |= bits
        self.name |= {bit: cell for cell, bit in bits.items()}

    def overrule(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            if self.changed_ms < self._overruled_ms.get(cell, -RELAPSE_MS) + RELAPSE_MS:
                self._ignored |= self.bit[cell]
            self._overruled_ms[cell] = self.changed_ms
            self.trusted &= ~self.bit[cell]

    def ignore_reed(self, cell: Cell) -> None:
        self._ignored |= self.bit[cell]
        self.trusted &= ~self.bit[cell]

    def doubts(self) -> list[Doubt]:
        return [
            Doubt(self.name[bit], bool(bit & self._closed), bool(bit & self._ignored))
            for bit in each(self.fitted & ~self.trusted)
        ]

    def recall(self, doubts: Iterable[Doubt]) -> None:
        """From before a restart, when the panel may have been another."""
        for cell, closed, ignored in doubts:
            bit = self.bit.get(cell, NOWHERE) & self.fitted
            self.trusted &= ~bit
            self._closed |= bit if closed else NOWHERE
            self._ignored |= bit if ignored else NOWHERE

    def forget_doubts(self) -> None:
        """Every overruled reed gets another chance."""
        self._overruled_ms, self._ignored = {}, NOWHERE
