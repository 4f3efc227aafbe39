"""The circuit of a panel whose switches are on MCP23017 expanders."""

from hardware.kit.chips import ChipPin, chip_picture, high, low, notes_from
from hardware.kit.header import ground, three_volts
from hardware.kit.matrix import CLOSED, ROW, contact
from hardware.kit.power import PLUS, SIGNAL
from hardware.kit.sheets import GREY, PAGE, PALE, page
from hardware.kit.svg import BLACK, WHITE, at, box, circle, line, paragraph, text
from hardware.kit.words import named, pin_label, say, switch_word
from hardware.panel import Panel
from hardware.signals import Switch
from hardware.wiring import ExpanderWiring
from hardware.wiring.expander import INPUT_NAMES

CHIPS_A_PAGE = 6
RAIL_GAP, FIRST_CHIP_X, LAST_CHIP_X = 8, 76, 180
NOTES = ("volts", "reset", "outputs", "short")


def expander_circuit(panel: Panel, wiring: ExpanderWiring, host: str) -> list[str]:
    notes = notes_from(114, [say(f"expander.{note}") for note in (*NOTES, f"pull-ups-{host}")])
    bus = _one_switch() + at(0, 52, _bus(panel, wiring, host)) + notes
    pages = [page(say("expander.title", computer=panel.pins(host).title(host), panel=panel.name), bus)]
    chips = [_chip(panel, wiring, number) for number in range(len(wiring.addresses))]
    seen = say("expander.seen")
    seen += (" " + say("expander.normally-closed")) * bool(wiring.normally_closed)
    for first in range(0, len(chips), CHIPS_A_PAGE):
        some = enumerate(chips[first : first + CHIPS_A_PAGE])
        body = "".join(at(47 + 96 * (n % 2), 14 + 79 * (n // 2), chip) for n, chip in some)
        pages.append(
            page(say("expander.pins", panel=panel.name), paragraph(0, 2, seen, 3.6, 190, lines=2) + body)
        )
    return pages


def _one_switch() -> str:
    return (
        box(0, 0, PAGE[0], 34, PALE, r=3)
        + line([(10, 19), (36, 19)], ROW, 0.7)
        + at(36, 19, contact(False), scale=2)
        + line([(52, 19), (78, 19)], BLACK, 0.7)
        + text(10, 15, say("expander.input"), 3.4, ROW, "start")
        + text(44, 25, say("common.switch"), 3.4)
        + text(78, 15, say("common.ground-wire"), 3.4, anchor="end")
        + paragraph(90, 8, say("expander.about"), 3.8, 94, lines=5)
    )


def _bus(panel: Panel, wiring: ExpanderWiring, host: str) -> str:
    pins = panel.pins(host)
    rails = [(three_volts(host, pins), PLUS)]
    rails += [
        (named(name, pin_label(pins, host, pin)), SIGNAL)
        for name, pin in zip(("SDA", "SCL"), pins.lines, strict=True)
    ]
    rails += [(ground(host, pins), BLACK)]
    step = min(26, (LAST_CHIP_X - FIRST_CHIP_X) / max(len(wiring.addresses) - 1, 1))
    top = len(rails) * RAIL_GAP
    places = [FIRST_CHIP_X + n * step for n in range(len(wiring.addresses))]
    parts = [text(0, -9, say("expander.bus"), 3.8, anchor="start")]
    for n, (name, ink) in enumerate(rails):
        y, drops = n * RAIL_GAP, [x + (n - 1.5) * 3 for x in places]
        parts += [text(40, y, name, 3.6, ink, "end"), line([(42, y), (drops[-1], y)], ink, 0.7)]
        parts += (line([(x, y), (x, top)], ink, 0.4) + circle(x, y, 1, ink) for x in drops)
    for n, (x, address) in enumerate(zip(places, wiring.addresses, strict=True), 1):
        parts.append(box(x - 6.5, top, 13, 16, PALE, BLACK, 0.4, r=1))
        parts.append(text(x, top + 5, f"U{n}", 3.8) + text(x, top + 11, hex(address), 3.2, GREY))
    if host == "pico":
        for x, y in ((47, RAIL_GAP), (53, 2 * RAIL_GAP)):
            parts += [line([(x, 0), (x, y)], BLACK, 0.4), box(x - 1.2, 1.8, 2.4, 4.4, WHITE, BLACK, 0.4)]
            parts += [circle(x, 0, 1, PLUS), circle(x, y, 1, SIGNAL)]
        parts.append(text(56, RAIL_GAP / 2, say("expander.pull-up"), 3, anchor="start", bold=False))
    return "".join(parts)


def _chip(panel: Panel, wiring: ExpanderWiring, number: int) -> str:
    def to(name: str, switch: Switch | None) -> ChipPin:
        ink = CLOSED if switch in wiring.normally_closed else ROW
        return ChipPin(name, switch_word(panel, switch) if switch else "", ink)

    address = wiring.addresses[number]
    inputs = [to(name, switch) for name, switch in zip(INPUT_NAMES, wiring.grid[number], strict=True)]
    port_a, port_b = inputs[: len(inputs) // 2], inputs[len(inputs) // 2 :]
    legs = [*port_b, ChipPin("GPB7"), high("VDD"), low("VSS"), ChipPin("NC")]
    legs += [ChipPin("SCL", "SCL", SIGNAL), ChipPin("SDA", "SDA", SIGNAL), ChipPin("NC")]
    legs += [(high if address >> bit & 1 else low)(f"A{bit}") for bit in range(3)]
    legs += [high("RESET"), ChipPin("INTB"), ChipPin("INTA"), *port_a, ChipPin("GPA7")]
    return chip_picture(say("expander.chip", number=number + 1, address=f"{address:#x}"), legs)
