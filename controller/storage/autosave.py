"""Sees that games and settings reach the disk, and says so when they do not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from controller.plugins.settings import Settings
from controller.storage.journal import Journal
from controller.storage.reeds import save_doubts
from controller.storage.saves import Recovered, Saves
from controller.storage.settings import save_settings
from controller.storage.worker import Job, Worker
from controller.table.core import Core
from controller.tracking import Doubt
from engine.match import Match
from userfiles.errors import ReedlightError

PATIENCE_MS = 2000
"""The lights wait this long for a sync, and then go on without it."""
RETRY_MS = 5000
MOST_UNSAVED_GAMES = 8


class Autosave:
    def __init__(self, core: Core, saves: Saves, worker: Worker, reply: Callable[[Job], None]) -> None:
        """`reply` runs a job on the scan loop's thread."""
        self.saves, self._core, self._worker, self._reply = saves, core, worker, reply
        self.deadline: int | None = None
        self._match: Match[Any] | None = None
        self._origin: Recovered | None = None
        self._journal = Journal(saves)
        self._lines = 0
        self._settings = self._saved_settings = core.table.settings
        self._doubts = self._saved_doubts = core.table.reeds.doubts()
        self._believed = core.table.reeds.standing
        self._unsaved: dict[Journal, Match[Any]] = {}
        self._posted = self._answered = 0
        self._given_up = False

    @property
    def is_syncing(self) -> bool:
        """While this holds, the newest action must not be shown."""
        return self._posted > self._answered and not self._given_up

    def in_play(self, path: Path) -> Match[Any] | None:
        """The match itself, if `path` is its file, which may be behind it."""
        if self._journal.writes_to(path):
            return self._match
        if any(journal.writes_to(path) for journal in self._unsaved):
            raise ReedlightError("that game is still waiting to be saved. Try again when the disk is back.")
        return None

    def continues(self, origin: Recovered) -> None:
        """The next game that the core takes up comes from this file."""
        self._origin = origin

    def follow(self) -> None:
        core = self._core
        play, changed = core.table.play, core.table.settings is not self._settings
        self._settings = core.table.settings
        if (reeds := core.table.reeds).standing != self._believed:
            self._believed, self._doubts, changed = reeds.standing, reeds.doubts(), True
        if play and (play.match is not self._match or len(play.match.lines) != self._lines):
            if play.match is not self._match:
                self._journal, self._origin = Journal(self.saves, self._origin), None
            self._match, self._lines, changed = play.match, len(play.match.lines), True
            self._unsaved[self._journal] = play.frozen
            if len(self._unsaved) > MOST_UNSAVED_GAMES:
                del self._unsaved[next(iter(self._unsaved))]
        overdue = self.deadline is not None and self.deadline <= core.table.now_ms
        if overdue and self._posted > self._answered:
            self._given_up, self.deadline = True, None
            core.notice("disk", "disk", reason=core.behaviour.game.words.phrase("notices.slow-disk"))
        if changed or (overdue and self._posted == self._answered):
            self.save()

    def save(self) -> None:
        if not self.is_syncing:
            self.deadline = None if self._given_up else self._core.table.now_ms + PATIENCE_MS
        self._posted += 1
        number, games, settings, doubts = self._posted, dict(self._unsaved), self._settings, self._doubts

        def job() -> None:
            failure = self._write(games, settings, doubts)
            self._reply(lambda: self._done(number, games, failure))

        self._worker.post("save", job)

    def _write(self, games: dict[Journal, Match[Any]], settings: Settings, doubts: list[Doubt]) -> str | None:
        try:
            for journal, match in games.items():
                journal.save(match)
            if settings != self._saved_settings:
                self._write_settings(settings)
            if doubts != self._saved_doubts:
                save_doubts(self.saves.folder, doubts)
                self._saved_doubts = doubts
        except OSError as error:
            return (error.strerror or str(error)).lower()
        return None

    def _write_settings(self, settings: Settings) -> None:
        """The owner may have been editing the file since the board read it."""
        try:
            save_settings(self.saves.folder / "settings.toml", self._saved_settings, settings)
        except ReedlightError as error:
            self._reply(partial(self._core.notice, "settings", "settings-kept", reason=error))
        else:
            self._saved_settings = settings
            self._reply(partial(self._core.notice, "settings", None))

    def _done(self, number: int, games: dict[Journal, Match[Any]], failure: str | None) -> None:
        self._answered = number
        if number == self._posted:
            self._given_up, self.deadline = False, self._core.table.now_ms + RETRY_MS if failure else None
        if not failure:
            self._unsaved = {
                file: match for file, match in self._unsaved.items() if games.get(file) is not match
            }
        self._core.notice("disk", "disk" if failure else None, reason=failure)
