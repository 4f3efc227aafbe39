"""A chip from above, with what each of its pins is wired to; and the notes that go with it."""

from collections.abc import Sequence
from typing import NamedTuple

from hardware.kit.power import PLUS
from hardware.kit.sheets import GREY, PAGE, PALE
from hardware.kit.svg import BLACK, LEADING, WHITE, at, box, circle, line, paragraph, text, wrapped
from hardware.kit.words import say

LEG_GAP, HALF, ROOM = 4.5, 15, 28
NOTE = 3.8


class ChipPin(NamedTuple):
    """One pin of a chip, and where its wire goes."""

    name: str
    goes_to: str = ""
    ink: str = BLACK


def high(name: str) -> ChipPin:
    return ChipPin(name, say("common.three-volts"), PLUS)


def low(name: str) -> ChipPin:
    return ChipPin(name, say("common.ground"))


def chip_picture(title: str, legs: Sequence[ChipPin]) -> str:
    """The legs are in the order of their numbers. The origin is above the middle of the chip."""
    side = len(legs) // 2
    body = [
        box(-HALF, 0, 2 * HALF, (side + 1) * LEG_GAP, PALE, BLACK, 0.4, r=1),
        circle(0, 0, 2, WHITE, BLACK, 0.4),
    ]
    for number, leg in enumerate(legs, 1):
        way, outward, inward = (-1, "end", "start") if number <= side else (1, "start", "end")
        y = LEG_GAP * min(number, len(legs) + 1 - number)
        body += [
            text(way * (HALF - 1), y, number, 2.4, GREY, inward, False),
            text(way * (HALF - 4.6), y, leg.name, 2.6, BLACK, inward, False),
            line([(way * HALF, y), (way * (HALF + 2.5), y)], leg.ink if leg.goes_to else "#bbbbbb", 0.8),
            text(way * (HALF + 3.5), y, leg.goes_to, 3.2, leg.ink, outward, room=ROOM) if leg.goes_to else "",
        ]
    return text(0, 0, title, 4) + at(0, 6, *body)


def notes_from(y: float, notes: Sequence[str]) -> str:
    parts = []
    for note in notes:
        parts.append(paragraph(0, y, note, NOTE, PAGE[0]))
        y += (len(wrapped(note, NOTE, PAGE[0])) + 0.8) * NOTE * LEADING
    return "".join(parts)
