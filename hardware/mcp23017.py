"""Reads switches through MCP23017 expanders. firmware/reedlight_expanders.py does the same on a Pico."""

import errno
from collections.abc import Sequence
from typing import Protocol

from hardware.lapses import RESET, SILENT, Lapse, Lapses
from hardware.panel import Panel
from hardware.wiring import Bus, ScanPlan
from hardware.wiring.scan_plan import INPUTS
from userfiles.errors import ReedlightError

IODIR, IOCON, GPPU, GPIO, OLAT = 0x00, 0x0A, 0x0C, 0x12, 0x14
IOCON_IF_BANKED = 0x05
PORT = 0x7F
"""The inputs of either port."""
MARK = [0x55, 0x2A]
"""Left in the output latches, which inputs do not use. They are read straight after the ports.

A chip that has been reset has zeros there, and no pull-ups. One that falls silent half way gives ones.
"""
# The mark goes before the pull-ups, so that no reset can leave a chip with the one and without the other.
_SET_UP = (
    (IOCON_IF_BANKED, [0]),
    (IOCON, [0]),
    (OLAT, MARK),
    (IODIR, [PORT, PORT, 0, 0]),
    (GPPU, [PORT, PORT]),
)


class I2c(Protocol):
    """As much of smbus2's SMBus as we use."""

    def read_i2c_block_data(self, address: int, register: int, length: int, /) -> list[int]: ...

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...

    def close(self) -> None: ...


def unpacked(plan: ScanPlan, bus: Bus, answers: Sequence[int]) -> tuple[int, tuple[Lapse, ...]]:
    """A scan and its lapses, from each chip's mask of closed inputs, or SILENT, or RESET."""
    closed = sum(mask << chip * len(INPUTS) for chip, mask in enumerate(answers) if mask > 0)
    chips = zip(bus.addresses, answers, strict=True)
    return closed ^ plan.inverted, tuple(Lapse(address, how) for address, how in chips if how < 0)


class ExpanderScanner:
    def __init__(self, panel: Panel, plan: ScanPlan, bus: Bus, i2c: I2c) -> None:
        self._plan, self._bus, self._i2c = plan, bus, i2c
        self._ready: set[int] = set()
        self._lapses = Lapses(panel)
        self._is_closed = False
        self._answers()  # A chip gets two tries at the start.
        if absent := self._lapses.absent(unpacked(plan, bus, self._answers())[1]):
            raise ReedlightError(absent)

    @property
    def trouble(self) -> str | None:
        return self._lapses.trouble

    def scan(self, now_ms: int) -> int:
        if self._is_closed:
            return 0
        return self._lapses.steady(*unpacked(self._plan, self._bus, self._answers()), now_ms)

    def close(self) -> None:
        self._is_closed = True
        self._i2c.close()

    def _answers(self) -> list[int]:
        answers = [SILENT] * len(self._bus.addresses)
        for chip, address in enumerate(self._bus.addresses):
            try:
                answers[chip] = self._ask(address)
            except OSError as error:
                if error.errno == errno.EBUSY:
                    fix = "take its dtoverlay=mcp23017 line out of config.txt and reboot"
                    raise ReedlightError(f"a kernel driver has the chip at {address:#x}: {fix}.") from None
                if error.errno == errno.ETIMEDOUT:
                    break  # The bus is stuck, and each other chip would take as long to say so.
        return answers

    def _ask(self, address: int) -> int:
        if address not in self._ready:
            for register, data in _SET_UP:
                self._i2c.write_i2c_block_data(address, register, data)
            self._ready.add(address)
        port_a, port_b, *mark = self._i2c.read_i2c_block_data(address, GPIO, 4)
        if mark == MARK:
            return ~port_a & PORT | (~port_b & PORT) << PORT.bit_length()
        self._ready.discard(address)
        return SILENT if any(mark) else RESET
