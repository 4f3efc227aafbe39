"""What a family can record over from the page, and their recordings in the data folder."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from controller.display.repertoire import brief_sentences
from controller.plugins.game import Game
from controller.plugins.registry import game_on, languages
from controller.plugins.settings import Settings
from controller.sound.audio_files import LONGEST_SECONDS, SUFFIXES, read_recording
from controller.sound.library import MOST_FILES, Library, fixed_lines, name_of, plain
from controller.table.refusals import refusal
from userfiles.disk import sync_folder
from userfiles.errors import ReedlightError
from userfiles.languages import Language

EARLIER = "earlier"
"""Within the folder of recordings: the last one of each name that was replaced or removed."""


class Recordable(NamedTuple):
    """A sound or a line."""

    name: str
    """Of its file."""
    label: str
    group: str


def _of_a_game(game: Game[Any], settings: Settings) -> Iterator[Recordable]:
    words, people = game.words, sorted({*filter(None, settings.names.values())})
    for sound in game.all_tunes():
        yield Recordable(plain(sound), words.optional(f"sound-names.{sound}") or words.label(sound), "sounds")
    for sentence in brief_sentences(game, people):
        if any(person in sentence for person in people):
            yield Recordable(plain(sentence), sentence, "names")
    lines = fixed_lines(game, settings.language)
    brief = {name: text for name, text in lines.items() if "brief" in name.split("-")}
    for name, text in (brief if settings.voice != "full" and brief else lines).items():
        yield Recordable(name, text, "lines")


def recordable(games: Sequence[Game[Any]], settings: Settings) -> dict[str, Recordable]:
    """By name. The lines are those of the voice that is chosen."""
    by_label = {(each.group, each.label): each for game in games[::-1] for each in _of_a_game(game, settings)}
    return {each.name: each for _, each in sorted(by_label.items())}


def labels_of(
    files: Mapping[str, Path], offered: Mapping[str, Recordable], games: Sequence[Game[Any]], chosen: str
) -> dict[str, str]:
    """What these recordings say. One may be of another voice, or another language, than is chosen now."""
    known = {name: each.label for name, each in offered.items()}
    language = Language.of(chosen)
    for code in languages(language):
        for game in games if files.keys() - known.keys() else ():
            known = fixed_lines(game_on(game.layout, language.changed_to(code), game.geometry), code) | known
    return {name: known.get(name) or file.stem.replace("-", " ") for name, file in files.items()}


def set_aside(library: Library, name: str) -> None:
    for file in library.files():
        if name_of(file) == name and file.suffix.lower() in SUFFIXES:
            (earlier := library.folder / EARLIER).mkdir(exist_ok=True)
            file.replace(earlier / file.name)


def keep_recording(library: Library, name: str, wav: bytes) -> None:
    try:
        is_silent = not read_recording(wav)
    except ReedlightError:
        raise refusal("bad-recording", seconds=LONGEST_SECONDS) from None
    if is_silent:  # It would turn that sound off, which nobody at a microphone means.
        raise refusal("silent-recording")
    if len(library.files()) >= MOST_FILES and name not in library.recordings():
        raise refusal("many-recordings", count=MOST_FILES)
    library.folder.mkdir(exist_ok=True)
    _write(draft := library.folder / ".new.wav", wav)
    set_aside(library, name)
    draft.replace(library.folder / f"{name}.wav")
    sync_folder(library.folder)


def _write(path: Path, data: bytes) -> None:
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        with suppress(OSError):
            path.unlink()
        raise
