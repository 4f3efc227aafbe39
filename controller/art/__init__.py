"""A game's pictures, as SVG. The page and the kit draw the same ones."""

from controller.art.base import Art
from controller.art.paper import Printable
from hardware.kit.grid import CELL, LED_AT, STAND_AT

__all__ = ["CELL", "LED_AT", "STAND_AT", "Art", "Printable"]
