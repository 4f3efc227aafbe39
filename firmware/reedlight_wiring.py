"""The switches and the strip, on whichever pins the host names."""

from time import sleep_us

from machine import Pin
from neopixel import NeoPixel

FREE_PINS = set(range(23)) | {26, 27, 28}
MOST_LEDS = 300
LONGEST_SETTLE_US = 1000


class Wiring:
    """Every line rests on its pull-up and none is driven high, so a solder bridge cannot short two pins."""

    def __init__(self, pulled: list[int], read: list[int], settle_us: int, led: int, count: int, size: int):
        pins = pulled + read
        if len((set(pins) | {led}) & FREE_PINS) != len(pins) + 1:
            raise ValueError("a pin is used twice or does not exist")
        if not (0 <= settle_us <= LONGEST_SETTLE_US and 0 < count <= MOST_LEDS and size in (3, 4)):
            raise ValueError("a number is out of range")
        self._pulled = [Pin(number, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for number in pulled]
        self._read = [(Pin(number, Pin.IN, Pin.PULL_UP), 1 << place) for place, number in enumerate(read)]
        self._settle_us = settle_us
        self._strip = NeoPixel(Pin(led), count, bpp=size)
        self.dark = bytes(count * size)

    def scan(self) -> list[int]:
        """For each pulled line, or else for ground, a mask of the read lines that follow it low."""
        if not self._pulled:
            return [self._low()]
        masks = []
        for pulled in self._pulled:
            pulled(0)
            sleep_us(self._settle_us)
            masks.append(self._low())
            pulled(1)
        return masks

    def _low(self) -> int:
        mask = 0
        for is_high, bit in self._read:
            if not is_high():
                mask |= bit
        return mask

    def shown(self) -> bytearray:
        return bytearray(self._strip.buf)

    def show(self, wire: "bytes | bytearray") -> None:
        if len(wire) != len(self.dark):
            raise ValueError("the frame does not fit the strip")
        self._strip.buf[:] = wire
        self._strip.write()
