"""The players decide, and the board reads their turn from where the pieces stand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from controller.tracking.evidence import Evidence
from controller.tracking.hindsight import Moment, earlier_ends
from controller.tracking.offers import Claim, Offers, picked_by
from controller.tracking.outcomes import Turn
from controller.tracking.phase import STRAY_MS, Phase, Picture
from controller.tracking.turn_lights import fixing_picture, turn_picture

if TYPE_CHECKING:
    from controller.tracking.referee import Referee

STRAY_PRESS_MS = 1500
"""A press this soon after a turn has counted may still have been meant for that turn."""


class Reading(Phase):
    def __init__(self, referee: Referee, turn: Turn, previous: Turn | None, seen: Sequence[Moment]) -> None:
        super().__init__(referee)
        self.turn, self.previous = turn, previous
        self.evidence = Evidence(turn, previous, seen, referee.now_ms)
        self._unfinished = False
        self._stray_press_ms = referee.now_ms + STRAY_PRESS_MS
        self._plan_checks(seen[-1].at_ms)

    def _plan_checks(self, changed_ms: int) -> None:
        self._checks = [] if self.at_rest else [changed_ms + self.evidence.rest_ms, changed_ms + STRAY_MS]

    @property
    def at_rest(self) -> bool:
        return not (self.offers or self.turn.new(self.reeds.closed) or self.turn.gone(self.reeds.closed))

    @property
    def deadline(self) -> int | None:
        return self.evidence.due_ms or min(self._checks, default=None)

    def changed(self) -> None:
        now_ms, closed, turn = self.referee.now_ms, self.reeds.closed, self.turn
        self.offers, self._unfinished = None, False
        self.evidence.note(Moment(now_ms, closed))
        self._plan_checks(now_ms)
        if self.lost and self.evidence.fits:
            self.lost = turn.new(closed).bit_count() < turn.gone(closed).bit_count()

    def tick(self) -> None:
        if self.evidence.finished:
            self._count(self.evidence.finished)
            return
        self._checks.pop(0)
        if not self.offers:
            self._look_for_another_explanation(self.reeds.closed)

    def _count(self, claim: Claim) -> None:
        """Unless an earlier end, followed by the next player's start, explains it just as well."""
        self.evidence.finished, seen = None, self.evidence.seen[: claim.moment + 1]
        rivals = earlier_ends(self.referee, self.turn, None, seen, pressed=False, padded_too=False)
        if self.turn.outcomes.thrown or not any(self.turn.new(seen[rival.moment].closed) for rival in rivals):
            self._accept(claim)

    def _look_for_another_explanation(self, closed: int) -> None:
        turn, explained = self.turn, self.turn.explains(closed)
        amending = (
            self.previous if not explained and self.previous and self.previous.explains(closed) else None
        )
        if turn.outcomes.thrown and turn.new(closed) and len(claims := self.evidence.claims(closed)) > 1:
            self._ask(claims)
        elif (
            amending
            and not self.lost
            and (changed := amending.settles(closed) or self.evidence.moved_on(closed))
        ):
            self._accept(Claim(amending, changed))
        elif not (explained or self.lost) and (ends := self._earlier_ends(pressed=False)):
            self._decide(ends)
        elif not self._checks:
            missing = turn.gone(closed)
            held = min(
                (missing & ~o.touched for o in turn.outcomes.touching(turn.new(closed)) or [turn.base]),
                key=int.bit_count,
            )
            swept = self.is_swept(held, -1) or (not closed and self.is_swept(missing, missing))
            self.lost |= swept or not (explained or amending)

    def _earlier_ends(self, *, pressed: bool) -> list[Claim]:
        if not pressed and self.previous and self.previous.explains(self.reeds.closed, every_lift=True):
            return []
        return earlier_ends(self.referee, self.turn, self.previous, self.evidence.seen, pressed=pressed)

    def prepare(self) -> None:
        """While the pieces rest and wait for OK, work out the turn that it would begin."""
        for outcome in self.evidence.fits[:2] if len(self._checks) == 1 else ():
            if outcome.reach.whole:
                self.referee.outcomes_of(outcome.reach.state)

    def _accept(self, claim: Claim) -> None:
        self.referee.accept(claim, self.evidence.seen[claim.moment :])

    def _ask(self, claims: Sequence[Claim]) -> None:
        self.offers, self.evidence.finished = Offers(self.referee, claims), None

    def _decide(self, claims: Sequence[Claim]) -> None:
        """One claim is taken, unless it may rest on a stray press, or on a move that is someone else's."""
        first, seen = claims[0], self.evidence.seen
        closed = seen[first.moment].closed
        if first.turn is self.turn:
            hasty = first.moment != -1 or (self.previous and self.referee.now_ms < self._stray_press_ms)
            doubtful = (
                bool(hasty) and closed == seen[0].closed and not (first.turn.outcomes.thrown or first.broken)
            )
        else:
            doubtful = first.moment == -1 and self.turn.explains(closed, every_lift=True)
        if len(claims) > 1 or doubtful or first.doubtful or (self.lost and not first.broken):
            self._ask(claims)
        else:
            self._accept(first)

    def ok(self) -> None:
        evidence = self.evidence
        if self.offers:
            self._accept(self.offers.offered)
        elif evidence.finished:
            self._accept(evidence.finished)
            self._pass_on_ok()
        elif claims := evidence.claims(self.reeds.closed):
            self._decide(claims)
        elif not self.lost and (ends := self._earlier_ends(pressed=True)):
            self._decide(ends)
            self._pass_on_ok()
        elif evidence.fits:
            self._unfinished, self.steps_made = not self.at_rest, evidence.fits[0].reach.steps
            self.referee.go_on()
        else:
            self.lost = True

    def _pass_on_ok(self) -> None:
        """The press was the next player's, if they have moved since."""
        phase = self.referee.phase
        if isinstance(phase, Reading) and phase is not self and phase.evidence.fits and not phase.at_rest:
            phase.ok()

    def overrule(self) -> None:
        if self.offers or self.at_rest:
            self.ok()
            return
        closed = self.reeds.closed
        claims = self.evidence.with_broken_reeds(closed)
        if self.lost:
            shown = self.evidence.way_back(closed)
            others = [
                claim for claim in claims if claim.outcome is not shown and claim.broken.bit_count() == 1
            ]
            claims = [Claim(self.turn, shown, broken=self.turn.mismatch(shown, closed)), *others]
        self._decide([claim for claim in self.evidence.claims(closed) if not claim.doubtful] + claims)

    def push(self, cell: str) -> None:
        bit, closed = self.reeds.bit[cell], self.reeds.closed
        picked = picked_by(self.offers.claims if self.offers else self.evidence.claims(closed), bit)
        if self.offers and len(picked) == 1:
            self._accept(picked[0])
        elif picked:
            self._decide(picked)
        elif not (self.offers or self.at_rest or bit & closed):
            # A push on a space that reads empty says that the piece is there.
            ends = [outcome for outcome in self.turn.whole(closed | bit) if outcome.ends & bit]
            if ends:
                self._decide([Claim(self.turn, outcome, broken=bit) for outcome in ends])

    def cancel(self) -> bool:
        """UNDO in the middle of a turn leads back to its start."""
        closed = self.reeds.closed
        if super().cancel():
            return True
        if self.turn.new(closed) and self.evidence.fits and not self.evidence.second_thoughts(closed):
            self.referee.lead_back(self.turn.base.reach.places, self.turn.unsure)
            return True
        return False

    def picture(self) -> Picture:
        if self.offers:
            return self.offers.picture()
        if self.lost:
            return fixing_picture(self, self.evidence)
        return turn_picture(self, self.evidence, unfinished=self._unfinished)
