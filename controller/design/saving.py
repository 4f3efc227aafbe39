"""A saved board is a data folder of its own, so that every command can be pointed at it."""

import re
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from controller.design import photos
from controller.design.draft import Draft
from controller.design.file_texts import PICTURE_FILE, layout_to_save, panel_to_save
from controller.design.mistakes import Checked
from controller.design.panels import PANEL_FILE, answers
from controller.design.perspective import outline
from controller.design.steps import LAYOUT_FILE
from controller.kit.files import kit_files
from controller.plugins.registry import game_called, read_layout
from controller.plugins.settings import Settings
from controller.storage.settings import save_settings
from userfiles.disk import read_text, replace_file
from userfiles.errors import ReedlightError
from userfiles.pictures import as_jpeg
from userfiles.rewriting import with_values
from userfiles.tables import MAX_TOML_BYTES, parse_toml
from userfiles.text import fold

KIT = "kit"
NOTE_FILE = "how-to-play.txt"
SETTINGS_FILE = "settings.toml"
OURS = (LAYOUT_FILE, PANEL_FILE, PICTURE_FILE, NOTE_FILE, KIT)
MAX_DOWNLOAD_BYTES = 200 * 1024 * 1024


def slug(name: str) -> str:
    """Letters and digits only: it can lead nowhere else, and means nothing to a shell."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name).lower()))


def folder_name(name: str) -> str:
    if not slug(name):
        raise ReedlightError("give the board a name, with a letter or a digit in it.")
    return slug(name)


def write_board(folder: Path, draft: Draft, checked: Checked, photo_folder: Path) -> None:
    """All that it takes to play, into an empty folder."""
    _, panel = checked.require_sound()
    (folder / LAYOUT_FILE).write_bytes(layout_to_save(draft).encode())
    (folder / PANEL_FILE).write_bytes(panel_to_save(draft, panel).encode())
    if draft.photo:
        picture = photos.straightened(photo_folder / draft.photo, outline(draft))
        (folder / PICTURE_FILE).write_bytes(as_jpeg(photos.in_shape(picture, draft.size)))
    _choose_layout(folder, draft.game)


def writing_kit(folder: Path, checked: Checked) -> Iterator[str]:
    """Yields each file's name once it is written."""
    _, panel = checked.require_sound()
    for name, data in kit_files(panel, [read_layout(folder / LAYOUT_FILE)]):
        (folder / KIT / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / KIT / name).write_bytes(data)
        yield name


def fingerprint(folder: Path) -> list[str]:
    """It changes when a file does that a save would replace."""
    files = (folder / name for name in (LAYOUT_FILE, PANEL_FILE, PICTURE_FILE))
    return [sha256(file.read_bytes()).hexdigest() if file.is_file() else "" for file in files]


def move_in(made: Path, folder: Path, draft: Draft, unplayable: Sequence[Path]) -> None:
    """Nothing is overwritten: what is in the way goes into `earlier-N`, which is a data folder too.

    Settings stay. So do the saved games, but for those that are `unplayable` on the new board.
    """
    folder.mkdir(exist_ok=True)
    steps = "".join(f"{why}\n    {command}\n\n" for why, command in how_to_play(folder, draft).items())
    (made / NOTE_FILE).write_text(steps, encoding="utf-8")
    settings = folder / SETTINGS_FILE
    old_settings = settings.read_bytes() if settings.exists() else None
    _choose_layout(folder, draft.game)
    earlier = next(free for number in count(1) if not (free := folder / f"earlier-{number}").exists())
    if unplayable or any((folder / name).exists() for name in OURS):
        earlier.mkdir()
        if old_settings is not None:
            (earlier / SETTINGS_FILE).write_bytes(old_settings)
        _move_games(unplayable, earlier / "games")
    for name in OURS:
        if (folder / name).exists():
            (folder / name).rename(earlier / name)
        if (made / name).exists():
            (made / name).rename(folder / name)


def _move_games(records: Sequence[Path], to: Path) -> None:
    """With copies of the layouts and pictures that lie beside them."""
    if records:
        to.mkdir()
        for file in records[0].parent.glob("layout-*"):
            shutil.copyfile(file, to / file.name)
    for record in filter(Path.exists, records):
        record.rename(to / record.name)


def _choose_layout(folder: Path, game: str) -> None:
    """No other game can go on naming the layout's file."""
    save_settings(file := folder / SETTINGS_FILE, Settings(), Settings(layouts={game: LAYOUT_FILE}))
    text = read_text(file, MAX_TOML_BYTES)
    chosen, names = parse_toml(text, str(file)).table("layouts"), (LAYOUT_FILE, Path(LAYOUT_FILE).stem)
    if others := [key for key in chosen if game_called(key) != game and fold(chosen.text(key)) in names]:
        replace_file(file, with_values(text, str(file), {("layouts", key): None for key in others}))


def how_to_play(folder: Path, draft: Draft) -> Mapping[str, str]:
    """What to do, and its command."""
    here, panel = f"--data-dir {shlex.quote(str(folder))}", shlex.quote(str(folder / PANEL_FILE))
    steps = (
        {"Put the firmware on the Pico:": "reedlight firmware"} if answers(draft)["host"] == "pico" else {}
    )
    return steps | {
        "Once the board is built, look for faults in its wiring:": f"reedlight doctor {here}",
        "Play on the real board:": f"reedlight run {here}",
        "Or play on the screen, on any day:": f"reedlight sim {here} --panel {panel}",
    }


def zipped(folder: Path) -> bytes:
    """To take to a printer, or to the computer that the board is wired to."""
    tops = [folder / name for name in (*OURS, SETTINGS_FILE)]
    files = [file for top in tops for file in (top, *sorted(top.rglob("*"))) if file.is_file()]
    if sum(file.stat().st_size for file in files) > MAX_DOWNLOAD_BYTES:
        raise ReedlightError(f"{folder} holds more than {MAX_DOWNLOAD_BYTES // 2**20} MB. Copy it instead.")
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.write(file, file.relative_to(folder.parent))
    return data.getvalue()
