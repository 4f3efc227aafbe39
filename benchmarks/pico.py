"""Instructions that the firmware spends on a frame on MicroPython's unix port, against the first release."""

import argparse
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

from hardware.bundled import bundled
from hardware.panel import load_panel
from hardware.pico.protocol import Session, frame_line, leds_line
from tests.pico.rig import RELEASED
from tests.players.by_lights import child_at
from tests.table import open_table

PANEL = load_panel("forest")
# The pins and the strip are C on a Pico, so here they cost next to nothing. The clock stands still,
# which leaves out the scans that go on in any case, and the firmware's first nap ends the run.
_STAND_INS = """
import sys
class machine:
    class Pin:
        IN = OPEN_DRAIN = PULL_UP = 0
        def __new__(cls, *_, **__):
            return bool
class neopixel:
    class NeoPixel:
        def __init__(self, pin, count, bpp):
            self.buf, self.write = bytearray(count * bpp), bool
class time:
    ticks_ms, ticks_diff, sleep_us, sleep_ms = int, min, bool, sys.exit
sys.modules.update(machine=machine, neopixel=neopixel, time=time)
import main
"""


def scenes() -> Iterator[tuple[str, list[bytes]]]:
    """The frames that go to the strip, one after another."""
    for game in ("wicket", "kiwetin"):
        yield f"A whole game of {game.capitalize()}", _frames(game)
    yield "The menu's wave", _frames(None)
    random = Random(1)
    yield "Every LED changes", [random.randbytes(3 * len(PANEL.leds)) for _ in range(50)]


def _frames(game: str | None) -> list[bytes]:
    frames: list[bytes] = []
    with open_table(jump=False) as table:
        strip = table.hands._strip
        strip._latch = lambda wire, latch=strip._latch: (frames.append(wire), latch(wire))
        child_at(table, game).play_from_the_menu() if game else table.wait(10_000)
        return frames[:]


def instructions(firmware: Path, lines: Sequence[bytes]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        (sent := Path(folder, "sent")).write_bytes(Session(PANEL, "abcdef").setup + b"".join(lines))
        counter = [shutil.which("valgrind"), "--tool=callgrind", f"--callgrind-out-file={folder}/out"]
        command = [*counter, shutil.which("micropython"), "-X", "heapsize=200k", "-c", _STAND_INS]
        with sent.open("rb") as source:
            done = subprocess.run(command, stdin=source, capture_output=True, env={"MICROPYPATH": firmware})
    assert done.stdout.count(b"#state") == 1 + len(lines), done
    return int(re.search(rb"Collected : (\d+)", done.stderr)[1])


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.pico", description=__doc__)
    parser.add_argument("--frames", type=int, default=200, help="how many to draw from each scene")
    parser.add_argument("--against", type=Path, default=RELEASED, help="a folder with the older firmware")
    args = parser.parse_args(argv)
    if missing := [name for name in ("valgrind", "micropython") if not shutil.which(name)]:
        parser.error(f"this needs {' and '.join(missing)} on PATH")
    old, new = args.against.resolve(), bundled("firmware")
    idle = {firmware: instructions(firmware, []) for firmware in (old, new)}
    print("| frames of | first release | today | ratio |\n|---|---|---|---|")
    for title, frames in scenes():
        pairs = list(pairwise(frames))
        pairs = Random(1).sample(pairs, min(args.frames, len(pairs)))
        sent = {old: [leds_line(wire) for _, wire in pairs], new: [frame_line(b, a) for a, b in pairs]}
        before, now = ((instructions(each, sent[each]) - idle[each]) / len(pairs) for each in (old, new))
        print(f"| {title} | {before:,.0f} | {now:,.0f} | {now / before:.2f} |", flush=True)
