"""Shows a move that the board has made, a space at a time.

Only the picture moves meanwhile. The magnets follow at the end, so the board never reads half a move, and
the showing can be cut short at any moment.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from controller.display.pace import is_a_computers, is_the_boards, parts
from controller.display.scene import Scene
from controller.web.placing import At, kind_of
from engine.match import Match, Played, reseats

SENTENCES_KEPT = 2
"""The line has room for what is happening, and for what led to it."""
LATENESS_MS = 100
"""A beat that begins this late still ends on time."""


class Beat(NamedTuple):
    """What is drawn and told for a while."""

    over: Mapping[str, str]
    """The cell of each piece that is on its way."""
    line: str
    ms: int


def _beats(scene: Scene, match: Match[Any], played: Played[Any], at: dict[str, str | None]) -> Iterator[Beat]:
    """It moves the pieces of `at` as it goes."""
    told: list[str] = []
    for part in parts(scene.game, match, played):
        told += filter(None, [part.text])
        line, cells = " ".join(told[-SENTENCES_KEPT:]), [scene.cells[space] for space in part.path]
        there = {kind_of(piece): piece for piece in at if cells and at[piece] == cells[0]}
        kinds = (match.rules.kind_of(event.piece) for event in part.events)
        going = [there[kind] for kind in kinds if kind in there]
        for cell in cells:
            at |= (over := dict.fromkeys(going, cell))
            yield Beat(over, line, part.hop_ms)
        if part.rest_ms:
            yield Beat({}, line, part.rest_ms)


def _played_since(earlier: Match[Any] | None, match: Match[Any] | None) -> Sequence[Played[Any]] | None:
    """None unless it is the same game with the same players, and nothing has been taken back."""
    if not (earlier and match and earlier.rules is match.rules):
        return None
    count = len(earlier.history)
    new = match.history[count:]
    goes_on = match.history[:count][-1:] == earlier.history[-1:]
    return new if goes_on and not any(reseats(match.rules, played.action) for played in new) else None


class Showing:
    """The beats that are still to come, and how far the picture has got."""

    def __init__(self) -> None:
        self.over: dict[str, str] = {}
        """Where pieces are drawn, ahead of their magnets."""
        self._due: deque[Beat] = deque()
        self._line = ""
        self.until_ms = 0
        """When the present beat is over."""

    @property
    def has_more(self) -> bool:
        return bool(self._due)

    @property
    def line(self) -> str:
        return self._line or (self._due[0].line if self._due else "")

    def follow(self, earlier: Match[Any] | None, scene: Scene, at: At) -> None:
        """What the board has played since `earlier` is shown after whatever is being shown now."""
        match = scene.match
        if match is None or (new := _played_since(earlier, match)) is None:
            self.clear()
            return
        ahead = {
            **at,
            **self.over,
            **{piece: cell for beat in self._due for piece, cell in beat.over.items()},
        }
        for played in (played for played in new if is_the_boards(match, played)):
            moves_a_piece = any(event.path[1:] for event in played.events)
            if moves_a_piece or is_a_computers(match, played):
                self._due += _beats(scene, match, played, ahead)

    def advance(self, now_ms: int) -> bool:
        """False once the last beat is over."""
        if now_ms >= self.until_ms and self._due:
            self.until_ms = max(self.until_ms, now_ms - LATENESS_MS) + self._begin_beat().ms
        return now_ms < self.until_ms or self.has_more

    def _begin_beat(self) -> Beat:
        beat = self._due.popleft()
        self.over |= beat.over
        self._line = beat.line or self._line
        return beat

    def skip(self) -> None:
        """Straight to where the pieces end."""
        while self._due:
            self._begin_beat()
        self.until_ms = 0

    def clear(self) -> None:
        """The pieces are drawn on their magnets again."""
        self._due.clear()
        self.over, self._line, self.until_ms = {}, "", 0
