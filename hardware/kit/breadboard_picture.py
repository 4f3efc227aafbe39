"""Where each lead of a breadboard panel goes. The breadboard is at true scale, to be stood on its picture."""

from collections.abc import Mapping
from itertools import cycle

from hardware.kit import breadboard
from hardware.kit.breadboard import COLUMNS, LEGS_APART, Button, Lead
from hardware.kit.header import place_of
from hardware.kit.matrix import DATA
from hardware.kit.power import PLUS
from hardware.kit.sheets import GREY, HEIGHT, PAGE, PALE, Printable, page
from hardware.kit.svg import (
    BLACK,
    WHITE,
    Point,
    at,
    box,
    circle,
    line,
    number,
    paragraph,
    stroke,
    text,
    through,
)
from hardware.kit.words import say
from hardware.panel import Panel
from userfiles.cells import cell_at

COLOURS = ("#d9730d", "#1f5fbf", "#7d3c98", "#8a5a2b", "#0e8a94", "#c2338a")
"""The buttons' leads, by turns. Red, black and green are kept for power and data."""
STICK_COLOURS = {"5V": PLUS, "GND": BLACK, "DIN": DATA}
BLUE, BOARD_GREEN, LEAD = "#2f6fd0", "#dcefe0", 0.9

# From the top of the page down: the sticks, the computer, the breadboard and the list.
STICK_X, STICK_Y, STICK_SIZE, STICK_GAP = 17, 5, (82, 14), 8
HEADER_X, HEADER_Y, PIN_GAP = 34, 48, 5.6
ROWS_APART = {"pi": 6, "pico": 22}
COMPUTER_FOOT = 76
HOLE = 2.54
BOARD_X, BOARD_Y, BOARD_SIZE = 13, 102, (165, 54)
MIDDLE = BOARD_Y + BOARD_SIZE[1] / 2
TOP_ROW, BOTTOM_ROW, GROUND_RAIL = MIDDLE - 5.5 * HOLE, MIDDLE + 5.5 * HOLE, MIDDLE + 9.3 * HOLE
LIST_Y = 172

_SOCKETS = {
    "pi": ("SD", HEADER_X - 8.5, HEADER_Y + 15),
    "pico": ("USB", HEADER_X + 19 * PIN_GAP + 6, HEADER_Y + ROWS_APART["pico"] / 2),
}


def breadboard_picture(panel: Panel, host: str) -> str:
    buttons = list(zip(breadboard.buttons(panel, host), cycle(COLOURS)))
    to_sticks, ground = breadboard.stick_leads(panel, host), breadboard.ground_lead(host)
    wired = [(breadboard.gpio_lead(host, button.line), button, colour) for button, colour in buttons]
    outer = sorted(
        (_pin_at(host, lead.pin)[0] for lead, _, _ in wired if place_of(host, lead.pin)[1]), reverse=True
    )
    rows = [
        (lead, colour, say("breadboard.to-column", button=_name(button), column=button.column))
        for lead, button, colour in wired
    ]
    rows.append((ground, BLACK, say("breadboard.to-rail")))
    rows += [
        (lead, STICK_COLOURS[mark], say("breadboard.to-stick", mark=mark)) for mark, lead in to_sticks.items()
    ]
    parts = [
        _computer(host),
        _board(),
        *(_button(button) for button, _ in buttons),
        _sticks(panel),
        _to_rail(_pin_at(host, ground.pin)),
        *(_to_button(host, lead, button, colour, outer) for lead, button, colour in wired),
        *(_to_stick(host, lead, n, STICK_COLOURS[mark]) for n, (mark, lead) in enumerate(to_sticks.items())),
        *(at(*_pin_at(host, lead.pin), _badge(lead.pin, colour)) for lead, colour, _ in rows),
        at(0, LIST_Y, _list(rows)),
    ]
    title = say("breadboard.title", computer=host.title(), panel=panel.name)
    return page(title, "".join(parts), say("breadboard.stand"))


def paper_board(overlay: Printable, panel: Panel, lamps: Mapping[str, str]) -> str:
    """No holes lie under a breadboard's overlay, so it is shrunk to one page. `lamps` explains cells."""
    scale = min(1, PAGE[0] / overlay.width_mm, HEIGHT / 2 / overlay.height_mm)
    words = say("breadboard.paper")
    (columns, rows), pitch, top = panel.size, panel.pitch_mm * scale, 24
    foot = top + rows * pitch
    parts = [paragraph(0, 2, words, 3.6, 200, lines=3), at(0, top, overlay.svg, scale=scale)]
    for column in range(columns):
        x = (column + 0.5) * pitch
        parts += [
            text(x, top - 4, cell_at(column, rows - 1), 4.4),
            text(x, foot + 4, cell_at(column, 0), 4.4),
        ]
    for n, (cell, meaning) in enumerate(sorted(lamps.items())):
        y = foot + 16 + n * 7
        parts += [text(0, y, cell, 4, anchor="start"), text(10, y, meaning, 3.6, BLACK, "start", False)]
    return page(overlay.title, "".join(parts))


def _name(button: Button) -> str:
    return say(f"buttons.{button.switch.name}") if button.switch.kind == "button" else button.switch.name


def _pin_at(host: str, pin: int) -> Point:
    along, outer = place_of(host, pin)
    if host == "pico":
        along = 19 - along  # Its pins point down, so it is wired lying on its back.
    return HEADER_X + along * PIN_GAP, HEADER_Y + ROWS_APART[host] * (not outer)


def _column(column: float) -> float:
    return BOARD_X + BOARD_SIZE[0] / 2 + (column - (COLUMNS + 1) / 2) * HOLE


def _badge(pin: int, colour: str) -> str:
    return circle(0, 0, 2.4, colour) + text(0, 0, pin, 2.8, WHITE)


def _lead(path: str, colour: str) -> str:
    """The white edge shows that two leads cross without joining."""
    return stroke(path, WHITE, LEAD + 0.7, cap="butt") + stroke(path, colour, LEAD)


def _sweep(start: Point, end: Point) -> str:
    """Path data that goes on from `start` to `end`, and is upright at both."""
    middle = (start[1] + end[1]) / 2
    return "C" + " ".join(map(number, (start[0], middle, end[0], middle, *end)))


def _computer(host: str) -> str:
    left, top = HEADER_X - 10, HEADER_Y - 5
    parts = [box(left, top, 19 * PIN_GAP + 16, COMPUTER_FOOT - top, BOARD_GREEN, DATA, 0.4, r=3)]
    socket, x, y = _SOCKETS[host]
    parts.append(box(x - 5.5, y - 4.5, 11, 9, "#cccccc", GREY, 0.3) + text(x, y, socket, 3.2))
    parts += [at(*_pin_at(host, pin), _badge(pin, "#a9b3ab")) for pin in range(1, 41)]
    return "".join(parts) + paragraph(0, HEADER_Y - 3, say(f"breadboard.seen-{host}"), 2.8, 19, GREY)


def _holes(y: float, first: int, last: int) -> str:
    """A row of square holes, as one dashed line."""
    ends = [(_column(first) - 0.5, y), (_column(last) + 0.5, y)]
    return line(ends, "#b5b0a6", 1, f"1 {number(HOLE - 1)}", "butt")


def _board() -> str:
    parts = [box(BOARD_X, BOARD_Y, *BOARD_SIZE, "#faf8f3", GREY, 0.4, r=2)]
    parts.append(box(BOARD_X + 0.2, MIDDLE - 1.2, BOARD_SIZE[0] - 0.4, 2.4, "#e2ded4"))
    for side in (-1, 1):
        parts += [_holes(MIDDLE + side * (1.5 + row) * HOLE, 1, COLUMNS) for row in range(5)]
        for rail, edge, colour in ((-0.5, -1, PLUS), (0.5, 1, BLUE)):
            y = MIDDLE + (side * 8.8 + rail) * HOLE
            parts += [_holes(y, first, first + 4) for first in range(3, COLUMNS - 4, 6)]
            parts.append(
                line([(_column(2), y + edge * 1.8), (_column(COLUMNS - 1), y + edge * 1.8)], colour, 0.3)
            )
    return "".join(parts)


def _button(button: Button) -> str:
    """Its lead and its link to ground go to opposite corners, which a press joins however it is turned."""
    left, right = _column(button.column), _column(button.column + LEGS_APART)
    x, foot = (left + right) / 2, BOARD_Y + BOARD_SIZE[1]
    legs = (
        line([(leg, MIDDLE - 1.5 * HOLE), (leg, MIDDLE + 1.5 * HOLE)], GREY, 0.9) for leg in (left, right)
    )
    return (
        "".join(legs)
        + box(x - 3, MIDDLE - 3, 6, 6, "#c4c8cc", BLACK, 0.3, r=0.6)
        + circle(x, MIDDLE, 1.8, BLACK)
        + _lead(through([(right, BOTTOM_ROW), (right, GROUND_RAIL)]), BLACK)
        + "".join(circle(right, y, 0.9, BLACK) for y in (BOTTOM_ROW, GROUND_RAIL))
        + text(right - 1.2, BOTTOM_ROW + 3.2, button.column + LEGS_APART, 2.6, anchor="end")
        + text(x, foot + 4.5, _name(button), 4.4, room=7.4)
    )


def _to_button(host: str, lead: Lead, button: Button, colour: str, outer: list[float]) -> str:
    """A lead from the far row goes round the computer's end, outside those from the pins to its right."""
    (x, y), end = _pin_at(host, lead.pin), _column(button.column)
    path = through([(x, y)])
    if place_of(host, lead.pin)[1]:
        lane = outer.index(x) * min(2.4, 12 / len(outer))
        x = HEADER_X + 19 * PIN_GAP + 9 + lane
        path += f"V{number(y - 7 - lane)}H{number(x)}"
    path += f"V{COMPUTER_FOOT}" + _sweep((x, COMPUTER_FOOT), (end, BOARD_Y)) + f"V{number(TOP_ROW)}"
    label = text(end + 1.2, TOP_ROW - 3.2, button.column, 2.6, colour, "start")
    return _lead(path, colour) + circle(end, TOP_ROW, 0.9, colour) + label


def _to_rail(pin: Point) -> str:
    beside, end = BOARD_X - 4, _column(breadboard.FIRST_COLUMN)
    path = through([pin, (pin[0], COMPUTER_FOOT)]) + _sweep((pin[0], COMPUTER_FOOT), (beside, BOARD_Y - 6))
    return _lead(f"{path}V{number(GROUND_RAIL)}H{number(end)}", BLACK) + circle(end, GROUND_RAIL, 0.9, BLACK)


def _stick_pin_y(n: int) -> float:
    return STICK_Y + STICK_SIZE[1] / 2 + (n - 1) * 4


def _to_stick(host: str, lead: Lead, n: int, colour: str) -> str:
    """A lead from the near row slips between two pins of the far one."""
    x, y = _pin_at(host, lead.pin)
    corners = [(x, y)]
    if not place_of(host, lead.pin)[1]:
        x += PIN_GAP / 2
        corners.append((x, y - PIN_GAP / 2))
    level, beside = STICK_Y + STICK_SIZE[1] + 12 - 2.4 * n, STICK_X - 9 + 2.4 * n
    corners += [(x, level), (beside, level), (beside, _stick_pin_y(n)), (STICK_X, _stick_pin_y(n))]
    return _lead(through(corners), colour)


def _sticks(panel: Panel) -> str:
    (width, height), parts = STICK_SIZE, []
    for n, cells in enumerate(breadboard.sticks(panel)):
        left = STICK_X + n * (width + STICK_GAP)
        parts.append(box(left, STICK_Y, width, height, "#33383d", r=1.5))
        parts.append(text(left, STICK_Y - 3, say("breadboard.stick", number=n + 1), 3.4, anchor="start"))
        for row, (mark, colour) in enumerate(STICK_COLOURS.items()):
            y = _stick_pin_y(row)
            parts.append(text(left + 1, y, mark, 2.6, WHITE, "start"))
            parts.append(text(left + width - 1, y, mark.replace("DIN", "DOUT"), 2.6, WHITE, "end"))
            if n:
                parts.append(line([(left - STICK_GAP, y), (left, y)], colour, LEAD, cap="butt"))
        for place in range(breadboard.STICK):
            x, y = left + 12.5 + place * 8, STICK_Y + height / 2
            cell = cells[place] if place < len(cells) else None
            parts.append(box(x - 3, y - 3, 6, 6, WHITE, r=0.8) + text(x, y, cell or "", 3, room=6))
    return "".join(parts)


def _list(rows: list[tuple[Lead, str, str]]) -> str:
    """Each lead from the computer, to be ticked off."""
    down = -(-len(rows) // 3)
    parts = [text(0, 0, say("breadboard.list"), 3.6, anchor="start")]
    for n, (lead, colour, goal) in enumerate(rows):
        row = box(0, -3, 61, 6, PALE, r=1) + at(3.5, 0, _badge(lead.pin, colour))
        row += text(7.5, 0, lead.name, 3, GREY, "start", False)
        row += text(22, 0, goal, 3.2, anchor="start", room=38)
        parts.append(
            at(n // down * 64.5, 7 + n % down * 6.8, row, box(56, -1.8, 3.6, 3.6, WHITE, GREY, 0.25))
        )
    return "".join(parts) + paragraph(0, 9 + down * 6.8, say("breadboard.notes"), 3.3, 200)
