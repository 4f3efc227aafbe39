"""The mock twin of the Pi's pin factory, with wires, switches, diodes and chips behind its banks.

Sets of lines are masks of pin numbers.
"""

import errno
from collections.abc import Sequence
from functools import cache

from gpiozero.pins.mock import MockFactory, MockPin

from hardware.banks import Bank
from hardware.virtual.chips import Mcp23017, ShiftRegister
from hardware.wiring import GROUND, Bus, Register
from hardware.wiring.scan_plan import FIRST_ON_A_CHIP, first_pin_of

Path = tuple[int, int]
"""A closed switch, one way: while the first line is low, so is the second."""

_COMPUTE_MODULE = "a020a0"
"""Unlike a Pi's header, it has every line that a Pico has."""


class _Connector:
    """gpiozero searches the whole connector each time a line is claimed or released. This remembers."""

    def __init__(self) -> None:
        info = MockFactory(_COMPUTE_MODULE, MockPin).board_info
        self.find_pin = cache(lambda name: list(info.find_pin(name)))


_CONNECTOR = _Connector()


class Circuit(MockFactory):
    def __init__(self, chips: Bus | Register | None = None) -> None:
        super().__init__(_COMPUTE_MODULE, MockPin)
        self.expanders = (
            {address: Mcp23017() for address in chips.addresses} if isinstance(chips, Bus) else {}
        )
        self._register_pins = chips if isinstance(chips, Register) else None
        self._register = ShiftRegister(chips=2)
        self.pulled = 0
        """The pins that the computer is pulling low, and the rows that the register is powering."""
        self._cut = 0
        self._paths: dict[int, list[Path]] = {}
        self._loose: dict[int, list[Path]] = {}
        self._solved: dict[int, int] = {}
        self._pulses = 0

    def _get_board_info(self) -> _Connector:
        """One of the methods that gpiozero leaves to each factory to provide."""
        return _CONNECTOR

    def bank(self, pins: Sequence[int], *, pulls: bool = False) -> Bank:
        return _MockBank(pins, self)

    def outputs(self, pins: Sequence[int]) -> Bank:
        return _MockBank(pins, self)

    def drive(self, high: int) -> None:
        """The computer's outputs change. Only a shift register minds."""
        if self._register_pins:
            high &= ~self._cut
            data, clock, latch = self._register_pins
            self._register.drive(high >> data & 1 == 1, high >> clock & 1 == 1, high >> latch & 1 == 1)
            self.pulled = self._register.outputs << FIRST_ON_A_CHIP

    def connect(self, switch: int, paths: Sequence[Path], *, loose: bool = False) -> None:
        """Say what a switch conducts now. A loose one makes and breaks from one scan to the next."""
        for known in (self._paths, self._loose):
            known.pop(switch, None)
        if paths:
            (self._loose if loose else self._paths)[switch] = list(paths)
        self._solved.clear()

    def cut(self, pin: int) -> None:
        self._cut |= 1 << pin
        self._solved.clear()

    def low(self) -> int:
        """The pins that read low now."""
        low = self._solved.get(self.pulled)
        return self._solve(self.pulled) if low is None else low

    def _solve(self, pulled: int) -> int:
        """Follow the current through any number of switches: that is how ghosts come about."""
        grounded = pulled | 1 << GROUND
        paths = [path for conducting in self._paths.values() for path in conducting]
        for conducting in self._loose.values():
            if any(grounded >> start & 1 for start, _ in conducting):
                self._pulses += 1
                paths += conducting if self._pulses.bit_count() % 2 else []
        low, before = grounded & ~self._cut, 0
        while low != before:
            before = low
            for start, end in paths:
                if low >> start & 1:
                    low |= 1 << end
        low = low & ~self._cut | grounded
        if not self._loose:
            self._solved[pulled] = low
        return low


class _MockBank(Bank):
    def __init__(self, pins: Sequence[int], circuit: Circuit) -> None:
        super().__init__(pins, circuit)
        self._circuit, self._lines = circuit, sum(1 << pin for pin in pins)

    def low(self) -> int:
        low = self._circuit.low() & self._lines
        return low and sum(1 << place for place, pin in enumerate(self.pins) if low >> pin & 1)

    def pull(self, place: int | None) -> None:
        others = self._circuit.pulled & ~self._lines
        self._circuit.pulled = others if place is None else others | 1 << self.pins[place]

    def drive(self, high: int) -> None:
        self._circuit.drive(sum(1 << pin for place, pin in enumerate(self.pins) if high >> place & 1))


class MockBus:
    """The twin of smbus2's SMBus, with a circuit's expanders on it."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        chip = self._circuit.expanders.get(address)
        if chip is None or not chip.is_connected:
            raise OSError(errno.EIO, "no answer")
        chip.write(bytes([register, *data]))

    def read_i2c_block_data(self, address: int, register: int, length: int) -> list[int]:
        self.write_i2c_block_data(address, register, [])
        return self._circuit.expanders[address].read(length, self._circuit.low() >> first_pin_of(address))

    def close(self) -> None:
        """The chips keep their settings."""
