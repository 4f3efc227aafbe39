"""The host's end of the line protocol: `#WORDS*CRC32`."""

import re
from base64 import b64encode
from binascii import crc32
from typing import NamedTuple

from hardware.lapses import RESET, Lapse
from hardware.mcp23017 import unpacked
from hardware.panel import Panel
from hardware.wiring import Bus, Register, ScanPlan
from hardware.wiring.scan_plan import INPUTS

VERSION = "1"
HEARTBEAT_MS = 250
CLOCK_PERIOD_MS = 0x10000
LONGEST_LINE = 1700
NO_PINS = "-"
RUN_COST = 5
"""Starting a run of a patch takes a Pico as long as reading this many bytes of it."""

_LINE = re.compile(rb"#([ -\"$-~]{0,%d})\*([0-9a-f]{8})[\r\n]" % (LONGEST_LINE - 9))
_RUN = re.compile(rb"[^\0](?:\0{0,%d}[^\0]){0,%d}" % (RUN_COST, 254 // (RUN_COST + 1)))
"""Bytes that differ, with gaps too short to be worth skipping, and no more than 255 in all."""
_STATE = re.compile(r"state (\S+) ([0-9a-f]{4}) ([0-9a-f]{8}) (-?[0-9a-f]+(?:,-?[0-9a-f]+)*)")


def line(body: str) -> bytes:
    """The `#` makes it a comment to a Pico that sits at its Python prompt."""
    return b"#%s*%08x\r\n" % (body.encode(), crc32(body.encode()))


def leds_line(wire: bytes) -> bytes:
    return line(f"leds {b64encode(wire).decode()}")


def frame_line(wire: bytes, shown: bytes | None) -> bytes:
    """Only what differs from the frame that is known to be `shown`, where that is quicker to read."""
    if shown is None:
        return leds_line(wire)
    runs, place, cost = bytearray(), 0, 0
    for run in _RUN.finditer((int.from_bytes(wire) ^ int.from_bytes(shown)).to_bytes(len(wire))):
        leaps, skip = divmod(run.start() - place, 255)
        runs += b"\xff\0" * leaps + bytes([skip, len(run[0])]) + wire[run.start() : run.end()]
        place, cost = run.end(), cost + len(run[0]) + RUN_COST
    return line(f"patch {b64encode(runs).decode()}") if 0 < cost < len(wire) else leds_line(wire)


class LineReader:
    """Finds the sound lines in whatever comes, in whatever pieces."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[str]:
        data = self._rest + data
        self._rest = data[max(data.rfind(b"\r"), data.rfind(b"\n")) + 1 :][-LONGEST_LINE - 1 :]
        return [body.decode() for body, crc in _LINE.findall(data) if crc32(body) == int(crc, 16)]


class PicoState(NamedTuple):
    """What a Pico reports of its switches and its strip."""

    clock_ms: int
    lit: int
    """The CRC-32 of the frame on the strip."""
    closed: int
    """As `Board.scan` gives it."""
    lapses: tuple[Lapse, ...] = ()


class Session:
    """One panel as the firmware sees it. The tag tells its states from those of an earlier set-up."""

    def __init__(self, panel: Panel, tag: str) -> None:
        self._tag, self._plan = tag, panel.plan("pico")
        pulled, read, chips = _switches(self._plan)
        lists = (",".join(map(str, numbers)) or NO_PINS for numbers in (pulled, read))
        switches = f"{' '.join(lists)} {self._plan.settle_us}"
        strip = f"{panel.pins('pico').led} {len(panel.leds)} {len(panel.order)}"
        self.setup = line(f"setup {VERSION} {tag} {switches} {strip} {chips}".rstrip())

    def state(self, body: str) -> PicoState | None:
        found = _STATE.fullmatch(body)
        if not found or found[1] != self._tag:
            return None
        masks = [int(word, 16) for word in found[4].split(",")]
        plan, clock_ms, lit = self._plan, int(found[2], 16), int(found[3], 16)
        if isinstance(bus := plan.chips, Bus):
            fits = len(masks) == len(bus.addresses) and RESET <= min(masks) <= max(masks) < 1 << len(INPUTS)
            return PicoState(clock_ms, lit, *unpacked(plan, bus, masks)) if fits else None
        if len(masks) != len(plan.pulled) or min(masks) < 0 or max(masks) >> len(plan.read):
            return None
        lines = zip(plan.pulled.values(), masks, strict=True)
        closed = sum(plan.spread(mask) << start for start, mask in lines if mask)
        return PicoState(clock_ms, lit, closed ^ plan.inverted)


def _switches(plan: ScanPlan) -> tuple[tuple[int, ...], tuple[int, ...], str]:
    """PULLED, READ and CHIPS of a `setup` line."""
    view = plan.view
    match plan.chips:
        case Bus(sda, scl, addresses):
            return (sda, scl), addresses, "mcp23017"
        case Register() as pins:
            return pins, view.read, f"register {len(view.pulled)}"
    return () if view.is_grounded else view.pulled, view.read, ""
