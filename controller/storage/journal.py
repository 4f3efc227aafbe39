"""Writes each game's record as it is played, so that a pulled plug loses nothing that was shown."""

import errno
import os
import zlib
from itertools import count
from pathlib import Path
from typing import Any

from controller.plugins.box_picture import keep_picture
from controller.plugins.registry import find_game
from controller.storage.saves import Recovered, Saves
from engine.layout import Layout
from engine.match import Match
from engine.record import MAX_RECORD_BYTES, as_text, format_record
from userfiles.disk import replace_file, sync_folder


def layout_file(layout: Layout) -> tuple[str, str] | None:
    """The name and text under which an owner's layout is kept beside its records; None for a built-in one."""
    built_in = find_game(layout.game).layouts().get(layout.name)
    if built_in and str(built_in) == layout.data.source:
        return None
    text = layout.data.file_text()
    return f"layout-{zlib.crc32(text.encode()):08x}.toml", text


class Journal:
    """One game's file. `save` may be called again after any failure."""

    def __init__(self, saves: Saves, origin: Recovered | None = None) -> None:
        self._saves, self._origin = saves, origin
        self._path: Path | None = None
        self._lines = origin.lines if origin else 0
        self._size = 0

    def writes_to(self, path: Path) -> bool:
        return path == (self._path or (self._origin and self._origin.path))

    def save(self, match: Match[Any]) -> None:
        """Returns once it is on the disk. Raises OSError."""
        if self._path is None and self._origin and self._origin.sound and self._origin.path.exists():
            self._adopt(self._origin.path, match.rules.name)
        if self._path is None or not self._path.exists():
            self._create(match)
        elif len(match.lines) > self._lines:
            self._append(self._path, match.lines[self._lines :])
        if self._origin and not self._origin.sound:
            self._set_aside(self._origin.path)
        self._origin = None

    def _adopt(self, path: Path, game: str) -> None:
        if path != self._saves.listed()[-1].path:
            path = path.rename(self._saves.next_path(game))
        self._path, self._size = path, path.stat().st_size
        sync_folder(path.parent)

    def _create(self, match: Match[Any]) -> None:
        games = self._saves.games
        if not games.is_dir():
            games.mkdir(parents=True)
            sync_folder(games.parent)
        layout = layout_file(match.rules.layout)
        if layout:
            replace_file(games / layout[0], layout[1])
        path = self._saves.next_path(match.rules.name)
        text = format_record(match, layout[0] if layout else None)
        replace_file(path, text)
        self._path, self._lines, self._size = path, len(match.lines), len(text.encode())
        if layout:
            keep_picture(match.rules.layout, games / layout[0])

    def _append(self, path: Path, lines: list[str]) -> None:
        data = as_text(lines).encode()
        if self._size + len(data) > MAX_RECORD_BYTES:
            raise OSError(errno.EFBIG, "its record is as long as one may be")
        with path.open("r+b", buffering=0) as file:
            # Not the file's end: a write that failed may have left half a line there.
            file.truncate(self._size)
            file.seek(self._size)
            rest = data
            while rest:
                rest = rest[file.write(rest) :]
            os.fsync(file.fileno())
        self._lines += len(lines)
        self._size += len(data)

    def _set_aside(self, path: Path) -> None:
        aside = self._saves.folder / "damaged"
        aside.mkdir(exist_ok=True)
        names = (aside / (f"{path.stem}.{n}.txt" if n else path.name) for n in count())
        if path.exists():
            path.rename(next(name for name in names if not name.exists()))
