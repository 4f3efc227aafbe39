"""TOML, read forgivingly, with errors that name the key and its line."""

import math
import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from userfiles.errors import MalformedError, located, nearest, quoted, unknown
from userfiles.text import fold, lines, one_of, whole_number

MAX_TOML_BYTES = 64 * 1024

T = TypeVar("T")
Keys = tuple[str, ...]
"""The tables that lead to a value, and its own key."""

_AS_TYPED = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\xa0": " "})
_BARE_LIST = re.compile(r"^([ \t]*+[\w -]+=[ \t]*)([0-9]+(?:[ \t]*,[ \t]*[0-9]+)+)(?=[ \t]*(?:#|$))", re.M)
_BARE_HEADING = re.compile(r"^([ \t]*\[)([\w .-]+)(?=\][ \t]*(?:#|$))", re.M)
_BARE_KEY = re.compile(r"^([ \t]*)(\w+(?: \w+)+)(?=[ \t]*=)", re.M)


def _as_meant(text: str) -> str:
    """Mends what people type that TOML refuses: curly quotes, `breeze = 3,24`, `[rules.Wicket the Ewok]`."""

    def quoted_parts(heading: re.Match[str]) -> str:
        parts = (part.strip() for part in heading[2].split("."))
        return heading[1] + ".".join(f'"{part}"' if " " in part else part for part in parts)

    text = _BARE_LIST.sub(r'\1"\2"', text.translate(_AS_TYPED))
    return _BARE_KEY.sub(r'\1"\2"', _BARE_HEADING.sub(quoted_parts, text))


def _read(text: str, source: str, limit: int = MAX_TOML_BYTES) -> tuple[dict[str, object], list[str], str]:
    """The values, the cleaned lines, and the text as TOML takes it."""
    if len(text) > limit:
        raise MalformedError(f"this file is larger than the limit of {limit // 1024} KB.", source)
    rows = [line for _, line in lines(text, source)]
    plain = "\n".join(rows) + "\n"
    try:
        try:
            return tomllib.loads(plain), rows, plain
        except tomllib.TOMLDecodeError:
            return tomllib.loads(mended := _as_meant(plain)), rows, mended
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(rows)
        advice = _mend(cause[:80], "".join(rows[line - 1 : line]))
        raise MalformedError(f"this is not valid TOML: {advice}", source, line) from None


def parse_toml(text: str, source: str) -> "Table":
    values, rows, _ = _read(text, source)
    return Table(values, source, rows)


def read_values(text: str, source: str, limit: int = MAX_TOML_BYTES) -> dict[str, object]:
    """With their keys just as they were typed."""
    return _read(text, source, limit)[0]


def valid_toml(text: str, source: str) -> str:
    """The text as `parse_toml` understands it, for a stricter reader."""
    return _read(text, source)[2]


def _mend(cause: str, row: str) -> str:
    """What to do about tomllib's complaint, in terms of the line that was typed."""
    row = row.partition("#")[0].strip()
    if cause.startswith(("Cannot overwrite", "Cannot declare")):
        return f"{quoted(row.partition('=')[0].strip())} is given twice. Keep one."
    if found := re.fullmatch(r"([\w-]{1,40})\s*[=:]\s*(\w[\w .-]{0,60})", row):
        value = found[2] if re.fullmatch(r"(0|[1-9][0-9]*)(\.[0-9]+)?", found[2]) else f'"{found[2]}"'
        if not cause.startswith(("Unclosed", "Unterminated")) and row != f"{found[1]} = {value}":
            return f"write {found[1]} = {value}"
    return f'{cause}. Write key = "text", key = 12 or key = [1, 2].'


def key_of(name: str) -> str:
    """The form in which keys are compared."""
    return fold(name.strip()).replace("_", "-")


class Table:
    """One TOML table. Keys match in any letter case, with `_` for `-`. A getter with no default insists."""

    def __init__(
        self, values: dict[str, object], source: str, rows: Sequence[str] = (), path: tuple[str, ...] = ()
    ) -> None:
        self.source, self._rows, self.path = source, rows, path
        self._values: dict[str, object] = {}
        self._known: Collection[str] = ()
        for name, value in values.items():
            if key_of(name) in self._values:
                raise self.error(key_of(name), f"{self.name(key_of(name))} is given twice. Keep one.")
            self._values[key_of(name)] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def file_text(self) -> str:
        """The whole file that this table is part of, cleaned."""
        return "".join(f"{row}\n" for row in self._rows)

    def name(self, key: str) -> str:
        return ".".join((*self.path, key))

    def line(self, key: str | None = None) -> int:
        """Where `key` stands, or else its table. tomllib keeps no positions, so this looks for them."""
        at = 0
        for part in (*self.path, key) if key else self.path:
            word = re.escape(part)
            heading = re.compile(rf"""^\s*\[(?:[^\]]*\.)?["' ]*{word}["' ]*[\].]""")
            entry = re.compile(rf"""(?:^|[{{,.])["'\s]*{word}["'\s]*[=.]""")
            rest = [(n, key_of(row.partition("#")[0])) for n, row in enumerate(self._rows) if n >= at]
            is_table = part in self.path or isinstance(self._values.get(part), dict)
            first = next((n for n, row in rest if entry.search(row)), at)
            at = next((n for n, row in rest if is_table and heading.search(row)), first)
        return at + 1

    def error(self, key: str | None, cause: str) -> MalformedError:
        return MalformedError(cause, self.source, self.line(key))

    def blame(self, key: str | None = None) -> AbstractContextManager[None]:
        """Give errors raised inside the line of `key`."""
        return located(self.source, lambda: self.line(key))

    def only(self, *known: str) -> None:
        """Refuse any other key: a mistyped one would otherwise be ignored in silence."""
        self._known = known
        for key in self._values:
            if key not in known:
                raise unknown("key", key, known).at(self.source, self.line(key))

    def suspect_typo(self, key: str, known: Collection[str]) -> None:
        """Where other keys are allowed too, refuse one only if it is nearly one of `known`."""
        if key not in known and nearest(key, known):
            raise unknown("key", key, known).at(self.source, self.line(key))

    def accept(self, aliases: Mapping[str, str]) -> None:
        """Let each key also be spelt out: `"Spider Web"` or `spider-web` for `web`."""
        for key in list(self._values):
            if (short := aliases.get(key.replace("-", " "))) in self._values:
                raise self.error(key, f"{self.name(str(short))} is given twice. Keep one.")
            if short:
                self._values[short] = self._values.pop(key)

    def raw(self, key: str) -> object:
        if key not in self._values:
            if typo := nearest(key, set(self._values) - set(self._known)):
                raise self.error(typo, f"{self.name(key)} is missing. Is {quoted(typo)} a slip for it?")
            raise self.error(None, f"{self.name(key)} is missing. Add it.")
        return self._values[key]

    def _get(self, key: str, default: T | None, convert: Callable[[object], T]) -> T:
        if default is not None and key not in self._values:
            return default
        value = self.raw(key)
        with self.blame(key):
            return convert(value)

    def _scalar(self, key: str, value: object) -> str:
        if isinstance(value, dict | list):
            raise MalformedError(f"{self.name(key)} must be a single value here, not a list or a table.")
        if isinstance(value, int) and value.bit_length() > 64:
            raise MalformedError(f"{self.name(key)} is far too large a number.")
        return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()

    def text(self, key: str, default: str | None = None) -> str:
        return self._get(key, default, lambda value: self._scalar(key, value))

    def choice(self, key: str, known: Collection[str], default: str | None = None) -> str:
        return self._get(key, default, lambda value: one_of(self.name(key), self._scalar(key, value), known))

    def integer(self, key: str, least: int, most: int, default: int | None = None) -> int:
        return self._get(
            key, default, lambda v: whole_number(self.name(key), self._scalar(key, v), least, most)
        )

    def number(self, key: str, least: float, most: float, default: float | None = None) -> float:
        def convert(value: object) -> float:
            text = self._scalar(key, value)
            try:
                number = float(text.replace(",", "."))
            except ValueError:
                number = math.nan
            if not least <= number <= most:
                wanted = f"a number from {least:g} to {most:g}"
                raise MalformedError(f"{self.name(key)} must be {wanted}, not {quoted(text)}.")
            return number

        return self._get(key, default, convert)

    def words(self, key: str, default: list[str] | None = None) -> list[str]:
        """A list of names or numbers, folded; `"a1 b1"` and `["a1", "b1"]` are the same."""

        def convert(value: object) -> list[str]:
            items = value if isinstance(value, list) else [value]
            return [
                fold(word) for item in items for word in self._scalar(key, item).replace(",", " ").split()
            ]

        return self._get(key, default, convert)

    def table(self, key: str, *, required: bool = True) -> "Table":
        value = self.raw(key) if required or key in self._values else {}
        if not isinstance(value, dict):
            raise self.error(key, f"{self.name(key)} must be a table. Start it with [{self.name(key)}].")
        return Table(value, self.source, self._rows, (*self.path, key))
