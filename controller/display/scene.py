"""All that the core has to show at one moment. Immutable, so other threads may keep it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from controller.plugins.cues import Animation, Cue
from controller.plugins.game import Game
from controller.plugins.settings import Settings
from engine.match import Match


class Line(NamedTuple):
    """One sentence of the log. It never holds a secret."""

    number: int
    """Counts up for as long as the board runs."""
    text: str
    lesson: bool = False
    """A rule being explained for the first time."""


class Scene(NamedTuple):
    mode: str
    cues: Mapping[str, Cue]
    prompt: Callable[[], str]
    """What to do now, in one line. Worded only if someone listens."""
    game: Game[Any]
    """The game being played, set up, or offered by the menu."""
    settings: Settings
    match: Match[Any] | None = None
    """A copy that no longer changes, secrets and all. None in the menu and the set-up."""
    offer: Any = None
    """While the board asks: the state that OK would accept."""
    options: Sequence[str] = ()
    """What NEXT cycles through, if anything."""
    chosen: int = 0
    to_place: Sequence[str] = ()
    """During the set-up: the pieces that have been asked for so far."""
    markers: Mapping[str, str] = {}
    """During the set-up: the tiles laid so far, by space."""
    put: Mapping[str, Sequence[str]] = {}
    """For each cell whose cue is `put`, the pieces that belong there."""
    hint: str = ""
    private_hints: Mapping[int, str] = {}
    """By seat, and for that seat's eyes only."""
    log: Sequence[Line] = ()
    notices: Sequence[str] = ()
    """Lasting warnings: a reed to repair, a full disk."""
    animations: Sequence[tuple[int, Animation]] = ()
    """Each with the time at which it begins."""
