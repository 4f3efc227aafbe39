"""A board with no reeds: players push each space where a piece stops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from controller.plugins import cues
from controller.tracking.offers import Claim, Offers, picked_by
from controller.tracking.outcomes import Turn
from controller.tracking.phase import Phase, Picture
from controller.tracking.turn_lights import legal_cues

if TYPE_CHECKING:
    from controller.tracking.referee import Referee


class Pushing(Phase):
    def __init__(self, referee: Referee, turn: Turn) -> None:
        super().__init__(referee)
        self.turn = turn
        self._rest = turn
        """What is left of the turn after the pushes so far."""

    @property
    def at_rest(self) -> bool:
        return not self.steps_made and not self.offers

    def push(self, cell: str) -> None:
        bit = self.reeds.bit[cell]
        if self.offers:
            self._decide(picked_by(self.offers.claims, bit))
            return
        outcomes = self._rest.outcomes
        stays = outcomes.thrown and bit == outcomes.mover_bit(self._rest.base)
        there = [o for o in outcomes.all[1:] if o.ends & bit or (stays and not o.ends)]
        self._decide([Claim(self._rest, o) for o in there if o.reach.steps == there[0].reach.steps])

    def ok(self) -> None:
        here = self._rest.base.reach.places
        whole = [
            Claim(self.turn, o) for o in self.turn.outcomes.all if o.reach.whole and o.reach.places == here
        ]
        if self.offers:
            self._go(self.offers.offered)
        elif len(whole) == 1:
            self.referee.accept(whole[0], ())
        elif whole:
            self.offers = Offers(self.referee, whole)
        else:
            self.referee.go_on()

    def _decide(self, claims: list[Claim]) -> None:
        if len(claims) == 1:
            self._go(claims[0])
        elif claims:
            self.offers = Offers(self.referee, claims)

    def _go(self, claim: Claim) -> None:
        self.offers = None
        reach, rules = claim.outcome.reach, self.referee.match.rules
        if reach.whole and (
            reach.steps == claim.turn.outcomes.longest or reach.state.winner or not reach.steps
        ):
            ends = [o for o in self.turn.outcomes.all if o.reach.whole and o.reach.places == reach.places]
            self.referee.accept(
                Claim(self.turn, next((o for o in ends if o.reach.state == reach.state), ends[0])), ()
            )
            return
        state = claim.turn.outcomes.state
        for places in reach.trail[1:]:
            state = next(after for _, after in rules.successors(state) if rules.places(after) == places)
        self.steps_made += reach.steps
        self._rest = self.referee.turn_from(state, 0)

    def cancel(self) -> bool:
        if super().cancel():
            return True
        if not self.steps_made:
            return False
        self.referee.lead_back(self._rest.base.reach.places, 0)
        return True

    def picture(self) -> Picture:
        if self.offers:
            return self.offers.picture()
        rest, here = self._rest, self._rest.base.reach.places
        lit = legal_cues(self, rest, 0, 0) | self.mover_cue(here[rest.outcomes.mover])
        if any(o.reach.whole and o.reach.places == here for o in self.turn.outcomes.all):
            lit |= self.game.lamps({"ok": cues.PRESS_OK})
        if rest.outcomes.thrown or not self.referee.reads:
            return Picture(lit, self.referee.prompt_for_dice())
        lit |= self.game.step_lamps(self.steps_made, self.referee.match)
        return Picture(lit, self.say("prompts.move-push"))
