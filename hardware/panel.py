"""A panel describes one physical board: where its cells are and, apart from that, how they are wired."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from hardware.blocks import is_gap, lines_of
from hardware.geometry import KEYS, LED_POSITIONS, Geometry, parse_geometry
from hardware.pins import HOSTS, Pins, Wires, parse_pins
from hardware.signals import BUTTONS, IDLE_MA, Switch
from hardware.switch_names import SwitchNames
from hardware.wiring import WIRINGS, ScanPlan, Wiring, parse_wiring
from hardware.wiring.base import Rows
from userfiles.disk import read_toml
from userfiles.errors import MalformedError, ReedlightError, located, printable, quoted, unknown
from userfiles.kinds import PANEL
from userfiles.tables import Table
from userfiles.text import fold

_BUILT_IN = Path(__file__).with_name("panels")
BUILT_IN_PANELS = tuple(dict.fromkeys(["forest", *sorted(file.stem for file in _BUILT_IN.glob("*.toml"))]))
"""The default comes first."""
ORDERS = tuple(rgb + white for white in ("", "w") for rgb in ("grb", "rgb", "rbg", "gbr", "brg", "bgr"))
LED_DRIVERS = ("auto", "ws281x", "spidev")
FORMAT = 1
MAX_LEDS = 300
"""At twelve SPI bytes an LED, a frame must fit the kernel's transfer of 4,096."""


@dataclass(frozen=True)
class Panel:
    name: str
    geometry: Geometry
    wiring: Wiring
    leds: tuple[str | None, ...]
    order: str
    """The colours as the strip takes them, in capitals: GRB, RGBW and so on."""
    gamma: float
    brightness: float
    budget_ma: int
    led_driver: str
    button_cells: Mapping[str, str]
    """Button to cell, where a square's reed stands in for a panel button."""
    host: str
    hosts: Mapping[str, Pins]

    def pins(self, host: str) -> Pins:
        if host not in self.hosts:
            needed = self.wires.how_to_add(host)
            raise ReedlightError(f"panel {quoted(self.name)} has no pins for a {host.title()}. {needed}")
        return self.hosts[host]

    def plan(self, host: str) -> ScanPlan:
        return self.wiring.plan(self.pins(host))

    @property
    def size(self) -> tuple[int, int]:
        """How many spaces there is room for, across and up."""
        width, height = self.geometry.size_mm
        return max(1, round(width / self.pitch_mm)), max(1, round(height / self.pitch_mm))

    @property
    def pitch_mm(self) -> float:
        return self.geometry.pitch_mm

    @property
    def cells(self) -> frozenset[str]:
        return self.geometry.cells

    @property
    def switches(self) -> Mapping[int, Switch]:
        """By bit number in a scan."""
        return self.wiring.switches

    @property
    def matrix(self) -> Rows:
        """A scan's bits, laid out in rows for people to look at."""
        return self.wiring.rows

    @cached_property
    def names(self) -> SwitchNames:
        return SwitchNames(self.geometry, self.button_cells)

    @cached_property
    def wires(self) -> Wires:
        return self.wiring.wires(self.names)

    @cached_property
    def reeds(self) -> frozenset[str]:
        return frozenset(name for kind, name in self.switches.values() if kind == "reed")

    @cached_property
    def pushes(self) -> frozenset[str]:
        return frozenset(name for kind, name in self.switches.values() if kind == "push")

    @cached_property
    def dark(self) -> frozenset[str]:
        """The cells with a switch and no LED, as after a dead one was bridged."""
        return (self.reeds | self.pushes) - set(self.leds)

    def ring_round(self, cell: str) -> list[str]:
        """The lit cells next to `cell`, clockwise."""
        return [other for other in self.geometry.neighbours(cell) if other in self.leds]

    def cell_of(self, switch: Switch) -> str | None:
        return self.names.cell_of(switch)

    def word(self, switch: Switch) -> str:
        """A switch as a panel file names it."""
        return self.names.word(switch)

    def describe(self, switch: Switch) -> str:
        if cell := self.cell_of(switch):
            return f"button under {cell}" if switch.kind == "push" else f"reed at {cell}"
        return f"{switch.name} button"


def load_panel(name_or_path: str) -> Panel:
    if fold(name_or_path) in BUILT_IN_PANELS:
        return _built_in(fold(name_or_path))
    if re.fullmatch(r"[\w -]{0,80}", name_or_path) and not Path(name_or_path).is_file():
        raise unknown("panel", fold(name_or_path), BUILT_IN_PANELS)
    return parse_panel(read_toml(Path(name_or_path), PANEL))


@cache
def _built_in(name: str) -> Panel:
    return parse_panel(read_toml(_BUILT_IN / f"{name}.toml"))


def parse_panel(table: Table) -> Panel:
    if table.integer("format", 1, 10**6, FORMAT) > FORMAT:
        raise table.error("format", "this panel file is from a newer reedlight. Upgrade reedlight to use it.")
    table.only("format", "name", *KEYS, "host", *WIRINGS, "button-squares", "leds", *HOSTS)
    geometry = parse_geometry(table)
    squares = table.table("button-squares", required=False)
    names = SwitchNames(geometry, _button_cells(squares, geometry))
    wiring = parse_wiring(table, names)
    for button, cell in names.button_cells.items():
        if Switch("button", button) not in wiring.switches.values():
            listed = f"{wiring.TABLE}.{wiring.KEYS[0]}"
            raise squares.error(button, f"{cell} has no reed in {listed}, so it cannot stand for {button}.")
    strip = table.table("leds")
    strip.only("cells", "order", "gamma", "brightness", "budget-ma", "driver", "position")
    spaces = set(filter(None, map(names.cell_of, wiring.switches.values())))
    position = strip.choice("position", LED_POSITIONS, geometry.led_position)
    geometry = replace(geometry.with_spaces(spaces, table), led_position=position)
    leds, wires = _leds(strip, geometry), wiring.wires(names)
    hosts = {host: parse_pins(table.table(host), host, wires) for host in HOSTS if host in table}
    host = table.choice("host", HOSTS, next(iter(hosts), HOSTS[0]))
    if host not in hosts:
        raise table.error("host", f"the pins are missing. {wires.how_to_add(host)}")
    return Panel(
        name=printable(table.text("name", "") or Path(table.source).stem),
        geometry=geometry,
        wiring=wiring,
        leds=leds,
        order=strip.choice("order", ORDERS, ORDERS[0]).upper(),
        gamma=strip.number("gamma", 1, 3, 2.2),
        brightness=strip.number("brightness", 0.01, 1, 1),
        budget_ma=strip.integer("budget-ma", len(leds) * IDLE_MA + 60, 30_000, 500),
        led_driver=strip.choice("driver", LED_DRIVERS, LED_DRIVERS[0]),
        button_cells=names.button_cells,
        host=host,
        hosts=hosts,
    )


def _button_cells(table: Table, geometry: Geometry) -> dict[str, str]:
    table.only(*BUTTONS)
    cells: dict[str, str] = {}
    for button in table:
        with table.blame(button):
            cell = geometry.cell_named(table.text(button))
            if cell in cells.values():
                raise MalformedError(f"{cell} stands for two buttons. Give {button} a square of its own.")
        cells[button] = cell
    return cells


def _leds(table: Table, geometry: Geometry) -> tuple[str | None, ...]:
    leds: list[str | None] = []
    for line, words in lines_of(table, "cells"):
        with located(table.source, line):
            leds += (None if is_gap(word) else geometry.cell_named(word) for word in words)
    if not any(leds) or len(leds) > MAX_LEDS:
        raise table.error("cells", f"leds.cells must list from 1 to {MAX_LEDS} LEDs, each by its cell.")
    return tuple(leds)
