"""Each switch between a pin of its own and ground. It needs no diodes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from hardware.blocks import block
from hardware.pins import Pins, Wires
from hardware.signals import Switch
from hardware.switch_names import SwitchNames
from hardware.wiring.base import HOW_TO_NAME, Rows, Wiring, in_rows
from hardware.wiring.scan_plan import GROUND, ScanPlan, ScanView
from userfiles.tables import Table

MOST_IN_A_ROW = 8


@dataclass(frozen=True)
class DirectWiring(Wiring):
    TABLE = "direct"
    KEYS = ("switches",)
    LEGEND = "wiring.direct"

    in_order: tuple[Switch | None, ...]
    """The switch on each of the host's pins."""

    @classmethod
    def parse(cls, table: Table, names: SwitchNames) -> Self:
        lines = names.lines(table, "switches", "listed twice. A switch has one pin.")
        in_order = tuple(switch for _, row in lines for switch in row)
        if not any(in_order):
            raise table.error("switches", "direct.switches has no switch in it. Name one for each pin.")
        return cls(in_order)

    def text(self, names: SwitchNames) -> str:
        return f"""\
# In the order of the pins below. Each switch joins its pin to ground.
{HOW_TO_NAME}
switches = {block([*map(names.word, self.in_order)], MOST_IN_A_ROW)}"""

    @cached_property
    def rows(self) -> Rows:
        return in_rows(self.in_order, min(len(self.in_order), MOST_IN_A_ROW))

    def wires(self, names: SwitchNames) -> Wires:
        each = [f"the wire of {names.word(switch)}" if switch else "a spare wire" for switch in self.in_order]
        return Wires({"pins": each}, "direct.switches has {count}")

    def labels(self, bit: int) -> list[str]:
        return [f"S{bit + 1}"]

    def bare(self, view: ScanView, pins: Pins) -> tuple[Self, Pins]:
        return type(self)((None,) * len(view.read)), pins._replace(lines=view.read)

    def _plan(self, pins: Pins) -> ScanPlan:
        return ScanPlan({GROUND: 0}, {pin: bit for bit, pin in enumerate(pins.lines)})
