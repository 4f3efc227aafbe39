"""The public Python API: what a game's plug-in or a script needs. docs/api.md describes each name."""

from importlib import import_module as _import_module
from pathlib import Path as _Path
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

from controller.plugins.explanations import Explanations, Throw
from controller.plugins.game import Game
from controller.plugins.search import Advice, luck_of
from controller.plugins.sounds import Notes
from controller.plugins.words import Words
from engine.layout import Layout, cell_in, cells_in
from engine.match import PERSON, Dice, Level, Match
from engine.open_rules import OpenRules
from engine.rules import DRAW, HIDDEN, Action, Event, Player, Rules, Seat, View
from engine.turns import Reach, reaches
from userfiles.errors import IllegalError, MalformedError, ReedlightError
from userfiles.tables import Table
from userfiles.text import fold, one_of, whole_number

if _TYPE_CHECKING:
    from controller.plugins.art import Art
    from controller.plugins.art.scenery import wavy
    from hardware.kit.svg import circle, line
else:
    # A board with no screen draws nothing, and starts sooner without these.
    _DRAWING = {
        "Art": "controller.plugins.art",
        "wavy": "controller.plugins.art.scenery",
        "circle": "hardware.kit.svg",
        "line": "hardware.kit.svg",
    }

    def __getattr__(name: str) -> object:
        if name not in _DRAWING:
            raise AttributeError(f"module 'reedlight' has no attribute {name!r}")
        return getattr(_import_module(_DRAWING[name]), name)


__all__ = [
    "DRAW",
    "HIDDEN",
    "PERSON",
    "Action",
    "Advice",
    "Art",
    "Dice",
    "Event",
    "Explanations",
    "Game",
    "IllegalError",
    "Layout",
    "Level",
    "MalformedError",
    "Match",
    "Notes",
    "OpenRules",
    "Player",
    "Reach",
    "ReedlightError",
    "Rules",
    "Seat",
    "Table",
    "Throw",
    "View",
    "Words",
    "cell_in",
    "cells_in",
    "check_game",
    "circle",
    "fold",
    "line",
    "luck_of",
    "one_of",
    "reaches",
    "replay",
    "wavy",
    "whole_number",
]


def replay(record: str | _Path) -> dict[str, object]:
    """The state that a record ends in, as `reedlight replay --json` gives it. A string is its text."""
    from controller.plugins.registry import parse_match, read_match

    return (read_match(record) if isinstance(record, _Path) else parse_match(record)).as_json()


def check_game(game: type[Game[_Any]], games: int = 12, seed: int = 0) -> None:
    """Play seeded random games, some turns of them on the virtual board, and draw the page and the kit.

    Raises AssertionError, with the reason, at the first thing that the game does wrong.
    """
    from controller import conformance

    conformance.check_game(game, games, seed)
