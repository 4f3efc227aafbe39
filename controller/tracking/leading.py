"""The record is ahead of the pieces, after dice, a card, an undo or a restart, and they are led after it."""

from controller.tracking.candidates import Candidate, Position, occupancy
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Moment, Needs, Readings, hold, is_hidden, missing, needs
from controller.tracking.reeds import NOWHERE, Cells, union
from controller.tracking.turns import Turns
from controller.tracking.verdicts import Commit, Lost, Stage, Verdict, Wait
from controller.tracking.watcher import LOST_MS, REST_MS, Watcher


class Leading(Watcher):
    def __init__(self, turns: Turns, goal: Candidate, off_reed: Cells, now_ms: int, *, back: bool) -> None:
        """Going `back`, a piece may go straight to a legal space instead."""
        reeds, off_reed = turns.reeds, off_reed & goal.unmoved | turns.beside
        readings = Readings([Moment(now_ms, reeds.closed)], reeds.trusted, off_reed)
        super().__init__(turns, turns.expect(turns.match.state), readings)
        self.goal, self.is_going_back = goal, back
        self._vouched = NOWHERE
        self._matched = self.readings.moments[0] if self._matches() else None
        self._early = NOWHERE
        """Where the next player had lifted a piece already, when the pieces came to match."""

    def sense(self, now_ms: int) -> None:
        before = self.readings.closed
        super().sense(now_ms)
        # A reed that closes under pieces that were off it has felt the landing after all.
        self._vouched |= self.readings.closed & ~before & self.goal.unmoved & ~self.readings.moments[0].closed
        if self._matches():
            self._matched, self._early = self.readings.moments[-1], NOWHERE
        elif early := self._early_hand(self.readings.closed & ~before):
            self._matched, self._early = Moment(now_ms, self.readings.closed | early), early

    def _early_hand(self, landed: Cells) -> Cells:
        """The one other piece that is missing as the last move is felt to land."""
        goal, readings = self.goal, self.readings
        early = missing(goal, readings) & ~goal.touched
        is_felt = landed & goal.touched and not any(move.start & goal.occupied for move in goal.moves)
        if self.is_going_back or early.bit_count() != 1 or not is_felt:
            return NOWHERE
        return early if needs(hold(goal, readings.without(early))) is Needs.NOTHING else NOWHERE

    def _matches(self) -> bool:
        return needs(hold(self.goal, self.readings)) <= Needs.OK

    def _unconfirmed(self) -> Cells:
        """Where a landing changes no reed, and nobody has said yet that it was made."""
        goal, readings = self.goal, self.readings
        unfelt = [m.end for m in goal.moves if m.end & ~readings.trusted or is_hidden(m, goal, readings)]
        return union(unfelt) & ~self._vouched

    def standing(self, *, assume_made: bool) -> Position:
        due = self.errands(self.goal, NOWHERE if assume_made else self._unconfirmed()).put
        name = self.reeds.name
        return self.goal.after_only([move for move in self.goal.moves if name.get(move.end) not in due])

    def off_reed(self) -> Cells:
        empty = self.goal.occupied & self.reeds.trusted & ~self.reeds.closed
        return empty & ~missing(self.goal, self.readings) | self._unconfirmed() & self.goal.unmoved

    def checks(self) -> list[int]:
        return [self.changed_ms + REST_MS] * self.is_going_back + [self.changed_ms + LOST_MS]

    def watch(self, now_ms: int) -> Verdict:
        goal, readings, late = self.goal, self.readings, now_ms >= self.changed_ms + LOST_MS
        if self._matches():
            if late:
                # A piece that has set out has had time to get there. One sent on to a crowd waits for OK.
                set_out = union(m.end for m in goal.moves if m.start & readings.felt & ~goal.occupied)
                self._vouched |= (
                    set_out if self.is_going_back else set_out & readings.trusted & ~occupancy(goal.start)
                )
            if unconfirmed := self._unconfirmed():
                return Wait(Stage.CARRYING, self.errands(goal, unconfirmed), True, self._movers())
            return Commit() if self.turn.is_read else Wait(Stage.SETTLED, movers=self._movers())
        if begun := self._next_turn_has_begun(now_ms):
            return begun
        if late and self.is_swept(missing(goal, readings) & goal.unmoved, goal.occupied):
            self.goal = Candidate.between(goal.position, goal.position)
            self.readings = Readings(readings.moments, readings.trusted, self.turns.beside)
            return Lost(self.errands(self.goal))
        errands = self.errands(goal, self._unconfirmed())
        if late and readings.closed & ~(goal.occupied | goal.touched | goal.path):
            self._matched = None  # What has been shown red does not begin the next turn.
            return Lost(errands)
        shown = errands if late or not errands.put else errands._replace(take=(), suspects={})
        return Wait(Stage.CARRYING if late or errands.put else Stage.RESTING, shown)

    def _movers(self) -> tuple[str, ...]:
        return self.reeds.names(self.turn.own_cells(self.goal))

    def _next_turn_has_begun(self, now_ms: int) -> Commit | None:
        """Either from where the pieces should be, with no OK; or straight from where they were taken back."""
        if not self.turn.is_read:
            return None
        now, matched = self.readings.moments[-1], self._matched
        if matched and not (now.closed ^ matched.closed) & self.goal.touched:
            turn = self.turns.of(self.turn.state)
            evidence = Evidence.of(turn, [matched, now], self.turns)
            if evidence.fits if evidence.new else turn.touching(evidence.gone):
                return Commit(shown_ms=matched.at_ms, early=self._early)
        if self.is_going_back and self.readings.felt & ~now.closed and now_ms >= self.changed_ms + REST_MS:
            home = Moment(now.at_ms - 1, self.goal.occupied & ~self.off_reed())
            evidence = Evidence.of(self.turns.of(self.turn.state), [home, now], self.turns)
            if evidence.is_certain and not evidence.new & ~self.readings.closed_together():
                self.readings = evidence.readings
                return Commit(shown_ms=home.at_ms)
        return None

    def lead_to_record(self, now_ms: int) -> Verdict:
        if self._matches():
            return self.watch(now_ms)
        return self._next_turn_has_begun(now_ms) or Lost(self.errands(self.goal, self._unconfirmed()))

    def confirm(self, now_ms: int, *, lost: bool) -> Verdict:
        if not self._matches():
            errands = self.errands(self.goal, self._unconfirmed())
            return Lost(errands) if lost else Wait(Stage.CARRYING, errands)
        self._vouched = self.goal.occupied
        return self.watch(now_ms)

    def _wrong(self) -> Cells:
        return self.reeds.closed & ~self.goal.occupied | missing(self.goal, self.readings)

    def _believe_the_players(self, broken: Cells) -> None:
        self.reeds.overrule(self.reeds.names(broken))
        self.readings = Readings(self.readings.moments, self.reeds.trusted, self.readings.off_reed)

    def overrule(self, now_ms: int, *, lost: bool) -> Verdict:
        self._believe_the_players(self._wrong())
        return self.confirm(now_ms, lost=lost)

    def push(self, cell: Cells, now_ms: int) -> Verdict | None:
        if any(move.end == cell for move in self.goal.moves) and (
            cell & self._unconfirmed() or self._wrong() == cell
        ):
            self._believe_the_players(cell & self._wrong() if self._wrong() == cell else NOWHERE)
            self._vouched |= cell
            return self.watch(now_ms) if self._matches() else None
        return Commit() if self.turn.is_read and self._matches() else None
