"""`reeds.txt` in the data folder: the reeds that players have overruled, so that a restart knows them."""

from collections.abc import Sequence
from pathlib import Path

from controller.tracking import Doubt
from userfiles.disk import read_text, replace_file
from userfiles.errors import ReedlightError
from userfiles.text import fold, words

FILE = "reeds.txt"
MAX_BYTES = 64 * 1024
HEADING = "# Reeds that need repair, and how each last read. Delete a line to have its reed believed again.\n"


def read_doubts(folder: Path) -> list[Doubt]:
    """Without the file, the board only has to be told again."""
    try:
        rows = [words(fold(row)) for row in read_text(folder / FILE, MAX_BYTES).splitlines()]
    except ReedlightError:
        return []
    return [Doubt(row[0], "closed" in row, "ignored" in row) for row in rows if row]


def save_doubts(folder: Path, doubts: Sequence[Doubt]) -> None:
    rows = (
        f"{cell} {'closed' if closed else 'open'}{' ignored' * ignored}\n" for cell, closed, ignored in doubts
    )
    replace_file(folder / FILE, HEADING + "".join(rows))
