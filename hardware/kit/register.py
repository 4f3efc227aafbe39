"""The circuit of a panel whose hall sensors are powered, row by row, from a shift register."""

from hardware.kit.chips import ChipPin, chip_picture, high, low, notes_from
from hardware.kit.header import ground, three_volts
from hardware.kit.matrix import CLOSED, COLUMN, ROW, crossed_wires
from hardware.kit.power import PLUS, SIGNAL
from hardware.kit.sheets import PAGE, PALE, page
from hardware.kit.svg import BLACK, WHITE, at, box, circle, paragraph, shape, stroke, text
from hardware.kit.woodwork import panel_buttons
from hardware.kit.words import named, pin_label, say, switch_word
from hardware.panel import Panel
from hardware.wiring import RegisterWiring
from hardware.wiring.register import OUTPUTS


def register_circuit(panel: Panel, wiring: RegisterWiring, host: str) -> list[str]:
    pins, count = panel.pins(host), wiring.chip_count
    notes = [
        say("register.power", plus=three_volts(host, pins), ground=ground(host, pins)),
        say("register.chip"),
        say("register.pull-ups"),
        *[say("register.buttons")] * bool(panel.pushes or panel_buttons(panel)),
    ]
    chips = (at(95 + 96 * (n - (count - 1) / 2), 132, _chip(panel, wiring, host, n)) for n in range(count))
    body = "".join((_one_sensor(), at(0, 65, _row_driver()), *chips, notes_from(186, notes)))
    names = {"computer": pins.title(host), "panel": panel.name}
    return [
        page(say("register.title", **names), body),
        page(say("register.sensors", **names), _rows_and_columns(panel, wiring, host)),
    ]


def _one_sensor() -> str:
    return (
        box(0, 0, PAGE[0], 62, PALE, r=3)
        + stroke("M14 12V58", COLUMN, 1)
        + stroke("M6 50H92", ROW, 1)
        + stroke("M14 28H36M50 36V50M64 28H80", BLACK, 0.5)
        + box(36, 20, 28, 16, WHITE, BLACK, 0.4, r=1)
        + circle(14, 28, 1.4, COLUMN)
        + circle(50, 50, 1.4, ROW)
        + text(14, 8, say("common.column-wire"), 3.4, COLUMN)
        + text(92, 55, say("common.row-wire"), 3.4, ROW, "end")
        + text(50, 16, say("register.sensor"), 3.4)
        + text(81, 28, say("common.ground-wire"), 3.4, anchor="start")
        + "".join(
            text(x, y, leg, 2.8, bold=False)
            for x, y, leg in ((41, 28, "OUT"), (50, 33, "VCC"), (59, 28, "GND"))
        )
        + paragraph(102, 12, say("register.about"), 3.8, 84, lines=10)
    )


def _row_driver() -> str:
    """Two transistors, since the second inverts what the first does: a high output still powers its row."""
    return (
        box(0, 0, PAGE[0], 60, PALE, r=3)
        + stroke("M4 40H30M38 46V52M35 52H41M38 34V22H66M58 22V5", BLACK, 0.5)
        + stroke("M58 5H74V16", PLUS, 0.5)
        + stroke("M74 28V44H96", ROW, 1)
        + circle(58, 22, 0.9, BLACK)
        + at(30, 40, _transistor("M8 6L4.4 5.3L6 3Z"))
        + at(66, 22, _transistor("M2.6 -2.4L6.2 -3.1L4.6 -5.4Z"))
        + box(14, 38.5, 8, 3, WHITE, BLACK, 0.4)
        + box(43, 20.5, 8, 3, WHITE, BLACK, 0.4)
        + box(56.5, 9, 3, 8, WHITE, BLACK, 0.4)
        + text(18, 44.5, "10 kΩ", 3, bold=False)
        + text(47, 26.5, "1 kΩ", 3, bold=False)
        + text(55, 13, "10 kΩ", 3, anchor="end", bold=False)
        + text(43, 40, "NPN, BC547", 3, anchor="start")
        + text(79, 22, "PNP, BC327", 3, anchor="start")
        + text(4, 34, say("register.outputs"), 3.4, SIGNAL, "start")
        + text(76, 6, say("common.three-volts"), 3.4, PLUS, "start")
        + text(38, 55.5, say("common.ground-wire"), 3.4)
        + text(96, 48.5, say("common.row-wire"), 3.4, ROW, "end")
        + paragraph(102, 9, say("register.driver"), 3.8, 84, lines=10)
    )


def _transistor(arrow: str) -> str:
    """Its base is at the origin, and its other legs at 8, -6 and 8, 6. The arrow marks the emitter."""
    legs = stroke("M0 0H2M2 -4V4M2 -2L8 -6M2 2L8 6", BLACK, 0.5)
    return circle(4.5, 0, 6.5, WHITE, BLACK, 0.3) + legs + shape(arrow, BLACK)


def _chip(panel: Panel, wiring: RegisterWiring, host: str, number: int) -> str:
    pins = panel.pins(host)
    data, clock, latch = (pin_label(pins, host, pin) for pin in wiring.register(pins))
    rows = enumerate(OUTPUTS, number * len(OUTPUTS) + 1)
    first, *others = (
        ChipPin(f"Q{name}", say("register.driver-of", row=f"R{row}") * (row <= len(wiring.grid)), SIGNAL)
        for row, name in rows
    )
    onward = say("common.pin-of", name=f"U{number + 2}", pin=14) * (number + 1 < wiring.chip_count)
    legs = [*others, low("GND"), ChipPin("QH'", onward, SIGNAL), high("SRCLR")]
    legs += [ChipPin("SRCLK", clock, SIGNAL), ChipPin("RCLK", latch, SIGNAL), high("RCLR")]
    legs += [
        ChipPin("SER", say("common.pin-of", name=f"U{number}", pin=9) if number else data, SIGNAL),
        first,
        high("VCC"),
    ]
    return chip_picture(named(f"U{number + 1}", "74HC594"), legs)


def _rows_and_columns(panel: Panel, wiring: RegisterWiring, host: str) -> str:
    pins, left, top = panel.pins(host), 28, 52
    rows = [
        say("wiring.output", output=output, chip=chip) if wiring.chip_count > 1 else output
        for output, chip in wiring.outputs()
    ]
    columns = [pin_label(pins, host, pin) for pin in wiring.split(pins)[1]]
    across, down = min(20, (PAGE[0] - left) / len(columns)), min(16, 180 / len(rows))
    words = say("register.boxes")
    words += (" " + say("register.normally-closed")) * bool(wiring.normally_closed)
    parts = [paragraph(0, 2, words, 3.6, 190), crossed_wires(rows, columns, left, top, across, down)]
    for bit, switch in panel.switches.items():
        row, column = wiring.crossing(bit)
        ink = CLOSED if switch in wiring.normally_closed else BLACK
        sensor = stroke("M0 -6H2M7 -3.5V0", BLACK, 0.25) + box(2, -8.5, 10, 5, PALE, ink, 0.25, r=0.6)
        sensor += text(7, -6, switch_word(panel, switch), 2.7, ink, room=9.4)
        sensor += circle(0, -6, 0.6, COLUMN) + circle(7, 0, 0.6, ROW)
        parts.append(
            at(left + column * across, top + (row + 1) * down, sensor, scale=min(across / 13.5, down / 10))
        )
    return "".join(parts)
