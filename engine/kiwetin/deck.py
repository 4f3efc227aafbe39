"""The kinds of Rüne in a layout: one for each effect, and those that an owner has made of these effects."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from userfiles.tables import Table
from userfiles.text import fold, one_of, whole_number

EFFECTS = {"tailwind": 2, "crosswind": 2, "grip": 1, "snare": 1, "join": 1, "swap": 1, "trade": 1}
"""With the amount that each has on the built-in Rüne of its name."""
MOST_OF = {"tailwind": 12, "crosswind": 12, "snare": 3}
"""The effects whose amount may be chosen: spaces for a wind, turns for a snare."""
AIMED = ("crosswind", "snare", "join", "swap", "trade")
MOST_EFFECTS = 3
MOST_KINDS = 24
MAX_COPIES = 50
LONGEST_NAME = 24


class Rune(NamedTuple):
    """A kind of card, with how many copies the deck has."""

    word: str
    """What records, scripts and lamps call it."""
    name: str
    """As its owner typed it. It is any text at all."""
    number: int
    effects: Mapping[str, int]
    """Each with its amount, in the order in which they act."""
    copies: int

    @property
    def is_built_in(self) -> bool:
        return self.effects == {self.word: EFFECTS.get(self.word)}

    @property
    def is_aimed(self) -> bool:
        return any(effect in AIMED for effect in self.effects)


def word_for(name: str) -> str:
    """`Troll's Gift` is `trolls-gift`."""
    return "-".join(re.findall(r"[^\W_]+", fold(re.sub("['’]", "", fold(name)))))


def _effects(card: Table) -> dict[str, int]:
    """`"tailwind 4, snare"`: an amount follows its effect."""
    effects: dict[str, int] = {}
    words, key = card.words("effects"), card.name("effects")
    while words:
        with card.blame("effects"):
            effect = one_of("effect", words.pop(0), EFFECTS)
        if effect in effects:
            raise card.error("effects", f"{key} has {effect} twice. Keep one.")
        effects[effect] = EFFECTS[effect]
        if words and not words[0][:1].isalpha():
            if effect not in MOST_OF:
                raise card.error("effects", f"in {key}, {effect} takes no amount. Remove the number.")
            with card.blame("effects"):
                amount = whole_number(f"in {key}, the amount of {effect}", words.pop(0), 1, MOST_OF[effect])
            effects[effect] = amount
    if not 1 <= len(effects) <= MOST_EFFECTS:
        raise card.error("effects", f"{key} needs 1 to {MOST_EFFECTS} of: {', '.join(EFFECTS)}.")
    return effects


def _word(table: Table, key: str, name: str, is_taken: Callable[[str], bool]) -> str:
    word = word_for(name)
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise table.error(key, f"a Rüne's name is one line, of {LONGEST_NAME} characters at most.")
    if not word[:1].isalpha():
        raise table.error(key, f"the name of {table.name(key)} must start with a letter.")
    if is_taken(word):
        raise table.error(key, f"{word} means something else in this game. Rename {table.name(key)}.")
    return word


def read_deck(data: Table, is_taken: Callable[[str], bool]) -> dict[str, Rune]:
    """By word. The built-in seven come first, even with no copies, so that their numbers never change."""
    deck = {word: Rune(word, word, n, {word: EFFECTS[word]}, 0) for n, word in enumerate(EFFECTS, 1)}
    table, typed = data.table("runes"), data.raw("runes")
    assert isinstance(typed, dict)
    given: set[str] = set()
    for key, (name, value) in zip(table, typed.items(), strict=True):
        if isinstance(value, dict):
            word, card = _word(table, key, name.strip(), is_taken), table.table(key)
            card.accept({"effect": "effects"})
            card.only("effects", "copies")
            effects = deck[word].effects if word in EFFECTS and "effects" not in card else _effects(card)
            number = deck[word].number if word in deck else len(deck) + 1
            deck[word] = Rune(word, name.strip(), number, effects, card.integer("copies", 0, MAX_COPIES, 1))
        elif (word := key) in EFFECTS:
            deck[word] = deck[word]._replace(copies=table.integer(key, 0, MAX_COPIES))
        else:
            table.suspect_typo(key, EFFECTS)
            example = '{ effects = "tailwind 3", copies = 2 }'
            raise table.error(key, f"{table.name(key)} is no built-in Rüne. Say what it does: {example}")
        if word in given:
            raise table.error(key, f"two Rünes would be written {word} in a record. Rename one.")
        given.add(word)
        if len(deck) > MOST_KINDS:
            raise table.error(key, f"the limit is {MOST_KINDS - len(EFFECTS)} Rünes of your own.")
    return deck
