"""Each switch between an input of an MCP23017 and ground. It needs no diodes, and no grid."""

from dataclasses import dataclass
from typing import Self

from hardware.pins import Pins, Wires
from hardware.switch_names import SwitchNames
from hardware.wiring.base import HOW_TO_NAME, Rows, in_rows
from hardware.wiring.grid import ChipWiring
from hardware.wiring.scan_plan import FIRST_ADDRESS, GROUND, INPUTS, Bus, ScanPlan, first_pin_of
from userfiles.errors import MalformedError, quoted
from userfiles.tables import Table

ADDRESSES = tuple(range(FIRST_ADDRESS, FIRST_ADDRESS + 8))
INPUT_NAMES = tuple(f"GP{'AB'[bit // 8]}{bit % 8}" for bit in INPUTS)


@dataclass(frozen=True)
class ExpanderWiring(ChipWiring):
    """Its grid has a row for each chip."""

    TABLE = "mcp23017"
    KEYS = ("switches", "addresses")
    LEGEND = "wiring.expander"

    addresses: tuple[int, ...]

    @classmethod
    def parse(cls, table: Table, names: SwitchNames) -> Self:
        grid: Rows = ()
        for line, row in names.lines(table, "switches", "listed twice. A switch has one input."):
            if len(row) > len(INPUTS):
                limit = f"a chip has {len(INPUTS)} inputs, since GPA7 and GPB7 are outputs only"
                cause = f"this line has {len(row)} entries, but {limit}. Write a line for each chip."
                raise MalformedError(cause, table.source, line)
            if len(grid) == len(ADDRESSES):
                cause = f"this is one chip too many: a bus has addresses for {len(ADDRESSES)}."
                raise MalformedError(f"{cause} Write one line for each chip.", table.source, line)
            grid += in_rows(row, len(INPUTS))
        if not any(map(any, grid)):
            raise table.error(
                "switches", "mcp23017.switches has no switch in it. Write a line for each chip."
            )
        return cls(grid, _addresses(table, len(grid)))

    def text(self, names: SwitchNames) -> str:
        return f"""\
addresses = [{", ".join(map(hex, self.addresses))}]
# A line for each chip: GPA0 to GPA6, then GPB0 to GPB6. Each switch joins its input to ground.
{HOW_TO_NAME}
switches = {self._block(names)}"""

    def wires(self, names: SwitchNames) -> Wires:
        return Wires({"sda": ["SDA"], "scl": ["SCL"]}, "", singles=("sda", "scl"))

    def labels(self, bit: int) -> list[str]:
        chip, place = self.crossing(bit)
        return [f"U{chip + 1}", INPUT_NAMES[place]]

    def chip_pins(self) -> dict[int, str]:
        return {
            first_pin_of(address) + bit: f"{name} of the chip at {address:#x}"
            for address in self.addresses
            for bit, name in zip(INPUTS, INPUT_NAMES, strict=True)
        }

    def _plan(self, pins: Pins) -> ScanPlan:
        sda, scl = pins.lines
        read = {pin: bit for bit, pin in enumerate(self.chip_pins())}
        return ScanPlan({GROUND: 0}, read, chips=Bus(sda, scl, self.addresses))


def address_named(word: str) -> int:
    """`0x20` is also 32, and i2cdetect calls it 20."""
    known = {form: address for address in ADDRESSES for form in (hex(address), str(address), f"{address:x}")}
    if word not in known:
        raise MalformedError(f"an MCP23017 has an address from 0x20 to 0x27, not {quoted(word)}.")
    return known[word]


def _addresses(table: Table, count: int) -> tuple[int, ...]:
    with table.blame("addresses"):
        addresses = tuple(map(address_named, table.words("addresses", [*map(hex, ADDRESSES[:count])])))
        if twice := [address for address in addresses if addresses.count(address) > 1]:
            raise MalformedError(
                f"two chips have the address {twice[0]:#x}. Set A0, A1 and A2 apart on each."
            )
        if len(addresses) != count:
            lines = f"mcp23017.switches has {count} lines. Write a line for each chip"
            raise MalformedError(f"mcp23017.addresses lists {len(addresses)} chips, but {lines}.")
    return addresses
