"""The public Python API: what a game's plug-in or a script needs. docs/third-game.md describes it."""

from pathlib import Path as _Path
from typing import Any as _Any

from controller.plugins.art import Art
from controller.plugins.art.scenery import wavy
from controller.plugins.game import Game
from engine.layout import Layout
from engine.rules import Action, Event, Player, Rules, Seat, View
from hardware.kit.svg import circle, line
from userfiles.errors import IllegalError, MalformedError, ReedlightError

__all__ = [
    "Action",
    "Art",
    "Event",
    "Game",
    "IllegalError",
    "Layout",
    "MalformedError",
    "Player",
    "ReedlightError",
    "Rules",
    "Seat",
    "View",
    "check_game",
    "circle",
    "line",
    "replay",
    "wavy",
]


def replay(record: str | _Path) -> dict[str, object]:
    """The state that a record ends in, as `reedlight replay --json` gives it. A string is its text."""
    from controller.plugins.registry import parse_match, read_match

    return (read_match(record) if isinstance(record, _Path) else parse_match(record)).as_json()


def check_game(game: type[Game[_Any]], games: int = 12, seed: int = 0) -> None:
    """Play seeded random games, and raise AssertionError at the first breach of the protocol."""
    from controller.plugins import conformance

    conformance.check_game(game, games, seed)
