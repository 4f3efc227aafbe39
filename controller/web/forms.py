"""What the page's two forms show: the settings, and the start of a new game."""

import logging
from collections.abc import Mapping
from random import Random
from typing import Any

from controller.display.scene import Mode, Scene
from controller.plugins.faults import ANY_FAILURE
from controller.plugins.game import Game
from controller.plugins.questions import DICE, STARTER, Choose, character_of
from controller.plugins.settings import Settings
from controller.web import pictures
from controller.web.new_game import Plan, Seat, rehearse
from controller.web.pictures import Json
from controller.web.words import PageWords
from engine.match import LEVELS, MAX_NAME_CHARACTERS, PERSON, Dice, Level, Match
from hardware.panel import Panel

_LIMITS = {"levels": (PERSON, *LEVELS), "longestName": MAX_NAME_CHARACTERS}

log = logging.getLogger(__name__)


def _house_rules(game: Game[Any], chosen: Mapping[str, str]) -> list[Json]:
    """A game's catalogue may explain a house rule. If it does not, the name must do."""
    words = game.words
    return [
        {
            "topic": rule,
            "label": words.optional(f"rules.{rule}") or words.label(rule),
            "values": {
                value: words.optional(f"rules.{rule}-{value}") or words.label(value) for value in values
            },
            "value": chosen.get(rule, values[0]),
        }
        for rule, values in game.explains.rules_in_use().items()
    ]


def _has_dice(game: Game[Any]) -> bool:
    rules = game.rules.sample(game.layout)
    return bool(rules.throws(rules.start()))


def settings(scene: Scene) -> Json:
    """What is in force: in the game that is being played, or else for the next."""
    kept, game, words = scene.settings, scene.game, PageWords(scene.settings.language)
    if scene.match and scene.mode is not Mode.OVER:
        match = scene.match
        # Nobody typed the name that a record gives to a player who has none.
        typed = (
            name * (name != player.piece.capitalize())
            for name, player in zip(match.names, match.rules.players, strict=True)
        )
        names, called = dict(enumerate(typed, 1)), game.called(match)
        bots, dice, house = match.bots, match.dice, match.rules.house
    else:
        match, names, called = (
            None,
            dict(kept.names),
            [words.phrase("players.unnamed", number=n + 1) for n in range(len(game.rules.pieces))],
        )
        bots, dice, house = dict(kept.bots), kept.dice, dict(kept.rules.get(game.rules.name, {}))
    return {
        **_LIMITS,
        "thisGame": match is not None,
        "seats": [
            {"name": names.get(seat, ""), "called": name, "level": bots.get(seat, PERSON)}
            for seat, name in enumerate(called, 1)
        ],
        "realDice": dice != Dice.BOARD if _has_dice(game) else None,
        "rules": _house_rules(game, house),
    }


def _likely_seats(game: Game[Any], kept: Settings, last: Match[Any] | None) -> list[Seat]:
    """Whoever played last; on a new board, a child and the computer."""
    pieces, characters = list(game.join_spots()), game.rules.characters or ("",)
    count = min(max(len(last.names) if last else 0, game.rules.fewest_players), len(pieces))
    bots = last.bots if last else {**dict.fromkeys(range(2, count + 1), Level.EASY), **kept.bots}
    if last and last.rules.name == game.rules.name:
        players = list(map(tuple, last.rules.players))
    else:
        players = [(pieces[n], characters[n % len(characters)]) for n in range(count)]
    return [
        Seat(piece, character, bots.get(seat, PERSON), kept.names.get(seat, ""))
        for seat, (piece, character) in enumerate(players, 1)
    ]


def offer_if_sound(game: Game[Any], panel: Panel, kept: Settings, last: Match[Any] | None) -> Json | None:
    """A plug-in that fails here is left out. The board's own menu names its fault."""
    try:
        return offer(game, panel, kept, last)
    except ANY_FAILURE:
        log.exception("%s cannot be offered on the start screen.", game.rules.name)
        return None


def offer(game: Game[Any], panel: Panel, kept: Settings, last: Match[Any] | None) -> Json:
    """One game on the start screen. Whatever else its set-up asks is found by going through it."""
    seats = _likely_seats(game, kept, last)
    settled = {"", STARTER, DICE, *game.rules.house_rules, *(character_of(seat.piece) for seat in seats)}
    _, asked = rehearse(Plan(game, seats, {}), kept, Random(0))
    questions = [
        {
            "topic": question.topic,
            "label": question.prompt,
            "values": {option.value: option.label for option in question.options},
            "value": question.options[0].value,
        }
        for question in asked
        if isinstance(question, Choose) and question.topic not in settled
    ]
    ways = {way.value: game.words.say(f"setup.dice-{way}") for way in Dice}
    dice = {"topic": DICE, "label": game.words.say("setup.dice"), "values": ways, "value": kept.dice}
    art = pictures.board(game, panel)
    return {
        **_LIMITS,
        **{key: art[key] for key in ("title", "size", "unit", "overlay", "pieces")},
        "name": game.rules.name,
        "about": next(iter(game.explains.summary()), ""),
        "order": list(game.join_spots()),
        "firstStarts": any(isinstance(q, Choose) and q.topic == STARTER for q in asked),
        "fewest": game.rules.fewest_players,
        "characters": {name: game.explains.character(name) for name in game.rules.characters},
        "seats": [seat._asdict() for seat in seats],
        "questions": [
            *_house_rules(game, kept.rules.get(game.rules.name, {})),
            *questions,
            *([dice] if _has_dice(game) else []),
        ],
    }
