"""Switches at the crossings of row and column wires, each with a diode."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from hardware.blocks import block
from hardware.pins import Pins, Wires
from hardware.switch_names import SwitchNames
from hardware.wiring.base import HOW_TO_NAME, Rows, Wiring
from hardware.wiring.scan_plan import ScanPlan, ScanView
from userfiles.errors import MalformedError
from userfiles.tables import Table

DIODES = ("to-rows", "to-columns")
SETTLE_US = 20


class Crossing(NamedTuple):
    """A place in the matrix, counted from 0."""

    row: int
    column: int

    @property
    def labels(self) -> list[str]:
        return [f"R{self.row + 1}", f"C{self.column + 1}"]


def parse_grid(table: Table, names: SwitchNames) -> Rows:
    grid: Rows = ()
    for line, row in names.lines(table, "grid", "in the grid twice. A switch has one crossing."):
        if grid and len(row) != len(grid[0]):
            counts = f"this row has {len(row)} entries and the first has {len(grid[0])}"
            fix = "Write a dot for each crossing with no switch."
            raise MalformedError(f"{counts}. {fix}", table.source, line)
        grid += (row,)
    if not any(map(any, grid)):
        raise table.error(
            "grid", f"{table.name('grid')} has no switch in it. Write one line for each row wire."
        )
    return grid


@dataclass(frozen=True)
class MatrixWiring(Wiring):
    TABLE = "matrix"
    KEYS = ("grid", "diodes", "settle-us")
    LEGEND = "wiring.matrix"

    grid: Rows
    diodes: str
    """The wires that the diodes' bands point to. Those are pulled low in turn, and the others are read."""
    settle_us: int

    @classmethod
    def parse(cls, table: Table, names: SwitchNames) -> Self:
        grid = parse_grid(table, names)
        return cls(
            grid, table.choice("diodes", DIODES, DIODES[0]), table.integer("settle-us", 0, 200, SETTLE_US)
        )

    def text(self, names: SwitchNames) -> str:
        return f"""\
diodes = "{self.diodes}"
settle-us = {self.settle_us}
# A line for each row wire, an entry for each column wire.
{HOW_TO_NAME}
grid = {block([names.word(switch) for switch in row] for row in self.grid)}"""

    @property
    def rows(self) -> Rows:
        return self.grid

    def wires(self, names: SwitchNames) -> Wires:
        counts = {"row": len(self.grid), "column": len(self.grid[0])}
        lists = {f"{kind}s": [f"{kind} {n + 1}" for n in range(count)] for kind, count in counts.items()}
        return Wires(lists, "matrix.grid has {count} {key}")

    def labels(self, bit: int) -> list[str]:
        return self.crossing(bit).labels

    def bare(self, view: ScanView, pins: Pins) -> tuple[Self, Pins]:
        grid = ((None,) * len(view.read),) * len(view.pulled)
        return type(self)(grid, "to-rows", self.settle_us), pins._replace(lines=view.pulled + view.read)

    def crossing(self, bit: int) -> Crossing:
        return Crossing(*divmod(bit, len(self.grid[0])))

    def split(self, pins: Pins) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The pins of the rows, and those of the columns."""
        return pins.lines[: len(self.grid)], pins.lines[len(self.grid) :]

    def _plan(self, pins: Pins) -> ScanPlan:
        row_pins, column_pins = self.split(pins)
        rows = {pin: n * len(column_pins) for n, pin in enumerate(row_pins)}
        columns = {pin: n for n, pin in enumerate(column_pins)}
        pulled, read = (rows, columns) if self.diodes == "to-rows" else (columns, rows)
        return ScanPlan(pulled, read, self.settle_us)
