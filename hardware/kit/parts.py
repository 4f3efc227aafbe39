"""What to buy for a panel."""

from math import ceil
from typing import NamedTuple

from hardware.kit import woodwork
from hardware.kit.sheets import PAGE, PALE, page
from hardware.kit.svg import LEADING, WHITE, at, box, number, paragraph, text, wrapped
from hardware.leds import CHANNEL_MA
from hardware.panel import Panel
from hardware.signals import IDLE_MA

HEADROOM = 1.25
SUPPLIES_A = (1, 2, 3, 4, 5, 8, 10, 15, 20, 25)
POWER_WIRE_MM2 = {3: 0.5, 5: 0.75, 10: 1.5, 25: 4}
MAGNET_WARNING = (
    "Swallowed magnets can tear the gut, and kill. Seal each inside a base too large to swallow; never "
    "glue one under card. Check the bases before play, and lock spares away. If one may have been "
    "swallowed, get emergency care at once."
)
_COMPUTERS = {
    "pi": "a Raspberry Pi with a 40-pin header (Zero 2 W or later), its own supply and an SD card",
    "pico": "a Raspberry Pi Pico, and a USB cable to any PC or Pi",
}


class Part(NamedTuple):
    amount: int | str
    name: str
    detail: str


def all_white_ma(panel: Panel) -> int:
    return len(panel.leds) * (3 * CHANNEL_MA + IDLE_MA)


def supply_amps(panel: Panel) -> int:
    """The smallest common supply with room to spare over the most that a frame may draw."""
    needed_ma = min(panel.budget_ma, all_white_ma(panel)) * HEADROOM
    return next(amps for amps in SUPPLIES_A if amps * 1000 >= needed_ma)


def parts(panel: Panel, pieces: int) -> list[Part]:
    amps, (width, height) = supply_amps(panel), woodwork.plywood_size(panel)
    reeds, base = len(panel.reeds) + len(panel.button_cells), woodwork.base_across(panel)
    pieces += bool(panel.button_cells)
    gauge = next(mm2 for most, mm2 in POWER_WIRE_MM2.items() if amps <= most)
    lines = len(panel.matrix) + len(panel.matrix[0])
    metres = ceil((len(panel.switches) * 3 * panel.pitch_mm + lines * width) / 1000)
    computer = ", or ".join(_COMPUTERS[host] for host in sorted(panel.wiring, key=lambda h: h != panel.host))
    cramped = " On cells this small it may hide a light: do not make it smaller." * (panel.pitch_mm < 45)
    listed = [
        Part(1, "Computer", f"Get {computer}."),
        Part(
            len(panel.leds),
            "LEDs",
            f"5 V (not 12 V) WS2811 or WS2812 pixels, Ø {woodwork.led_hole(panel)} mm, ready-wired at least "
            f"{number(panel.pitch_mm + 20)} mm apart. Join strings end to end, and cut off the rest.",
        ),
        Part(
            reeds, "Reed switches", "Normally open, 14 × 2 mm glass. Buy ten more: the glass breaks easily."
        ),
        Part(len(panel.pushes), "Space buttons", "Tactile switches, 6 × 6 mm and 13 mm tall."),
        Part(
            len(woodwork.panel_buttons(panel)),
            "Panel buttons",
            f"Push to make, for a Ø {woodwork.BUTTON_HOLE} mm hole.",
        ),
        Part(len(panel.switches), "Diodes", "1N4148, one for every switch and button."),
        Part(
            pieces * bool(reeds),
            "Magnets",
            "Neodymium discs, Ø {} × {} mm, with a pole on each face.".format(*woodwork.MAGNET),
        ),
        Part(
            pieces, "Bases", f"Wooden discs, Ø {base} mm, in three layers, with epoxy to join them.{cramped}"
        ),
        Part(
            1,
            f"Supply, 5 V {amps} A",
            f"Enclosed and overload-protected, with a socket to match; for the LEDs alone. They are held to "
            f"{panel.budget_ma / 1000:g} A by budget-ma in the panel file; all in white they would draw "
            f"{all_white_ma(panel) / 1000:.1f} A.",
        ),
        Part(1, f"Fuse, {amps} A", "With an in-line holder."),
        Part(1, "Level shifter", "74AHCT125 in a 14-pin DIP, on a scrap of stripboard."),
        Part(1, "Resistor", "330 ohms."),
        Part(2, "Capacitors", "1000 µF of 10 V or more, and 100 nF."),
        Part(
            f"{metres} m",
            "Matrix wire",
            "Insulated, about 0.2 mm², in two colours; and heat-shrink sleeving.",
        ),
        Part(lines + 2, "Jumper leads", "With a socket on one end, for the header."),
        Part("2 m", "Power wire", f"{gauge} mm², red and black."),
        Part(1, "Plywood", f"{number(width)} × {number(height)} × {woodwork.PLYWOOD} mm."),
        Part(
            1,
            "Case",
            "A frame 50 mm deep and a back that screws on, with air holes. No steel near the reeds.",
        ),
    ]
    return [part for part in listed if part.amount]


def parts_list(panel: Panel, pieces: int) -> str:
    rows, y = [], 0.0
    if panel.reeds:
        warning = text(5, 6, "MAGNETS", 4.6, WHITE, "start") + paragraph(
            5, 12.5, MAGNET_WARNING, 3.6, 180, WHITE
        )
        rows.append(box(0, 0, PAGE[0], 27, "#b3261e", r=2) + warning)
        y = 31
    for n, (amount, name, detail) in enumerate(parts(panel, pieces)):
        height = 4.6 + len(wrapped(detail, 3.4, 128)) * 3.4 * LEADING
        shade = box(0, 0, PAGE[0], height, WHITE if n % 2 else PALE)
        words = text(15, 4.5, amount, 3.8, anchor="end") + text(19, 4.5, name, 3.8, anchor="start")
        rows.append(at(0, y, shade, words, paragraph(60, 4.5, detail, 3.4, 128)))
        y += height
    return page(f"Parts: {panel.name}", "".join(rows))
