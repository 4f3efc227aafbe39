"""A panel says how one physical board is wired: which switch and LED is where, and on which pins."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from hardware.pins import HOSTS, Pins, parse_pins
from hardware.signals import BUTTONS, IDLE_MA, Switch
from userfiles.cells import MAX_SIDE, cell_at, cell_named, coordinates
from userfiles.disk import read_toml
from userfiles.errors import MalformedError, ReedlightError, located, printable, quoted, unknown
from userfiles.kinds import PANEL
from userfiles.tables import Table
from userfiles.text import fold, one_of

BUILT_IN_PANELS = ("forest", "forest-lite", "forest-buttons", "chessboard")
DIODES = ("to-rows", "to-columns")
ORDERS = tuple(rgb + white for white in ("", "w") for rgb in ("grb", "rgb", "rbg", "gbr", "brg", "bgr"))
LED_DRIVERS = ("auto", "ws281x", "spidev")
FORMAT = 1
MAX_LEDS = 300
"""Nine SPI bytes an LED, or twelve with white, must fit the kernel's transfer of 4,096."""

Matrix = tuple[tuple[Switch | None, ...], ...]


class Crossing(NamedTuple):
    """A place in the matrix, counted from 0."""

    row: int
    column: int


@dataclass(frozen=True)
class Panel:
    name: str
    size: tuple[int, int]
    """Columns and rows of cells."""
    pitch_mm: float
    matrix: Matrix
    diodes: str
    """The wires that the diodes' bands point to. Those are pulled low in turn, and the others are read."""
    settle_us: int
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
    wiring: Mapping[str, Pins]

    def pins(self, host: str) -> Pins:
        if host not in self.wiring:
            needed = f"Add a [{host}] table with rows, columns and led."
            raise ReedlightError(f"panel {quoted(self.name)} has no pins for a {host.title()}. {needed}")
        return self.wiring[host]

    def crossing(self, bit: int) -> Crossing:
        return Crossing(*divmod(bit, len(self.matrix[0])))

    @cached_property
    def switches(self) -> Mapping[int, Switch]:
        """By bit number in a scan: row * columns + column."""
        flat = (switch for row in self.matrix for switch in row)
        return {bit: switch for bit, switch in enumerate(flat) if switch}

    @cached_property
    def cells(self) -> frozenset[str]:
        return frozenset(cell_at(x, y) for x in range(self.size[0]) for y in range(self.size[1]))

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
        x, y = coordinates(cell)
        steps = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
        lit = {coordinates(led): led for led in self.leds if led}
        return [lit[x + right, y + up] for right, up in steps if (x + right, y + up) in lit]

    def cell_of(self, switch: Switch) -> str | None:
        """Where a switch is. A real panel button is beside the cells."""
        return self.button_cells.get(switch.name) if switch.kind == "button" else switch.name

    def word(self, switch: Switch) -> str:
        """A switch as the grid in a panel file names it."""
        return f"*{switch.name}" if switch.kind == "push" else self.cell_of(switch) or switch.name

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
    return parse_panel(read_toml(Path(__file__).with_name("panels") / f"{name}.toml"))


def parse_panel(table: Table) -> Panel:
    if table.integer("format", 1, 10**6, FORMAT) > FORMAT:
        raise table.error("format", "this panel file is from a newer reedlight. Upgrade reedlight to use it.")
    table.only("format", "name", "size", "pitch-mm", "host", "matrix", "button-squares", "leds", *HOSTS)
    size = _size(table)
    switches, strip = table.table("matrix"), table.table("leds")
    switches.only("grid", "diodes", "settle-us")
    strip.only("cells", "order", "gamma", "brightness", "budget-ma", "driver")
    squares = table.table("button-squares", required=False)
    button_cells = _button_cells(squares, size)
    matrix = _matrix(switches, size, button_cells)
    for button, cell in button_cells.items():
        if not any(Switch("button", button) in row for row in matrix):
            raise squares.error(
                button, f"{cell} has no reed in matrix.grid, so it cannot stand for {button}."
            )
    leds = _leds(strip, size)
    shape = len(matrix), len(matrix[0])
    wiring = {host: parse_pins(table.table(host), host, *shape) for host in HOSTS if host in table}
    host = table.choice("host", HOSTS, next(iter(wiring), HOSTS[0]))
    if host not in wiring:
        raise table.error("host", f"the pins are missing. Add a [{host}] table with rows, columns and led.")
    return Panel(
        name=printable(table.text("name", "") or Path(table.source).stem),
        size=size,
        pitch_mm=table.number("pitch-mm", 15, 150, 50),
        matrix=matrix,
        diodes=switches.choice("diodes", DIODES, DIODES[0]),
        settle_us=switches.integer("settle-us", 0, 200, 20),
        leds=leds,
        order=strip.choice("order", ORDERS, ORDERS[0]).upper(),
        gamma=strip.number("gamma", 1, 3, 2.2),
        brightness=strip.number("brightness", 0.01, 1, 1),
        budget_ma=strip.integer("budget-ma", len(leds) * IDLE_MA + 60, 30_000, 500),
        led_driver=strip.choice("driver", LED_DRIVERS, LED_DRIVERS[0]),
        button_cells=button_cells,
        host=host,
        wiring=wiring,
    )


def _size(table: Table) -> tuple[int, int]:
    text = " ".join(table.words("size"))
    found = re.fullmatch(r"([0-9]{1,2}) ?[x× ] ?([0-9]{1,2})", text)
    if not found or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
        wanted = f'columns by rows, as in "9x9", up to {MAX_SIDE} a side'
        raise table.error("size", f"size must be {wanted}, not {quoted(text)}.")
    return int(found[1]), int(found[2])


def _cell(word: str, size: tuple[int, int]) -> str:
    cell = cell_named(word)
    column, row = coordinates(cell)
    if column >= size[0] or row >= size[1]:
        last = cell_at(size[0] - 1, size[1] - 1)
        raise MalformedError(f"{cell} is off this board, which goes from a1 to {last}. Check size.")
    return cell


def _button_cells(table: Table, size: tuple[int, int]) -> dict[str, str]:
    table.only(*BUTTONS)
    cells: dict[str, str] = {}
    for button in table:
        with table.blame(button):
            cell = _cell(table.text(button), size)
            if cell in cells.values():
                raise MalformedError(f"{cell} stands for two buttons. Give {button} a square of its own.")
        cells[button] = cell
    return cells


def _rows(table: Table, key: str) -> Iterator[tuple[int, list[str]]]:
    """The words of each line of a block of text, or of a list of texts, with the line's place in the file."""
    value = table.raw(key)
    items = value if isinstance(value, list) else [value]
    texts = [" ".join(map(str, item)) if isinstance(item, list) else item for item in items]
    if not all(isinstance(text, str) for text in texts):
        raise table.error(key, f'{table.name(key)} must be lines of text between """ and """.')
    lines = "\n".join(map(str, texts)).split("\n")
    for number, line in enumerate(lines, table.line(key) + (len(lines) > 1)):
        if words := fold(line).partition("#")[0].replace(",", " ").split():
            yield number, words


def _is_gap(word: str) -> bool:
    return not word.strip(".-–—_")


def _switch(word: str, size: tuple[int, int], button_cells: Mapping[str, str]) -> Switch:
    if word.startswith("*"):
        return Switch("push", _cell(word[1:], size))
    if word.isalpha():
        name = one_of("button", word, BUTTONS)
        if name in button_cells:
            raise MalformedError(
                f"{name} has the square {button_cells[name]}: write that in the grid instead."
            )
        return Switch("button", name)
    cell = _cell(word, size)
    button = next((name for name, square in button_cells.items() if square == cell), None)
    return Switch("button", button) if button else Switch("reed", cell)


def _matrix(table: Table, size: tuple[int, int], button_cells: Mapping[str, str]) -> Matrix:
    rows: list[tuple[Switch | None, ...]] = []
    seen: set[Switch] = set()
    for line, words in _rows(table, "grid"):
        with located(table.source, line):
            if rows and len(words) != len(rows[0]):
                counts = f"this row has {len(words)} entries and the first has {len(rows[0])}"
                raise MalformedError(f"{counts}. Write a dot for each crossing with no switch.")
            row = tuple(None if _is_gap(word) else _switch(word, size, button_cells) for word in words)
            for word, switch in zip(words, row, strict=True):
                if switch in seen:
                    raise MalformedError(f"{word} is in the grid twice. A switch has one crossing.")
                if switch:
                    seen.add(switch)
            rows.append(row)
    if not seen:
        raise table.error("grid", "matrix.grid has no switch in it. Write one line for each row wire.")
    return tuple(rows)


def _leds(table: Table, size: tuple[int, int]) -> tuple[str | None, ...]:
    leds: list[str | None] = []
    for line, words in _rows(table, "cells"):
        with located(table.source, line):
            leds += (None if _is_gap(word) else _cell(word, size) for word in words)
    if not any(leds) or len(leds) > MAX_LEDS:
        raise table.error("cells", f"leds.cells must list from 1 to {MAX_LEDS} LEDs, each by its cell.")
    return tuple(leds)
