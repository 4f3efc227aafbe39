"""Reads a diode matrix through gpiozero."""

from contextlib import ExitStack
from time import perf_counter_ns

from gpiozero import Factory, InputDevice

from hardware.pins import Pins


class Scanner:
    """Every line rests as an input with a pull-up, and one at a time is pulled low.

    No line is ever driven high, so a missing diode or a solder bridge cannot short two pins.
    """

    def __init__(self, pins: Pins, diodes: str, settle_us: int, factory: Factory) -> None:
        with ExitStack() as claimed:
            devices = [
                claimed.enter_context(InputDevice(number, pull_up=True, pin_factory=factory))
                for number in (*pins.rows, *pins.columns)
            ]
            self._claimed = claimed.pop_all()
        width = len(pins.columns)
        rows = [(device.pin, n * width) for n, device in enumerate(devices[:-width])]
        columns = [(device.pin, n) for n, device in enumerate(devices[-width:])]
        pulled, read = (rows, columns) if diodes == "to-rows" else (columns, rows)
        # These are the methods that gpiozero has every kind of pin provide. `pin.state` and
        # `pin.function` only wrap them, at three times the cost.
        self._steps = [
            (pin._set_function, pin._set_state, [(other._get_state, 1 << (a + b)) for other, b in read])
            for pin, a in pulled
        ]
        self._settle_ns = settle_us * 1000

    def scan(self) -> int:
        """One bit a crossing, row * columns + column, set where the switch is closed."""
        closed, settle_ns = 0, self._settle_ns
        for set_function, set_state, crossings in self._steps:
            set_function("output")
            set_state(False)
            if settle_ns:
                # Even the shortest sleep would last ten times too long.
                settled = perf_counter_ns() + settle_ns
                while perf_counter_ns() < settled:
                    pass
            for is_high, bit in crossings:
                if not is_high():
                    closed |= bit
            set_function("input")
        return closed

    def close(self) -> None:
        self._steps = []
        self._claimed.close()
