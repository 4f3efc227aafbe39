"""Effects and speech become one stream, a block at a time. Any thread may add to it."""

import threading
from array import array
from collections import deque
from operator import add

from controller.sound.clips import FULL, Clip, samples_in

BLOCK = samples_in(20)
MOST_EFFECTS = 6
"""At once. One more takes the place of the oldest."""
UNDER_SPEECH = 0.45
"""How loud effects are while something is said."""
CEILING = 0.95 * FULL
RECOVERY = 0.05
"""How much of its gain the limiter, or a ducked effect, wins back in one block."""


class _Playing:
    """A clip, and how much of it has been heard."""

    def __init__(self, clip: Clip) -> None:
        self.clip, self.at = clip, 0

    def next_block(self) -> list[float]:
        self.at += BLOCK
        block: list[float] = list(self.clip[self.at - BLOCK : self.at])
        return block + [0] * (BLOCK - len(block))

    @property
    def has_ended(self) -> bool:
        return self.at >= len(self.clip)


def _ramped(block: list[float], first: float, last: float) -> list[float]:
    """A gain that jumped would click."""
    if first == last == 1:
        return block
    slope = (last - first) / BLOCK
    return [sample * (first + slope * n) for n, sample in enumerate(block)]


class Mixer:
    def __init__(self) -> None:
        self.volume = 100
        self._changed = threading.Condition()
        self._effects: deque[_Playing] = deque(maxlen=MOST_EFFECTS)
        self._speech: _Playing | None = None
        self._duck = 1.0
        self._gain: float | None = None
        """Where the last block ended. None after silence."""
        self._is_closed = False

    @property
    def is_busy(self) -> bool:
        return bool(self._effects or self._speech)

    def play(self, clip: Clip) -> None:
        with self._changed:
            self._effects.append(_Playing(clip))
            self._changed.notify_all()

    def speak(self, clip: Clip) -> None:
        """Returns once it has been said, or dropped."""
        with self._changed:
            self._speech = _Playing(clip)
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._speech is None or self._is_closed)

    def wait_for_sound(self) -> bool:
        """False once the mixer is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self.is_busy or self._is_closed)
            return not self._is_closed

    def drop_all(self, *, for_good: bool = False) -> None:
        with self._changed:
            self._effects.clear()
            self._speech, self._is_closed = None, self._is_closed or for_good
            self._changed.notify_all()

    def _take(self) -> tuple[list[list[float]], list[float] | None]:
        with self._changed:
            effects = [effect.next_block() for effect in self._effects]
            self._effects = deque((e for e in self._effects if not e.has_ended), MOST_EFFECTS)
            speech = self._speech.next_block() if self._speech else None
            if self._speech and self._speech.has_ended:
                self._speech = None
                self._changed.notify_all()
        return effects, speech

    def next_block(self) -> bytes:
        effects, speech = self._take()
        wanted = (self.volume / 100) ** 2  # Ears hear the square's steps as even ones.
        if not (effects or speech):
            self._duck, self._gain = 1.0, None
            return bytes(2 * BLOCK)
        block = effects.pop() if effects else [0.0] * BLOCK
        for other in effects:
            block = list(map(add, block, other))
        duck, self._duck = self._duck, UNDER_SPEECH if speech else min(self._duck + RECOVERY, 1)
        block = _ramped(block, duck, self._duck)
        if speech:
            block = list(map(add, block, speech))
        most = CEILING / (max(map(abs, block)) or 1)
        gain = min(wanted if self._gain is None else self._gain, most)
        self._gain = min(gain + RECOVERY, wanted, most)
        return array("h", map(round, _ramped(block, gain, self._gain))).tobytes()
