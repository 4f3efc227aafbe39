"""The players decide, and the board reads their turn. `rules.py` has what time does, and this the buttons."""

from dataclasses import dataclass

from controller.tracking import rules
from controller.tracking.candidates import Candidate, Position
from controller.tracking.claims import Claim
from controller.tracking.excuses import Excuse, Moment, Needs
from controller.tracking.noting import sensed
from controller.tracking.outcomes import Step, commits_of, decide, lost, rivals_of, wait
from controller.tracking.reeds import Cells
from controller.tracking.turn_state import TurnState
from controller.tracking.verdicts import Commit
from controller.tracking.watcher import Watched, Watcher


@dataclass(frozen=True)
class ReadingWatcher(Watcher):
    """Watches a person's turn, or real dice, by the reeds."""

    state: TurnState

    @classmethod
    def of(cls, state: TurnState) -> "ReadingWatcher":
        return cls(state.turns, state.evidence.turn, state.evidence.readings, state)

    def _after(self, step: Step) -> Watched:
        return self if step.state is self.state else self.of(step.state), step.verdict

    def sensed(self, now_ms: int) -> "ReadingWatcher":
        return self.of(sensed(self.state, now_ms))

    def pressed(self) -> "ReadingWatcher":
        return self.of(self.state._replace(presses=self.state.presses + 1))

    def checks(self) -> list[int]:
        return self.state.checks()

    def watch(self, now_ms: int) -> Watched:
        return self._after(rules.step(self.state, now_ms))

    def lead_to_record(self, now_ms: int) -> Watched:
        state, evidence, fit = self.state, self.state.evidence, self.state.evidence.nearest
        is_on_its_way = fit and Excuse.ON_ITS_WAY in fit.excuses and not state.in_the_air()
        goes_on = is_on_its_way and self.readings.closed_together() & evidence.new
        is_shown = evidence.seen or state.trail.is_shown(evidence) or goes_on
        return (
            self.watch(now_ms)
            if state.finished or (is_shown and not state.strays)
            else self._after(lost(state))
        )

    def decline(self, now_ms: int) -> Watched:
        state = self.state._replace(declined=True, finished=None)
        is_part_of_the_turn = state.evidence.nearest and (state.claims or not state.walked())
        return self._after(wait(state) if is_part_of_the_turn and not state.strays else lost(state))

    def confirm(self, now_ms: int, *, is_lost: bool) -> Watched:
        state, evidence = self.state, self.state.evidence
        if finished := rules.turn_is_finished(state, now_ms):
            return self._after(finished)
        if state.strays:
            return self._after(lost(state))
        if not is_lost and (state.may_be_unfelt(now_ms) or state.trail.is_cut_off):
            return self._after(decide(state, self._despite_reeds(is_lost=False), always_asks=True))
        # In the middle of a turn that makes sense, the first OK has most likely just come too early.
        is_too_early = not state.claims and evidence.fits and (state.presses < 2 or not evidence.has_changed)
        rivals = [] if is_lost or is_too_early else rivals_of(state, state.claims, pressed=True)
        if claims := [*self._likeliest_first(), *rivals]:
            is_doubted = is_lost or rivals or self._may_be_for_the_last_move(claims[0], now_ms)
            return self._after(decide(state, claims, Needs.NOTHING if is_doubted else Needs.OK))
        if is_lost or not evidence.nearest:
            return self._after(lost(state))
        return self.watch(max([now_ms, *self.checks()[:2]]))

    def _likeliest_first(self) -> list[Claim]:
        """The ends that go on from the steps that were felt come before those that begin again."""
        trail, claims = self.state.trail, list(self.state.claims)
        if claims[1:] and trail.walks[0].actions:
            claims.sort(
                key=lambda claim: claim.evidence.turn is not self.turn or not trail.leads_to(claim.candidate)
            )
        return claims

    def _may_be_for_the_last_move(self, claim: Claim, now_ms: int) -> bool:
        """A press that comes late; or after a piece that was just led to its place has been moved again."""
        state, late_press_ms = self.state, self.state.opening.late_press_ms
        if self.turn.thrown:
            return False
        if not state.evidence.has_changed:
            return now_ms < late_press_ms
        went_straight_on = not state.last_turn and self.readings.moments[1].at_ms < late_press_ms
        return went_straight_on and not state.is_all_made(claim)

    def overrule(self, now_ms: int, *, is_lost: bool) -> Watched:
        if not (self.state.evidence.has_changed or self.state.strays):
            return self.confirm(now_ms, is_lost=is_lost)
        return self._after(decide(self.state, self._despite_reeds(is_lost=is_lost), Needs.OK))

    def _despite_reeds(self, *, is_lost: bool) -> list[Claim]:
        """The positions that need the fewest broken reeds. When lost, the one on the lights comes first."""
        state, reeds = self.state, self.turns.reeds
        closed, believed = reeds.closed, reeds.trusted & ~self.readings.off_reed

        def claim(end: Candidate) -> Claim:
            return Claim(
                state.evidence, end, broken=closed & ~end.occupied | end.occupied & believed & ~closed
            )

        first = claim(state.way_back() if is_lost else self.turn.base)
        known = [first.candidate, *(fitting.candidate for fitting in state.claims)]
        ends = [claim(end) for end in self.turn.candidates if end.whole and end not in known]
        fewest = 1 if is_lost else min(end.broken.bit_count() or 99 for end in [first, *ends])
        claims = [first] if is_lost or first.broken.bit_count() == fewest else []
        claims += [end for end in ends if end.broken.bit_count() == fewest]
        if not is_lost and state.trail.walks[0].actions:  # The steps that were felt say which is likeliest.
            felt = self.readings.felt  # A reed that has just worked is less likely to be the dead one.
            claims.sort(key=lambda claim: (state.trail.steps_to(claim.candidate), bool(claim.broken & felt)))
        return [*(() if state.strays else self._likeliest_first()), *claims]

    def push(self, cell: Cells, now_ms: int) -> Watched:
        state, reeds = self.state, self.turns.reeds
        claims = () if state.strays else state.claims
        picked = [c for c in claims if c.evidence.turn.own_cells(c.candidate) == cell]
        picked = picked or [c for c in claims if any(move.end == cell for move in c.candidate.moves)]
        # A push on a space that reads empty says that the piece is there, unless a stray may be that piece.
        if not picked and state.evidence.has_changed and not (cell & reeds.closed or state.strays):
            supposed = state.evidence.then(Moment(now_ms, self.readings.closed | cell), reeds.trusted | cell)
            ends = [f.candidate for f in supposed.fits if f.candidate.whole and cell & ~f.candidate.unmoved]
            picked = [Claim(state.evidence, end, broken=cell & reeds.trusted) for end in ends]
        return self._after(decide(state, picked, Needs.OK)) if picked else (self, None)

    def resting_turn(self) -> Commit | None:
        return commits_of(self.state, self.state.finished)[0] if self.state.finished else None

    def is_mid_turn(self) -> bool:
        evidence, has_changed_the_last = self.state.evidence, any(c.take_back for c in self.state.claims)
        return evidence.has_changed and evidence.explains_every_reed and not has_changed_the_last

    def standing(self, *, assume_made: bool) -> Position:
        fit = self.state.evidence.nearest if self.is_mid_turn() else None
        return (fit.candidate if fit else self.turn.base).position

    def off_reed(self) -> Cells:
        return self.readings.off_reed & self.turn.base.occupied & ~self.turns.reeds.closed
