"""One page to keep beside the board: what its lights and buttons mean."""

from collections.abc import Iterable

from controller.display import legend
from controller.plugins.art import signs
from controller.plugins.art.signs import INK, NIGHT
from controller.plugins.cues import Look
from controller.plugins.words import Words
from controller.table.buttons import HOLD_MS
from hardware.kit.sheets import GREY, PAGE, PALE, page
from hardware.kit.svg import WHITE, at, box, circle, paint, paragraph, text
from hardware.kit.words import say
from hardware.signals import BUTTONS

SHOWN_MS, STRIP_MM, ROW_MM = 2800, 42, 10.8


def lights_card(words: Words, buttons: Iterable[str] = BUTTONS) -> str:
    parts = [
        text(STRIP_MM / 2 + 13, 1, say("card.seconds", seconds=f"{SHOWN_MS / 1000:g}"), 3, GREY, bold=False)
    ]
    for n, (look, seen, meaning) in enumerate(legend.lights(words)):
        row = box(0, 0, PAGE[0], ROW_MM, WHITE if n % 2 else PALE) + _rhythm(look)
        row += text(62, 3.4, meaning, 4, INK, "start", room=146)
        row += text(62, 8.1, seen, 3.2, GREY, "start", False, room=146)
        parts.append(at(0, 5 + n * ROW_MM, row))
    for n, name in enumerate(buttons):
        row = at(8, 8, signs.button(name), scale=0.19)
        row += text(19, 8, words.button(name), 5, INK, "start", room=17)
        said = say(f"card.{name}", seconds=f"{HOLD_MS.get(name, 0) / 1000:g}")
        parts.append(at(0, 140 + n * 16.5, row, paragraph(42, 6.5, said, 3.8, 146, lines=3)))
    return page(say("card.title"), "".join(parts))


def _rhythm(look: Look) -> str:
    times = range(0, SHOWN_MS, 100)
    step = STRIP_MM / len(times)
    bars = []
    for n, now_ms in enumerate(times):
        height = 7 * max(look.at(now_ms)) / 255
        bars.append(box(13 + n * step, 9 - height, step * 0.8, height, paint(look.at(now_ms))))
    return (
        box(1, 0.8, STRIP_MM + 14, ROW_MM - 1.6, NIGHT, r=2)
        + circle(7, 5.6, 3, paint(look.at(0)))
        + "".join(bars)
    )
