"""Who has won how often, from the saved games. This reads the disk, so it runs on a thread of its own."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from controller.plugins.faults import blaming
from controller.plugins.registry import game_on
from controller.plugins.watchdog import run_apart
from controller.storage.saves import Saves, recover
from controller.web.pictures import Json
from userfiles.errors import ReedlightError
from userfiles.text import fold

READ_AT_A_TIME = 20
"""A game must be replayed to learn who won it. The page shows the count so far, and asks again."""


class Result(NamedTuple):
    """Who played one saved game, and who won it."""

    players: tuple[str, ...] = ()
    """Nobody, for a game that is unfinished or cannot be read."""
    winner: str | None = None


class Tally:
    """It remembers each file's result, so that a game is replayed only once."""

    def __init__(self) -> None:
        self._known: dict[object, Result] = {}

    def count(self, saves: Saves, language: str) -> Json:
        """Most wins first. A name is spelt as it was last, whatever its case and accents were before."""
        files = {_stamp(saved.path, language): saved.path for saved in reversed(saves.listed())}
        known = {stamp: self._known[stamp] for stamp in files if stamp in self._known}
        unread = [stamp for stamp in files if stamp not in known]
        self._known = known = known | {new: _result(files[new], language) for new in unread[:READ_AT_A_TIME]}
        spelt, played, won = dict[str, str](), Counter[str](), Counter[str]()
        for players, winner in (known[stamp] for stamp in files if stamp in known):
            spelt = {fold(name): name for name in players} | spelt
            played.update(set(map(fold, players)))
            won.update([fold(winner)] if winner else [])
        order = sorted(played, key=lambda name: (-won[name], played[name], name))
        rows = [{"name": spelt[name], "wins": won[name], "games": played[name]} for name in order]
        return {"rows": rows, "more": len(unread) > READ_AT_A_TIME}


def _stamp(path: Path, language: str) -> object:
    """It changes when the file does, but not when the file is renumbered."""
    try:
        found = path.stat()
    except OSError:
        return path
    return found.st_ino, found.st_mtime_ns, found.st_size, language


def _result(path: Path, language: str) -> Result:
    """A seat that the computer had at the end counts for the computer, whatever it was called."""
    try:
        match = recover(path).match
        if match.state.winner is None:
            return Result()
        with blaming(match.rules.name):
            game = run_apart(lambda: game_on(match.rules.layout, language))
            names = dict(enumerate(run_apart(lambda: game.called(match)), 1))
    except ReedlightError:
        return Result()
    names |= dict.fromkeys(match.bots, game.words.say("common.the-computer"))
    return Result(tuple(names.values()), names.get(match.state.winner))
