"""How long each part of a move is shown for, when the board has made it and not a hand."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from controller.display.narrator import narrate
from controller.plugins.game import Game
from engine.match import Match, Played, reseats
from engine.rules import ENDINGS, Event


class Pace(NamedTuple):
    """In milliseconds."""

    hop_ms: int
    """On each space of a path."""
    rest_ms: int
    """At the end of one."""
    telling_ms: int
    """For a sentence about something that moves no piece."""


COMPUTERS = Pace(350, 600, 1000)
PERSONS = Pace(200, 0, 0)
"""People know what they have thrown, and are waiting to go on."""


class Part(NamedTuple):
    """What happens at one time: a piece goes along a path with its riders, or a tile acts."""

    events: Sequence[Event]
    path: Sequence[str]
    """Empty if nothing moves."""
    text: str
    hop_ms: int
    rest_ms: int


def is_a_computers(match: Match[Any], played: Played[Any]) -> bool:
    return match.rules.actor(played.before, played.action) in match.bots


def is_the_boards(match: Match[Any], played: Played[Any]) -> bool:
    """A computer's play, the board's dice, or a card. Any other action was read from the pieces."""
    if played.thrown or reseats(match.rules, played.action):
        return False
    return bool(match.rules.chances(played.before)) or is_a_computers(match, played)


def parts(game: Game[Any], match: Match[Any], played: Played[Any]) -> Iterator[Part]:
    """A win is left out, since it is told once the pieces have arrived."""
    pace = COMPUTERS if is_a_computers(match, played) else PERSONS
    names, events = game.called(match), (event for event in played.events if event.kind not in ENDINGS)
    for _, group in groupby(events, lambda event: event.path if event.path[1:] else event):
        first, *_ = together = list(group)
        text = " ".join(narrate(game, names, together))
        if first.path[1:]:
            yield Part(together, first.path, text, pace.hop_ms, pace.rest_ms)
        else:
            lights_ms = lights.duration_ms if (lights := game.animate(first)) else 0
            yield Part(together, (), text, 0, max(lights_ms, pace.telling_ms if text else 0))
