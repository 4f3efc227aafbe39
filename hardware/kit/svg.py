"""The little of SVG that we draw with: flat shapes and text, which look the same in a browser and a PDF."""

from collections.abc import Iterable
from html import escape
from textwrap import wrap

from hardware.signals import Rgb
from userfiles.errors import printable

Point = tuple[float, float]

TYPEFACE = "Roboto"
FONT = f"{TYPEFACE},Helvetica,Arial,sans-serif"
"""Printouts carry the typeface. The page makes do with whichever of these the browser has."""
LETTER_WIDTH = 0.6
"""A generous guess at a letter's width, as a share of the text's size."""
LEADING = 1.3
BLACK, WHITE = "#1d1a17", "#ffffff"


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def tag(name: str, body: str = "", /, **attributes: str | float | None) -> str:
    """`stroke_width` becomes `stroke-width`, and what is None is left out."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{pairs}>{body}</{name}>" if body else f"<{name}{pairs}/>"


def _shape(name: str, fill: str, edge: str | None, width: float, /, **place: str | float | None) -> str:
    return tag(name, **place, fill=fill, stroke=edge, stroke_width=width if edge else None)


def circle(x: float, y: float, r: float, fill: str, edge: str | None = None, width: float = 2) -> str:
    return _shape("circle", fill, edge, width, cx=x, cy=y, r=r)


def oval(
    x: float, y: float, rx: float, ry: float, fill: str, edge: str | None = None, width: float = 2
) -> str:
    return _shape("ellipse", fill, edge, width, cx=x, cy=y, rx=rx, ry=ry)


def box(
    x: float, y: float, w: float, h: float, fill: str, edge: str | None = None, width: float = 2, r: float = 0
) -> str:
    return _shape("rect", fill, edge, width, x=x, y=y, width=w, height=h, rx=r or None, ry=r or None)


def shape(d: str, fill: str, edge: str | None = None, width: float = 2) -> str:
    return _shape("path", fill, edge, width, d=d, stroke_linejoin=edge and "round")


def stroke(d: str, colour: str, width: float = 2, dash: str | None = None, cap: str = "round") -> str:
    ends = {"stroke_linecap": cap, "stroke_linejoin": "round", "stroke_dasharray": dash}
    return _shape("path", "none", colour, width, d=d, **ends)


def through(points: Iterable[Point]) -> str:
    """Path data for straight lines."""
    return "M" + "L".join(f"{number(x)} {number(y)}" for x, y in points)


def line(
    points: Iterable[Point], colour: str, width: float = 2, dash: str | None = None, cap: str = "round"
) -> str:
    return stroke(through(points), colour, width, dash, cap)


def text(
    x: float,
    y: float,
    words: object,
    size: float,
    fill: str = BLACK,
    anchor: str = "middle",
    bold: bool = True,
    room: float | None = None,
) -> str:
    """`y` is the middle of the capitals. Text that would be wider than `room` is set smaller."""
    said = printable(str(words))
    if room and said:
        size = min(size, room / len(said) / LETTER_WIDTH)
    font = {"font_family": FONT, "font_weight": "bold" if bold else None, "text_anchor": anchor}
    return tag("text", escape(said), x=x, y=y + size * 0.35, font_size=size, fill=fill, **font)


def wrapped(words: str, size: float, room: float) -> list[str]:
    """Running text is narrower than LETTER_WIDTH allows for."""
    return wrap(words, max(1, int(room / size / 0.5)))


def paragraph(
    x: float,
    y: float,
    words: str,
    size: float,
    room: float,
    fill: str = BLACK,
    anchor: str = "start",
    lines: int | None = None,
) -> str:
    """`y` is the middle of the first line. Text that would be taller than `lines` is set smaller."""
    height = lines and lines * size
    while height and len(wrapped(words, size, room)) * size > height:
        size *= 0.96
    parts = enumerate(wrapped(words, size, room))
    return "".join(text(x, y + n * size * LEADING, part, size, fill, anchor, bold=False) for n, part in parts)


def veil(d: str, colour: str, share: float) -> str:
    """Fades whatever lies under it."""
    return tag("path", d=d, fill=colour, fill_opacity=share)


def image(width: float, height: float, url: str) -> str:
    """Stretched to fill that box."""
    return tag("image", width=width, height=height, preserveAspectRatio="none", href=url)


def cropped(width: float, height: float, *parts: str) -> str:
    return tag("svg", "".join(parts), width=width, height=height, overflow="hidden")


def at(x: float, y: float, *parts: str, scale: float = 1, turn: float = 0) -> str:
    """`parts`, with their origin moved to x, y. `turn` is in degrees, clockwise."""
    move = f"translate({number(x)} {number(y)})"
    move += f" rotate({number(turn)})" * bool(turn) + f" scale({scale:.6g})" * (scale != 1)
    return tag("g", "".join(parts), transform=move)


def mirrored(*parts: str) -> str:
    """`parts`, and their reflection from left to right."""
    half = "".join(parts)
    return half + tag("g", half, transform="scale(-1 1)")


def document(width_mm: float, height_mm: float, body: str) -> str:
    """A whole file, in which one unit is a millimetre."""
    width, height = number(width_mm), number(height_mm)
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    return tag("svg", body, xmlns="http://www.w3.org/2000/svg", **size) + "\n"


def paint(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


def mix(one: str, other: str, share: float) -> str:
    """`one`, taken `share` of the way to `other`."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
