"""The blocks of words in which a panel file lists its switches and LEDs."""

from collections.abc import Iterator, Sequence

from userfiles.tables import Table
from userfiles.text import fold


def lines_of(table: Table, key: str) -> Iterator[tuple[int, list[str]]]:
    """The words of each line of a block of text, or of a list of texts, with the line's place in the file."""
    value = table.raw(key)
    items = value if isinstance(value, list) else [value]
    texts = [" ".join(map(str, item)) if isinstance(item, list) else item for item in items]
    if not all(isinstance(text, str) for text in texts):
        raise table.error(key, f'{table.name(key)} must be lines of text between """ and """.')
    lines = "\n".join(map(str, texts)).split("\n")
    for number, line in enumerate(lines, table.line(key) + (len(lines) > 1)):
        if words := fold(line).partition("#")[0].replace(",", " ").split():
            yield number, words


def is_gap(word: str) -> bool:
    return not word.strip(".-–—_")


def block(words: Sequence[str], across: int) -> str:
    rows = (words[start : start + across] for start in range(0, len(words), across))
    lines = ("  " + " ".join(f"{word:<4}" for word in row).rstrip() for row in rows)
    return "\n".join(('"""', *lines, '"""'))
