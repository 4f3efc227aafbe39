"""Which pins a Pi and a Pico have, and whether a panel's choice of them can work."""

import re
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
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    led: int


def pin_name(host: str, pin: int) -> str:
    return f"{_PREFIX[host]}{pin}"


def header_pin(host: str, pin: int) -> int:
    """The number that one counts to along the connector."""
    return int(_HEADER[host].split()[_USABLE[host].index(pin)])


def parse_pins(table: Table, host: str, rows: int, columns: int) -> Pins:
    table.only("rows", "columns", "led")
    lists = {key: _numbers(table, key, host) for key in ("led", "rows", "columns")}
    for key, count in (("led", 1), ("rows", rows), ("columns", columns)):
        if len(lists[key]) != count:
            need = "the strip takes one" if key == "led" else f"matrix.grid has {count} {key}"
            raise table.error(key, f"{table.name(key)} lists {len(lists[key])} pins, but {need}.")
    led = lists.pop("led")[0]
    taken = {led: "carries the LED data"}
    if host == "pi" and led not in PI_LED_PINS:
        choices = "GPIO 10 (SPI), or as root 12, 18 or 21"
        raise table.error("led", f"a Pi cannot drive LEDs from GPIO {led}. Use {choices}.")
    if host == "pi" and led == SPI_DATA:
        taken[SPI_CLOCK] = "is the clock of the LEDs' SPI port"
    free = [pin for pin in _USABLE[host] if pin not in (*taken, *lists["rows"], *lists["columns"])]
    advice = f"Free pins: {', '.join(map(str, free))}." if free else "No pin is free."
    for key, pins in lists.items():
        for number, pin in enumerate(pins, 1):
            wire = f"{key[:-1]} {number}"
            if pin in taken:
                raise table.error(key, f"{wire} is {pin_name(host, pin)}, which also {taken[pin]}. {advice}")
            taken[pin] = f"serves {wire}"
    return Pins(lists["rows"], lists["columns"], led)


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
