"""The circuit of a panel whose switches each have a pin."""

from hardware.kit.header import ground
from hardware.kit.matrix import ROW, contact, contact_note
from hardware.kit.sheets import PAGE, PALE, page
from hardware.kit.svg import BLACK, at, box, circle, line, paragraph, text
from hardware.kit.words import named, pin_label, say, switch_word
from hardware.panel import Panel

TOP, GROUND_X = 36, 118


def direct_circuit(panel: Panel, host: str) -> str:
    pins = panel.pins(host)
    lines = pins.lines
    down = min(12, 195 / len(lines))
    foot = TOP + len(lines) * down
    parts = [
        box(0, 0, PAGE[0], 26, PALE, r=3),
        paragraph(5, 7, say("direct.about") + contact_note(panel), 3.8, 185, lines=3),
    ]
    for bit, switch in panel.switches.items():
        y = TOP + bit * down
        parts += [
            text(50, y, named(f"S{bit + 1}", pin_label(pins, host, lines[bit])), 3.6, ROW, "end"),
            line([(52, y), (76, y)], ROW, 0.5),
            at(76, y, contact(switch in panel.wiring.normally_closed), scale=1.6),
            line([(88, y), (GROUND_X, y)], BLACK, 0.5),
            circle(GROUND_X, y, 0.9, BLACK),
            text(92, y - 2.6, switch_word(panel, switch), 3.6, anchor="start"),
        ]
    parts.append(line([(GROUND_X, TOP), (GROUND_X, foot), (52, foot)], BLACK, 0.9))
    parts.append(text(50, foot, ground(host, pins), 3.6, anchor="end"))
    return page(say("direct.title", computer=pins.title(host), panel=panel.name), "".join(parts))
