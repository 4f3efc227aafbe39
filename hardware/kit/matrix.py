"""The switches' wiring: as a circuit, and as it lies under the board."""

from hardware.kit.grid import LED_AT
from hardware.kit.sheets import GREY, PAGE, PALE, page
from hardware.kit.svg import BLACK, WHITE, Point, at, box, circle, line, paragraph, shape, stroke, text
from hardware.kit.woodwork import cells_size, panel_buttons, place
from hardware.panel import Panel
from hardware.pins import header_pin, pin_name
from hardware.wiring import MatrixWiring

ROW, COLUMN, DATA = "#1f5fbf", "#b8500a", "#1e8449"
CLOSED = "#a31cb0"


def wires_of(panel: Panel, bit: int) -> list[str]:
    """A switch's row and column, or its own wire."""
    if isinstance(panel.wiring, MatrixWiring):
        row, column = panel.wiring.crossing(bit)
        return [f"R{row + 1}", f"C{column + 1}"]
    return [f"S{bit + 1}"]


def wire_name(host: str, wire: str, pin: int) -> str:
    return f"{wire}: {pin_name(host, pin)}, pin {header_pin(host, pin)}"


def contact(normally_closed: bool) -> str:
    """A switch at rest, from the origin to 8 on its right."""
    if normally_closed:
        return stroke("M0 0H2L6.4 -1.4M5.6 -1.9V0H8", CLOSED, 0.45)
    return stroke("M0 0H2L5.4 -1.6M5.6 0H8", BLACK, 0.3)


def contact_note(panel: Panel) -> str:
    closed = " A switch that is drawn purple and touching is normally closed: a piece or a press opens it."
    return closed if panel.wiring.normally_closed else ""


def circuit(panel: Panel, wiring: MatrixWiring, host: str) -> str:
    (rows, columns), left, top = wiring.split(panel.pins(host)), 36, 112
    across, down = min(18, (PAGE[0] - left) / len(columns)), min(14, 122 / len(rows))
    scale = min(across, down) / 12
    parts = [_one_crossing(wiring.diodes, contact_note(panel))]
    for n, pin in enumerate(rows):
        y = top + (n + 1) * down
        parts.append(line([(left - 2, y), (left + across * len(columns), y)], ROW, 0.5))
        parts.append(text(left - 3, y, wire_name(host, f"R{n + 1}", pin), 3.1, ROW, "end"))
    for n, pin in enumerate(columns):
        x = left + n * across
        parts.append(line([(x, top - 2), (x, top + down * (len(rows) - 0.3))], COLUMN, 0.5))
        parts.append(
            at(x, top - 3, text(0, 0, wire_name(host, f"C{n + 1}", pin), 3.1, COLUMN, "start"), turn=-90)
        )
    for bit, switch in panel.switches.items():
        row, column = wiring.crossing(bit)
        symbol = _switch_and_diode(wiring.diodes, switch in wiring.normally_closed)
        name = text(5.6, -10, panel.word(switch), 2.9, room=10)
        parts.append(at(left + column * across, top + (row + 1) * down, symbol, name, scale=scale))
    return page(f"Matrix on a {host.title()}: {panel.name}", "".join(parts))


def _switch_and_diode(diodes: str, normally_closed: bool) -> str:
    """From the column wire, which is above the origin, to the row wire on its right."""
    diode = shape("M-1.5 -1.2H1.5L0 1.2Z", BLACK) + stroke("M-1.5 1.2H1.5", BLACK, 0.45)
    return (
        at(0, -6, contact(normally_closed))
        + stroke("M8 -6V0", BLACK, 0.3)
        + at(8, -3.2, diode, turn=0 if diodes == "to-rows" else 180)
        + circle(0, -6, 0.7, COLUMN)
        + circle(8, 0, 0.7, ROW)
    )


def _one_crossing(diodes: str, note: str) -> str:
    to_rows = diodes == "to-rows"
    band = 65 if to_rows else 55
    words = (
        "Every switch is wired like this, between a column wire and a row wire. The diode's band is on the "
        f"{diodes[3:-1]} side. Wires join only at a dot. a1 is the reed at a1, and *a1 the button under it. "
        "The matrix needs no resistors, and no power or ground wire."
    )
    return (
        box(0, 0, PAGE[0], 66, PALE, r=3)
        + stroke("M14 12V58", COLUMN, 1)
        + stroke("M6 50H92", ROW, 1)
        + stroke("M14 28H34M33 27.2H80V50", BLACK, 0.5)
        + box(22, 24.6, 22, 6, "none", GREY, 0.4, r=3)
        + box(53, 24.4, 16, 5.6, "#e8843c", GREY, 0.3, r=1.5)
        + box(band, 24.4, 2.2, 5.6, BLACK)
        + circle(14, 28, 1.4, COLUMN)
        + circle(80, 50, 1.4, ROW)
        + text(14, 8, "column wire", 3.4, COLUMN)
        + text(92, 55, "row wire", 3.4, ROW, "end")
        + text(33, 20, "reed or button", 3.4)
        + text(61, 20, "1N4148", 3.4)
        + text(band + 1, 34, "band", 3.4)
        + paragraph(102, 14, words + note, 3.8, 84)
    )


def underside(panel: Panel) -> str:
    (width, height), rows = cells_size(panel), panel.size[1]
    scale = min(PAGE[0] / width, 186 / height, 30 / panel.pitch_mm)
    side = panel.pitch_mm * scale

    def below(cell: str, offset: Point) -> Point:
        x, y = place(panel, cell, offset)
        return (width - x) * scale, y * scale

    parts = []
    for cell in sorted(panel.cells):
        x, y = below(cell, (100, 0))
        parts.append(box(x, y, side, side, "none", "#aaaaaa", 0.2))
        parts.append(text(x + side * 0.95, y + side * 0.36, cell, side * 0.17, GREY, "end"))
    leds = [(n, below(cell, LED_AT)) for n, cell in enumerate(panel.leds, 1) if cell]
    parts.append(line([point for _, point in leds], "#a9d8b8", side * 0.04))
    for n, point in leds:
        parts.append(
            circle(*point, side * 0.13, DATA) + text(*point, n, side * 0.14, WHITE, room=side * 0.24)
        )
    buttons = panel_buttons(panel)
    for bit, switch in panel.switches.items():
        if cell_above := panel.cell_of(switch):
            x, y = below(cell_above, (46, 84 if switch.kind == "push" and panel.reeds else 62))
            size, mark = side * 0.16, "*" * (switch.kind == "push")
        else:
            x, y = 16 + buttons.index(switch.name) * 31, side * rows + 14
            size, mark = 3.6, ""
            parts.append(box(x - 14, y - 9, 28, 13, PALE, r=2) + text(x, y - 5, switch.name.upper(), 3.6))
        first, *columns = wires_of(panel, bit)
        parts.append(text(x - size / 3, y, mark + first, size, ROW, "end" if columns else "middle"))
        parts += [text(x, y, column, size, COLUMN, "start") for column in columns]
    in_a_matrix = isinstance(panel.wiring, MatrixWiring)
    wires = "R and C are each switch's row and column wires" if in_a_matrix else "S is each switch's own wire"
    words = (
        f"The board is turned over sideways, so a1 is at the bottom right. {wires}; "
        "* marks a button under a space. Green counts the LEDs from the input."
    )
    return page(f"Seen from below: {panel.name}", paragraph(0, 2, words, 3.6, PAGE[0]) + at(0, 16, *parts))
