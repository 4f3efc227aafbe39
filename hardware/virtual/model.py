"""The board as a thing on a table: magnets and fingers go in, light comes out."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from hardware.board import Switches
from hardware.gpio import GpioBoard
from hardware.leds import Strip, in_wire_order
from hardware.mcp23017 import ExpanderScanner
from hardware.panel import Panel
from hardware.scanner import Scanner
from hardware.signals import Rgb, Switch
from hardware.virtual.circuit import Circuit, MockBus
from hardware.wiring import Bus
from userfiles.errors import ReedlightError, quoted
from userfiles.text import one_of

SWITCH_FAULTS = ("stuck", "dead", "chatter", "no-diode", "reversed-diode")
_STICKING = {"open": "dead", "closed": "stuck", "free": None}
_STICKING_IF_NORMALLY_CLOSED = {"open": "stuck", "closed": "dead", "free": None}


class Model:
    def __init__(self, built: Panel, circuit: Circuit | None = None) -> None:
        self.built = built
        self.circuit = circuit or Circuit(built.plan(built.host).chips)
        self.frames_sent = 0
        self.first_pulse_is_long = False
        self._bits = {switch: bit for bit, switch in built.switches.items()}
        self._sensors = {built.cell_of(switch): switch for switch in self._bits if switch.kind != "push"}
        self.magnets: dict[str, int] = {}
        self._held: set[Switch] = set()
        self._faults: dict[Switch, str | None] = {}
        self._wire = b""
        self._contacts = built.wiring.contacts(built.pins(built.host))
        for switch in built.wiring.normally_closed:
            self._update(switch)

    def board(self, panel: Panel) -> GpioBoard:
        """Plug in a computer that takes the wiring to be as `panel` says."""
        return GpioBoard(panel, self.scanner(panel), self.strip(panel))

    def scanner(self, panel: Panel) -> Switches:
        """Modelled wires need no time to settle."""
        plan = replace(panel.plan(self.built.host), settle_us=0)
        if isinstance(plan.chips, Bus):
            return ExpanderScanner(panel, plan, plan.chips, MockBus(self.circuit))
        return Scanner(plan, self.circuit)

    def strip(self, panel: Panel) -> Strip:
        return _Driver(panel.order, self.latch)

    def place(self, cell: str) -> None:
        self._check(cell)
        self.magnets[cell] = self.magnets.get(cell, 0) + 1
        self._update(self._sensors.get(cell))

    def lift(self, cell: str) -> None:
        self._check(cell)
        if cell not in self.magnets:
            raise ReedlightError(f"there is no magnet on {cell} to lift.")
        self.magnets[cell] -= 1
        if not self.magnets[cell]:
            del self.magnets[cell]
        self._update(self._sensors.get(cell))

    def hold(self, switch: Switch, down: bool) -> None:
        self._require(switch)
        (self._held.add if down else self._held.discard)(switch)
        self._update(switch)

    def stick(self, cell: str, how: str) -> None:
        """Make a reed read as `open` (no magnet) or `closed`, whichever kind it is, or set it `free`."""
        self._check(cell)
        reed = self._sensors.get(cell, Switch("reed", cell))
        faults = _STICKING_IF_NORMALLY_CLOSED if reed in self.built.wiring.normally_closed else _STICKING
        self.spoil(reed, faults[one_of("state", how, faults)])

    def spoil(self, switch: Switch, fault: str | None) -> None:
        """Give a switch one of SWITCH_FAULTS, or mend it."""
        self._require(switch)
        self._faults[switch] = fault
        self._update(switch)

    def latch(self, wire: bytes) -> None:
        """The strip takes what came down its data line."""
        self._wire = bytes([wire[0] | 0x80]) + wire[1:] if self.first_pulse_is_long else wire
        self.frames_sent += 1

    def lights(self) -> dict[str, Rgb]:
        return self._by_cell(self._wire)

    def glow(self) -> dict[str, Rgb]:
        """The lights as the eye sees them, for a screen. It gets used to a panel that is dim throughout."""
        return self._by_cell(self._wire.translate(_as_seen(self.built.gamma, self.built.brightness)))

    def _by_cell(self, wire: bytes) -> dict[str, Rgb]:
        order = self.built.order
        red, green, blue = (wire[order.index(letter) :: len(order)] for letter in "RGB")
        lit = zip(self.built.leds, zip(red, green, blue, strict=False), strict=False)
        return {cell: colour for cell, colour in lit if colour != (0, 0, 0) and cell}

    def _check(self, cell: str) -> None:
        if cell not in self.built.cells:
            raise ReedlightError(
                f"{quoted(cell)} is not on this board, which goes {self.built.geometry.span}."
            )

    def _require(self, switch: Switch) -> None:
        if switch not in self._bits:
            raise ReedlightError(f"panel {quoted(self.built.name)} has no {self.built.describe(switch)}.")

    def _update(self, switch: Switch | None) -> None:
        if switch is None:
            return
        built, fault = self.built, self._faults.get(switch)
        touched = switch in self._held or (switch.kind != "push" and built.cell_of(switch) in self.magnets)
        contact = self._contacts[switch]
        paths = [contact.backwards() if fault == "reversed-diode" else contact]
        if fault == "no-diode":
            paths.append(contact.backwards())
        closed = fault == "stuck" or (fault != "dead" and touched != (switch in built.wiring.normally_closed))
        self.circuit.connect(self._bits[switch], paths if closed else [], loose=fault == "chatter")


class _Driver:
    """A strip that only keeps what it was last sent."""

    def __init__(self, order: str, latch: Callable[[bytes], None]) -> None:
        self._order, self._latch = order, latch

    def send(self, pixels: bytes) -> None:
        self._latch(in_wire_order(pixels, self._order))

    def close(self) -> None:
        """Like a real strip, it keeps its last frame."""


@cache
def _as_seen(gamma: float, brightness: float) -> bytes:
    top = round(255 * brightness)
    return bytes(round(255 * min(level / top, 1) ** (1 / gamma)) for level in range(256))
