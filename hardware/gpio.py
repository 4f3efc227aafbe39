"""The board whose switches are on this computer's pins or its I2C bus: a Pi's own, or mock ones."""

from collections.abc import Callable
from contextlib import ExitStack

from hardware.board import Switches
from hardware.leds import Painter, Strip
from hardware.panel import Panel
from hardware.signals import Frame


class GpioBoard:
    def __init__(
        self, panel: Panel, scanner: Switches, strip: Strip, release: Callable[[], None] = lambda: None
    ) -> None:
        self.panel = panel
        self._scanner, self._strip = scanner, strip
        self._painter = Painter(panel)
        self._shown: bytes | None = None
        self._closing = ExitStack()
        # These run last to first, each even if the one before fails.
        self._closing.callback(release)
        self._closing.callback(scanner.close)
        self._closing.callback(strip.close)
        self._closing.callback(strip.send, bytes(3 * len(panel.leds)))

    @property
    def trouble(self) -> str | None:
        return self._scanner.trouble

    def scan(self, now_ms: int) -> int:
        return self._scanner.scan(now_ms)

    def show(self, frame: Frame, brightness: float) -> None:
        pixels = self._painter.pixels(frame, brightness)
        if pixels != self._shown:
            self._strip.send(pixels)
            self._shown = pixels

    def close(self) -> None:
        self._closing.close()
