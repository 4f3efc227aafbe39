"""Sees that games and settings reach the disk, and says so when they do not."""

import errno
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from controller.plugins.settings import Settings
from controller.storage.journal import Journal
from controller.storage.reeds import save_doubts
from controller.storage.saves import Recovered, Saves
from controller.storage.settings import save_settings
from controller.storage.worker import Job, Worker
from controller.table.effects import SaveDoubts, SaveGame, SaveSettings
from controller.tracking import Doubt
from engine.match import Match
from userfiles.errors import ReedlightError
from userfiles.messages import Message, message

PATIENCE_MS = 2000
"""The lights wait this long for a sync, and then go on without it."""
RETRY_MS = 5000
MOST_UNSAVED_GAMES = 8
REASONS = {
    errno.ENOSPC: "reasons.disk-full",
    errno.EROFS: "reasons.read-only",
    errno.EIO: "reasons.disk-fault",
    errno.EACCES: "reasons.not-allowed",
}


def _reason(error: OSError) -> Message | str:
    return message(REASONS[error.errno]) if error.errno in REASONS else (error.strerror or str(error)).lower()


class Autosave:
    """It writes on a worker's thread, and tries again while the disk fails."""

    def __init__(
        self,
        saves: Saves,
        settings: Settings,
        worker: Worker,
        reply: Callable[[Job], None],
        notify: Callable[..., None],
    ) -> None:
        """`reply` runs a job on the scan loop's thread, and `notify` is the shell's."""
        self.saves, self._worker, self._reply, self._notify = saves, worker, reply, notify
        self.deadline: int | None = None
        self._match: Match[Any] | None = None
        self._origin: Recovered | None = None
        self._journal = Journal(saves)
        self._settings = self._saved_settings = settings
        self._doubts: Sequence[Doubt] | None = None
        self._saved_doubts: Sequence[Doubt] | None = None
        self._unsaved: dict[Journal, Match[Any]] = {}
        self._posted = self._answered = self._now_ms = 0
        self._has_news = self._given_up = False

    @property
    def is_syncing(self) -> bool:
        """While this holds, the newest action must not be shown."""
        return self._posted > self._answered and not self._given_up

    def in_play(self, path: Path) -> Match[Any] | None:
        """The match as it was last kept, if `path` is its file, which may be behind it."""
        if self._journal.writes_to(path):
            return self._match and self._match.copy()
        if any(journal.writes_to(path) for journal in self._unsaved):
            raise ReedlightError("that game is still waiting to be saved. Try again when the disk is back.")
        return None

    def continues(self, origin: Recovered) -> None:
        """If the core takes up this match, it is saved in the file that it came from."""
        self._origin = origin

    def keep(self, effect: SaveGame | SaveSettings | SaveDoubts) -> None:
        self._has_news = True
        match effect:
            case SaveGame(match):
                self._keep_game(match)
            case SaveSettings(settings):
                self._settings = settings
            case SaveDoubts(doubts):
                self._doubts = doubts

    def _keep_game(self, match: Match[Any]) -> None:
        """The copies of one match are known by the rules that they share."""
        if not (self._match and self._match.rules is match.rules):
            origin = self._origin if self._origin and self._origin.match.rules is match.rules else None
            self._journal, self._origin = Journal(self.saves, origin), None
        self._match = self._unsaved[self._journal] = match
        if len(self._unsaved) > MOST_UNSAVED_GAMES:
            del self._unsaved[next(iter(self._unsaved))]

    def save_if_due(self, now_ms: int) -> None:
        self._now_ms, overdue = now_ms, self.deadline is not None and self.deadline <= now_ms
        if overdue and self._posted > self._answered:
            self._given_up, self.deadline = True, None
            self._notify("disk", "disk", reason=message("notices.slow-disk"))
        if self._has_news or (overdue and self._posted == self._answered):
            self.save(now_ms)

    def save(self, now_ms: int) -> None:
        if not self.is_syncing:
            self.deadline = None if self._given_up else now_ms + PATIENCE_MS
        self._has_news = False
        self._posted += 1
        number, games, settings, doubts = self._posted, dict(self._unsaved), self._settings, self._doubts

        def job() -> None:
            failure = self._write(games, settings, doubts)
            self._reply(lambda: self._done(number, games, failure))

        self._worker.post("save", job)

    def _write(
        self, games: dict[Journal, Match[Any]], settings: Settings, doubts: Sequence[Doubt] | None
    ) -> Message | str | None:
        try:
            for journal, match in games.items():
                journal.save(match)
            if settings != self._saved_settings:
                self._write_settings(settings)
            if doubts is not None and doubts != self._saved_doubts:
                save_doubts(self.saves.folder, doubts)
                self._saved_doubts = doubts
        except OSError as error:
            return _reason(error)
        return None

    def _write_settings(self, settings: Settings) -> None:
        """The owner may have been editing the file since the board read it."""
        try:
            save_settings(self.saves.folder / "settings.toml", self._saved_settings, settings)
        except ReedlightError as error:
            self._reply(partial(self._notify, "settings", "settings-kept", reason=error))
        else:
            self._saved_settings = settings
            self._reply(partial(self._notify, "settings", None))

    def _done(self, number: int, games: dict[Journal, Match[Any]], failure: Message | str | None) -> None:
        self._answered = number
        if number == self._posted:
            self._given_up, self.deadline = False, self._now_ms + RETRY_MS if failure else None
        if not failure:
            self._unsaved = {
                file: match for file, match in self._unsaved.items() if games.get(file) is not match
            }
        self._notify("disk", "disk" if failure else None, reason=failure)
