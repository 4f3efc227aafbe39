"""Drafts on disk. Each is a file of all its recent states, so that even undo outlasts a restart."""

import json
import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from controller.design.draft import Draft
from userfiles.disk import read_text, replace_file
from userfiles.errors import ReedlightError

MOST_UNDONE = 200
MAX_FILE_BYTES = 32 * 1024 * 1024
HEADING = "reedlight draft 2, at"
FIRST_HEADING = "reedlight draft 1, at"
"""Such a file has only states. The present one may name the folder that it was just saved in."""


class SavedAs(NamedTuple):
    """From a draft to the saved board that it edits."""

    board: str
    """The name of its folder."""
    saved: Draft
    """The state that the folder's files held when they were last read or written."""
    picture: str
    """A hash of their picture at that time."""
    may_be_older: bool = False
    """Whether the files may hold work that the draft has never seen."""


class History:
    """Every call reads or writes the file, so two pages on one draft cannot disagree."""

    def __init__(self, file: Path) -> None:
        self.file, self.id = file, file.stem
        self.link: SavedAs | None = None
        self.rank = 0
        """The draft that was opened last has the highest. A clock may go back, so no time is used."""
        self.news = ""
        """For the owner, until the next edit."""
        heading, *self._states = read_text(file, MAX_FILE_BYTES).splitlines() or [""]
        self.is_first_format = heading.startswith(FIRST_HEADING)
        try:
            self._now = int(heading.removeprefix(HEADING).removeprefix(FIRST_HEADING))
            if not self.is_first_format:
                self.rank, self.news, link = json.loads(self._states.pop(0))
                self.link = link and SavedAs(link[0], Draft.from_text(link[1]), *link[2:])
            self.draft = Draft.from_text(self._states[self._now])
            self.first_format_folder: str = json.loads(self._states[self._now]).get("saved_in", "")
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._damaged() from None

    def _damaged(self) -> ReedlightError:
        return ReedlightError(f"the draft {self.file} is damaged, or from a newer reedlight.")

    @classmethod
    def begin(cls, folder: Path, draft: Draft, link: SavedAs | None = None) -> "History":
        file = folder / f"{secrets.token_hex(6)}.draft"
        replace_file(file, _file_text([draft.as_text()], 0, 0, "", link))
        return cls(file)

    @classmethod
    def named(cls, folder: Path, name: str) -> "History":
        file = folder / f"{name}.draft"
        if not (re.fullmatch("[0-9a-f]{12}", name) and file.exists()):
            raise ReedlightError("that board is not here any more.")
        return cls(file)

    @property
    def can_undo(self) -> bool:
        return self._now > 0

    @property
    def can_redo(self) -> bool:
        return self._now < len(self._states) - 1

    @property
    def is_saved(self) -> bool:
        """Whether the present state is the one that its board's files hold."""
        return self.link is not None and _board_in(self.link.saved) == _board_in(self.draft)

    def states(self) -> list[Draft]:
        try:
            return [Draft.from_text(state) for state in self._states]
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._damaged() from None

    def amend(self, draft: Draft) -> None:
        """Change the present state, with no step to undo."""
        self._store([*self._states[: self._now], draft.as_text(), *self._states[self._now + 1 :]], self._now)

    def add(self, draft: Draft, *, goes_on: bool = False) -> None:
        """An edit that `goes_on` from the last, such as the next letter of a word, is undone with it."""
        self.news = ""
        past = self._states[: self._now + (not goes_on)][-MOST_UNDONE:]
        self._store([*past, draft.as_text()], len(past))

    def go(self, steps: int) -> None:
        if 0 <= self._now + steps < len(self._states):
            self.news = ""
            self._store(self._states, self._now + steps)

    def relink(
        self, link: SavedAs | None, change: Callable[[Draft], Draft], then: Draft | None = None
    ) -> None:
        """Changes every state, so that no undo leads back behind the link. `then` is a step on top."""
        states = [change(state).as_text() for state in self.states()]
        if then:
            states = [*states[: self._now + 1], then.as_text()]
        self.link = link
        self._store(states, self._now + bool(then))

    def _store(self, states: list[str], now: int) -> None:
        replace_file(self.file, _file_text(states, now, self.rank, self.news, self.link))
        self._states, self._now, self.draft = states, now, Draft.from_text(states[now])


def _board_in(draft: Draft) -> Draft:
    return replace(draft.work, on_photo=False)


def _file_text(states: list[str], now: int, rank: int, news: str, link: SavedAs | None) -> str:
    notes = json.dumps([rank, news, link and [link.board, link.saved.as_text(), *link[2:]]])
    return "\n".join([f"{HEADING} {now}", notes, *states, ""])
