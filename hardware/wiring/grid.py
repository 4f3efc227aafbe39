"""What wirings with a grid of switches have in common."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from hardware.blocks import block
from hardware.pins import Pins
from hardware.signals import Switch
from hardware.switch_names import SwitchNames
from hardware.wiring.base import Rows, Wiring, in_rows
from hardware.wiring.scan_plan import Contact, ScanView
from userfiles.errors import MalformedError
from userfiles.tables import Table


class Crossing(NamedTuple):
    """A place in the grid, counted from 0."""

    row: int
    column: int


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
class GridWiring(Wiring):
    """Rows and columns, or a row for each chip."""

    grid: Rows

    @property
    def rows(self) -> Rows:
        return self.grid

    def crossing(self, bit: int) -> Crossing:
        return Crossing(*divmod(bit, len(self.grid[0])))

    def labels(self, bit: int) -> list[str]:
        row, column = self.crossing(bit)
        return [f"R{row + 1}", f"C{column + 1}"]

    def _block(self, names: SwitchNames) -> str:
        """The grid, as a panel file has it."""
        return block([names.word(switch) for row in self.grid for switch in row], len(self.grid[0]))


class ChipWiring(GridWiring):
    """The chips' pins stay put, and the switches move among them."""

    def bare(self, view: ScanView, pins: Pins) -> tuple[Self, Pins]:
        return replace(self.rearranged({}, pins), normally_closed=frozenset()), pins

    def rearranged(self, switches: Mapping[Contact, Switch], pins: Pins) -> Self:
        """The same chips, with just these switches on them."""
        in_order = [switches.get(contact) for _, contact in sorted(self._plan(pins).contacts())]
        return replace(self, grid=in_rows(in_order, len(self.grid[0])))
