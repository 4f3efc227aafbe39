"""Hints and computer players: what has been asked of the advisor, and what it has answered."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from controller.plugins import cues
from controller.plugins.cues import Cues
from controller.plugins.game import Game
from controller.plugins.search import Advice
from controller.tracking.outcomes import occupancy
from controller.tracking.referee import Referee
from engine.match import Level, Match
from engine.rules import Action

Asker = tuple[str, int]
"""`bot`, `hint` or `private`, and the seat."""


class Think(NamedTuple):
    """Work for the advisor. The answer carries it back, so that a stale one can be told."""

    game: Game[Any]
    match: Match[Any]
    askers: tuple[Asker, ...]

    def answers(self) -> dict[Asker, Advice]:
        from controller.bots.advice import advise

        return {
            (why, seat): advise(
                self.game, self.match, seat, self.match.bots[seat] if why == "bot" else Level.HARD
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
        lit = game.lamps(dict.fromkeys(named or ["ok"], cues.HINT))
        if not self._legs:
            pieces = dict(zip(referee.pieces, referee.places(), strict=True))
            lit |= {cells[pieces[word]]: cues.HINT_PIECE for word in words if word in pieces}
        ahead = self._legs[self._done :]
        lit |= {cells[leg.end]: cues.HINT_LATER for leg in ahead}
        for leg in ahead[:1]:
            lit |= {cells[leg.start]: cues.HINT_PIECE, cells[leg.end]: cues.HINT}
        return lit


class Counsel:
    """The advice for one position."""

    def __init__(self, referee: Referee, frozen: Match[Any]) -> None:
        self._referee, self._match = referee, frozen
        self.hint: Hint | None = None
        self.hint_text = ""
        self._advice: dict[Asker, Advice] = {}
        self._askers: list[Asker] = []
        self._asked = 0
        for seat in sorted(frozen.bots):
            self.ask(("bot", seat))

    def ask(self, asker: Asker) -> None:
        if asker not in self._askers and self._match.state.winner is None:
            self._askers.append(asker)

    def question(self) -> Think | None:
        """What the advisor is to work on, if that has changed."""
        if self._asked == len(self._askers):
            return None
        self._asked = len(self._askers)
        unanswered = tuple(asker for asker in self._askers if asker not in self._advice)
        return Think(self._referee.game, self._match, unanswered)

    def answer(self, think: Think, answers: Mapping[Asker, Advice]) -> bool:
        """False if it came too late."""
        if think.match is not self._match:
            return False
        for asker, advice in answers.items():
            if asker not in self._advice and asker[0] == "hint":
                self._show(advice)
        self._advice |= answers
        return True

    def has_decided(self, seat: int) -> bool:
        return ("bot", seat) in self._advice

    @property
    def computer_play(self) -> Sequence[Action]:
        plays = (advice.actions for (why, _), advice in self._advice.items() if why == "bot")
        return next(filter(None, plays), ())

    @property
    def private_hints(self) -> dict[int, str]:
        return {seat: advice.why for (why, seat), advice in self._advice.items() if why == "private"}

    def press_hint(self) -> bool:
        """False if the hint could give cards away, and so waits for a second press."""
        game, rules, state = self._referee.game, self._match.rules, self._match.state
        if self.hint:
            self.hint, self.hint_text = None, ""
        elif not self.hint_text and rules.seen_by(state, state.turn) != rules.seen_by(state, None):
            self.hint_text = f"{game.outlook(rules, state)} {game.words.say('notices.private')}".strip()
            return False
        elif advice := self._advice.get(("hint", state.turn)):
            self._show(advice)
        else:
            self.ask(("hint", state.turn))
        return True

    def _show(self, advice: Advice) -> None:
        self.hint, self.hint_text = Hint(self._referee, advice), advice.why
