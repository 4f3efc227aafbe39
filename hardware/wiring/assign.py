"""Wires up a board that has only its switches so far, or one more switch of a board that is built."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

from hardware.pins import PI_I2C, SPI_DATA, Pins, Wires
from hardware.signals import Switch
from hardware.wiring.base import Wiring, in_rows
from hardware.wiring.direct import DirectWiring
from hardware.wiring.expander import ADDRESSES, ExpanderWiring
from hardware.wiring.grid import GridWiring
from hardware.wiring.matrix import DIODES, SETTLE_US, MatrixWiring
from hardware.wiring.register import MOST_ROWS, OUTPUTS, RegisterWiring
from hardware.wiring.scan_plan import INPUTS, Register
from userfiles.errors import ReedlightError

Lines = tuple[int, ...]

_LED = {"pi": SPI_DATA, "pico": 22}
_I2C = {"pi": PI_I2C, "pico": (4, 5)}
# A Pi's serial console is left alone, and its I2S, I2C and spare SPI pins are taken last.
_LINES = {
    "pi": (4, 5, 6, 12, 13, 16, 17, *range(22, 28), *range(18, 22), 2, 3, 7, 8, 9),
    "pico": (*range(22), 26, 27, 28),
}
_CONTROL = len(Register._fields)
MOST_COLUMNS = 16
_NO_INPUT = "this wiring has no input left for another space. Choose another, or wire the board afresh."


def _matrix(switches: Sequence[Switch], host: str) -> tuple[Wiring, Lines]:
    grid = in_rows(switches, ceil(sqrt(len(switches))))
    return MatrixWiring(grid, DIODES[0], SETTLE_US), _LINES[host][: len(grid) + len(grid[0])]


def _direct(switches: Sequence[Switch], host: str) -> tuple[Wiring, Lines]:
    return DirectWiring(tuple(switches)), _LINES[host][: len(switches)]


def _expanders(switches: Sequence[Switch], host: str) -> tuple[Wiring, Lines]:
    grid = in_rows(switches, len(INPUTS))
    return ExpanderWiring(grid, ADDRESSES[: len(grid)]), _I2C[host]


def _register(switches: Sequence[Switch], host: str) -> tuple[Wiring, Lines]:
    """An output feeds its whole row, so a second register is better than rows of more than eight."""
    rows = len(OUTPUTS) if len(switches) <= len(OUTPUTS) ** 2 else MOST_ROWS
    grid = in_rows(switches, ceil(len(switches) / rows))
    return RegisterWiring(grid), _LINES[host][: _CONTROL + len(grid[0])]


class Kind(NamedTuple):
    """A kind of wiring: how many switches it takes, and how to lay them out."""

    summary: str
    """For someone who is choosing."""
    most: Callable[[int], int]
    """The switches that fit, given how many pins are free."""
    wire: Callable[[Sequence[Switch], str], tuple[Wiring, Lines]]


KINDS = {
    ExpanderWiring.TABLE: Kind(
        "MCP23017 chips: a wire to each reed, and no diodes",
        lambda pins: len(ADDRESSES) * len(INPUTS),
        _expanders,
    ),
    MatrixWiring.TABLE: Kind(
        "Rows and columns: no chips, and a diode for each reed", lambda pins: pins**2 // 4, _matrix
    ),
    DirectWiring.TABLE: Kind("A pin for each reed: no chips or diodes", lambda pins: pins, _direct),
    RegisterWiring.TABLE: Kind(
        "Hall sensors, in rows from a shift register", lambda pins: MOST_ROWS * MOST_COLUMNS, _register
    ),
}


def most_switches(kind: str, host: str) -> int:
    return KINDS[kind].most(len(_LINES[host]))


def assign(switches: Sequence[Switch], kind: str, host: str) -> tuple[Wiring, Pins]:
    """Switches that follow each other share a row or a chip. `kind` is one of KINDS."""
    if not switches:
        raise ReedlightError("there is no switch to wire yet.")
    if len(switches) > (most := most_switches(kind, host)):
        others = " or ".join(other for other in KINDS if len(switches) <= most_switches(other, host))
        cause = f"{kind} wiring on a {host.title()} takes {most} switches, and this board has {len(switches)}"
        raise ReedlightError(f"{cause}. {f'Choose {others}' if others else 'Leave some out'}.")
    wiring, lines = KINDS[kind].wire(switches, host)
    return wiring, Pins(lines, _LED[host])


def pins_on(host: str, wiring: Wiring, wires: Wires) -> Pins:
    """For wires that have gone to another kind of computer so far."""
    if isinstance(wiring, ExpanderWiring):
        return Pins(_I2C[host], _LED[host])
    if (count := len(wires.names)) > len(_LINES[host]):
        raise ReedlightError(f"a {host.title()} has too few pins for {count} wires. Choose another wiring.")
    return Pins(_LINES[host][:count], _LED[host])


def with_switch(
    wiring: Wiring, hosts: Mapping[str, Pins], host: str, switch: Switch
) -> tuple[Wiring, dict[str, Pins]]:
    """On an input that is free, or else on a new wire or chip. Every other switch stays where it is."""
    assert isinstance(wiring, DirectWiring | GridWiring)
    rows = (wiring.in_order,) if isinstance(wiring, DirectWiring) else wiring.grid
    places = [place for row in rows for place in row]
    is_full = None not in places
    # The gaps at the end were never used. One further up may be an input that has failed.
    last = max(number for number, place in enumerate(places) if place)
    free = last + 1 if is_full or last + 1 < len(places) else places.index(None)
    places[free : free + 1] = [switch]
    if isinstance(wiring, DirectWiring):
        return replace(wiring, in_order=tuple(places)), _with_pin(hosts, host, free) if is_full else {**hosts}
    wiring = replace(wiring, grid=in_rows(places, len(rows[0])))
    if is_full and isinstance(wiring, MatrixWiring):
        return wiring, _with_pin(hosts, host, len(rows))
    if len(wiring.grid) > (len(ADDRESSES) if isinstance(wiring, ExpanderWiring) else MOST_ROWS) and is_full:
        raise ReedlightError(_NO_INPUT)
    if is_full and isinstance(wiring, ExpanderWiring):
        spare = min(set(ADDRESSES).difference(wiring.addresses))
        wiring = replace(wiring, addresses=(*wiring.addresses, spare))
    return wiring, {**hosts}


def _with_pin(hosts: Mapping[str, Pins], host: str, place: int) -> dict[str, Pins]:
    """One more line, at that place. A host that is not in use, and has no pin left, is dropped."""
    grown = {}
    for name, pins in hosts.items():
        if free := [pin for pin in _LINES[name] if pin not in (*pins.lines, pins.led)]:
            grown[name] = pins._replace(lines=(*pins.lines[:place], free[0], *pins.lines[place:]))
    if host not in grown:
        raise ReedlightError(_NO_INPUT)
    return grown


def closed_like(old: Wiring, new: Wiring) -> Wiring:
    """A switch is normally closed if it was before. A new one is, if all of its kind were."""
    had = set(old.switches.values())
    kinds = {switch.kind for switch in had} - {switch.kind for switch in had - old.normally_closed}
    closed = (s for s in new.switches.values() if s in old.normally_closed or s.kind in kinds)
    return replace(new, normally_closed=frozenset(closed))
