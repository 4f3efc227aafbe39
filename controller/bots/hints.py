"""Hints and computer players: what has been asked of the advisor, and what it has answered."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from controller.bots.advice import advise, any_play
from controller.plugins.faults import GameFault
from controller.plugins.game import Game
from controller.plugins.search import Advice
from controller.plugins.watchdog import run_apart
from engine.match import Level, Match
from engine.rules import Action


class Purpose(Enum):
    """What advice is wanted for."""

    COMPUTER = auto()
    HINT = auto()
    PRIVATE = auto()
    """A hint for one seat's eyes only."""


class Asker(NamedTuple):
    """Who wants advice, and why."""

    purpose: Purpose
    seat: int


class Think(NamedTuple):
    """Work for the advisor. The answer carries it back, so that a stale one can be told."""

    game: Game[Any]
    match: Match[Any]
    askers: tuple[Asker, ...]

    def answers(self, fault: GameFault | None = None) -> tuple[dict[Asker, Advice], GameFault | None]:
        """And the advisor's fault, if some are only guesses. After a `fault`, the advisor is not asked."""
        answers = {}
        for asker in self.askers:
            try:
                if not fault:
                    answers[asker] = advise(self.game, self.match, asker.seat, self._level(asker))
            except GameFault as error:
                fault = error
            if fault:
                answers[asker] = run_apart(partial(any_play, self.game, self.match, asker.seat), is_slow=True)
        return answers, fault

    def _level(self, asker: Asker) -> str:
        return self.match.bots[asker.seat] if asker.purpose is Purpose.COMPUTER else Level.HARD


class Hints:
    """The advice for one position."""

    def __init__(self, game: Game[Any], frozen: Match[Any]) -> None:
        self._game, self._match = game, frozen
        self.advice: dict[Asker, Advice] = {}
        self.private: dict[int, str] = {}
        self.computer_play: Sequence[Action] = ()
        self._askers: list[Asker] = []
        self._asked = 0
        for seat in sorted(frozen.bots.keys() & frozen.seats):
            self.ask(Asker(Purpose.COMPUTER, seat))

    def ask(self, asker: Asker) -> None:
        if asker not in self._askers and self._match.state.winner is None:
            self._askers.append(asker)

    def question(self) -> Think | None:
        """What the advisor is to work on, if that has changed."""
        if self._asked == len(self._askers):
            return None
        self._asked = len(self._askers)
        return Think(
            self._game, self._match, tuple(asker for asker in self._askers if asker not in self.advice)
        )

    def answer(self, think: Think, answers: Mapping[Asker, Advice]) -> bool:
        """False if it came too late."""
        if think.match is not self._match:
            return False
        self.advice |= answers
        given = self.advice.items()
        self.private = {seat: advice.why for (why, seat), advice in given if why is Purpose.PRIVATE}
        plays = (advice.actions for (why, _), advice in given if why is Purpose.COMPUTER)
        self.computer_play = next(filter(None, plays), ())
        return True

    def has_decided(self, seat: int) -> bool:
        return Asker(Purpose.COMPUTER, seat) in self.advice
