"""Two pages to take to the machines: what to cut and print, and how it goes together."""

from cmath import rect, tau
from math import ceil

from hardware.kit import woodwork
from hardware.kit.cad import baffle, case, solids
from hardware.kit.cad.flat import Circle, Outline, Sheet
from hardware.kit.cad.formats import COLOURS, CUT
from hardware.kit.parts import why_no_bases
from hardware.kit.section import BARK, COPPER, GLASS, WOOD
from hardware.kit.sheets import GREY, PAGE, PALE, page
from hardware.kit.shopping import magnet_warning
from hardware.kit.svg import (
    BLACK,
    WHITE,
    Point,
    at,
    box,
    circle,
    line,
    paragraph,
    stroke,
    text,
    through,
    wrapped,
)
from hardware.kit.woodwork import BASE_FLOOR, BASE_HEIGHT, CASE_DEPTH, MAGNET, PLYWOOD, REED, REED_SUNK, SHEET
from hardware.kit.words import say
from hardware.panel import Panel

ROW, THUMBNAIL = 30, (44, 26)
SPARE = 10
"""Stock is this much larger than its parts, in millimetres, so that no cut runs along its edge."""
PLASTIC, SLOT, DARK_WOOD = "#9cc3e6", "#dcebf7", "#d9b877"


def instructions(panel: Panel, cut: list[Sheet], base_count: int) -> list[str]:
    return [
        page(say("laser.title", panel=panel.name), _cutting_list(panel, cut)),
        page(say("assembly.title", panel=panel.name), _assembly(panel, base_count)),
    ]


def _cutting_list(panel: Panel, cut: list[Sheet]) -> str:
    words = say("laser.lines", thick=SHEET) + (" " + say("laser.no-baffle")) * (not baffle.footprints(panel))
    parts, top = [paragraph(0, 2, words, 3.6, 200)], 6 + 4.67 * len(wrapped(words, 3.6, 200))
    for n, sheet in enumerate(cut):
        width, height = sheet.size
        stock = say(
            "laser.stock",
            copies=sheet.copies,
            thick=f"{sheet.thickness:g}",
            width=ceil(width) + SPARE,
            height=ceil(height) + SPARE,
        )
        row = (
            box(0, 0, PAGE[0], ROW, WHITE if n % 2 else PALE)
            + at(2, ROW / 2, _thumbnail(sheet))
            + text(52, 8, f"cut/{sheet.name}", 4.2, anchor="start")
            + text(52, 15, stock, 3.6, BLACK, "start", False)
            + paragraph(52, 21, sheet.purpose, 3.6, 140, GREY, lines=2)
        )
        parts.append(at(0, round(top) + n * ROW, row))
    return "".join(parts)


def _thumbnail(sheet: Sheet) -> str:
    """Its cuts as one path, which is far quicker to turn into PDF than a shape for each."""

    def path(outline: Outline) -> str:
        if not isinstance(outline, Circle):
            return through(outline) + "Z"
        rim = (complex(outline.x, outline.y) + rect(outline.across / 2, n * tau / 16) for n in range(16))
        return path([(point.real, point.imag) for point in rim])

    scale = min(THUMBNAIL[0] / sheet.size[0], THUMBNAIL[1] / sheet.size[1])
    cuts = "".join(path(outline) for flat in sheet.flats for outline in (flat.edge, *flat.holes))
    return at(0, -sheet.size[1] * scale / 2, stroke(cuts, COLOURS[CUT], 0.15 / scale), scale=scale)


def _assembly(panel: Panel, base_count: int) -> str:
    holder = at(0, 134, _holder(panel)) if woodwork.has_glass_reeds(panel) else ""
    warning = at(0, 218, magnet_warning()) if woodwork.reed_cells(panel) else ""
    return _case(panel) + at(0, 92, _base(panel, base_count)) + holder + warning


def _callouts(notes: list[tuple[Point, str]], origin: Point, scale: float, top: float, gap: float) -> str:
    """A column of notes, each tied to its point of a picture that is drawn at `origin` and `scale`."""
    parts, left = [], 82
    for n, ((u, v), words) in enumerate(notes):
        point, y = (origin[0] + u * scale, origin[1] + v * scale), top + n * gap
        parts.append(line([point, (left - 5, y), (left - 1, y)], GREY, 0.2) + circle(*point, 0.6, BLACK))
        parts.append(paragraph(left, y, words, 3.4, PAGE[0] - left + 6, lines=3))
    return "".join(parts)


def _case(panel: Panel) -> str:
    """A corner, cut through a wall's tabs. The origin is the edge of the top."""
    foot, inside, reach, scale = PLYWOOD + CASE_DEPTH, case.INSIDE, 62, 1.1
    blocks = [foot - (n + 1) * SHEET for n in range(case.BLOCK_LAYERS)]
    parts = [box(0, y, reach, SHEET, WOOD, BARK, 0.2) for y in (*range(0, PLYWOOD, SHEET), foot)]
    parts.append(box(case.INSET, SHEET, SHEET, foot, DARK_WOOD, BARK, 0.2))
    parts += [box(inside, y, case.BLOCK, SHEET, WOOD, BARK, 0.2) for y in blocks]
    screw = inside + case.BLOCK / 3
    parts.append(
        box(screw - 1.2, foot - 9, 2.4, 12, COPPER) + box(screw - 2.8, foot + SHEET, 5.6, 1.5, COPPER)
    )
    parts.append(box(woodwork.BORDER - case.FENCE, -SHEET, case.FENCE, SHEET, DARK_WOOD, BARK, 0.2))
    notes: list[tuple[Point, str]] = [
        ((58, 1.5), say("assembly.top")),
        ((6.5, 34), say("assembly.walls")),
        ((30, foot - 4), say("assembly.blocks", count=case.BLOCK_LAYERS)),
        ((58, foot + 1.5), say("assembly.back")),
    ]
    if baffle.footprints(panel):
        parts.append(
            box(woodwork.BORDER, PLYWOOD, reach - woodwork.BORDER, baffle.DEPTH, DARK_WOOD, BARK, 0.2)
        )
        notes.insert(1, ((58, PLYWOOD + 7), say("assembly.baffle")))
    heading = text(0, 2, say("assembly.case"), 4.2, anchor="start")
    return heading + at(2, 14, *parts, scale=scale) + _callouts(notes, (2, 14), scale, top=8, gap=17)


def _base(panel: Panel, count: int) -> str:
    if refusal := why_no_bases(panel):
        return paragraph(0, 8, refusal, 3.8, PAGE[0], lines=6)
    across = woodwork.base_across(panel)
    parts = [box(-across / 2, -BASE_HEIGHT, across, BASE_HEIGHT, PLASTIC, BLACK, 0.15, r=solids.CHAMFER)]
    words = say("assembly.solid")
    if woodwork.reed_cells(panel):
        parts.append(box(-solids.POCKET[0] / 2, -solids.PAUSE_AT, *solids.POCKET, WHITE))
        parts.append(box(-MAGNET[0] / 2, -BASE_FLOOR - MAGNET[1], *MAGNET, "#c0392b"))
        words += " " + say("assembly.pause", height=f"{solids.PAUSE_AT:g}")
    heading = text(0, 2, say("assembly.base", count=count), 4.2, anchor="start")
    return heading + at(36, 26, *parts, scale=1.5) + paragraph(82, 10, words, 3.4, 114, lines=7)


def _holder(panel: Panel) -> str:
    """Cut along its slot. The origin is the top of the wood."""
    half, plug, bore = solids.HOLDER_BODY[1] / 2, solids.HOLDER_PLUG / 2, solids.HOLDER_BORE / 2
    seat, scale, hole = REED_SUNK + REED[1], 2.6, woodwork.REED_HOLE / 2
    wire = through([(0, 1.6), (1.8, 1.6), (1.8, 25)])
    parts = (
        box(-13, 0, 26, PLYWOOD, WOOD, BARK, 0.15)
        + box(-hole, 0, 2 * hole, PLYWOOD, WHITE, BARK, 0.15)
        + box(-half, PLYWOOD, 2 * half, solids.SHOULDER, PLASTIC)
        + box(-plug, solids.HOLDER_SUNK, 2 * plug, PLYWOOD, PLASTIC)
        + box(0, solids.HOLDER_SUNK, plug, PLYWOOD, SLOT)
        + box(0, PLYWOOD, half, seat - PLYWOOD, SLOT)
        + box(solids.SEAT_EDGE, seat, half - solids.SEAT_EDGE, solids.HOLDER_SEAT, SLOT)
        + box(-bore, solids.HOLDER_SUNK, 2 * bore, seat - solids.HOLDER_SUNK, WHITE)
        + box(-REED[0] / 2, REED_SUNK, *REED, GLASS, GREY, 0.15, r=1)
        + stroke(wire, COPPER, 0.3)
        + stroke("M1.8 3V24", BLACK, 1)
        + stroke("M0 1V10.5L-0.2 11.5M0.2 10.5L0 11.5V25", COPPER, 0.4)
    )
    notes: list[tuple[Point, str]] = [
        ((0, 1.6), say("assembly.solder")),
        ((1.8, 12), say("assembly.drop")),
        ((4, 17), say("assembly.push")),
    ]
    heading = text(0, 2, say("assembly.holder", count=len(woodwork.reed_cells(panel))), 4.2, anchor="start")
    heading += text(82, 2, say("assembly.upright"), 3.4, BLACK, "start", False)
    return heading + at(36, 10, parts, scale=scale) + _callouts(notes, (36, 10), scale, top=12, gap=20)
