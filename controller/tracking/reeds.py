"""Which reeds are closed, and which are to be believed. Sets of cells are bit masks."""

from collections.abc import Iterable, Iterator

from hardware.panel import Panel

RELAPSE_MS = 120_000
"""A reed that has to be overruled again this soon is ignored for the rest of the game."""


def single_bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest


class Reeds:
    def __init__(self, panel: Panel) -> None:
        self.bit = {cell: 1 << number for number, cell in enumerate(sorted(panel.cells))}
        self._cell = {bit: cell for cell, bit in self.bit.items()}
        self.fitted = self.mask(panel.reeds)
        self.trusted = self.fitted
        self.changed_ms = 0
        self._closed = 0
        self._overruled_ms: dict[int, int] = {}
        self._condemned = 0

    def mask(self, cells: Iterable[str]) -> int:
        return sum({self.bit[cell] for cell in cells})

    def cells(self, mask: int) -> list[str]:
        return [self._cell[bit] for bit in single_bits(mask)]

    @property
    def closed(self) -> int:
        return self._closed & self.trusted

    @property
    def overruled(self) -> int:
        return self.fitted & ~self.trusted

    def sense(self, cell: str, closed: bool, now_ms: int) -> bool:
        """Whether this is news. An overruled reed that moves is given one more chance."""
        bit = self.bit[cell]
        self._closed = self._closed | bit if closed else self._closed & ~bit
        if bit & self._condemned:
            return False
        self.trusted |= bit
        self.changed_ms = now_ms
        return True

    def overrule(self, cells: int) -> None:
        for bit in single_bits(cells):
            if self.changed_ms < self._overruled_ms.get(bit, -RELAPSE_MS) + RELAPSE_MS:
                self._condemned |= bit
            self._overruled_ms[bit] = self.changed_ms
        self.trusted &= ~cells

    def forget_doubts(self) -> None:
        """Every overruled reed gets another chance."""
        self._overruled_ms, self._condemned = {}, 0
