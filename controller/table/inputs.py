"""All that can happen to the core."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from controller.bots.hints import Asker, Think
from controller.plugins.faults import GameFault
from controller.plugins.game import Game
from controller.plugins.search import Advice
from controller.table.commands import Command
from controller.table.snapshot import Checkpoint
from engine.match import Match
from hardware.signals import Switch
from userfiles.cells import Cell
from userfiles.languages import Language
from userfiles.messages import Message


class Started(NamedTuple):
    """The board has been put together, and has had the notices of its start."""


class Tick(NamedTuple):
    """The deadline has come."""


class SpareTime(NamedTuple):
    """The loop has nothing else to do in this pass."""


class SwitchesChanged(NamedTuple):
    """The switches that have opened or closed in one scan, once they have stopped bouncing."""

    changes: Sequence[tuple[Switch, bool]]


class ReedFlickers(NamedTuple):
    """A reed changes faster than any hand could make it."""

    cell: Cell


class Resume(NamedTuple):
    """Go on with a game from a record, or just hold it ready for UNDO `in_menu`."""

    game: Game[Any]
    match: Match[Any]
    in_menu: bool = False


class Foretell(NamedTuple):
    """A script says what the next `dice`, `cards` or `chance` will come to."""

    verb: str
    words: Sequence[str]


class Advised(NamedTuple):
    """The advisor's answer to a `Think`. With a `fault`, some of the answers are only guesses."""

    think: Think
    answers: Mapping[Asker, Advice]
    fault: GameFault | None


class NotAdvised(NamedTuple):
    """Not even the rules could name a play."""

    think: Think
    error: BaseException


class LanguageLoaded(NamedTuple):
    """The answer to `LoadLanguage`: for each game, the same in this language."""

    language: Language
    games: Mapping[Game[Any], Game[Any]]
    fault: str | None


class Notify(NamedTuple):
    """Show a lasting warning in place of any other on its topic. With no message, withdraw it."""

    topic: str
    message: Message | None


class Failed(NamedTuple):
    """Code has raised an error: in the core, in a job, or in whatever shows the scene."""

    error: BaseException
    is_in_the_scene: bool
    """If so, it would come again for as long as the same game is on show."""


Request = Command | Resume | Foretell | Checkpoint
"""These may be refused."""
Answer = Advised | NotAdvised | LanguageLoaded
Input = Started | Tick | SpareTime | SwitchesChanged | ReedFlickers | Notify | Failed | Request | Answer
