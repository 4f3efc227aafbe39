"""The printouts' typeface. It travels inside every file, so that none depends on a computer's own fonts."""

import re
from functools import cache
from html import unescape
from importlib.resources import files
from xml.etree import ElementTree

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

from hardware.kit.svg import TYPEFACE, number, tag

FONT_FILES = {
    weight: str(files("font_roboto") / "files" / f"{TYPEFACE}-{face}.ttf")
    for weight, face in (("normal", "Regular"), ("bold", "Bold"))
}
_TEXT = re.compile(r"<text [^>]*>([^<]*)</text>")
_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


class _Face:
    def __init__(self, weight: str) -> None:
        font = TTFont(FONT_FILES[weight])
        self.weight, self.em = weight, font["head"].unitsPerEm
        self._names, self._glyphs = font.getBestCmap(), font.getGlyphSet()

    def glyph(self, letter: str) -> str:
        return self._names.get(ord(letter), ".notdef")

    def width(self, glyph: str) -> float:
        return self._glyphs[glyph].width

    def outline(self, glyph: str) -> str:
        pen = SVGPathPen(self._glyphs, number)
        self._glyphs[glyph].draw(pen)
        return pen.getCommands()


_face = cache(_Face)


def outlined(document: str) -> str:
    """An SVG file, with its text drawn as shapes. Each line keeps its words as a label."""
    outlines: dict[str, str] = {}

    def draw(found: re.Match[str]) -> str:
        style, words = ElementTree.fromstring(found[0]).attrib, unescape(found[1])
        face = _face(style.get("font-weight", "normal"))
        letters, width = "", 0.0
        for glyph in map(face.glyph, words):
            name = f"{face.weight}-{glyph}"
            if name not in outlines:
                outlines[name] = face.outline(glyph)
            if outlines[name]:
                letters += tag("use", href=f"#{name}", x=width)
            width += face.width(glyph)
        scale = float(style["font-size"]) / face.em
        left = float(style["x"]) - width * scale * _SHARE_BEFORE_ANCHOR[style["text-anchor"]]
        place = f"translate({number(left)} {style['y']}) scale({scale:.6g} {-scale:.6g})"
        return tag("g", letters, transform=place, fill=style["fill"], aria_label=words)

    opening, _, rest = _TEXT.sub(draw, document).partition(">")
    shapes = "".join(tag("path", id=name, d=d) for name, d in outlines.items() if d)
    return f"{opening}>{tag('defs', shapes)}{rest}"
