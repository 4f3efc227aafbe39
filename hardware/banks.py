"""What reedlight adds to a gpiozero pin factory: lines that are read, or written, all in one go."""

from collections.abc import Sequence
from typing import Protocol

from gpiozero import Device, Factory


class PinBusyError(Exception):
    """Another program or a driver has claimed a line."""

    def __init__(self, pin: int, owner: str, reason: str) -> None:
        super().__init__(f"{owner} has it" if owner else reason)
        self.pin, self.owner = pin, owner


class Bank(Device):
    """As with any device, gpiozero keeps others off its pins."""

    pins: tuple[int, ...] = ()

    def __init__(self, pins: Sequence[int], factory: Factory) -> None:
        super().__init__(pin_factory=factory)
        factory.reserve_pins(self, *pins)
        self.pins = tuple(pins)

    def low(self) -> int:
        """A mask of the lines that are low, by their places in `pins`."""
        raise NotImplementedError

    def pull(self, place: int | None) -> None:
        """Pull one line low, or none, and let go of the rest. No line is ever driven high."""
        raise NotImplementedError

    def drive(self, high: int) -> None:
        """Set outputs to a mask, by their places in `pins`."""
        raise NotImplementedError

    @property
    def closed(self) -> bool:
        return not self.pins

    def close(self) -> None:
        if self.pins:
            self.pin_factory.release_pins(self, *self.pins)
            self.pins = ()


class BankFactory(Protocol):
    """A pin factory that has banks: the Pi's, or its mock twin."""

    def bank(self, pins: Sequence[int], *, pulls: bool = False) -> Bank:
        """Lines that rest on their pull-ups. They are either read or, if the bank `pulls`, written."""

    def outputs(self, pins: Sequence[int]) -> Bank:
        """Lines that are driven both ways, for a chip's inputs. They start low."""

    def close(self) -> None: ...
