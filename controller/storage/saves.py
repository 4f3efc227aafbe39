"""The saved games. They are numbered, not dated: a Pi's clock jumps. The highest is the one in play."""

import codecs
import re
from pathlib import Path
from typing import Any, NamedTuple

from controller.plugins.registry import parse_match
from engine.match import Match
from engine.record import MAX_RECORD_BYTES
from userfiles.disk import read_bytes
from userfiles.errors import ReedlightError, located, unknown
from userfiles.text import decode

_NAME = re.compile(r"(\d{1,9})-(.+)\.txt")
_LINE_END = re.compile(r"\r\n|\r|\n")


class SavedGame(NamedTuple):
    name: str
    path: Path

    @property
    def number(self) -> int:
        return int(self.name.partition("-")[0])

    @property
    def game(self) -> str:
        return self.name.partition("-")[2]


class Recovered(NamedTuple):
    match: Match[Any]
    path: Path
    sound: bool
    """Whether the file can simply be added to."""
    damage: str | None
    lines: int
    """How many of the match's lines the file holds."""


class Saves:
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
    data = whole = read_bytes(path, MAX_RECORD_BYTES)
    if not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # A cut leaves half a line, or a block of zeros.
        whole = data.partition(b"\0")[0]
        whole = whole[: max(whole.rfind(b"\n"), whole.rfind(b"\r")) + 1]
    with located(str(path)):
        text = decode(whole)
    damage = None if whole == data else "its last line was cut short."
    try:
        match = parse_match(text, str(path), path.parent)
    except ReedlightError as error:
        before = _LINE_END.split(text)[: (error.line or 1) - 1] if error.source == str(path) else []
        try:
            match = parse_match("\n".join(before), str(path), path.parent)
        except ReedlightError:
            raise error from None
        if not match.history:
            raise
        damage = f"line {error.line}: {error.cause}"
    return Recovered(match, path, damage is None and text.encode() == data, damage, len(match.lines))
