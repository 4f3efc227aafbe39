"""Asking a game for advice."""

from controller.plugins.game import Game
from controller.plugins.search import Advice
from engine.match import Match
from engine.rules import State


def repeats_in(match: Match[State]) -> int:
    """How often the game has come back to a position that it had been in."""
    return len(match.history) + 1 - len({match.state, *(played.before for played in match.history)})


def advise(game: Game[State], match: Match[State], seat: int, level: str) -> Advice:
    """The best play for `seat`, from what that seat can see."""
    seen = match.rules.seen_by(match.state, seat)
    return game.advise(match.rules, seen, seat, level, match.names, repeats_in(match))
