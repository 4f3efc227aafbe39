"""Where a panel's cells are. It knows nothing of switches, wires or pins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from userfiles.cells import MAX_SIDE, Cell, cell_at, cell_named, coordinates
from userfiles.errors import MalformedError, quoted
from userfiles.tables import Table

_CLOCKWISE = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
_SIDEWAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


@dataclass(frozen=True)
class Grid:
    size: tuple[int, int]
    """Columns and rows of cells."""
    pitch_mm: float

    KEYS = ("size", "pitch-mm")

    @classmethod
    def parse(cls, table: Table) -> "Grid":
        text = " ".join(table.words("size"))
        found = re.fullmatch(r"([0-9]{1,2}) ?[x× ] ?([0-9]{1,2})", text)
        if not found or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
            wanted = f'columns by rows, as in "9x9", up to {MAX_SIDE} a side'
            raise table.error("size", f"size must be {wanted}, not {quoted(text)}.")
        return cls((int(found[1]), int(found[2])), table.number("pitch-mm", 15, 150, 50))

    def text(self) -> str:
        return f'size = "{self.size[0]}x{self.size[1]}"\npitch-mm = {self.pitch_mm}'

    @cached_property
    def cells(self) -> frozenset[Cell]:
        return frozenset(cell_at(x, y) for x in range(self.size[0]) for y in range(self.size[1]))

    @property
    def span(self) -> str:
        return f"from a1 to {cell_at(self.size[0] - 1, self.size[1] - 1)}"

    @property
    def edges(self) -> frozenset[Cell]:
        """The bottom row and the left column: a shape that shows whether the LEDs are in order."""
        return frozenset(cell for cell in self.cells if 0 in coordinates(cell))

    def cell_named(self, word: str) -> Cell:
        if (cell := cell_named(word)) not in self.cells:
            raise MalformedError(f"{cell} is off this board, which goes {self.span}. Check size.")
        return cell

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Clockwise, from the one above."""
        return self._steps_from(cell, _CLOCKWISE)

    def walking_order(self, cell: Cell) -> tuple[int, int]:
        """Sorts the cells to and fro from a1, so that each is next to the last."""
        column, row = coordinates(cell)
        return row, -column if row % 2 else column

    def onward(self, trail: Sequence[Cell]) -> list[Cell]:
        """Where a strip may go after these cells: straight on, and else round a corner."""
        last = [coordinates(cell) for cell in trail[-2:]]
        ahead = (last[-1][0] - last[0][0], last[-1][1] - last[0][1])
        return [cell for cell in self._steps_from(trail[-1], (ahead, *_SIDEWAYS)) if cell not in trail]

    def _steps_from(self, cell: Cell, steps: Sequence[tuple[int, int]]) -> list[Cell]:
        x, y = coordinates(cell)
        reached = (cell_at(x + right, y + up) for right, up in steps)
        return [other for other in reached if other in self.cells]
