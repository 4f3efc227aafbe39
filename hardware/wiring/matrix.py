"""Switches at the crossings of row and column wires, each with a diode."""

from dataclasses import dataclass
from typing import Self

from hardware.pins import Pins, Wires
from hardware.switch_names import SwitchNames
from hardware.wiring.base import HOW_TO_NAME
from hardware.wiring.grid import GridWiring, parse_grid
from hardware.wiring.scan_plan import ScanPlan, ScanView
from userfiles.tables import Table

DIODES = ("to-rows", "to-columns")
SETTLE_US = 20


@dataclass(frozen=True)
class MatrixWiring(GridWiring):
    TABLE = "matrix"
    KEYS = ("grid", "diodes", "settle-us")
    LEGEND = "wiring.matrix"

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
grid = {self._block(names)}"""

    def wires(self, names: SwitchNames) -> Wires:
        counts = {"row": len(self.grid), "column": len(self.grid[0])}
        lists = {f"{kind}s": [f"{kind} {n + 1}" for n in range(count)] for kind, count in counts.items()}
        return Wires(lists, "matrix.grid has {count} {key}")

    def bare(self, view: ScanView, pins: Pins) -> tuple[Self, Pins]:
        grid = ((None,) * len(view.read),) * len(view.pulled)
        return type(self)(grid, "to-rows", self.settle_us), pins._replace(lines=view.pulled + view.read)

    def split(self, pins: Pins) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The pins of the rows, and those of the columns."""
        return pins.lines[: len(self.grid)], pins.lines[len(self.grid) :]

    def _plan(self, pins: Pins) -> ScanPlan:
        row_pins, column_pins = self.split(pins)
        rows = {pin: n * len(column_pins) for n, pin in enumerate(row_pins)}
        columns = {pin: n for n, pin in enumerate(column_pins)}
        pulled, read = (rows, columns) if self.diodes == "to-rows" else (columns, rows)
        return ScanPlan(pulled, read, self.settle_us)
