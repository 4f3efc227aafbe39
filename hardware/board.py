"""What the controller needs from a board, be it GPIO, a Pico or the virtual one."""

from typing import Protocol

from hardware.panel import Panel
from hardware.signals import Frame


class Switches(Protocol):
    """The half of a board that reads."""

    @property
    def trouble(self) -> str | None:
        """One sentence while the board is out of reach. Reeds then read as before, and buttons as up.

        An expander's lapse may be too short to see, so its sentence stays for a while after it.
        """

    def scan(self, now_ms: int) -> int:
        """One bit a switch, set while a magnet or a finger works it: see `Panel.switches`. Never blocks."""

    def close(self) -> None:
        """Release the pins. A whole board goes dark too, and is safe to close twice."""


class Board(Switches, Protocol):
    @property
    def panel(self) -> Panel: ...

    def show(self, frame: Frame, brightness: float) -> None:
        """Light the LEDs; `brightness` is 0 to 1. A frame that equals the last is not sent."""
