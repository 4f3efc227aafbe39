"""Reads an SPI transfer as a strip of LEDs would: by the width of each pulse, whatever made it."""

import re
import struct
from functools import lru_cache
from typing import NamedTuple

from tests.vm.machine import expect

HEAD = struct.Struct("<QI")
"""When a transfer began, in nanoseconds, and its rate in hertz."""
ZERO_NS, ONE_NS = range(220, 501), range(580, 1001)
"""How long a pulse may be high. Some sheets end a zero sooner, at STRICT_ZERO_NS."""
STRICT_ZERO_NS = 380
SHORTEST_LOW_NS, LONGEST_LOW_NS = 220, 5000
"""After a longer pause, some LEDs take the frame to be over."""


class Frame(NamedTuple):
    levels: bytes
    """In the order of the wire."""
    zero_ns: int
    """The longest pulse that was a zero."""
    starts_low: bool


def decode(transfer):
    """When it was sent, and the frame."""
    ns, hz = HEAD.unpack_from(transfer)
    return ns, _frame(transfer[HEAD.size :], hz)


@lru_cache(maxsize=4096)
def _frame(data, hz):
    line = f"{int.from_bytes(data):0{8 * len(data)}b}"
    pulses, pauses = re.findall("1+", line), re.findall("0+", line.strip("0"))
    widths = {run: round(len(run) * 1e9 / hz) for run in {*pulses, *pauses}}
    for pulse in set(pulses):
        expect(
            widths[pulse] in ZERO_NS or widths[pulse] in ONE_NS, f"a pulse of {widths[pulse]} ns is no bit"
        )
    for pause in set(pauses):
        expect(SHORTEST_LOW_NS <= widths[pause] <= LONGEST_LOW_NS, f"a frame pauses for {widths[pause]} ns")
    expect(pulses and len(pulses) % 8 == 0, f"a frame has {len(pulses)} bits")
    bits = "".join(["0" if widths[pulse] in ZERO_NS else "1" for pulse in pulses])
    zero_ns = max((widths[pulse] for pulse in set(pulses) if widths[pulse] in ZERO_NS), default=0)
    return Frame(int(bits, 2).to_bytes(len(bits) // 8), zero_ns, line.startswith("0"))
