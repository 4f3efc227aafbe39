"""The switches' wiring: as a circuit, and as it lies under the board."""

from collections.abc import Callable, Iterator

from hardware.geometry import Grid
from hardware.kit.sheets import GREY, PAGE, PALE, page
from hardware.kit.svg import BLACK, WHITE, Point, at, box, circle, line, paragraph, shape, stroke, text
from hardware.kit.woodwork import cells_size, is_lit_from_below, led_place, panel_buttons, place, spaces
from hardware.kit.words import named, pin_label, say, switch_word
from hardware.panel import Panel
from hardware.wiring import MatrixWiring

ROW, COLUMN, DATA = "#1f5fbf", "#b8500a", "#1e8449"
CLOSED = "#a31cb0"


def contact(normally_closed: bool) -> str:
    """A switch at rest, from the origin to 8 on its right."""
    if normally_closed:
        return stroke("M0 0H2L6.4 -1.4M5.6 -1.9V0H8", CLOSED, 0.45)
    return stroke("M0 0H2L5.4 -1.6M5.6 0H8", BLACK, 0.3)


def contact_note(panel: Panel) -> str:
    return " " + say("matrix.normally-closed") if panel.wiring.normally_closed else ""


def circuit(panel: Panel, wiring: MatrixWiring, host: str) -> str:
    pins = panel.pins(host)
    (rows, columns), left, top = wiring.split(pins), 36, 112
    across, down = min(18, (PAGE[0] - left) / len(columns)), min(14, 122 / len(rows))
    scale = min(across, down) / 12
    parts = [_one_crossing(panel, wiring.diodes)]
    row_labels, column_labels = ([pin_label(pins, host, pin) for pin in side] for side in (rows, columns))
    parts.append(crossed_wires(row_labels, column_labels, left, top, across, down))
    for bit, switch in panel.switches.items():
        row, column = wiring.crossing(bit)
        symbol = _switch_and_diode(wiring.diodes, switch in wiring.normally_closed)
        name = text(5.6, -10, switch_word(panel, switch), 2.9, room=10)
        parts.append(at(left + column * across, top + (row + 1) * down, symbol, name, scale=scale))
    return page(say("matrix.title", computer=pins.title(host), panel=panel.name), "".join(parts))


def crossed_wires(
    rows: list[str], columns: list[str], left: float, top: float, across: float, down: float
) -> str:
    """The row and column wires, `down` and `across` apart. Each is numbered, and says what it goes to."""
    parts = []
    for n, label in enumerate(rows, 1):
        y = top + n * down
        parts.append(line([(left - 2, y), (left + across * len(columns), y)], ROW, 0.5))
        parts.append(text(left - 3, y, named(f"R{n}", label), 3.1, ROW, "end"))
    for n, label in enumerate(columns):
        x = left + n * across
        parts.append(line([(x, top - 2), (x, top + down * (len(rows) - 0.3))], COLUMN, 0.5))
        parts.append(at(x, top - 3, text(0, 0, named(f"C{n + 1}", label), 3.1, COLUMN, "start"), turn=-90))
    return "".join(parts)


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


def _one_crossing(panel: Panel, diodes: str) -> str:
    band = 65 if diodes == "to-rows" else 55
    cell = "a1" if "a1" in panel.cells else next(iter(panel.geometry.points))
    words = say("matrix.crossing", band=say(f"matrix.band-{diodes}"), naming=say("matrix.naming", cell=cell))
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
        + text(14, 8, say("common.column-wire"), 3.4, COLUMN)
        + text(92, 55, say("common.row-wire"), 3.4, ROW, "end")
        + text(33, 20, say("common.switch"), 3.4)
        + text(61, 20, "1N4148", 3.4)
        + text(band + 1, 34, say("matrix.band"), 3.4)
        + paragraph(102, 14, words + contact_note(panel), 3.8, 84, lines=10)
    )


def underside(panel: Panel) -> str:
    (width, height), is_grid = cells_size(panel), isinstance(panel.geometry, Grid)
    scale = min(PAGE[0] / width, 186 / height, 30 / panel.pitch_mm)
    side = panel.pitch_mm * scale

    def below(x: float, y: float) -> Point:
        return (width - x) * scale, y * scale

    leds = [(n, below(*led_place(panel, cell))) for n, cell in enumerate(panel.leds, 1) if cell]
    parts = [*(_squares if is_grid else _rounds)(panel, below, side)]
    parts.append(line([point for _, point in leds], "#a9d8b8", side * 0.04))
    for n, point in leds:
        parts.append(
            circle(*point, side * 0.13, DATA) + text(*point, n, side * 0.14, WHITE, room=side * 0.24)
        )
    buttons, reed_row = panel_buttons(panel), 78 if is_lit_from_below(panel) else 62
    for bit, switch in panel.switches.items():
        if cell_above := panel.cell_of(switch):
            row = reed_row + 22 * bool(switch.kind == "push" and panel.reeds)
            x, y = below(*place(panel, cell_above, (46, row)))
            size, mark = side * 0.16, "*" * (switch.kind == "push")
        else:
            x, y = 16 + buttons.index(switch.name) * 31, height * scale + 14
            size, mark = 3.6, ""
            parts.append(
                box(x - 14, y - 9, 28, 13, PALE, r=2)
                + text(x, y - 5, say(f"buttons.{switch.name}"), 3.6, room=28)
            )
        first, *columns = panel.wiring.labels(bit)
        parts.append(text(x - size / 3, y, mark + first, size, ROW, "end" if columns else "middle"))
        parts += [text(x, y, column, size, COLUMN, "start") for column in columns]
    turned = say("below.grid") if is_grid else say("below.free")
    words = say("below.about", turned=turned, legend=say(panel.wiring.LEGEND))
    return page(
        say("below.title", panel=panel.name),
        paragraph(0, 2, words, 3.6, PAGE[0], lines=3) + at(0, 16, *parts),
    )


def _squares(panel: Panel, below: Callable[[float, float], Point], side: float) -> Iterator[str]:
    for cell in sorted(panel.cells):
        x, y = below(*place(panel, cell, (100, 0)))
        yield box(x, y, side, side, "none", "#aaaaaa", 0.2)
        yield text(x + side * 0.95, y + side * 0.36, cell, side * 0.17, GREY, "end")


def _rounds(panel: Panel, below: Callable[[float, float], Point], side: float) -> Iterator[str]:
    """Each space is tied to its LED. A lamp needs no more than its LED's number."""
    right, bottom = cells_size(panel)
    yield box(0, 0, below(0, 0)[0], below(right, bottom)[1], "none", "#aaaaaa", 0.2)
    for cell in sorted(spaces(panel)):
        centre, name_row = below(*place(panel, cell)), 31 if is_lit_from_below(panel) else 42
        if cell in panel.leds:
            yield line([centre, below(*led_place(panel, cell))], PALE, side * 0.3)
        yield circle(*centre, side * 0.4, PALE)
        yield text(*below(*place(panel, cell, (46, name_row))), cell, side * 0.17, GREY, room=side * 0.7)
