"""A game's pictures, as SVG. The page and the kit draw the same ones."""

from controller.plugins.art.base import Art
from hardware.kit.grid import CELL, LED_AT, STAND_AT
from hardware.kit.sheets import Printable

__all__ = ["CELL", "LED_AT", "STAND_AT", "Art", "Printable"]
