"""The two ways from a Pi to its LEDs. Each library is imported only if it is used."""

import atexit
from typing import NamedTuple

from hardware.leds import in_wire_order
from hardware.panel import Panel
from userfiles.errors import ReedlightError

LED_HZ = 800_000
LONGEST_TRANSFER = 4096
"""The kernel splits a longer one, and the pause would latch half a frame."""
_LEAD = bytes(8)
"""Where the line goes to its first bit early, that bit must be low: a long first pulse lights LED 1 green."""


class Encoding(NamedTuple):
    """The SPI bits that make each of an LED's."""

    zero: str
    one: str

    @property
    def hz(self) -> int:
        return LED_HZ * len(self.zero)

    @property
    def latch(self) -> bytes:
        """300 µs of silence ends a frame."""
        return bytes(self.hz * 300 // 8_000_000)

    def pulses(self, level: int) -> bytes:
        return int("".join(self[int(bit)] for bit in f"{level:08b}"), 2).to_bytes(len(self.zero))

    def most_leds(self, colours: int) -> int:
        return (LONGEST_TRANSFER - len(_LEAD + self.latch)) // (colours * len(self.zero))


ROOMY = Encoding("1000", "1100")
"""A zero is high for 313 ns, mid-way in what today's LEDs allow, and no symbol straddles two bytes."""
COMPACT = Encoding("100", "110")
"""That of rpi-ws281x, whose zero of 417 ns is too long for some LEDs. For strips that ROOMY cannot carry."""


class UnknownPiError(ReedlightError):
    """rpi-ws281x does not have this Pi's revision in its list."""


class Ws281xStrip:
    """Through rpi-ws281x."""

    def __init__(self, panel: Panel) -> None:
        import rpi_ws281x

        family = "SK6812" if "W" in panel.order else "WS2811"
        kind = getattr(rpi_ws281x, f"{family}_STRIP_{panel.order}")
        self._strip = rpi_ws281x.PixelStrip(len(panel.leds), panel.pins("pi").led, strip_type=kind)
        # Unless begin() succeeds, the library's exit hook frees a device that is not there, and crashes.
        atexit.unregister(self._strip._cleanup)
        try:
            self._strip.begin()
        except RuntimeError as error:
            rpi_ws281x.delete_ws2811_t(self._strip._leds)  # Or it reports a leak, on standard output.
            # The library looks up the revision before it touches anything, so asking it is safe.
            if f"code {rpi_ws281x.WS2811_ERROR_HW_NOT_SUPPORTED} " in str(error):
                fix = 'wire the LEDs to GPIO 10, and put led = 10 and driver = "auto" in the panel file'
                raise UnknownPiError(f"rpi-ws281x does not know this Pi: {fix}.") from None
            raise ReedlightError(f"the LEDs did not start ({error}): run 'reedlight doctor'.") from None

    def send(self, pixels: bytes) -> None:
        strip = self._strip
        for index, (red, green, blue) in enumerate(zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True)):
            strip[index] = red << 16 | green << 8 | blue
        strip.show()

    def close(self) -> None:
        self._strip._cleanup()


class SpiStrip:
    """Makes the LEDs' pulses out of SPI bits."""

    def __init__(self, panel: Panel) -> None:
        import spidev

        self._order = panel.order
        encoding = ROOMY if len(panel.leds) <= ROOMY.most_leds(len(panel.order)) else COMPACT
        self._pulses, self._latch = [encoding.pulses(level) for level in range(256)], encoding.latch
        self._spi = spidev.SpiDev()
        self._spi.open(0, 0)
        self._spi.mode = 0
        self._spi.max_speed_hz = encoding.hz

    def send(self, pixels: bytes) -> None:
        pulses = b"".join([self._pulses[level] for level in in_wire_order(pixels, self._order)])
        self._spi.writebytes2(_LEAD + pulses + self._latch)

    def close(self) -> None:
        self._spi.close()
