"""All that the brief voice can say, so that it can be made or recorded ahead of time."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from controller.display.brief import BRIEF
from controller.plugins.game import Game
from userfiles.grammar import sentences_in
from userfiles.languages import placeholders

MOST_STEPS = 12


def _values(game: Game[Any], names: Sequence[str]) -> Mapping[str, Sequence[object]]:
    """What may fill each placeholder of a brief line."""
    words, sides = game.words, game.rules.pieces
    pieces, things = list(map(words.name, sides)), list(map(words.name, game.piece_counts))
    players = [*names, *map(words.plain, sides), words.phrase("common.the-computer")]
    return {
        "player": players,
        "piece": pieces,
        "thing": things,
        "moved": things,
        "things": [*things, words.phrase("common.pieces")],
        "option": [*pieces, *players, game.display_title],
        "steps": range(1, MOST_STEPS + 1),
        "number": range(1, MOST_STEPS + 1),
    }


def _sentences(game: Game[Any], names: Sequence[str]) -> Iterator[str]:
    words, values = game.words, _values(game, names)
    for key, text in words.texts().items():
        if key.startswith((BRIEF, "voice.")) and not key.startswith(f"{BRIEF}names.") and words.speaks(key):
            try:
                fields = sorted(placeholders(text))
            except ValueError:  # An owner's slip, which `check` reports.
                continue
            for chosen in product(*(values.get(field, ()) for field in fields)):
                for line in words.variants(key, **dict(zip(fields, chosen, strict=True))):
                    yield from sentences_in(line)


def brief_sentences(game: Game[Any], names: Sequence[str]) -> list[str]:
    """For people with these names. Where a plug-in has no brief line, its full one is not among them."""
    return list(dict.fromkeys(_sentences(game, names)))
