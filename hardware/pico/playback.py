"""Hands the Pico's readings to a host that may be late in asking for them."""

from hardware.debounce import DEBOUNCE_MS, bits

MOST_WAITING = 256


class Playback:
    """Whenever the host polls, its debouncer accepts what lasted on the Pico's clock, in the same order.

    A change is passed on at once. Its undoing waits until the debouncer has had time to accept it,
    unless it was a glitch: then it is undone at once, or never shown.
    """

    def __init__(self) -> None:
        self._latest = self._shown = 0
        self._waiting: list[tuple[int, int]] = []  # When, on the Pico's clock, and which bit.
        self._changed_at: dict[int, int] = {}
        self._held_until: dict[int, int] = {}  # On the host's clock.

    def record(self, closed: int, pico_ms: int) -> None:
        for bit in bits(closed ^ self._latest):
            before = self._changed_at.pop(bit, None)
            if before is None or pico_ms - before > DEBOUNCE_MS:
                self._changed_at[bit] = pico_ms
                self._waiting.append((pico_ms, bit))
            elif (before, bit) in self._waiting:
                self._waiting.remove((before, bit))
            else:
                self._shown ^= 1 << bit
                self._held_until.pop(bit, None)
        self._latest = closed
        while len(self._waiting) > MOST_WAITING:
            self._shown ^= 1 << self._waiting.pop(0)[1]

    def let_go(self, mask: int, pico_ms: int) -> None:
        self.record(self._latest & ~mask, pico_ms)

    def reading(self, now_ms: int) -> int:
        if self._waiting:
            together = [bit for when, bit in self._waiting if when == self._waiting[0][0]]
            if not any(bit in self._held_until for bit in together):
                del self._waiting[: len(together)]
                for bit in together:
                    self._shown ^= 1 << bit
                    self._held_until[bit] = now_ms + DEBOUNCE_MS
        if self._held_until:
            self._held_until = {bit: until for bit, until in self._held_until.items() if until > now_ms}
        return self._shown
