"""What the page's forms show: the settings, who plays, and the start of a new game."""

import logging
from collections.abc import Mapping
from random import Random
from typing import Any

from controller.display.scene import Mode, Scene
from controller.plugins.faults import ANY_FAILURE
from controller.plugins.game import Game
from controller.plugins.questions import DICE, STARTER, Choose, character_of
from controller.plugins.settings import Settings
from controller.table.names import names_for, typed_names
from controller.table.refusals import refusal
from controller.table.rematch import same_seats
from controller.table.reseating import newcomers
from controller.table.snapshot import Snapshot
from controller.web import pictures
from controller.web.new_game import NewGame, SeatRow, head_starts, rehearse
from controller.web.pictures import Json
from controller.web.words import PageWords
from engine.match import LEVELS, MAX_NAME_CHARACTERS, PERSON, Dice, Level, Match
from engine.open_rules import OpenRules
from hardware.panel import Panel

_LIMITS = {"levels": (PERSON, *LEVELS), "longestName": MAX_NAME_CHARACTERS}

log = logging.getLogger(__name__)


def in_play(scene: Scene) -> Match[Any] | None:
    """Not one that is over, nor a guided one: what is set then is for the next game."""
    match = scene.match
    return match if match and scene.mode is not Mode.OVER and not match.rules.is_guided else None


def company(scene: Scene) -> Json:
    if not (match := in_play(scene)):
        raise refusal("no-game")
    free = newcomers(match)
    return {
        "isOpen": isinstance(match.rules, OpenRules),
        "pieces": [*dict(free)],
        "characters": {name: scene.game.explains.character(name) for _, name in free if name},
    }


def _house_rules(game: Game[Any], chosen: Mapping[str, str]) -> list[Json]:
    """A game's catalogue may explain a house rule. If it does not, the name must do. The length is first."""
    words, rules = game.words, game.explains.rules_in_use().items()
    return [
        {
            "topic": rule,
            "label": words.optional(f"rules.{rule}") or words.label(rule),
            "values": {
                value: words.optional(f"rules.{rule}-{value}") or words.label(value) for value in values
            },
            "value": chosen.get(rule, values[0]),
        }
        for rule, values in sorted(rules, key=lambda rule: rule[0] not in game.rules.short_game)
    ]


def summary(game: Game[Any], house: Mapping[str, str]) -> list[str]:
    """The rules in one screen. The first is the goal, which a house rule may change."""
    rules, goals = game.explains.summary(), (game.words.optional(f"goals.{r}-{v}") for r, v in house.items())
    return [goal, *rules[1:]] if (goal := next(filter(None, goals), "")) else rules


def _has_dice(game: Game[Any]) -> bool:
    rules = game.rules.sample(game.layout)
    return bool(rules.throws(rules.start()))


def settings(scene: Scene) -> Json:
    """What is in force: in the game that is being played, or else for the next."""
    kept, game = scene.settings, scene.game
    if match := in_play(scene):
        pieces = [seat.piece for seat in match.rules.view(match.state, None).seats]
        names, called = typed_names(match), game.called(match)
        bots, dice, house = match.bots, match.dice, match.rules.house
    else:
        pieces = list(game.rules.pieces)
        names, called = [kept.names.get(piece, "") for piece in pieces], list(map(game.words.label, pieces))
        bots, dice, house = dict(kept.bots), kept.dice, dict(kept.rules.get(game.rules.name, {}))
    return {
        **_LIMITS,
        "thisGame": match is not None,
        "seats": [
            {
                "piece": pieces[seat - 1],
                "name": names[seat - 1],
                "called": name,
                "level": bots.get(seat, PERSON),
                "left": bool(match and seat not in match.seats),
            }
            for seat, name in enumerate(called, 1)
        ],
        "realDice": dice != Dice.BOARD if _has_dice(game) else None,
        "rules": _house_rules(game, house),
    }


def _likely_seats(game: Game[Any], board: Snapshot) -> list[SeatRow]:
    """Whoever played the last game; on a new board, a child and the computer."""
    kept, last = board.settings, board.last_match
    pieces, characters = list(game.join_spots()), game.rules.characters or ("",)
    seats = list(same_seats(last) if last else ())[: len(pieces)]
    count = max(len(seats), game.rules.fewest_players)
    if last and last.rules.name == game.rules.name:
        players = [tuple(last.players[seat - 1]) for seat in seats]
    else:
        players = [(pieces[n], characters[n % len(characters)]) for n in range(count)]
    if last:
        bots = {n: last.first_bots().get(seat, PERSON) for n, seat in enumerate(seats, 1)}
        names = {n: _last_names(kept, last)[seat] for n, seat in enumerate(seats, 1)}
    else:
        bots = {**dict.fromkeys(range(2, count + 1), Level.EASY), **kept.bots}
        names = dict(enumerate(names_for(kept, pieces, [piece for piece, _ in players], bots), 1))
    return [
        SeatRow(piece, character, bots.get(seat, PERSON), names.get(seat, ""))
        for seat, (piece, character) in enumerate(players, 1)
    ]


def _last_names(kept: Settings, last: Match[Any]) -> dict[int, str]:
    """By seat. The settings have any name that was changed since."""
    bots, typed = last.first_bots(), typed_names(last)
    newer = names_for(kept, last.rules.pieces, [piece for piece, _ in last.players], bots)
    return {
        seat: name if name and seat not in bots else typed[seat - 1] for seat, name in enumerate(newer, 1)
    }


def offer_if_sound(game: Game[Any], panel: Panel, board: Snapshot) -> Json | None:
    """A plug-in that fails here is left out. The board's own menu names its fault."""
    try:
        return offer(game, panel, board)
    except ANY_FAILURE:
        log.exception("%s cannot be offered on the start screen.", game.rules.name)
        return None


def offer(game: Game[Any], panel: Panel, board: Snapshot) -> Json:
    """One game on the start screen. Whatever else its set-up asks is found by going through it."""
    seats, kept = _likely_seats(game, board), board.settings
    last_time = NewGame(game, seats, board.last_answers.get(game.rules.name, {}))
    settled = {"", STARTER, DICE, *game.rules.house_rules, *(character_of(seat.piece) for seat in seats)}
    _, asked = rehearse(NewGame(game, seats, {}), kept, Random(0))
    questions = [
        {
            "topic": question.topic,
            "label": question.prompt,
            "values": {option.value: option.label for option in question.options},
            "value": question.options[last_time.choice(question)].value,
        }
        for question in asked
        if isinstance(question, Choose) and question.topic not in settled
    ]
    ways = {way.value: game.words.say(f"setup.dice-{way}") for way in Dice}
    dice = {"topic": DICE, "label": game.words.say("setup.dice"), "values": ways, "value": kept.dice}
    art, words = pictures.board(game, panel), PageWords(kept.language)
    return {
        **_LIMITS,
        **{key: art[key] for key in ("title", "size", "unit", "overlay", "pieces")},
        "name": game.rules.name,
        "about": next(iter(summary(game, kept.rules.get(game.rules.name, {}))), ""),
        "order": list(game.join_spots()),
        "firstStarts": any(isinstance(q, Choose) and q.topic == STARTER for q in asked),
        "fewest": game.rules.fewest_players,
        "characters": {name: game.explains.character(name) for name in game.rules.characters},
        "seats": [seat._asdict() for seat in seats],
        "headStarts": {size: words.phrase(f"start.ahead-{size}") for size in head_starts(game)},
        "teaches": game.has_course,
        "isNew": game.rules.name in board.checkpoint.new_games,
        "questions": [
            *_house_rules(game, kept.rules.get(game.rules.name, {})),
            *questions,
            *([dice] if _has_dice(game) else []),
        ],
    }
