"""WAV files as recorders write them, made with none of the code under test."""

import struct
from itertools import pairwise
from math import sin, tau

GUID_TAIL = bytes.fromhex("000000001000800000aa00389b71")


def tone(hertz=440, seconds=0.2, rate=22050, level=0.5):
    return [level * sin(tau * hertz * n / rate) for n in range(round(seconds * rate))]


def _sample(value, bits, is_float):
    if is_float:
        return struct.pack("<f" if bits == 32 else "<d", value)
    whole = round(value * (2 ** (bits - 1) - 1))
    return bytes([whole + 128]) if bits == 8 else whole.to_bytes(bits // 8, "little", signed=True)


def wav(samples=None, rate=22050, bits=16, channels=(1,), is_float=False, extensible=False, before=b""):
    """`channels` has each one's share of the sound, and `before` any chunks ahead of it."""
    samples = tone(rate=rate) if samples is None else samples
    data = b"".join(_sample(sample * share, bits, is_float) for sample in samples for share in channels)
    coding, frame = 3 if is_float else 1, len(channels) * bits // 8
    form = struct.pack(
        "<HHIIHH", 0xFFFE if extensible else coding, len(channels), rate, rate * frame, frame, bits
    )
    form += struct.pack("<HHIH", 22, bits, 3, coding) + GUID_TAIL if extensible else b""
    body = b"WAVE" + chunk(b"fmt ", form) + before + chunk(b"data", data)
    return chunk(b"RIFF", body)


def chunk(name, content):
    return name + struct.pack("<I", len(content)) + content + b"\0" * (len(content) % 2)


def pitch_of(clip):
    """From how often it crosses zero in its middle half."""
    middle = clip[len(clip) // 4 : -len(clip) // 4]
    return sum(a < 0 <= b for a, b in pairwise(middle)) * 22050 / len(middle)


def drop_in(folder, name, content):
    (folder / "sounds").mkdir(exist_ok=True)
    (folder / "sounds" / name).write_bytes(content)
    return folder / "sounds" / name
