"""All that the core has to show at one moment. Immutable, so other threads may keep it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum, auto
from typing import Any, NamedTuple

from controller.plugins.cues import Animation, Cue, Cues
from controller.plugins.game import Game
from controller.plugins.questions import Choose, Question
from controller.plugins.settings import Settings
from controller.tracking import Legal
from engine.match import Match
from userfiles.cells import Cell

Prompt = Callable[[], str]
"""What to do now, in one line. Worded only if someone listens."""


class Mode(StrEnum):
    """The public names of groups of the machine's states."""

    MENU = auto()
    SETUP = auto()
    PLAYING = auto()
    FIXING = auto()
    OVER = auto()


class Line(NamedTuple):
    """One sentence of the log. It never holds a secret."""

    number: int
    """Counts up for as long as the board runs."""
    text: str
    lesson: bool = False
    """A rule being explained for the first time."""


class Sound(NamedTuple):
    """An effect that has begun. Like a line of the log, it never tells a secret."""

    number: int
    """Counts up for as long as the board runs."""
    name: str
    at_ms: int


class Guidance(NamedTuple):
    """The part of a scene that tells the players what to do now. Scene explains the fields."""

    cues: Cues
    prompt: Prompt
    put: Mapping[Cell, Sequence[str]] = {}
    options: Sequence[str] = ()
    chosen: int = 0
    offer: Any = None
    markers: Mapping[str, str] = {}
    question: Question | None = None
    legal: Legal | None = None
    ok_does: str = ""
    undo_does: str = ""
    fetch: Collection[Cell] = ()
    may_be_askew: bool = False


class Scene(NamedTuple):
    """The lights, the words and the sounds."""

    state: str
    """The machine's, for developers. Everyone else goes by the mode."""
    mode: Mode
    game: Game[Any]
    """The game being played, set up, or offered by the menu."""
    settings: Settings
    brightness: float
    """Of the panel's own. It drops when nobody has been there for a while."""
    touched_ms: int
    """When somebody last moved a piece or pressed anything."""
    log: Sequence[Line]
    sounds: Sequence[Sound]
    """The latest to have begun."""
    notices: Sequence[str]
    """Lasting warnings: a reed to repair, a full disk."""
    cues: Mapping[Cell, Cue]
    prompt: Prompt
    put: Mapping[Cell, Sequence[str]]
    """For each cell whose cue is `put`, the pieces that belong there."""
    options: Sequence[str]
    """What NEXT cycles through, if anything."""
    chosen: int
    offer: Any
    """While the board asks: the state that OK would accept."""
    markers: Mapping[str, str]
    """During the set-up: the tiles laid so far, by space."""
    question: Question | None
    """One of the game's own, if that is what is being asked."""
    legal: Legal | None
    """Where pieces may go, while a move is read from them."""
    ok_does: str
    """A label for OK, when it has a use besides taking an option."""
    undo_does: str
    """A label for UNDO, when it is the way out of a question."""
    fetch: Collection[Cell]
    """Where the pieces for `put` are to come from, as far as the board knows."""
    may_be_askew: bool
    """Whether a piece may have been set down already, with no reed to show it."""
    cells: Mapping[str, Cell]
    """Each space's cell: as in the layout, except in a yard."""
    match: Match[Any] | None = None
    """A copy that no longer changes, secrets and all. None in the menu and the set-up."""
    hint: str = ""
    spoken_hint: str = ""
    """The same, for a voice that everyone hears."""
    private_hints: Mapping[int, str] = {}
    """By seat, and for that seat's eyes only."""
    animations: Sequence[tuple[int, Animation]] = ()
    """Each with the time at which it begins."""
    to_place: Sequence[str] = ()
    """During the set-up: the pieces that have been asked for so far."""
    winner_is_home: bool = False
    """Until then the record has a winner, or a draw, but nobody is told."""

    def sounds_after(self, number: int) -> list[Sound]:
        return [sound for sound in self.sounds if sound.number > number]

    def spoken_prompt(self) -> str:
        """A shared voice can keep no secret."""
        if isinstance(self.question, Choose) and self.question.secret:
            return self.game.words.say("common.choose-in-secret", question=self.question.prompt)
        return self.prompt()
