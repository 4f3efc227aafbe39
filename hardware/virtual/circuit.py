"""Wires, switches and diodes behind gpiozero's mock pins. Sets of lines are masks of pin numbers."""

from functools import cache

from gpiozero import PinInfo, PinSetInput
from gpiozero.pins.mock import MockFactory, MockPin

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
    def __init__(self) -> None:
        super().__init__(_COMPUTE_MODULE, WiredPin)
        self.low = 0
        """The pins that read low now."""
        self._grounded = self._floating = self._cut = 0
        self._paths: dict[int, list[Path]] = {}
        self._loose: dict[int, list[Path]] = {}
        self._solved: dict[int, int] = {}
        self._pulses = 0

    def _get_board_info(self) -> _Connector:
        return _CONNECTOR

    def connect(self, switch: int, paths: list[Path], *, loose: bool = False) -> None:
        """Say what a switch conducts now. A loose one makes and breaks from one scan to the next."""
        for known in (self._paths, self._loose):
            known.pop(switch, None)
        if paths:
            (self._loose if loose else self._paths)[switch] = paths
        self._solved.clear()

    def cut(self, pin: int) -> None:
        self._cut |= 1 << pin
        self._solved.clear()

    def set_floating(self, line: int, floating: bool) -> None:
        self._floating = self._floating | line if floating else self._floating & ~line
        self._solved.clear()

    def ground(self, line: int) -> None:
        self._grounded = grounded = self._grounded | line
        low = self._solved.get(grounded)
        self.low = self._solve(grounded) if low is None else low

    def release(self, line: int) -> None:
        self._grounded &= ~line
        self.low = self._solve(self._grounded) if self._grounded else self._floating

    def _solve(self, grounded: int) -> int:
        """Follow the current through any number of switches: that is how ghosts come about."""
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
        low = low & ~self._cut | grounded | self._floating
        if not self._loose:
            self._solved[grounded] = low
        return low


class WiredPin(MockPin):
    """Keeps no history, unlike its parent. Without a pull-up it reads low, as a floating pin may."""

    def __init__(self, factory: Circuit, info: PinInfo) -> None:
        super().__init__(factory, info)
        self._circuit, self._line = factory, 1 << self._number
        factory.set_floating(self._line, self._pull != "up")

    def _get_state(self) -> bool:
        return not self._circuit.low & self._line

    def _set_state(self, value: bool) -> None:
        if self._function != "output":
            raise PinSetInput(f"cannot set state of pin {self!r}")
        if value:
            self._circuit.release(self._line)
        else:
            self._circuit.ground(self._line)

    def _set_function(self, value: str) -> None:
        self._function = value
        if value == "input":
            self._circuit.release(self._line)

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        self._circuit.set_floating(self._line, value != "up")
