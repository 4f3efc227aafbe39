"""What RÜNE asks while players join: a short game, and a head start."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from controller.plugins import cues
from controller.plugins.cues import Cue
from controller.plugins.game import HEAD_STARTS, Game
from controller.plugins.questions import Choose, Conversation, Option

NOBODY = ""


class Shortening(NamedTuple):
    """The house rules for the length of a game, and the head starts."""

    house: Mapping[str, str]
    head_starts: Mapping[str, int]
    """By piece."""


def can_be_shortened(game: Game[Any]) -> bool:
    return game.has_head_starts or _has_short_game(game)


def _has_short_game(game: Game[Any]) -> bool:
    return bool(game.rules.short_game) and game.rules.short_game.keys() <= game.explains.rules_in_use().keys()


def ask_shortening(game: Game[Any], so_far: Shortening, joined: Collection[str]) -> Conversation[Shortening]:
    house = (yield from _ask_length(game, so_far.house)) if _has_short_game(game) else so_far.house
    ahead = (yield from _ask_head_start(game, so_far.head_starts, joined)) if game.has_head_starts else {}
    return Shortening(house, ahead)


def _ask_length(game: Game[Any], house: Mapping[str, str]) -> Conversation[Mapping[str, str]]:
    """The menu's wave runs over all the spaces, or over a third. What is in force comes first."""
    short, cells = game.rules.short_game, list(game.layout.cells.values())
    whole = {rule: game.rules.house_rules[rule][0] for rule in short}
    is_short = any(house.get(rule, value) != value for rule, value in whole.items())
    options = [
        Option(
            length,
            game.words.say(f"easing.{length}"),
            {cell: Cue("option", cues.wave(game.colour, n)) for n, cell in enumerate(lit)},
        )
        for length, lit in (("whole", cells), ("short", cells[-(len(cells) // 3) :]))
    ]
    length = yield Choose(game.words.say("easing.length"), options[::-1] if is_short else options)
    if (length == "short") == is_short:
        return house
    return {**house, **(short if length == "short" else whole)}


def _ask_head_start(
    game: Game[Any], given: Mapping[str, int], joined: Collection[str]
) -> Conversation[Mapping[str, int]]:
    words = game.words
    spots = {piece: cell for piece, cell in game.join_spots().items() if piece in joined or not joined}
    options = [Option(piece, words.name(piece), {cell: game.asking(piece)}) for piece, cell in spots.items()]
    everyone = {cell: Cue("option", cues.steady(game.colour_of(p), cues.DIM)) for p, cell in spots.items()}
    nobody = Option(NOBODY, words.say("easing.nobody"), {})
    if (piece := (yield Choose(words.say("easing.who"), [nobody, *options], everyone))) == NOBODY:
        return {}
    sizes = [
        Option(
            str(size),
            words.say(f"easing.size-{size}"),
            {spots[piece]: Cue("option", cues.counted_flashes(game.colour_of(piece), size))},
        )
        for size in HEAD_STARTS
    ]
    return {**given, piece: int((yield Choose(words.say("easing.size", piece=words.name(piece)), sizes)))}
