"""Reads a panel's switches through a gpiozero pin factory that has banks."""

from contextlib import ExitStack
from functools import lru_cache
from time import perf_counter_ns

from hardware.banks import Bank, BankFactory
from hardware.shift_register import RegisterRows
from hardware.wiring import Register, ScanPlan


class Scanner:
    """Every line rests on its pull-up, and one at a time is pulled low.

    No switch's line is driven high, so a missing diode or a solder bridge cannot short two pins.
    A shift register, where there is one, takes the place of the pulled lines.
    """

    trouble = None

    def __init__(self, plan: ScanPlan, factory: BankFactory) -> None:
        view = plan.view
        with ExitStack() as claimed:
            # The lines that are only read come first: if they are taken, no other has been touched.
            self._read = claimed.enter_context(factory.bank(view.read))
            self._pulled: Bank | RegisterRows | None = None
            if isinstance(plan.chips, Register):
                self._pulled = RegisterRows(
                    claimed.enter_context(factory.outputs(plan.chips)), len(view.pulled)
                )
            elif not view.is_grounded:
                self._pulled = claimed.enter_context(factory.bank(view.pulled, pulls=True))
            self._claimed = claimed.pop_all()
        self._steps = list(enumerate(plan.pulled.values()))
        self._spread = lru_cache(maxsize=256)(plan.spread)
        self._inverted, self._settle_ns = plan.inverted, plan.settle_us * 1000

    def scan(self, now_ms: int = 0) -> int:
        """As `Board.scan`."""
        if self._read.closed:
            return 0
        if self._pulled is None:
            return self._spread(self._read.low()) ^ self._inverted
        closed, settle_ns, pull, read = 0, self._settle_ns, self._pulled.pull, self._read.low
        try:
            for place, start in self._steps:
                pull(place)
                if settle_ns:
                    # Even the shortest sleep would last ten times too long.
                    settled = perf_counter_ns() + settle_ns
                    while perf_counter_ns() < settled:
                        pass
                if low := read():
                    closed |= self._spread(low) << start
        finally:
            pull(None)
        return closed ^ self._inverted

    def close(self) -> None:
        self._claimed.close()
