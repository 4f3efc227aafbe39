"""The lists of parts and tools: as pages, and for a spreadsheet."""

import csv
from collections.abc import Sequence
from io import StringIO

from hardware.kit.parts import Part, parts, tools
from hardware.kit.sheets import GREY, PAGE, PALE, TOP, page
from hardware.kit.svg import LEADING, WHITE, at, box, paragraph, text, wrapped
from hardware.kit.woodwork import reed_cells
from hardware.panel import Panel

MAGNET_WARNING = (
    "Swallowed magnets can tear the gut, and kill. Seal each inside a base too large to swallow; never "
    "glue one under card. Check the bases before play, and lock spares away. If one may have been "
    "swallowed, get emergency care at once."
)
WARNING_HEIGHT = 25
ESTIMATES = (
    "Prices are rough estimates in US dollars, for the whole line and without postage. They are not quotes."
)
DETAIL, DETAIL_ROOM = 3.3, 130


def magnet_warning() -> str:
    words = text(5, 5.5, "MAGNETS", 4.6, WHITE, "start") + paragraph(5, 11.5, MAGNET_WARNING, 3.6, 190, WHITE)
    return box(0, 0, PAGE[0], WARNING_HEIGHT, "#b3261e", r=2) + words


def parts_list(panel: Panel, pieces: int) -> list[str]:
    return _pages(f"Parts: {panel.name}", parts(panel, pieces), warn=bool(reed_cells(panel)))


def tools_list(panel: Panel) -> list[str]:
    listed = tools(panel)
    return _pages(f"Tools: {panel.name}", listed, warn=False) if listed else []


def _pages(title: str, listed: Sequence[Part], warn: bool) -> list[str]:
    total = text(0, 4, ESTIMATES, 3, GREY, "start", False)
    total += text(PAGE[0] - 2, 4, f"In all, about ${sum(part.price for part in listed)}", 3.8, anchor="end")
    rows = [(WARNING_HEIGHT + 2.0, magnet_warning())] * warn
    rows += [*(_row(part, WHITE if n % 2 else PALE) for n, part in enumerate(listed)), (7, total)]
    bodies, y = [""], 0.0
    for height, row in rows:
        if y + height > PAGE[1] - TOP:
            bodies.append("")
            y = 0
        bodies[-1] += at(0, y, row)
        y += height
    return [page(title, body) for body in bodies]


def _row(part: Part, shade: str) -> tuple[float, str]:
    height = 3.1 + len(wrapped(part.detail, DETAIL, DETAIL_ROOM)) * DETAIL * LEADING
    return height, (
        box(0, 0, PAGE[0], height, shade)
        + text(12, 3.6, f"{part.amount} {part.unit}".strip(), 3.6, anchor="end")
        + text(15, 3.6, part.name, 3.6, anchor="start")
        + paragraph(55, 3.6, part.detail, DETAIL, DETAIL_ROOM)
        + text(PAGE[0] - 2, 3.6, f"~ ${part.price}", 3.3, GREY, "end", False)
    )


def spreadsheet(panel: Panel, pieces: int) -> bytes:
    """No words from a panel file go in, so no cell can be a formula. Excel needs the mark to read UTF-8."""
    writer = csv.writer(stream := StringIO())
    writer.writerow(("kind", "quantity", "unit", "name", "detail", "estimated price of the line (USD)"))
    if reed_cells(panel):
        writer.writerow(("warning", "", "", "Magnets", MAGNET_WARNING, ""))
    for kind, listed in (("part", parts(panel, pieces)), ("tool", tools(panel))):
        writer.writerows(
            (kind, part.amount, part.unit, part.name, part.detail, part.price) for part in listed
        )
    return stream.getvalue().encode("utf-8-sig")
