"""Hall sensors in rows and columns. A shift register powers one row at a time, so there are no diodes."""

from dataclasses import dataclass
from math import ceil
from typing import Self

from hardware.pins import Pins, Wires
from hardware.switch_names import SwitchNames
from hardware.wiring.grid import ChipWiring, parse_grid
from hardware.wiring.matrix import MatrixWiring
from hardware.wiring.scan_plan import FIRST_ON_A_CHIP, Register, ScanPlan
from userfiles.tables import Table

OUTPUTS = "ABCDEFGH"
MOST_ROWS = 2 * len(OUTPUTS)
SETTLE_US, LONGEST_SETTLE_US = 100, 300
"""A sensor needs time to wake. At the longest, the most rows still fit between two scans."""


@dataclass(frozen=True)
class RegisterWiring(ChipWiring):
    """Its grid has a row for each output, from the QA that is nearest the computer."""

    TABLE = "shift-register"
    KEYS = ("grid", "settle-us")
    LEGEND = MatrixWiring.LEGEND

    settle_us: int = SETTLE_US

    @classmethod
    def parse(cls, table: Table, names: SwitchNames) -> Self:
        grid = parse_grid(table, names)
        if len(grid) > MOST_ROWS:
            limit = f"the limit is {MOST_ROWS}, on two registers. Use more columns"
            raise table.error("grid", f"shift-register.grid has {len(grid)} rows, but {limit}.")
        return cls(grid, table.integer("settle-us", 0, LONGEST_SETTLE_US, SETTLE_US))

    def text(self, names: SwitchNames) -> str:
        return f"""\
settle-us = {self.settle_us}
# A line for each of the register's outputs, from QA, and an entry for each column wire.
# a1 is the sensor at a1, *a1 the button under it, ok a panel button, and a dot is nothing.
grid = {self._block(names)}"""

    def wires(self, names: SwitchNames) -> Wires:
        control = {key: [f"the register's {key}"] for key in Register._fields}
        columns = [f"column {n + 1}" for n in range(len(self.grid[0]))]
        return Wires(
            control | {"columns": columns}, "shift-register.grid has {count} {key}", Register._fields
        )

    @property
    def chip_count(self) -> int:
        return ceil(len(self.grid) / len(OUTPUTS))

    def outputs(self) -> list[tuple[str, str]]:
        """Each row's output and chip, such as QA and U1."""
        places = (divmod(row, len(OUTPUTS)) for row in range(len(self.grid)))
        return [(f"Q{OUTPUTS[n]}", f"U{chip + 1}") for chip, n in places]

    def chip_pins(self) -> dict[int, str]:
        names = (f"{output} of {chip}" if self.chip_count > 1 else output for output, chip in self.outputs())
        return dict(enumerate(names, FIRST_ON_A_CHIP))

    def register(self, pins: Pins) -> Register:
        return Register(*pins.lines[: len(Register._fields)])

    def split(self, pins: Pins) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The pins of the rows, and those of the columns."""
        return tuple(self.chip_pins()), pins.lines[len(Register._fields) :]

    def _plan(self, pins: Pins) -> ScanPlan:
        row_pins, column_pins = self.split(pins)
        rows = {pin: n * len(column_pins) for n, pin in enumerate(row_pins)}
        columns = {pin: n for n, pin in enumerate(column_pins)}
        return ScanPlan(rows, columns, self.settle_us, chips=self.register(pins))
