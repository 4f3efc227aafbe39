"""Reading a file within a size limit, and replacing one so that a power cut leaves the old or the new."""

import os
from pathlib import Path

from userfiles.errors import MalformedError, ReedlightError, located
from userfiles.kinds import require_kind
from userfiles.tables import MAX_TOML_BYTES, Table, parse_toml
from userfiles.text import decode


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ReedlightError(f"cannot read this file: {reason}. Check its name.", str(path)) from None
    if len(data) > limit:
        raise MalformedError(f"this file is larger than the limit of {limit // 1024:,} KB.", str(path))
    return data


def read_text(path: Path, limit: int, kind: str | None = None) -> str:
    """`kind` is one of `userfiles.kinds`."""
    with located(str(path)):
        text = decode(read_bytes(path, limit))
        if kind:
            require_kind(text, kind)
        return text


def read_toml(path: Path, kind: str | None = None) -> Table:
    return parse_toml(read_text(path, MAX_TOML_BYTES, kind), str(path))


def sync_folder(folder: Path) -> None:
    """A new name is only safe once its folder is synced. Windows can neither do that, nor needs to."""
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def replace_file(path: Path, text: str) -> None:
    """Raises OSError, with `path` untouched, if the disk will not take it."""
    draft = path.with_name(f".{path.name}.new")
    with draft.open("w", encoding="utf-8", newline="\n") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)
