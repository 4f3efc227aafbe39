"""What goes in and out of any board: switches, and frames of colour."""

from collections.abc import Mapping
from typing import NamedTuple

BUTTONS = ("ok", "next", "undo", "hint", "rune", "menu")

IDLE_MA = 1
"""What an LED draws when dark."""

Rgb = tuple[int, int, int]
Frame = Mapping[str, Rgb]
"""Cell to colour, before gamma, brightness and the power budget. A cell left out is dark."""


class Switch(NamedTuple):
    """A `reed` or a `push` button under a cell, or one of the six `button`s."""

    kind: str
    """`reed`, `push` (the button under a space) or `button` (one of BUTTONS)."""
    name: str
    """The cell, or the button's name."""
