"""Asking for a hint, as the board does."""

from pathlib import Path

from controller.bots.advice import advise
from controller.plugins.registry import game_on, parse_match

HERE = Path(__file__).parent


def position(*lines):
    """Statements may share a line, between semicolons."""
    return parse_match("\n".join(lines).replace(";", "\n"), folder=HERE)


def hint(match, level="hard", seat=None):
    return advise(game_on(match.rules.layout), match, seat or match.state.turn, level)


def follow(match, level="hard"):
    advice = hint(match, level)
    for action in advice.actions:
        match.play(action)
    return advice
