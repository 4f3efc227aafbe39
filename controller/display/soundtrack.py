"""Which sounds begin, and when. It only names them: whoever is listening plays them."""

from collections.abc import Callable, Iterator, Sequence

from controller.display.scene import Sound
from controller.plugins.cues import Animation
from controller.plugins.sounds import STEP
from controller.tracking import Ask, Lost, Wait
from engine.rules import Event
from userfiles.cells import Cell

SOUNDS_KEPT = 16
GAP_MS = 250
"""A sound with no lights to keep time with leaves this much room for the one before it."""


class Soundtrack:
    """The sounds that are still to come, and the latest to have begun."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._due: list[tuple[int, str]] = []
        self._count = 0
        self.begun: tuple[Sound, ...] = ()

    @property
    def deadline(self) -> int | None:
        return self._due[0][0] if self._due else None

    def play(self, name: str, after_ms: int = 0) -> None:
        if (due := (self._clock() + after_ms, name)) not in self._due:
            self._due.append(due)
            self._due.sort(key=lambda sound: sound[0])

    def cut(self) -> None:
        """Drop those that are still to come, as their lights have been."""
        self._due = [sound for sound in self._due if sound[0] <= self._clock()]

    def drop_unbegun(self) -> None:
        self._due = []

    def begin_those_due(self, *, mute: bool) -> None:
        while self._due and self._due[0][0] <= self._clock():
            at_ms, name = self._due.pop(0)
            if not mute:
                self._count += 1
                self.begun = (*self.begun[1 - SOUNDS_KEPT :], Sound(self._count, name, at_ms))


def in_step(shown: Sequence[tuple[Event, Animation | None, str | None]]) -> Iterator[tuple[str, int]]:
    """Each event's sound, and how soon it begins. A step is heard on each space that a spark reaches."""
    lights_ms = free_ms = 0
    for event, animation, name in shown:
        if name:
            spaces = len(event.path) if animation and name == STEP else 0
            hops = [lights_ms + n * animation.duration_ms // spaces for n in range(1, spaces) if animation]
            times = hops or [lights_ms if animation else max(lights_ms, free_ms)]
            yield from ((name, after_ms) for after_ms in times)
            free_ms = times[-1] + GAP_MS
        lights_ms += animation.duration_ms if animation else 0


def is_a_mistake(verdict: Wait | Ask | Lost) -> bool:
    """Whether it turns a light red, for a piece that is neither captured nor waiting to be carried."""
    if not isinstance(verdict, Wait):
        return isinstance(verdict, Lost)
    to_move = verdict.to_move
    return bool(verdict.legal and not to_move.off and {*to_move.take} - {*to_move.fetch})


def sound_of_landing(verdict: Wait | Ask | Lost, cell: Cell) -> str | None:
    """For a piece that comes down where the lights of `verdict` have invited it."""
    if not isinstance(verdict, Wait):
        return None
    if not (legal := verdict.legal):
        return "there" if cell in verdict.to_move.put else None
    is_put_back = cell in legal.lifted
    return STEP if cell in (*legal.ends, *legal.on_the_way, *legal.for_others) and not is_put_back else None
