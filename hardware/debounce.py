"""Raw scans become changes of switches, once a contact has stopped bouncing."""

from collections.abc import Iterator, Sequence

from hardware.panel import Panel
from hardware.signals import Switch

SCAN_MS = 5
DEBOUNCE_MS = 15
WAKING_MS = 40
"""A switch that closes this soon after start-up has been closed all along."""


def bits(mask: int) -> Iterator[int]:
    """The numbers of the set bits, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Debouncer:
    """Accepts a change that has lasted DEBOUNCE_MS. Only time counts, so scans in between may be skipped."""

    def __init__(self, panel: Panel) -> None:
        self._switches = panel.switches
        self._raw = 0
        self._due: dict[int, int] = {}
        self.deadline: int | None = None
        """When the next pending change will be accepted."""

    def update(self, raw: int, now_ms: int) -> Sequence[tuple[Switch, bool]]:
        """Each switch that has changed, and whether it is now closed. Openings come first."""
        if raw == self._raw and (self.deadline is None or now_ms < self.deadline):
            return ()
        for bit in bits(raw ^ self._raw):
            # A second flip takes a pending switch back to its accepted state.
            if self._due.pop(bit, None) is None and bit in self._switches:
                self._due[bit] = now_ms + DEBOUNCE_MS
        self._raw = raw
        ripe = sorted((raw >> bit & 1, bit) for bit, due in self._due.items() if due <= now_ms)
        for _, bit in ripe:
            del self._due[bit]
        self.deadline = min(self._due.values(), default=None)
        return [(self._switches[bit], bool(closed)) for closed, bit in ripe]
