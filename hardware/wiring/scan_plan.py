"""A scan in terms of pins: which are pulled low, which are read, and what each answer means."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

GROUND = 30
"""Counts as a pin that is always pulled low. Neither a Pi nor a Pico offers a real one of this number."""
FIRST_ON_A_CHIP = 32
"""The pins of expanders and shift registers are numbered from here on."""
FIRST_ADDRESS = 0x20
INPUTS = (*range(7), *range(8, 15))
"""An MCP23017's inputs, as bits of its two ports. GPA7 and GPB7 are outputs only: inputs there upset I2C."""


class Bus(NamedTuple):
    """MCP23017s on I2C. Their inputs are the pins that are read."""

    sda: int
    scl: int
    addresses: tuple[int, ...]


class Register(NamedTuple):
    """A chain of shift registers. Its outputs count as the pulled pins, though they go high in turn."""

    data: int
    clock: int
    latch: int


def first_pin_of(address: int) -> int:
    """The number of an MCP23017's GPA0."""
    return FIRST_ON_A_CHIP + 16 * (address - FIRST_ADDRESS)


class Contact(NamedTuple):
    """Pulling one pin low takes another with it. A diode's band points to the first."""

    pulled: int
    read: int

    def backwards(self) -> "Contact":
        return Contact(self.read, self.pulled)


class ScanView(NamedTuple):
    """One way to scan. It sees the contacts from its pulled pins to its read pins."""

    pulled: tuple[int, ...]
    read: tuple[int, ...]

    def backwards(self) -> "ScanView":
        return ScanView(self.read, self.pulled)

    @property
    def is_grounded(self) -> bool:
        """Then there is nothing to pull."""
        return self.pulled == (GROUND,)

    @property
    def is_one_way(self) -> bool:
        """Neither ground nor a register's outputs can be read, so there is no other view."""
        return any(pin >= GROUND for pin in self.pulled)

    def sees(self, contact: Contact) -> bool:
        return contact.pulled in self.pulled and contact.read in self.read


@dataclass(frozen=True)
class ScanPlan:
    """Each pin has a number, and a contact's bit in a scan is the sum of its two."""

    pulled: Mapping[int, int]
    read: Mapping[int, int]
    settle_us: int = 0
    inverted: int = 0
    """The bits of the switches that open when they are used."""
    chips: Bus | Register | None = None
    """What stands between the computer and some of the pins."""

    @property
    def view(self) -> ScanView:
        return ScanView(tuple(self.pulled), tuple(self.read))

    def contacts(self) -> Iterator[tuple[int, Contact]]:
        for pulled, start in self.pulled.items():
            for read, step in self.read.items():
                yield start + step, Contact(pulled, read)

    def spread(self, low: int) -> int:
        """From a mask of the read pins, in their order, to their bits while the first pin is pulled."""
        return sum(1 << step for place, step in enumerate(self.read.values()) if low >> place & 1)
