"""Text as people really save it, turned into lines and words."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from math import inf

from userfiles.errors import MalformedError, quoted, unknown

MAX_LINE_CHARACTERS = 1000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n)|([^\r\n]+)")
# Colour codes from a terminal, and marks that cannot be seen, come along when text is pasted.
_UNSEEN = re.compile("\x1b\\[[0-9;]*m|[\x00\x1a\ufeff\u200b\u2060]")
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f\x7f]")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+")
_NUMBERED = re.compile(r"((?:[^#]*\s)?#[0-9]+)(?:\s+#|\s*$)")
_FENCE = re.compile(r"\s*```\w*\s*")


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes  # The installer starts in a checkout that has no packages yet.

    if data.startswith(_DOCUMENTS):
        raise MalformedError("this is a word processor's file, a PDF or a zip. Save it as plain text.")
    # Odd signs in a name are no reason to refuse a file, nor to read the board's own UTF-8 as anything else.
    if not (readings := from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf)):
        raise MalformedError("this is not text that can be read. Save it as UTF-8.")
    return str(max(readings, key=lambda reading: reading.encoding == "utf_8"))


def before_garbage(data: bytes) -> list[str]:
    """The whole lines of a file that was being added to, as far as they are text.

    A cut leaves half a line, zeros, or whatever the disk held before. Each line is decoded on its own, so
    that none of this can change how the earlier ones read.
    """
    text = []
    for line in data.splitlines(keepends=True):
        try:
            clean((decoded := decode(line)).rstrip("\r\n"))
        except MalformedError:
            break
        if b"\0" in line or not line.endswith((b"\n", b"\r")):
            break
        text.append(decoded)
    return text


def visible(text: str) -> str:
    """Without the marks that cannot be seen, and with each accent joined to its letter."""
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def clean(line: str) -> str:
    """One line without what is invisible in it; a pasted Markdown fence counts as blank."""
    if len(line) > MAX_LINE_CHARACTERS:
        raise MalformedError(f"this line has {len(line):,} characters; the limit is {MAX_LINE_CHARACTERS:,}.")
    if not (line.isascii() and line.isprintable()):
        line = visible(line)
        if _CONTROL.search(line):
            raise MalformedError("this line has a control character in it. Is the file plain text?")
    return "" if "```" in line and _FENCE.fullmatch(line) else line


def lines(text: str, source: str | None = None, first: int = 1) -> Iterator[tuple[int, str]]:
    """Each cleaned line with its number, whatever the line ends are."""
    for number, match in enumerate(_LINE.finditer(text), first):
        try:
            line = clean(match[1] or match[2] or "")
        except MalformedError as error:
            raise error.at(source, number) from None
        yield number, line


def words(line: str) -> list[str]:
    """The words before any `#` comment."""
    return line.partition("#")[0].split()


def words_with_name(line: str) -> list[str]:
    """The same for a line that ends in a name, whose last word may be a number such as `#1`."""
    found = _NUMBERED.match(line)
    return found[1].split() if found else words(line)


def fold(word: str) -> str:
    """The form in which names are compared: `Rüne` is `rune`."""
    if word.isascii():
        return word.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))


def one_of(what: str, word: str, known: Collection[str]) -> str:
    """`word` as it stands in `known`."""
    name = word if word in known else fold(word)
    if name not in known:
        raise unknown(what, name, known)
    return name


def whole_number(what: str, word: str, least: int, most: int) -> int:
    digits = word.removeprefix("+")
    if "," in digits and _THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 20 and least <= int(digits) <= most):
        raise MalformedError(f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(word)}.")
    return int(digits)
