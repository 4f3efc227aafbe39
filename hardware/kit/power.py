"""The computer's header, and the LEDs' supply and level shifter."""

from hardware.kit.header import GROUND_PIN, THREE_VOLT_PIN, ground, place_of, three_volts
from hardware.kit.matrix import COLUMN, DATA, ROW
from hardware.kit.parts import supply_amps
from hardware.kit.sheets import GREY, PALE, page
from hardware.kit.svg import BLACK, WHITE, at, box, circle, paragraph, stroke, text
from hardware.kit.words import named, pin_label, say
from hardware.panel import Panel
from hardware.pins import header_pin, pin_name
from hardware.wiring import ChipWiring, ExpanderWiring, MatrixWiring, RegisterWiring

PLUS, SIGNAL = "#c0392b", "#7d3c98"
PIN_GAP = 5.6


def power(panel: Panel, host: str) -> str:
    pins = panel.pins(host)
    notes = (
        say("power.by-marks") if pins.model else say(f"power.seen-{host}"),
        say(f"power.fed-{pins.model or host}"),
        say("power.input"),
        say("power.far-end"),
    )
    beside = (paragraph(122, 6 + 24 * n, note, 3.6, 68, lines=4) for n, note in enumerate(notes))
    header = _marks(panel, host) if pins.model else _header(panel, host)
    body = at(58, 6, header) + "".join(beside) + at(0, 128, _supply(panel, host))
    return page(say("power.title", computer=pins.title(host), panel=panel.name), body)


def _jobs(panel: Panel, host: str) -> dict[int, tuple[str, str]]:
    """The wire on each pin, and its ink."""

    def numbered(letter: str, lines: tuple[int, ...], ink: str) -> list[tuple[str, str]]:
        return [(f"{letter}{n + 1}", ink) for n in range(len(lines))]

    pins = panel.pins(host)
    match panel.wiring:
        case MatrixWiring() as wiring:
            rows, columns = wiring.split(pins)
            wires = numbered("R", rows, ROW) + numbered("C", columns, COLUMN)
        case RegisterWiring() as wiring:
            wires = [(name, SIGNAL) for name in ("SER", "SRCLK", "RCLK")]
            wires += numbered("C", wiring.split(pins)[1], COLUMN)
        case ExpanderWiring():
            wires = [("SDA", SIGNAL), ("SCL", SIGNAL)]
        case _:
            wires = numbered("S", pins.lines, ROW)
    return dict(zip(pins.lines, wires, strict=True)) | {pins.led: (say("power.data"), DATA)}


def _marks(panel: Panel, host: str) -> str:
    pins = panel.pins(host)
    rows = [(named(job, pin_label(pins, host, pin)), ink) for pin, (job, ink) in _jobs(panel, host).items()]
    rows.append((ground(host, pins), BLACK))
    if isinstance(panel.wiring, ChipWiring):
        rows.append((three_volts(host, pins), PLUS))
    return "".join(text(-40, n * PIN_GAP, words, 3.8, ink, "start") for n, (words, ink) in enumerate(rows))


def _header(panel: Panel, host: str) -> str:
    jobs = _jobs(panel, host)
    used = {header_pin(host, pin): (named(job, pin_name(host, pin)), ink) for pin, (job, ink) in jobs.items()}
    used[GROUND_PIN[host]] = (say("common.ground"), BLACK)
    if isinstance(panel.wiring, ChipWiring):
        used[THREE_VOLT_PIN[host]] = (say("common.three-volts"), PLUS)
    half = 3.2 if host == "pi" else 12
    parts = [box(-half - 4, -4, 2 * half + 8, 19 * PIN_GAP + 8, PALE, GREY, 0.3, r=2)]
    if host == "pico":
        parts.append(box(-5, -6, 10, 8, "#cccccc", GREY, 0.3) + text(0, -2, "USB", 3))
    for pin in range(1, 41):
        row, right = place_of(host, pin)
        way, y = 1 if right else -1, row * PIN_GAP
        job, ink = used.get(pin, ("", "#bbbbbb"))
        parts.append(circle(way * half, y, 2.5, ink) + text(way * half, y, pin, 2.8, WHITE))
        if job:
            parts.append(text(way * (half + 6), y, job, 3.5, ink, "start" if right else "end"))
    return "".join(parts)


def _supply(panel: Panel, host: str) -> str:
    pins, amps = panel.pins(host), supply_amps(panel)
    blocks = (
        _block(0, 2, 30, 20, f"5 V {amps} A", say("power.supply"))
        + _block(0, 44, 30, 34, pins.title(host).split()[0], "")
        + _block(72, 40, 36, 34, "74AHCT125", "")
        + _block(160, 2, 30, 96, say("power.string"), say("power.input-end"))
    )
    wires = (
        stroke("M30 8H160M90 8V40M142 8V27M90 20H116V27", PLUS, 0.9)
        + stroke("M30 17H38V92H160M30 72H38M90 74V92M72 68H66V92M142 30V92M116 30V92", BLACK, 0.9)
        # The data wire passes over three ground wires without touching.
        + stroke("M33 58H58M112 58H146", WHITE, 3, cap="butt")
        + stroke("M30 58H72M108 58H160", DATA, 0.9)
        + stroke("M46 58V70", DATA, 0.9)
        + stroke("M46 80V92", BLACK, 0.9)
    )
    joints = [(90, 8, PLUS), (142, 8, PLUS), (90, 20, PLUS), (38, 72, BLACK), (46, 58, DATA)]
    joints += [(x, 92, BLACK) for x in (46, 66, 90, 116, 142)]
    fittings = (
        box(48, 5.5, 14, 5, WHITE, BLACK, 0.4)
        + stroke("M48 8H62", BLACK, 0.3)
        + box(43.5, 68, 5, 14, WHITE, BLACK, 0.4)
        + box(122, 55.5, 14, 5, WHITE, BLACK, 0.4)
        + stroke("M112 27H120M112 30H120M138 27H146M138 30H146", BLACK, 0.8, cap="butt")
    )
    labels = (
        (55, 2, say("power.fuse", amps=amps), "middle"),
        (129, 52, "330 Ω", "middle"),
        (50, 75, "10 kΩ", "start"),
        (110, 28.5, "100 nF", "end"),
        (136.5, 28.5, "1000 µF", "end"),
        (146, 23.5, "+", "middle"),
        (28.5, 8, "+", "end"),
        (28.5, 17, "–", "end"),
        (28.5, 58, pin_label(pins, host, pins.led), "end"),
        (28.5, 72, ground(host, pins), "end"),
        (90, 43, say("common.pin", pin=14), "middle"),
        (73.5, 58, say("common.pin", pin=2), "start"),
        (73.5, 68, say("common.pin", pin=1), "start"),
        (106.5, 58, say("common.pin", pin=3), "end"),
        (90, 71, say("common.pin", pin=7), "middle"),
        (162, 8, "5 V", "start"),
        (162, 58, say("power.data-in"), "start"),
        (162, 92, say("common.ground"), "start"),
    )
    return (
        wires
        + blocks
        + fittings
        + "".join(circle(x, y, 1.2, ink) for x, y, ink in joints)
        + "".join(text(x, y, words, 3.2, BLACK, anchor, False, 29) for x, y, words, anchor in labels)
        + paragraph(0, 104, say("power.chip"), 3.6, 190, lines=3)
    )


def _block(x: float, y: float, width: float, height: float, name: str, detail: str) -> str:
    middle, top = x + width / 2 - 2 * (x == 0), y + min(height / 3, 30) - 2 * (not detail)
    block = box(x, y, width, height, PALE, BLACK, 0.4, r=2) + text(middle, top, name, 4, room=width)
    return block + text(middle, top + 5, detail, 3.2, GREY, room=width) if detail else block
