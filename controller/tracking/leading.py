"""The record is ahead of the pieces, after dice, a card, an undo or a restart, and they are led after it."""

from dataclasses import dataclass, replace

from controller.tracking.candidates import Candidate, Position, occupancy
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Moment, Needs, Readings, hold, is_hidden, missing, needs
from controller.tracking.reeds import NOWHERE, Cells, union
from controller.tracking.turns import Turns
from controller.tracking.verdicts import Askew, Commit, Lost, PiecesToMove, Stage, Wait
from controller.tracking.watcher import LOST_MS, REST_MS, UNFELT_MS, Watched, Watcher, is_swept
from controller.tracking.way_to import way_to


def _matches(goal: Candidate, readings: Readings) -> bool:
    return needs(hold(goal, readings)) <= Needs.OK


@dataclass(frozen=True)
class LeadingWatcher(Watcher):
    """Watches the pieces go to a position that is already known."""

    goal: Candidate
    is_going_back: bool
    """If so, a piece may go straight to a legal space instead."""
    matched: Moment | None = None
    """When the pieces last stood right."""
    early: Cells = NOWHERE
    """Where the next player had lifted a piece already by then."""
    vouched: Cells = NOWHERE
    """The landings that no reed felt, and that are believed all the same."""
    is_disputed: bool = False
    """Whether OK has been pressed since a reed last changed."""

    @classmethod
    def to(
        cls, goal: Candidate, turns: Turns, off_reed: Cells, now_ms: int, *, back: bool
    ) -> "LeadingWatcher":
        now, off_reed = Moment(now_ms, turns.reeds.closed), off_reed & goal.unmoved | turns.beside
        readings = Readings([now], turns.reeds.trusted, off_reed)
        matched = now if _matches(goal, readings) else None
        return cls(turns, turns.expect(turns.match.state), readings, goal, back, matched)

    def sensed(self, now_ms: int) -> "LeadingWatcher":
        reeds, goal, matched, early = self.turns.reeds, self.goal, self.matched, self.early
        readings = self.readings.then(Moment(now_ms, reeds.closed), reeds.trusted)
        landed = readings.closed & ~self.readings.closed
        # A reed that closes under pieces that were off it has felt the landing after all.
        vouched = self.vouched | landed & goal.unmoved & ~readings.moments[0].closed
        if _matches(goal, readings):
            matched, early = readings.moments[-1], NOWHERE
        elif lifted := self._early_hand(readings, landed):
            matched, early = Moment(now_ms, readings.closed | lifted), lifted
        return LeadingWatcher(
            self.turns, self.turn, readings, goal, self.is_going_back, matched, early, vouched
        )

    def _early_hand(self, readings: Readings, landed: Cells) -> Cells:
        """The one other piece that is missing as the last move is felt to land."""
        goal = self.goal
        if (
            self.is_going_back
            or not landed & goal.touched
            or any(m.start & goal.occupied for m in goal.moves)
        ):
            return NOWHERE
        early = missing(goal, readings) & ~goal.touched
        is_one = early.bit_count() == 1 and needs(hold(goal, readings.without(early))) is Needs.NOTHING
        return early if is_one else NOWHERE

    def pressed(self) -> "LeadingWatcher":
        return replace(self, is_disputed=True)

    def _unconfirmed(self) -> Cells:
        """Where a landing changes no reed, and nobody has said yet that it was made."""
        goal, readings = self.goal, self.readings
        unfelt = [m.end for m in goal.moves if m.end & ~readings.trusted or is_hidden(m, goal, readings)]
        return union(unfelt) & ~self.vouched

    def _to_move(self, *, assume_made: bool = False) -> PiecesToMove:
        unconfirmed = NOWHERE if assume_made else self._unconfirmed()
        return way_to(self.goal, self.readings, self.turns.reeds, unconfirmed, is_disputed=self.is_disputed)

    def standing(self, *, assume_made: bool) -> Position:
        due, name = self._to_move(assume_made=assume_made).put, self.turns.reeds.name
        return self.goal.after_only([move for move in self.goal.moves if name.get(move.end) not in due])

    def off_reed(self) -> Cells:
        empty = self.goal.occupied & self.turns.reeds.trusted & ~self.turns.reeds.closed
        return empty & ~missing(self.goal, self.readings) | self._unconfirmed() & self.goal.unmoved

    def checks(self) -> list[int]:
        changed_ms = self.readings.changed_ms
        return [changed_ms + REST_MS] * self.is_going_back + [changed_ms + LOST_MS, changed_ms + UNFELT_MS]

    def watch(self, now_ms: int) -> Watched:
        goal, readings, is_late = self.goal, self.readings, now_ms >= self.readings.changed_ms + LOST_MS
        if _matches(goal, readings):
            return (self._having_arrived() if is_late else self)._standing_right()
        if begun := self._next_turn_has_begun(now_ms):
            return begun
        if is_late and is_swept(self.turns, missing(goal, readings) & goal.unmoved, goal.occupied):
            readings = Readings(readings.moments, readings.trusted, self.turns.beside)
            anew = replace(self, goal=Candidate.between(goal.position, goal.position), readings=readings)
            return anew, Lost(anew._to_move())
        to_move = self._to_move()
        if is_late and readings.closed & ~(goal.occupied | goal.touched | goal.path):
            return replace(self, matched=None), Lost(to_move)  # What is shown red begins no turn.
        if self._may_be_unfelt(now_ms):
            return self, Wait(Stage.UNFELT, to_move, may_confirm=True)
        shown = to_move if is_late or not to_move.put else to_move._replace(take=(), suspects={})
        stage = Stage.CARRYING if is_late or to_move.put else Stage.RESTING
        return self, Wait(stage, shown, askew=self._askew())

    def _askew(self) -> Askew:
        """Unless each piece that is due is felt where it sets out from."""
        due = missing(self.goal, self.readings)
        waiting = self.readings.closed & ~self.goal.occupied & ~self.turns.beside
        may_have_left = any(move.end & due and not move.start & waiting for move in self.goal.moves)
        return Askew.MAYBE if may_have_left else Askew.NO

    def _may_be_unfelt(self, now_ms: int) -> bool:
        """Whether one piece was lifted long ago, and all that is wrong is the reed where it should be."""
        if now_ms < self.readings.changed_ms + UNFELT_MS or self._wrong().bit_count() != 1:
            return False
        wrong, reeds = self._wrong(), self.turns.reeds
        empty = reeds.trusted & ~reeds.closed & ~self.turns.beside
        has_set_out = all(move.start & empty for move in self.goal.moves if move.end == wrong)
        return has_set_out and not wrong & reeds.closed

    def _having_arrived(self) -> "LeadingWatcher":
        """A piece that has set out has had time to get there. One that is sent on to a crowd waits for OK."""
        goal, readings = self.goal, self.readings
        set_out = union(move.end for move in goal.moves if move.start & readings.felt & ~goal.occupied)
        there = set_out if self.is_going_back else set_out & readings.trusted & ~occupancy(goal.start)
        return replace(self, vouched=self.vouched | there)

    def _standing_right(self) -> Watched:
        movers = self.turns.reeds.names(self.turn.own_cells(self.goal))
        if self._unconfirmed():
            return self, Wait(Stage.CARRYING, self._to_move(), True, movers)
        return self, Commit() if self.turn.is_read else Wait(Stage.SETTLED, movers=movers)

    def _next_turn_has_begun(self, now_ms: int) -> Watched | None:
        """Either from where the pieces should be, with no OK; or straight from where they were taken back."""
        if not self.turn.is_read:
            return None
        now, matched = self.readings.moments[-1], self.matched
        if matched and not (now.closed ^ matched.closed) & self.goal.touched:
            turn = self.turns.of(self.turn.state)
            evidence = Evidence.of(turn, [matched, now], self.turns)
            if evidence.fits if evidence.new else turn.touching(evidence.gone):
                return self, Commit(shown_ms=matched.at_ms, early=self.early)
        if self.is_going_back and self.readings.felt & ~now.closed and now_ms >= now.at_ms + REST_MS:
            home = Moment(now.at_ms - 1, self.goal.occupied & ~self.off_reed())
            evidence = Evidence.of(self.turns.of(self.turn.state), [home, now], self.turns)
            if evidence.is_certain and not evidence.new & ~self.readings.closed_together():
                return replace(self, readings=evidence.readings), Commit(shown_ms=home.at_ms)
        return None

    def lead_to_record(self, now_ms: int) -> Watched:
        if _matches(self.goal, self.readings):
            return self.watch(now_ms)
        return self._next_turn_has_begun(now_ms) or (self, Lost(self._to_move()))

    def confirm(self, now_ms: int, *, is_lost: bool) -> Watched:
        if _matches(self.goal, self.readings):
            return replace(self, vouched=self.goal.occupied).watch(now_ms)
        if self._may_be_unfelt(now_ms) and not is_lost:
            return self.overrule(now_ms, is_lost=False)
        to_move = self._to_move()
        return self, Lost(to_move) if is_lost else Wait(Stage.CARRYING, to_move, askew=self._askew())

    def _wrong(self) -> Cells:
        return self.turns.reeds.closed & ~self.goal.occupied | missing(self.goal, self.readings)

    def _believing_the_players(self, broken: Cells) -> "LeadingWatcher":
        """The reeds are told too, since they outlast this watcher."""
        reeds = self.turns.reeds
        reeds.overrule(reeds.names(broken))
        return replace(self, readings=Readings(self.readings.moments, reeds.trusted, self.readings.off_reed))

    def overrule(self, now_ms: int, *, is_lost: bool) -> Watched:
        return self._believing_the_players(self._wrong()).confirm(now_ms, is_lost=is_lost)

    def push(self, cell: Cells, now_ms: int) -> Watched:
        is_broken = self._wrong() == cell
        if any(move.end == cell for move in self.goal.moves) and (is_broken or cell & self._unconfirmed()):
            told = replace(
                self._believing_the_players(cell if is_broken else NOWHERE), vouched=self.vouched | cell
            )
            return told.watch(now_ms) if _matches(told.goal, told.readings) else (told, None)
        return self, Commit() if self.turn.is_read and _matches(self.goal, self.readings) else None
