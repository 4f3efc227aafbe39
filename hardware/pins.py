"""Which pins a Pi and a Pico have, and whether a panel's choice of them can work."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from userfiles.errors import quoted
from userfiles.tables import Table

HOSTS = ("pi", "pico")
SPI_DATA, SPI_CLOCK = 10, 11
PI_LED_PINS = (SPI_DATA, 12, 18, 21)
_USABLE = {"pi": (*range(2, 28),), "pico": (*range(23), 26, 27, 28)}
_PREFIX = {"pi": "GPIO ", "pico": "GP"}
# Where each line is on the 40-pin connector, in the order of _USABLE.
_HEADER = {
    "pi": "3 5 7 29 31 26 24 21 19 23 32 33 8 10 36 11 12 35 38 40 15 16 18 22 37 13",
    "pico": "1 2 4 5 6 7 9 10 11 12 14 15 16 17 19 20 21 22 24 25 26 27 29 31 32 34",
}


class Pins(NamedTuple):
    lines: tuple[int, ...]
    """The pin of each of the switches' wires, in the order of `Wires.names`."""
    led: int


class Wires(NamedTuple):
    """The wires that come from a panel's switches."""

    lists: Mapping[str, Sequence[str]]
    """Their names, by the key that lists their pins in a host's table."""
    counted: str
    """Says where their number comes from, given `count` and `key`."""

    @property
    def names(self) -> list[str]:
        return [name for names in self.lists.values() for name in names]

    def how_to_add(self, host: str) -> str:
        return f"Add a [{host}] table with {', '.join(self.lists)} and led."

    def text(self, pins: Pins) -> str:
        left = iter(pins.lines)
        lists = (f"{key} = {list(islice(left, len(names)))}\n" for key, names in self.lists.items())
        return f"{''.join(lists)}led = {pins.led}"


def pin_name(host: str, pin: int) -> str:
    return f"{_PREFIX[host]}{pin}"


def header_pin(host: str, pin: int) -> int:
    """The number that one counts to along the connector."""
    return int(_HEADER[host].split()[_USABLE[host].index(pin)])


def parse_pins(table: Table, host: str, wires: Wires) -> Pins:
    table.only(*wires.lists, "led")
    counts = {"led": 1} | {key: len(names) for key, names in wires.lists.items()}
    lists = {key: _numbers(table, key, host) for key in counts}
    for key, count in counts.items():
        if len(lists[key]) != count:
            need = "the strip takes one" if key == "led" else wires.counted.format(count=count, key=key)
            raise table.error(key, f"{table.name(key)} lists {len(lists[key])} pins, but {need}.")
    led = lists.pop("led")[0]
    taken = {led: "carries the LED data"}
    if host == "pi" and led not in PI_LED_PINS:
        choices = "GPIO 10 (SPI), or as root 12, 18 or 21"
        raise table.error("led", f"a Pi cannot drive LEDs from GPIO {led}. Use {choices}.")
    if host == "pi" and led == SPI_DATA:
        taken[SPI_CLOCK] = "is the clock of the LEDs' SPI port"
    lines = tuple(pin for pins in lists.values() for pin in pins)
    free = [pin for pin in _USABLE[host] if pin not in (*taken, *lines)]
    advice = f"Free pins: {', '.join(map(str, free))}." if free else "No pin is free."
    for key, pins in lists.items():
        for wire, pin in zip(wires.lists[key], pins, strict=True):
            if pin in taken:
                raise table.error(key, f"{wire} is {pin_name(host, pin)}, which also {taken[pin]}. {advice}")
            taken[pin] = f"serves {wire}"
    return Pins(lines, led)


def _numbers(table: Table, key: str, host: str) -> tuple[int, ...]:
    """`17`, `GPIO 17` and `GP17` are the same."""
    usable = {str(pin): pin for pin in _USABLE[host]}
    words = [bare for word in table.words(key) if (bare := re.sub(r"^(gpio|gp|bcm)?(0(?=\d))?", "", word))]
    for word in words:
        if word not in usable:
            span = "2 to 27" if host == "pi" else "0 to 22 or 26 to 28"
            advice = f"Use {pin_name(host, 0)[:-1].strip()} numbers, {span}, not places on the connector."
            raise table.error(key, f"{table.name(key)}: a {host.title()} has no pin {quoted(word)}. {advice}")
    return tuple(usable[word] for word in words)
