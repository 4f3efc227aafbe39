"""What the controller needs from a board, be it GPIO, a Pico or the virtual one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from hardware.panel import Panel

BUTTONS = ("ok", "next", "undo", "hint", "rune", "menu")

Rgb = tuple[int, int, int]
Frame = Mapping[str, Rgb]
"""Cell to colour, before gamma, brightness and the power budget. A cell left out is dark."""


class Switch(NamedTuple):
    kind: str
    """`reed`, `push` (the button under a space) or `button` (one of BUTTONS)."""
    name: str
    """The cell, or the button's name."""


class Board(Protocol):
    @property
    def panel(self) -> Panel: ...

    @property
    def trouble(self) -> str | None:
        """One sentence while the board is out of reach. Reeds then read as before, and buttons as up."""

    def scan(self, now_ms: int, at_leisure: bool = False) -> int:
        """The raw matrix, one bit a crossing, set where closed: see `Panel.switches`. Never blocks.

        At leisure, a board may read only half of it afresh, and the other half next time.
        """

    def show(self, frame: Frame, brightness: float) -> None:
        """Light the LEDs; `brightness` is 0 to 1. A frame that equals the last is not sent."""

    def close(self) -> None:
        """Go dark and release the pins. Safe to call twice."""
