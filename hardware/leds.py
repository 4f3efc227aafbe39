"""A frame becomes the strip's bytes: gamma, brightness, and a cap on the current."""

from functools import lru_cache
from typing import Protocol

from hardware.panel import Panel
from hardware.signals import IDLE_MA, Frame

CHANNEL_MA = 20
"""What one colour of one LED draws when fully on."""


class Strip(Protocol):
    """A driver that takes the LEDs' bytes."""

    def send(self, pixels: bytes) -> None:
        """R, G and B of each LED."""

    def close(self) -> None: ...


class Painter:
    """Turns frames into bytes for one panel."""

    def __init__(self, panel: Panel) -> None:
        self._gamma, self._brightness = panel.gamma, panel.brightness
        self._length = 3 * len(panel.leds)
        self._most = (panel.budget_ma - IDLE_MA * len(panel.leds)) * 255 // CHANNEL_MA
        self._starts: dict[str | None, list[int]] = {}
        for index, cell in enumerate(panel.leds):
            self._starts.setdefault(cell, []).append(3 * index)

    def pixels(self, frame: Frame, brightness: float) -> bytes:
        """R, G and B of each LED in strip order. A frame over the budget is dimmed as a whole.

        The players' `brightness` comes last, or the budget would undo it.
        """
        canvas, starts = bytearray(self._length), self._starts.get
        for cell, colour in frame.items():
            for at in starts(cell, ()):
                canvas[at], canvas[at + 1], canvas[at + 2] = colour
        pixels = bytes(canvas).translate(_curve(self._gamma, self._brightness))
        if (total := sum(pixels)) > self._most:
            pixels = pixels.translate(_scaled(self._most * 256 // total))
        return pixels.translate(_curve(1, brightness))


@lru_cache(maxsize=64)
def _curve(gamma: float, brightness: float) -> bytes:
    """What is lit stays lit, however dim: a faint light may still mean something."""
    if brightness <= 0:
        return bytes(256)
    top = 255 * min(brightness, 1)
    return bytes([0, *(max(1, round(top * (level / 255) ** gamma)) for level in range(1, 256))])


@lru_cache(maxsize=256)
def _scaled(in_256ths: int) -> bytes:
    return bytes(level * in_256ths >> 8 for level in range(256))


def in_wire_order(pixels: bytes, order: str) -> bytes:
    """The bytes as a strip of that order takes them. The white of an RGBW strip stays off."""
    wire = bytearray(len(pixels) // 3 * len(order))
    for channel, letter in enumerate("RGB"):
        wire[order.index(letter) :: len(order)] = pixels[channel::3]
    return bytes(wire)
