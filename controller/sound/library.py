"""What each sound and each line sounds like: as the board makes it, or as the family has recorded it."""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from controller.plugins.faults import ANY_FAILURE, reason_for
from controller.plugins.game import Game
from controller.plugins.words import ENGLISH, Words
from controller.sound.audio_files import MAX_RECORDING_BYTES, SUFFIXES, read_recording
from controller.sound.clips import Clip
from controller.sound.synthesiser import render
from userfiles.disk import read_bytes
from userfiles.errors import ReedlightError, located
from userfiles.text import fold

FOLDER = "sounds"
MOST_FILES = 1000
MOST_SENTENCES = 12
"""In one recording."""
NEVER_SAID = (
    *("buttons", "cards", "key", "lamps", "lights-mean", "notes", "rules", "summary", "tips", "why-not"),
    *("more-dice", "own-runes"),
)
"""The sections of a catalogue that are only shown or printed, or that other lines are made from."""
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?![»”])")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """The form in which names and sentences are compared: `Zoë wins!` is `zoe-wins`."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", fold(name))))


def name_of(file: Path) -> str:
    """Windows hides a file's ending, so people type it a second time."""
    return plain(re.sub(f"(?i)({'|'.join(map(re.escape, SUFFIXES))})+$", "", file.name))


@lru_cache(maxsize=16)
def fixed_lines(game: Game[Any], language: str) -> dict[str, str]:
    """The sentences that have no placeholder, by the names of their recordings."""
    common, lines = Words(language=language), {}
    for key in game.words:
        text = game.words.say(key)
        if key.partition(".")[0] not in NEVER_SAID and "{" not in text and text.endswith((*".!?…",)):
            is_common = key in common and common.say(key) == text
            name = f"{'' if is_common else game.rules.name} {key} {'' if language == ENGLISH else language}"
            lines[plain(name)] = text
    return lines


@lru_cache(maxsize=64)
def _read(file: Path, version: object) -> Clip | ReedlightError:
    try:
        with located(str(file)):
            return read_recording(read_bytes(file, MAX_RECORDING_BYTES))
    except ReedlightError as error:
        return error.with_traceback(None)


def recording(file: Path) -> Clip:
    """It is read again only once it has changed. Raises ReedlightError."""
    try:
        stat = file.stat()
    except OSError as error:
        raise ReedlightError(f"cannot read this file: {error.strerror}.", str(file)) from None
    if isinstance(clip := _read(file, (stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)), ReedlightError):
        raise ReedlightError(clip.cause, clip.source)
    return clip


class Library:
    """It reads and renders, so it is for any thread but the scan loop's. New files count at once."""

    def __init__(self, data_dir: Path, on_trouble: Callable[[str | None], object] = lambda _: None) -> None:
        """`on_trouble` is told of a file or a tune that cannot be played, and None once there is none."""
        self.folder, self._on_trouble = data_dir / FOLDER, on_trouble
        self._faults: dict[Path | None, str] = {}

    def files(self) -> list[Path]:
        try:
            with os.scandir(self.folder) as entries:
                shown = (entry for entry in entries if entry.name[0] != "." and entry.is_file())
                return sorted(Path(entry) for entry in islice(shown, MOST_FILES))
        except OSError:
            return []

    def recordings(self) -> dict[str, Path]:
        files = self.files()
        return {name_of(f): f for suffix in reversed(SUFFIXES) for f in files if f.suffix.lower() == suffix}

    def _tell(self, culprit: Path | None, fault: str | None) -> None:
        """The culprit is a file, which is forgiven once it has gone, or else a tune."""
        others = [None, *(file for file in self.files() if file != culprit)] if self._faults else []
        faults = {at: why for at, why in self._faults.items() if at in others}
        faults |= {culprit: fault} if fault else {}
        if faults != self._faults:
            self._faults = faults
            self._on_trouble(next(iter(faults.values()), None))

    def _recorded(self, file: Path | None) -> Clip | None:
        try:
            clip = recording(file) if file else None
        except ReedlightError as error:
            self._tell(file, f"{error.source} is not played: {error.cause}")
            return None
        self._tell(file, None)
        return clip

    def effect(self, game: Game[Any], name: str) -> Clip | None:
        """None if there is no such sound, or its tune has a mistake."""
        files = self.recordings()
        clip = self._recorded(files.get(plain(f"{game.rules.name} {name}")) or files.get(plain(name)))
        try:
            return render(game.all_tunes()[name]) if clip is None and name in game.all_tunes() else clip
        except ANY_FAILURE as error:
            self._tell(None, f"the sound {name} of {game.rules.name} cannot be played: {reason_for(error)}.")
            return None

    def recital(self, game: Game[Any], language: str, text: str) -> Iterator[Clip | str]:
        """`text` in order: a clip for the sentences that are recorded, and the words of the rest."""
        if files := self.recordings():
            lines = fixed_lines(game, language)
            files |= {plain(lines[name]): file for name, file in files.items() if name in lines}
        sentences, unsaid = _SENTENCE_END.split(text), list[str]()
        while sentences:
            runs = (
                (n, plain(" ".join(sentences[:n]))) for n in range(min(len(sentences), MOST_SENTENCES), 0, -1)
            )
            count, name = next(((n, name) for n, name in runs if name in files), (1, "?"))
            if (clip := self._recorded(files.get(name))) is None:
                unsaid += sentences[:count]
            else:
                if unsaid:
                    yield " ".join(unsaid)
                yield clip
                unsaid = []
            del sentences[:count]
        if unsaid:
            yield " ".join(unsaid)
