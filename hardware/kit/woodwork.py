"""The board's measurements, in millimetres, and the template to drill it by."""

from typing import NamedTuple

from hardware.kit.grid import BASE, CELL, LED_AT, STAND_AT, point_in
from hardware.kit.sheets import GREY, Printable
from hardware.kit.svg import BLACK, Point, at, box, circle, line, number, paragraph, stroke, text
from hardware.panel import Panel
from hardware.signals import BUTTONS, Switch

SHEET, LAYERS = 3, 3
"""A laser cuts thin plywood, and makes the top of several layers."""
PLYWOOD = SHEET * LAYERS
CASE_DEPTH = 50
BORDER = 15
BUTTON_STRIP, BUTTON_GAP = 50, 26
REED_HOLE, PUSH_HOLE, BUTTON_HOLE = 5, 4, 16
MAGNET = 10, 2
"""Across, and thick."""
BASE_FLOOR = 1.5
BASE_HEIGHT = BASE_FLOOR + 2 * SHEET
"""A base is a floor, a layer with a hole for the magnet, and a lid."""
REED = 2, 14
"""The glass: across, and long."""
REED_SUNK = 4
"""From the top of the wood down to the glass, which leaves room to bend or solder the upper lead."""
PUSH_BODY = 6
SMALLEST_BASE = 35
"""Wider than the 31.7 mm cylinder by which toys are tested for small parts."""
INKS = {"LED": "#c0392b", "reed": "#1f5fbf", "space button": "#1e8449", "panel button": "#7d3c98"}


class Hole(NamedTuple):
    kind: str
    name: str
    at: Point
    """From the top left of the cells, seen from above."""
    across: float


def led_hole(panel: Panel) -> int:
    """Small cells have no room for the 12 mm pixels of a ready-wired string."""
    return 12 if panel.pitch_mm >= 35 else 5


def base_across(panel: Panel) -> int:
    return max(SMALLEST_BASE, round(min(panel.pitch_mm, 60) * BASE / CELL))


def reed_cells(panel: Panel) -> list[str]:
    """The spaces' reeds, and those that stand in for buttons."""
    return sorted({*panel.reeds, *panel.button_cells.values()})


def push_offset(panel: Panel) -> float:
    """A space's button is to the left of its reed, and still under the piece."""
    return max(6, panel.pitch_mm * 0.18) if reed_cells(panel) else 0


def panel_buttons(panel: Panel) -> list[str]:
    """Those that are real buttons, and not squares."""
    wired = set(panel.switches.values())
    return [name for name in BUTTONS if Switch("button", name) in wired and name not in panel.button_cells]


def cells_size(panel: Panel) -> Point:
    return panel.size[0] * panel.pitch_mm, panel.size[1] * panel.pitch_mm


def plywood_size(panel: Panel) -> Point:
    (width, height), buttons = cells_size(panel), len(panel_buttons(panel))
    return width + BUTTON_STRIP * bool(buttons) + 2 * BORDER, max(height, buttons * BUTTON_GAP) + 2 * BORDER


def place(panel: Panel, cell: str, offset: Point = STAND_AT) -> Point:
    x, y = point_in(cell, panel.size[1], offset)
    return x * panel.pitch_mm / CELL, y * panel.pitch_mm / CELL


def holes(panel: Panel) -> list[Hole]:
    lit = dict.fromkeys(cell for cell in panel.leds if cell)
    found = [Hole("LED", cell, place(panel, cell, LED_AT), led_hole(panel)) for cell in lit]
    for cell in reed_cells(panel):
        found.append(Hole("reed", cell, place(panel, cell), REED_HOLE))
    for cell in sorted(panel.pushes):
        x, y = place(panel, cell)
        found.append(Hole("space button", cell, (x - push_offset(panel), y), PUSH_HOLE))
    for n, name in enumerate(panel_buttons(panel)):
        where = cells_size(panel)[0] + 16, (n + 0.5) * BUTTON_GAP
        found.append(Hole("panel button", name, where, BUTTON_HOLE))
    return found


def drill_template(panel: Panel) -> Printable:
    (width, height), pitch, drilled = cells_size(panel), panel.pitch_mm, holes(panel)
    parts = []
    for cell in sorted(panel.cells):
        x, y = place(panel, cell, (0, 0))
        parts.append(box(x, y, pitch, pitch, "none", "#aaaaaa", 0.2))
        parts.append(text(x + pitch * 0.06, y + pitch * 0.88, cell, pitch * 0.1, GREY, "start"))
    parts.append(box(0.2, 0.2, width - 0.4, height - 0.4, "none", BLACK, 0.4))
    for hole in drilled:
        parts.append(at(*hole.at, _mark(hole)))
        if hole.kind == "panel button":
            parts.append(text(hole.at[0] + 12, hole.at[1], hole.name.upper(), 5, INKS[hole.kind], "start"))
    top = len(panel_buttons(panel)) * BUTTON_GAP + 8
    key = [text(0, 0, "SEEN FROM ABOVE", 4.2, anchor="start")]
    key.append(paragraph(0, 6, f"Leave {BORDER} mm of wood all round.", 3.4, 42))
    kinds = {hole.kind: hole for hole in drilled}
    for n, (kind, hole) in enumerate(kinds.items()):
        count = sum(other.kind == kind for other in drilled)
        key.append(line([(1, 19 + 11 * n), (1, 24 + 11 * n)], INKS[kind], 2))
        key.append(text(5, 19 + 11 * n, f"{kind}s", 3.8, INKS[kind], "start"))
        key.append(
            text(5, 24 + 11 * n, f"{count} holes, Ø {number(hole.across)} mm", 3.4, BLACK, "start", False)
        )
    parts.append(at(width + 5, top, *key))
    tall = max(height, top + 18 + 11 * len(kinds))
    return Printable(f"Drill template: {panel.name}", "".join(parts), width + BUTTON_STRIP, tall)


def _mark(hole: Hole) -> str:
    reach = hole.across / 2 + 1.5
    cross = stroke(f"M{-reach} 0H{reach}M0 {-reach}V{reach}", BLACK, 0.2)
    return circle(0, 0, hole.across / 2, "none", INKS[hole.kind], 0.5) + cross
