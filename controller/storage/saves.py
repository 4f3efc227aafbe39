"""The saved games. They are ordered by number, since a Pi's clock jumps. The highest is the one in play."""

import codecs
import re
from datetime import datetime
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from controller.plugins.faults import GameFault
from controller.plugins.registry import is_built_in, parse_match
from engine.match import Match
from engine.record import MAX_RECORD_BYTES, set_up_words
from userfiles.disk import read_bytes
from userfiles.errors import IllegalError, MalformedError, ReedlightError, located, nearest, unknown
from userfiles.text import before_garbage, decode, fold

_NAME = re.compile(r"(\d{1,9})-(.+)\.txt")
GARBAGE = "it ends in garbage."
MAX_SAVE_BYTES = 16 * MAX_RECORD_BYTES
"""Room for whatever a disk has left behind a record."""


class SavedGame(NamedTuple):
    """A file in the folder of games, known without replaying it."""

    name: str
    path: Path

    @property
    def number(self) -> int:
        return int(self.name.partition("-")[0])

    @property
    def game(self) -> str:
        return self.name.partition("-")[2]

    def last_played(self) -> datetime | None:
        """It outlasts a renumbering, and so tells games apart. It is only as right as the clock was."""
        try:
            return datetime.fromtimestamp(int(self.path.stat().st_mtime)).astimezone()
        except (OSError, OverflowError, ValueError):
            return None


class Recovered(NamedTuple):
    """As much of a saved game as can be read, and what was wrong with the rest."""

    match: Match[Any]
    path: Path
    sound: bool
    """Whether the file can simply be added to."""
    damage: str | None
    lines: int
    """How many of the match's lines the file holds."""


class Saves:
    """The folder of games."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.games = folder / "games"

    def listed(self) -> list[SavedGame]:
        """Oldest first."""
        try:
            files = [file for file in self.games.iterdir() if _NAME.fullmatch(file.name)]
        except OSError:
            return []
        return sorted(
            (SavedGame(file.stem, file) for file in files), key=lambda saved: (saved.number, saved.name)
        )

    def named(self, name: str) -> SavedGame:
        """By name, file name or number."""
        listed = self.listed()
        for saved in listed:
            if name.lower() in (saved.name, saved.path.name, str(saved.number), saved.name.partition("-")[0]):
                return saved
        raise unknown("saved game", name, [saved.name for saved in reversed(listed)]).at(str(self.games))

    def next_path(self, game: str) -> Path:
        number = max((saved.number for saved in self.listed()), default=0) + 1
        return self.games / f"{number:04}-{game}.txt"


def recover(path: Path) -> Recovered:
    """The game as far as its last whole action. Raises if not even its set-up can be read."""
    data = read_bytes(path, MAX_SAVE_BYTES)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        with located(str(path)):
            rows, damage = list(StringIO(decode(data), newline="")), None
    else:
        rows, damage = _whole_lines(data)
    try:
        match = parse_match("".join(rows), str(path), path.parent)
    except ReedlightError as error:
        rows, match = _before(error, rows, path)
        if isinstance(error, IllegalError) and not (damage or is_built_in(match.rules.name)):
            # Our own rules never change, but a plug-in's may have: the file can be right, and they wrong.
            raise GameFault(match.rules.name, error, is_proven=True) from error
        is_garbage = damage == GARBAGE and isinstance(error, MalformedError)
        damage = GARBAGE if is_garbage else f"line {error.line}: {error.cause}"
    return Recovered(match, path, damage is None and "".join(rows).encode() == data, damage, len(match.lines))


def _whole_lines(data: bytes) -> tuple[list[str], str | None]:
    rows, raw = before_garbage(data), data.splitlines()
    if len(rows) == len(raw):
        return rows, None
    if rows and rows[-1].startswith("name ") and raw[len(rows) - 1].decode(errors="replace") not in rows[-1]:
        rows.pop()  # Any garbage makes a name, but the board writes only UTF-8.
    return rows, "its last line was cut short." if len(raw) == len(rows) + 1 else GARBAGE


def _before(error: ReedlightError, rows: list[str], path: Path) -> tuple[list[str], Match[Any]]:
    """The lines before the one that is wrong, and their match. Raises `error` if that would lose set-up."""
    if isinstance(error, GameFault) or error.source != str(path) or not error.line:
        raise error
    rows, (wrong, *_) = rows[: error.line - 1], rows[error.line - 1 :] or [""]
    try:
        match = parse_match("".join(rows), str(path), path.parent)
    except ReedlightError:
        raise error from None
    if not match.history and nearest(fold("".join(wrong.split()[:1])), set_up_words(match.rules)):
        raise error
    return rows, match
