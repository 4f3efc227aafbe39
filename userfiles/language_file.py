"""An owner's language as a file, `words.CODE.toml`: finding it, reading it, and writing one to fill in."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from userfiles.disk import read_text
from userfiles.errors import MalformedError, printable
from userfiles.tables import key_of, read_values
from userfiles.text import lines

MAX_LANGUAGE_BYTES = 512 * 1024
CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?")

Texts = dict[str, str]
"""`section.key` to text."""

# These are compiled on first use, which a start-up in English never comes to.
_HEADING = r"\s*\[([^\]]+)\]"
_ENTRY = r"""\s*([\w."' -]+?)\s*="""
_SPACES = r"[ \t\n]+|(?<=[^\W\d])\xa0(?=[^\W\d])"
"""A no-break space between two letters came with a paste. Beside a figure or a mark, it is meant."""
_QUOTED = r"""(\s*[\w."' -]+?\s*=)\s*["“”„](?!"")(.*)["“”](\s*#[^"“”]*|\s*)"""


def code_of(file: Path) -> str | None:
    """However its name is spelt: `Words.pt_BR.toml`, or the `.toml.txt` that Notepad makes."""
    found = re.fullmatch(r"words\.(.+?)\.toml(\.txt)?", key_of(file.name))
    return found[1] if found and CODE.fullmatch(found[1]) else None


def language_files(folder: Path | None) -> dict[str, Path]:
    """By code."""
    files = []
    with suppress(OSError):
        files = sorted(folder.iterdir(), reverse=True) if folder else []
    return {code: file for file in files if (code := code_of(file))}


def _flattened(values: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _requoted(row: str) -> str:
    """A text in curly quotes, or with straight ones inside it. The quotes and apostrophes within are kept."""
    if found := re.fullmatch(_QUOTED, row):
        try:
            tomllib.loads(row)
        except tomllib.TOMLDecodeError:
            return f"{found[1].strip()} {json.dumps(found[2], ensure_ascii=False)}"
    return row


class LanguageFile:
    def __init__(self, path: Path) -> None:
        self.path, source = path, str(path)
        self._rows = [row for _, row in lines(read_text(path, MAX_LANGUAGE_BYTES), source)]
        self.texts: Texts = {}
        """Less those that are empty, which are still to be translated."""
        try:
            values = tomllib.loads("\n".join(self._rows))
        except (ValueError, RecursionError):
            values = read_values("\n".join(map(_requoted, self._rows)), source, MAX_LANGUAGE_BYTES)
        for key, text in _flattened(values):
            if not (isinstance(text, str) and "." in key):
                raise self.error(
                    key_of(key), f'{key} must be key = "text", under a heading such as [events].'
                )
            if text.strip():
                self.texts[key_of(key)] = printable(re.sub(_SPACES, " ", text.strip()))

    def error(self, key: str, cause: str) -> MalformedError:
        """At the line of `key`."""
        table = ""
        for number, row in enumerate(self._rows, 1):
            if heading := re.match(_HEADING, row):
                table = f"{heading[1]}."
            elif (entry := re.match(_ENTRY, row)) and key_of(
                re.sub(r"""["' ]""", "", table + entry[1])
            ) == key:
                return MalformedError(cause, str(self.path), number)
        return MalformedError(cause, str(self.path))


def to_fill_in(tables: Mapping[str, Mapping[str, tuple[str, str]]]) -> str:
    """From each table's keys, each with the line to translate and the translation so far."""
    rows = []
    for table, entries in tables.items():
        rows += ["", f"[{table}]"]
        for key, (model, text) in entries.items():
            name = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key)
            rows += [f"# {printable(model)}"] * bool(model) + [
                f"{name} = {json.dumps(text, ensure_ascii=False)}"
            ]
    return "".join(f"{row}\n" for row in rows)
