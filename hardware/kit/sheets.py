"""Pages that fit both A4 and Letter: cut-outs packed on them, and large pictures tiled over several."""

from collections.abc import Iterable, Sequence
from itertools import groupby, product
from math import ceil
from typing import NamedTuple

from hardware.kit.svg import BLACK, WHITE, at, box, line, shape, text
from hardware.kit.words import say
from userfiles.errors import ReedlightError, quoted

PAGE = 190, 260
"""What any printer reaches of either paper. Everything here is in millimetres."""
TOP, HEIGHT = 12, 236
"""The part of a page between its title and its ruler."""
TILE = 180, 230
OVERLAP = 10
GAP, HEADING = 2.5, 7
GREY, PALE = "#666666", "#f1eee7"


class Printable(NamedTuple):
    """A picture to be printed at its true size, and how many times."""

    title: str
    svg: str
    """A fragment in millimetres, from its top left corner."""
    width_mm: float
    height_mm: float
    copies: int = 1
    on_a_space: bool = False
    """It is drawn for 50 mm cells, and is printed smaller for smaller ones."""


class Window(NamedTuple):
    """The part of a large picture that one page shows."""

    x: float
    y: float
    width: float
    height: float

    @property
    def corner(self) -> tuple[float, float]:
        """Where it goes on the page."""
        return (PAGE[0] - self.width) / 2, TOP + (HEIGHT - TILE[1]) / 2


def page(title: str, body: str, note: str = "") -> str:
    """A `note` comes with a ruler, for what must be printed at true scale."""
    heading = text(0, 4, title, 5.5, anchor="start", room=144) + text(PAGE[0], 4, "reedlight", 3, GREY, "end")
    return heading + at(0, TOP, body) + (at(1, PAGE[1] - 9, _ruler(note)) if note else "")


def _ruler(note: str) -> str:
    ticks = "".join(line([(mm, 0), (mm, 2 if mm % 10 else 3.5)], BLACK, 0.2) for mm in range(0, 101, 5))
    return (
        box(0, 0, 100, 0.5, BLACK)
        + ticks
        + text(0, 6.5, say("sheets.ruler"), 3, GREY, "start", False)
        + text(PAGE[0] - 1, 2, note, 3.2, anchor="end", room=95)
    )


def packed(title: str, things: Iterable[Printable]) -> list[str]:
    """In rows, with each run of one title under that heading."""
    pages, y = [""], 0.0
    for heading, group in groupby((thing for thing in things if thing.copies), lambda thing: thing.title):
        for number, row in enumerate(_rows([thing for thing in group for _ in range(thing.copies)])):
            height = max(thing.height_mm for thing in row)
            if y + height + HEADING * (number == 0) > HEIGHT:
                pages.append("")
                y = 0
            if number == 0 or y == 0:
                pages[-1] += text(0, y + 3, heading, 3.6, GREY, "start", room=PAGE[0])
                y += HEADING
            x = 0.0
            for thing in row:
                pages[-1] += at(x, y, thing.svg)
                x += thing.width_mm + GAP
            y += height + GAP
    return [
        page(title, body, say("sheets.on-card", number=n, count=len(pages)))
        for n, body in enumerate(pages, 1)
        if body
    ]


def _rows(things: Sequence[Printable]) -> list[list[Printable]]:
    rows: list[list[Printable]] = [[]]
    for thing in things:
        if thing.width_mm > PAGE[0] or thing.height_mm > HEIGHT - HEADING:
            limit = f"{PAGE[0]} × {HEIGHT - HEADING} mm"
            raise ReedlightError(f"{quoted(thing.title)} does not fit on a page. Keep it within {limit}.")
        if sum(other.width_mm + GAP for other in rows[-1]) + thing.width_mm > PAGE[0]:
            rows.append([])
        rows[-1].append(thing)
    return rows


def _spans(length: float, most: float) -> list[tuple[float, float]]:
    """The fewest equal stretches that cover `length` and overlap."""
    count = max(1, ceil((length - OVERLAP) / (most - OVERLAP)))
    step = (length - OVERLAP) / count
    return [(n * step, step + OVERLAP) for n in range(count)]


def tiled(picture: Printable) -> list[tuple[Window, str]]:
    """Each page's window on the picture, and what is printed round it."""
    across, down = _spans(picture.width_mm, TILE[0]), _spans(picture.height_mm, TILE[1])
    pages: list[tuple[Window, str]] = []
    for (row, (y, height)), (column, (x, width)) in product(enumerate(down), enumerate(across)):
        window = Window(x, y, width, height)
        marks = _seams(column, len(across), width, height)
        marks += f'<g transform="matrix(0 1 1 0 0 0)">{_seams(row, len(down), height, width)}</g>'
        size = min(3, 8 / len(down), 24 / len(across))
        chart = (
            box(c * size, r * size, size, size, BLACK if (c, r) == (column, row) else WHITE, GREY, 0.2)
            for c, r in product(range(len(across)), range(len(down)))
        )
        title = say("sheets.tile", title=picture.title, number=len(pages) + 1, count=len(across) * len(down))
        frame = page(title, "", say("sheets.seams"))
        pages.append((window, frame + at(*window.corner, marks) + at(148, 0.5, *chart)))
    return pages


def _seams(index: int, count: int, length: float, breadth: float) -> str:
    """Arrowheads in both margins, at the middle of each overlap. The solid ones are cut through."""
    seams = [(OVERLAP / 2, BLACK)] * (index > 0) + [(length - OVERLAP / 2, WHITE)] * (index < count - 1)
    return "".join(
        at(x, y, shape("M0 0L-1.5 -2.6H1.5Z", fill, BLACK, 0.2), turn=turn)
        for x, fill in seams
        for y, turn in ((-0.2, 0), (breadth + 0.2, 180))
    )
