"""The virtual board: the GPIO board on mock pins, with a model of the wood and wire behind them."""

from hardware.gpio import GpioBoard
from hardware.panel import Panel
from hardware.virtual.model import Model

__all__ = ["Model", "VirtualBoard"]


class VirtualBoard(GpioBoard, Model):
    def __init__(self, panel: Panel, built: Panel | None = None) -> None:
        """`built` is how the board is really wired, where that is not what `panel` says."""
        Model.__init__(self, built or panel)
        GpioBoard.__init__(self, panel, self.scanner(panel), self.strip(panel))
