"""Events, in plain words."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from controller.display.scene import Line
from controller.plugins.game import Game
from engine.rules import Event

LINES_KEPT = 60


def _key(game: Game[Any], section: str, event: Event) -> str | None:
    keys = (f"{section}.{event.kind}-{event.detail}", f"{section}.{event.kind}")
    return next((key for key in keys if key in game.words), None)


def narrate(game: Game[Any], names: Sequence[str], events: Sequence[Event]) -> list[str]:
    """A sentence for each event that the game's catalogue has one for."""
    words = game.words
    return [
        words.say(
            key,
            player=names[event.seat - 1] if event.seat else "",
            piece=words.name(event.piece),
            space=event.path[-1] if event.path else "",
            detail=words.name(event.detail) if f"names.{event.detail}" in words else event.detail,
        )
        for event in events
        if (key := _key(game, "events", event))
    ]


class Log:
    def __init__(self, known_games: set[str]) -> None:
        self.known_games = known_games
        """The games that this board has played before, and so does not explain."""
        self.lines: tuple[Line, ...] = ()
        self._recent: deque[Line] = deque(maxlen=LINES_KEPT)
        self._count = 0
        self._taught: set[tuple[str, str]] = set()

    def clear(self) -> None:
        self._recent.clear()
        self.lines = ()

    def add(self, text: str, *, lesson: bool = False) -> None:
        self._count += 1
        self._recent.append(Line(self._count, text, lesson))
        self.lines = tuple(self._recent)

    def tell(self, game: Game[Any], names: Sequence[str], events: Sequence[Event]) -> None:
        for event in events:
            for text in narrate(game, names, [event]):
                self.add(text)
            if lesson := self.new_lesson(game, event):
                self.add(lesson, lesson=True)

    def new_lesson(self, game: Game[Any], event: Event) -> str | None:
        name = game.rules.name
        if (
            name in self.known_games
            or not (key := _key(game, "lessons", event))
            or (name, key) in self._taught
        ):
            return None
        self._taught.add((name, key))
        return game.words.say(key)
