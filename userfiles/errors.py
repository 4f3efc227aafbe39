"""The errors that are shown to people as one line, never as a traceback."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from userfiles.messages import Message

LONGEST_QUOTE = 40
MOST_LISTED = 12


class ReedlightError(Exception):
    """Something the user can put right. Prints as `FILE:LINE: cause`."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line
        self.message: Message | None = None
        """The same for a catalogue, if the board may have to say it in another language."""

    def known_as(self, key: str, /, **fields: object) -> Self:
        self.message = Message(key, fields)
        return self

    def at(self, source: str | None, line: int | None = None) -> Self:
        """Say where it happened, unless that is known already."""
        if self.source is None:
            self.source = source
            self.line = self.line or line
        return self

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part)
        return printable(f"{place}: {self.cause}" if place else self.cause)


class MalformedError(ReedlightError):
    """Input that cannot be understood."""


class IllegalError(ReedlightError):
    """Input that is understood, and against the rules."""


@contextmanager
def located(source: str | None, line: int | Callable[[], int] | None = None) -> Iterator[None]:
    """Give any error raised inside a place in a file."""
    try:
        yield
    except ReedlightError as error:
        error.at(source, line() if callable(line) else line)
        raise


def printable(text: str) -> str:
    """Control characters would let a file's text steer the terminal."""
    return "".join("?" if c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" else c for c in text)


def quoted(word: object) -> str:
    text = str(word)
    return f"'{text[:LONGEST_QUOTE]}…'" if len(text) > LONGEST_QUOTE else f"'{text}'"


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:LONGEST_QUOTE], list(known), n=1, cutoff=0.65)), None)


def unknown(what: str, word: str, known: Iterable[str]) -> MalformedError:
    """The error for a name that is not one of `known`, with the nearest as a suggestion."""
    names = list(known)
    start = f"unknown {what} {quoted(word)}."
    if close := nearest(word, names):
        return MalformedError(f"{start} Did you mean '{close}'?")
    if not names:
        return MalformedError(f"{start} There is none to choose from here.")
    more = ", …" if len(names) > MOST_LISTED else "."
    return MalformedError(f"{start} Use one of: {', '.join(names[:MOST_LISTED])}{more}")
