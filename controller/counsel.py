"""Hints and computer players: what has been asked of the advisor, and what it has answered."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from controller import looks
from controller.games.plugin import Advice, Game
from controller.looks import Cues
from controller.tracking.outcomes import occupancy
from controller.tracking.referee import Referee
from engine.match import LEVELS, Match
from engine.rules import Action

Asker = tuple[str, int]
"""`bot`, `hint` or `private`, and the seat."""


class Think(NamedTuple):
    """Work for the advisor. The answer carries it back, so that a stale one can be told."""

    game: Game[Any]
    match: Match[Any]
    askers: tuple[Asker, ...]

    def answers(self) -> dict[Asker, Advice]:
        from controller.advice import advise

        return {
            (why, seat): advise(
                self.game, self.match, seat, self.match.bots[seat] if why == "bot" else LEVELS[-1]
            )
            for why, seat in self.askers
        }


class _Leg(NamedTuple):
    piece: str
    start: str
    end: str
    occupied: int


class Hint:
    """A play, lit one piece at a time as the player follows it."""

    def __init__(self, referee: Referee, advice: Advice) -> None:
        self.referee, self.advice = referee, advice
        self._legs = self._split(advice.actions)
        self._done = 0

    def _split(self, actions: Sequence[Action]) -> list[_Leg]:
        rules, state = self.referee.match.rules, self.referee.match.state
        legs: list[_Leg] = []
        for action in actions:
            state, events = rules.apply(state, action)
            if move := next((event for event in events if len(event.path) > 1), None):
                start = legs.pop().start if legs and legs[-1].piece == move.piece else move.path[0]
                end = rules.describe(state).pieces[move.piece]
                legs.append(_Leg(move.piece, start, end, occupancy(rules.places(state), self.referee.bit)))
        return legs

    def cues(self) -> Cues:
        referee, game = self.referee, self.referee.game
        reeds, cells = referee.reeds, game.layout.cells
        known = reeds.trusted & ~referee.unsure
        for done, occupied in enumerate(
            [occupancy(referee.places(), referee.bit), *(leg.occupied for leg in self._legs)]
        ):
            if not (occupied ^ reeds.closed) & known:
                self._done = done
                break
        words = [word for action in self.advice.actions for word in action[1:]]
        named = [word for word in words if word not in referee.pieces]
        cues = game.lamps(dict.fromkeys(named or ["ok"], looks.HINT))
        if not self._legs:
            pieces = dict(zip(referee.pieces, referee.places(), strict=True))
            cues |= {cells[pieces[word]]: looks.HINT_PIECE for word in words if word in pieces}
        ahead = self._legs[self._done :]
        cues |= {cells[leg.end]: looks.HINT_LATER for leg in ahead}
        for leg in ahead[:1]:
            cues |= {cells[leg.start]: looks.HINT_PIECE, cells[leg.end]: looks.HINT}
        return cues
