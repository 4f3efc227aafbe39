"""The catalogues of all that the board says: the common one, and one a game."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

ENGLISH = "en"
COMMON = (Path(__file__).parents[1], Path(__file__).parent)
"""The common words lie beside this file. Owners have put their translations one folder up, too."""


@cache
def _catalogue(file: Path) -> dict[str, str]:
    if not file.is_file():
        return {}
    sections = tomllib.loads(file.read_text(encoding="utf-8"))
    return {f"{section}.{key}": text for section, texts in sections.items() for key, text in texts.items()}


class Words:
    """`words.toml` in each folder, later ones winning; `words.LANGUAGE.toml` beside it translates it."""

    def __init__(self, *folders: Path, language: str = ENGLISH) -> None:
        self._texts: dict[str, str] = {}
        for name in ("words.toml", f"words.{language}.toml"):
            for folder in (*COMMON, *folders):
                self._texts |= _catalogue(folder / name)

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def phrase(self, key: str, /, **fields: object) -> str:
        return self._texts[key].format_map(fields)

    def ask(self, question: str, options: Sequence[str], chosen: int) -> str:
        key = "common.choose" if len(options) > 1 else "common.confirm"
        option = options[chosen]
        if option in self._texts.values():  # A name that someone typed stays as it is.
            option = option[:1].upper() + option[1:]
        return self.say(key, question=question, option=option)

    def say(self, key: str, /, **fields: object) -> str:
        """A sentence. It starts with a capital, unless with a name that someone typed."""
        text = self.phrase(key, **fields)
        return text[:1].upper() + text[1:] if not self._texts[key].startswith("{player}") else text

    def name(self, thing: str) -> str:
        """As it stands in a sentence: `the wagon`, `Latara`."""
        return self._texts.get(f"names.{thing}") or thing.capitalize()

    def label(self, thing: str) -> str:
        """As it stands alone: `Wagon`."""
        return self._texts.get(f"labels.{thing}") or thing.replace("-", " ").capitalize()

    def verb(self, verb: str) -> str:
        return self._texts.get(f"verbs.{verb}", verb)

    def takes(self, key: str, field: str) -> bool:
        return f"{{{field}}}" in self._texts[key]

    def listed(self, things: Iterable[str], conjunction: str = "and") -> str:
        return self.joined([self.name(thing) for thing in things], conjunction)

    def joined(self, phrases: Sequence[str], conjunction: str = "and") -> str:
        *rest, last = phrases or [""]
        return self._texts[f"common.{conjunction}"].format(first=", ".join(rest), last=last) if rest else last
