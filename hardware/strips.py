"""The two ways from a Pi to its LEDs. Each library is imported only if it is used."""

import atexit

from hardware.leds import in_wire_order
from hardware.panel import Panel
from userfiles.errors import ReedlightError

SPI_HZ = 2_400_000
_LATCH = bytes(SPI_HZ * 300 // 8_000_000)
"""300 µs of silence ends a frame."""


class UnknownPiError(ReedlightError):
    """rpi-ws281x does not have this Pi's revision in its list."""


class Ws281xStrip:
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
    """Makes the LEDs' pulses out of SPI bits, as rpi-ws281x does: 110 is a one, and 100 a zero."""

    def __init__(self, panel: Panel) -> None:
        import spidev

        self._order = panel.order
        self._pulses = [
            int("".join(f"1{bit}0" for bit in f"{level:08b}"), 2).to_bytes(3) for level in range(256)
        ]
        self._spi = spidev.SpiDev()
        self._spi.open(0, 0)
        self._spi.mode = 0
        self._spi.max_speed_hz = SPI_HZ

    def send(self, pixels: bytes) -> None:
        pulses = b"".join([self._pulses[level] for level in in_wire_order(pixels, self._order)])
        # The zero in front keeps the first pulse short where the line goes to its first bit early.
        self._spi.writebytes2(b"\0" + pulses + _LATCH)

    def close(self) -> None:
        self._spi.close()
