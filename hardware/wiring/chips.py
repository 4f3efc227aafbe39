"""What wirings through chips have in common: the chips' pins stay put, and the switches move among them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from hardware.pins import Pins
from hardware.signals import Switch
from hardware.wiring.base import Rows, Wiring, in_rows
from hardware.wiring.scan_plan import Contact, ScanView


@dataclass(frozen=True)
class ChipWiring(Wiring):
    grid: Rows

    @property
    def rows(self) -> Rows:
        return self.grid

    def bare(self, view: ScanView, pins: Pins) -> tuple[Self, Pins]:
        return replace(self.rearranged({}, pins), normally_closed=frozenset()), pins

    def rearranged(self, switches: Mapping[Contact, Switch], pins: Pins) -> Self:
        """The same chips, with just these switches on them."""
        in_order = [switches.get(contact) for _, contact in sorted(self._plan(pins).contacts())]
        return replace(self, grid=in_rows(in_order, len(self.grid[0])))
