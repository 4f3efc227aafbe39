"""What a page is told, as JSON. A seat's cards reach a page only through `Rules.seen_by`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from controller.display.scene import Scene
from controller.plugins.art import CELL, LED_AT, STAND_AT, signs
from controller.plugins.art.base import boxed
from controller.plugins.game import Game
from controller.web.tabletop import places
from engine.match import LEVELS, MAX_NAME_CHARACTERS, PERSON, Dice, Match
from engine.rules import HIDDEN
from hardware.panel import Panel
from hardware.signals import BUTTONS, Frame, Rgb, Switch

Json = dict[str, Any]

LOG_LINES = 40
DISCREET_PROMPT = "Look at the board: someone is using its buttons."


def css(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


def lights(frame: Frame) -> Json:
    return {cell: css(colour) for cell, colour in frame.items() if any(colour)}


def board(game: Game[Any], panel: Panel) -> Json:
    """All that stays the same for as long as one game lies on the panel."""
    return _board(game, panel.size, tuple(panel.button_cells.items()))


@lru_cache(maxsize=4)
def _board(game: Game[Any], size: tuple[int, int], button_cells: tuple[tuple[str, str], ...]) -> Json:
    rules = game.rules.sample(game.layout)
    pieces = {*rules.pieces, *rules.describe(rules.start()).pieces}
    return {
        "title": game.display_title,
        "size": size,
        "unit": CELL,
        "led": LED_AT,
        "stand": STAND_AT,
        "overlay": game.art.overlay(size) + game.art.button_squares(size, dict(button_cells)),
        "spaces": {cell: space for space, cell in game.layout.cells.items()},
        "pieces": {
            name: {
                "svg": game.art.piece(name),
                "label": game.words.label(name),
                "colour": css(game.colour_of(name)),
                "carries": name not in rules.pieces,
            }
            for name in sorted(pieces)
        },
    }


def switches(panel: Panel) -> Json:
    buttons = [name for name in BUTTONS if Switch("button", name) in panel.switches.values()]
    return {
        "buttons": {
            name: {"label": signs.button_name(name), "svg": boxed(signs.button(name))} for name in buttons
        },
        "squares": {cell: button for button, cell in panel.button_cells.items()},
        "pushes": sorted(panel.pushes),
        "reeds": sorted(panel.reeds),
    }


def _tokens(game: Game[Any], names: Iterable[str]) -> Json:
    def label(name: str) -> str:
        return "A card, face down" if name == HIDDEN else game.words.label(name)

    return {name: {"svg": game.art.token(name), "label": label(name)} for name in sorted(set(names)) if name}


def position(game: Game[Any], match: Match[Any], state: Any) -> Json:
    """As an onlooker sees it."""
    view = match.rules.view(state, None)
    characters = {player.piece: player.character for player in match.rules.players}
    players = [
        {
            "seat": number,
            "name": name,
            "piece": seat.piece,
            "character": characters.get(seat.piece, ""),
            "holds": seat.holds,
            "level": match.bots.get(number),
            "turn": state.winner is None and number == state.turn,
            "won": number == state.winner,
        }
        for number, (name, seat) in enumerate(zip(match.names, view.seats, strict=True), 1)
    ]
    held = [thing for seat in view.seats for thing in seat.holds]
    return {**_markers(game, view.markers, [*held, *characters.values()]), "players": players}


def _markers(game: Game[Any], markers: Mapping[str, str], other_tokens: Sequence[str] = ()) -> Json:
    return {
        "markers": {game.layout.cells[space]: kind for space, kind in markers.items()},
        "tokens": _tokens(game, [*markers.values(), *other_tokens]),
        "players": [],
    }


def may_tell_cards(scene: Scene) -> bool:
    """While a card is being chosen on the panel, or a hint shown there, words and lights can give it away."""
    match = scene.match
    if match is None or match.rules.seen_by(match.state, None) == match.state:
        return False
    return bool(scene.hint or scene.options)


def scene_sections(scene: Scene, panel: Panel, *, discreet: bool) -> Json:
    game, match = scene.game, scene.match
    now: Json = {"mode": scene.mode, "language": scene.settings.language, "prompt": DISCREET_PROMPT}
    if not discreet:
        now |= {
            "prompt": scene.prompt(),
            "hint": scene.hint,
            "options": scene.options,
            "chosen": scene.chosen,
            "cues": {cell: cue.meaning for cell, cue in scene.cues.items()},
            "wanted": dict(scene.put),
        }
    return {
        "board": board(game, panel),
        "now": now,
        "position": position(game, match, match.state) if match else _markers(game, scene.markers),
        "dice": game.dice_shown(match) if match else (),
        "log": scene.log[-LOG_LINES:],
        "notices": scene.notices,
        "settings": _settings(scene),
    }


def pieces_by_the_game(scene: Scene) -> dict[str, str]:
    """A real board's pieces cannot be seen, so they are drawn where the game has them."""
    if scene.match:
        return places(scene.game, scene.match.rules, scene.match.state)
    return {piece: cell for piece, cell in scene.game.join_spots().items() if piece in scene.to_place}


def _worded(game: Game[Any], key: str, thing: str) -> str:
    """A game's catalogue may explain a card or a house rule. If it does not, the name must do."""
    return game.words.say(key) if key in game.words else game.words.label(thing)


def _settings(scene: Scene) -> Json:
    kept, match, game = scene.settings, scene.match, scene.game
    names = dict(enumerate(match.names, 1)) if match else kept.names
    bots = match.bots if match else kept.bots
    seats = range(1, len(match.names if match else game.rules.pieces) + 1)
    house = kept.rules.get(game.rules.name, {})
    return {
        "seats": [{"name": names.get(seat, ""), "level": bots.get(seat, PERSON)} for seat in seats],
        "levels": (PERSON, *LEVELS),
        "longestName": MAX_NAME_CHARACTERS,
        "realDice": (match.dice if match else kept.dice) != Dice.BOARD,
        "rules": [
            {
                "rule": rule,
                "label": _worded(game, f"rules.{rule}", rule),
                "values": {value: _worded(game, f"rules.{rule}-{value}", value) for value in values},
                "value": house.get(rule, values[0]),
            }
            for rule, values in game.rules.house_rules.items()
        ],
    }


def hand(scene: Scene, seat: int | None) -> Json | None:
    """The cards that only `seat` knows, and the ways to play each now. A computer shows no one its hand."""
    game, match = scene.game, scene.match
    if match is None or seat is None or seat > len(match.names) or seat in match.bots:
        return None
    rules = match.rules
    state = rules.seen_by(match.state, seat)
    public = rules.view(match.state, None).seats[seat - 1].holds
    secret = [card for card in rules.describe(state).seats[seat - 1].holds if card not in public]
    plays = [action for action in rules.actions(state) if rules.actor(state, action) == seat]
    cards = [
        {
            "card": card,
            "text": _worded(game, f"cards.{card}", card),
            "plays": [{"action": a, "on": a[a.index(card, 1) + 1 :]} for a in plays if card in a[1:]],
        }
        for card in secret
    ]
    hint = scene.private_hints.get(seat, "")
    return {"seat": seat, "cards": cards, "tokens": _tokens(game, secret), "hint": hint}


def matrix(panel: Panel, readings: int) -> list[list[tuple[str, bool]]]:
    """The raw scan, as the wires cross."""

    def word(switch: Switch | None) -> str:
        return panel.word(switch) if switch else ""

    width = len(panel.matrix[0])
    return [
        [(word(switch), bool(readings >> (row * width + column) & 1)) for column, switch in enumerate(wire)]
        for row, wire in enumerate(panel.matrix)
    ]
