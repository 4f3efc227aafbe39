"""What a board reads, and says, when one of its expanders misses an answer or is reset."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from hardware.panel import Panel

CHIP = "MCP23017"
SILENT, RESET = -1, -2
GRACE_MS = 100
"""Until a lapse has lasted this long, a button that was down stays down."""
TOLD_MS = 5000
"""How long a lapse is still told of, once it is over."""


class Lapse(NamedTuple):
    """One expander's failure to answer."""

    address: int
    how: int
    """SILENT or RESET."""


class Lapses:
    """A scan that lacks one chip counts for nothing: with the others alone, a move could read as another."""

    def __init__(self, panel: Panel) -> None:
        self.trouble: str | None = None
        self._chips = len(panel.wiring.rows)
        self._reeds = sum(1 << bit for bit, switch in panel.switches.items() if switch.kind == "reed")
        self._closed = self._told_until = 0
        self._since: int | None = None
        self._passing = ""

    def steady(self, closed: int, lapses: Sequence[Lapse], now_ms: int) -> int:
        """What to take this scan for."""
        if not lapses:
            if self._since is not None:
                self._since, self._told_until = None, now_ms + TOLD_MS
            self.trouble = self._passing if self.trouble and now_ms < self._told_until else None
            self._closed = closed
            return closed
        self._since = now_ms if self._since is None else self._since
        # The shell tells a new trouble from the last by identity.
        self.trouble = self._passing = sys.intern(_passing(lapses))
        if now_ms - self._since >= GRACE_MS:
            self._closed &= self._reeds
            self.trouble = sys.intern(self.absent(lapses) or self._passing)
        return self._closed

    def absent(self, lapses: Sequence[Lapse]) -> str | None:
        """The sentence for the chips that stay silent."""
        silent = [address for address, how in lapses if how == SILENT]
        if len(silent) == self._chips > 1:
            return (
                f"no {CHIP} answers: check 3.3 V and ground, and that SDA and SCL are not swapped or shorted."
            )
        check = "check its 3.3 V, ground, SDA, SCL and RESET, and its address pins A0, A1 and A2"
        return f"{_named(silent)} does not answer: {check}." if silent else None


def _passing(lapses: Sequence[Lapse]) -> str:
    if reset := [address for address, how in lapses if how == RESET]:
        return f"{_named(reset)} was reset: check its 3.3 V, and that its RESET pin is tied to that."
    silent = [address for address, _ in lapses]
    return (
        f"{_named(silent)} missed an answer: if that happens again, check its plugs, or shorten SDA and SCL."
    )


def _named(addresses: Sequence[int]) -> str:
    return f"the {CHIP} at {' and at '.join(map(hex, addresses))}"
