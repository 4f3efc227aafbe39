"""When readings leave several outcomes, the board asks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from controller.plugins import cues
from controller.plugins.cues import Cues
from controller.tracking.outcomes import Outcome, Turn
from controller.tracking.phase import Picture
from engine.match import Dice

if TYPE_CHECKING:
    from controller.tracking.referee import Referee


class Claim(NamedTuple):
    """That `turn` ended in `outcome`."""

    turn: Turn
    outcome: Outcome
    moment: int = -1
    """Which of the readings since the last commit showed it. Later ones are the next player's."""
    broken: int = 0
    """The reeds that must be wrong if it did."""
    doubtful: bool = False
    """Whether the players must agree to it, even if there is no other."""


def picked_by(claims: Sequence[Claim], cell: int) -> list[Claim]:
    """A push names where the mover ended, or failing that, any piece that moved."""
    own = [claim for claim in claims if claim.turn.outcomes.mover_bit(claim.outcome) == cell]
    return own or [claim for claim in claims if claim.outcome.ends & cell]


class Offers:
    def __init__(self, referee: Referee, claims: Sequence[Claim]) -> None:
        self.referee, self.claims = referee, claims
        self.index = 0

    @property
    def offered(self) -> Claim:
        return self.claims[self.index]

    def next(self) -> None:
        self.index = (self.index + 1) % len(self.claims)

    def _moves(self, claim: Claim) -> list[tuple[str, str]]:
        """The mover in any case, and then the other pieces that moved."""
        before, after = claim.turn.base.reach.places, claim.outcome.reach.places
        mover = claim.turn.outcomes.mover
        others = [n for n in range(len(after)) if n != mover and before[n] != after[n]]
        return [(self.referee.pieces[n], after[n]) for n in (mover, *others)]

    def labels(self) -> list[str]:
        return [self._label(claim) for claim in self.claims]

    def _label(self, claim: Claim) -> str:
        words, match, outcomes = self.referee.game.words, self.referee.match, claim.turn.outcomes
        parts = [words.phrase("prompts.offer", piece=words.name(p), space=s) for p, s in self._moves(claim)]
        if outcomes.thrown and claim.outcome.reach.actions:
            faces = " ".join(claim.outcome.reach.actions[0][1:]).upper()
            parts.insert(0, words.phrase("prompts.offer-throw", faces=faces))
        key = "prompts.offer-now" if outcomes.state == match.state else "prompts.offer-earlier"
        return words.say(key, player=match.names[outcomes.state.turn - 1], moves=", ".join(parts))

    def picture(self) -> Picture:
        game, cells, claim = self.referee.game, self.referee.game.layout.cells, self.offered
        lit: Cues = {}
        if claim.turn.outcomes.thrown and claim.outcome.reach.actions:
            # The dice lamps tell apart two throws that lead to the same space.
            supposed = self.referee.match.copy()
            supposed.state, supposed.dice = claim.turn.outcomes.state, Dice.BOARD
            supposed.play(claim.outcome.reach.actions[0])
            lit |= game.lights(supposed)
        lit |= {cells[space]: cues.ASK_OTHER for other in self.claims for _, space in self._moves(other)}
        lit |= {cells[space]: game.asking(piece) for piece, space in reversed(self._moves(claim))}
        question = game.words.say("prompts.ask-there" if claim.broken else "prompts.ask")
        prompt = game.words.ask(question, self.labels(), self.index)
        return Picture(lit | game.lamps({"ok": cues.PRESS_OK}), lambda: prompt)
