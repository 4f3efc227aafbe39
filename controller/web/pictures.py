"""What a page is told once for each game: its board, its pieces, and the key to them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from controller.display.legend import LIGHTS
from controller.plugins.art import CELL, LED_AT, STAND_AT, signs
from controller.plugins.art.base import boxed
from controller.plugins.game import Game
from engine.rules import HIDDEN
from hardware.panel import Panel
from hardware.signals import BUTTONS, Rgb, Switch

Json = dict[str, Any]


def css(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


def board(game: Game[Any], panel: Panel) -> Json:
    """All that stays the same for as long as one game lies on the panel."""
    return _board(game, panel.size, tuple(panel.button_cells.items()))


@lru_cache(maxsize=4)
def _board(game: Game[Any], size: tuple[int, int], button_cells: tuple[tuple[str, str], ...]) -> Json:
    layout, explains = game.layout, game.explains
    tips = {cell: explains.space_tip(space) for space, cell in layout.cells.items()}
    tips |= {cell: explains.lamp_tip(lamp) for lamp, cell in layout.lamps.items()}
    return {
        "title": game.display_title,
        "size": size,
        "unit": CELL,
        "led": LED_AT,
        "stand": STAND_AT,
        "overlay": game.art.overlay(size) + game.art.button_squares(size, dict(button_cells)),
        "spaces": {cell: space for space, cell in layout.cells.items()},
        "tips": {cell: tip for cell, tip in tips.items() if tip},
        "okLamp": layout.lamps.get("ok"),
        "diceLamps": [cell for lamp, cell in layout.lamps.items() if lamp.startswith(explains.dice_lamps)],
        "pieces": pieces(game),
        "guide": _guide(game),
    }


def pieces(game: Game[Any]) -> Json:
    return {
        name: {
            "svg": game.art.piece(name),
            "label": game.words.label(name),
            "colour": css(game.colour_of(name)),
            "carries": name not in game.rules.pieces,
        }
        for name in sorted(game.art.pieces())
    }


def tokens(game: Game[Any], names: Iterable[str]) -> Json:
    def token(name: str) -> Json:
        label = "A card, face down" if name == HIDDEN else game.words.label(name)
        return {"svg": game.art.token(name), "label": label, "tip": game.explains.tip(name)}

    return {name: token(name) for name in dict.fromkeys(names) if name}


def _guide(game: Game[Any]) -> Json:
    key = game.explains.key_in_use()
    return {
        "summary": game.explains.summary(),
        "key": [
            {"heading": game.words.say(f"key.{heading}"), "things": list(tokens(game, things).values())}
            for heading, things in key.items()
        ],
        "lights": [
            {
                "colours": list(map(css, look.colours)),
                "stepMs": look.step_ms,
                "seen": seen,
                "meaning": meaning,
            }
            for look, seen, meaning in LIGHTS
        ],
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
