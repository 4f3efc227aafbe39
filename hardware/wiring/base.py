"""What every way of wiring switches must be able to say."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from hardware.pins import Pins, Wires
from hardware.signals import Switch
from hardware.switch_names import SwitchNames
from hardware.wiring.scan_plan import Contact, ScanPlan, ScanView
from userfiles.tables import Table

Rows = tuple[tuple[Switch | None, ...], ...]

HOW_TO_NAME = "# a1 is the reed at a1, *a1 the button under it, ok a panel button, and a dot is nothing."


def in_rows(switches: Sequence[Switch | None], width: int) -> Rows:
    """The last row is filled up with gaps."""
    padded = (*switches, *[None] * (-len(switches) % width))
    return tuple(padded[start : start + width] for start in range(0, len(padded), width))


@dataclass(frozen=True, kw_only=True)
class Wiring(ABC):
    """It has wires, and a host's `Pins` say where each one is plugged in."""

    TABLE: ClassVar[str]
    """Its table in a panel file."""
    KEYS: ClassVar[tuple[str, ...]]
    """That table's keys. The first lists the switches."""
    LEGEND: ClassVar[str]
    """The key, in the kit's words, of what explains `labels` on a printout."""

    normally_closed: frozenset[Switch] = frozenset()

    @classmethod
    @abstractmethod
    def parse(cls, table: Table, names: SwitchNames) -> Self: ...

    @abstractmethod
    def text(self, names: SwitchNames) -> str:
        """The lines of its table that `parse` reads."""

    @property
    @abstractmethod
    def rows(self) -> Rows:
        """The switches in the order of a scan's bits, in rows of one length."""

    @abstractmethod
    def wires(self, names: SwitchNames) -> Wires: ...

    @abstractmethod
    def labels(self, bit: int) -> list[str]:
        """What a printout calls the wires of one switch."""

    @abstractmethod
    def bare(self, view: ScanView, pins: Pins) -> tuple[Self, Pins]:
        """The same kind of wiring with no switch named, and its pins, to be scanned in this view."""

    @abstractmethod
    def _plan(self, pins: Pins) -> ScanPlan: ...

    def chip_pins(self) -> dict[int, str]:
        """The names of the pins that are on a chip, and not on the computer."""
        return {}

    @cached_property
    def switches(self) -> Mapping[int, Switch]:
        """By bit number in a scan."""
        flat = (switch for row in self.rows for switch in row)
        return {bit: switch for bit, switch in enumerate(flat) if switch}

    def plan(self, pins: Pins) -> ScanPlan:
        inverted = sum(1 << bit for bit, switch in self.switches.items() if switch in self.normally_closed)
        return replace(self._plan(pins), inverted=inverted)

    def contacts(self, pins: Pins) -> dict[Switch, Contact]:
        contacts = dict(self._plan(pins).contacts())
        return {switch: contacts[bit] for bit, switch in self.switches.items()}
