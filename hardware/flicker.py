"""Tells a reed that is failing from one that is being played on."""

from typing import NamedTuple

from hardware.debounce import bits
from hardware.panel import Panel

LONGEST_PAUSE_MS = 5000
FLICKER_MS = 120_000
FEWEST_CHANGES = 60


class _Run(NamedTuple):
    """The changes of one reed that have followed each other closely."""

    began_ms: int
    last_ms: int
    changes: int


class Flicker:
    """It sees raw scans, so it also finds changes that are too short for the debouncer."""

    def __init__(self, panel: Panel) -> None:
        self._reeds = {bit: name for bit, (kind, name) in panel.switches.items() if kind == "reed"}
        self._runs: dict[int, _Run] = {}

    def note(self, changed: int, now_ms: int) -> list[str]:
        """The cells whose reeds have now gone on changing for too long."""
        failing = []
        for bit in bits(changed):
            run = self._runs.get(bit)
            if run is None or now_ms > run.last_ms + LONGEST_PAUSE_MS:
                run = _Run(now_ms, now_ms, 0)
            self._runs[bit] = _Run(run.began_ms, now_ms, run.changes + 1)
            if now_ms >= run.began_ms + FLICKER_MS and run.changes >= FEWEST_CHANGES and bit in self._reeds:
                failing.append(self._reeds[bit])
                del self._runs[bit]
        return failing
