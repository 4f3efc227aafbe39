"""The players decide, and the board reads their turn from where the pieces stand."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from controller import looks
from controller.tracking.hindsight import Moment, earlier_ends
from controller.tracking.legal import legal_cues
from controller.tracking.offers import Claim, Offers, picked_by
from controller.tracking.outcomes import Outcome, Turn
from controller.tracking.phase import STRAY_MS, Phase, Picture

if TYPE_CHECKING:
    from controller.tracking.referee import Referee

REST_MS = 500
"""How long a turn's last piece rests before the turn counts."""
THROWN_REST_MS = 1500
"""Longer with real dice: a pawn that is counted along passes the spaces of the lower throws."""
LANDED_MS = 80
"""A piece that leaves sooner than this was only bouncing."""
STILL_COUNTING_MS = 2000
MOMENTS_KEPT = 48


class Reading(Phase):
    def __init__(self, referee: Referee, turn: Turn, previous: Turn | None, seen: Sequence[Moment]) -> None:
        """`seen` starts with the reading that `turn` began from. `previous` may still be changed."""
        super().__init__(referee)
        self.turn, self.previous = turn, previous
        self.rest_ms = THROWN_REST_MS if turn.outcomes.thrown else REST_MS
        self._begun = Moment(referee.now_ms, seen[0].closed)
        self._seen = [seen[0]]
        self._due: tuple[int, Claim] | None = None
        self._checks: list[int] = []
        self._unfinished = False
        self._look(seen[0].closed)
        for moment in seen[1:]:
            self._note(moment)
        if not self.at_rest:
            self._checks = [seen[-1].at_ms + wait for wait in (self.rest_ms, STRAY_MS)]

    @property
    def at_rest(self) -> bool:
        return not (self.offers or self.turn.new(self.reeds.closed) or self.turn.gone(self.reeds.closed))

    @property
    def deadline(self) -> int | None:
        return min([*self._checks[:1], *(self._due or ())[:1]], default=None)

    def _look(self, closed: int) -> None:
        self._through = self.turn.leading_through(closed)
        self._fits = self.turn.fits(closed, self._through)

    def changed(self) -> None:
        now_ms, closed = self.referee.now_ms, self.reeds.closed
        self.offers, self._unfinished = None, False
        self._note(Moment(now_ms, closed))
        self._checks = [] if self.at_rest else [now_ms + self.rest_ms, now_ms + STRAY_MS]
        if (
            self.lost
            and self._fits
            and self.turn.new(closed).bit_count() >= self.turn.gone(closed).bit_count()
        ):
            self.lost = False

    def _note(self, moment: Moment) -> None:
        flipped = self._seen[-1].closed ^ moment.closed
        if len(self._seen) >= MOMENTS_KEPT and not self._due:
            del self._seen[1]
        self._seen.append(moment)
        self.turn.ever_closed |= moment.closed
        self._look(moment.closed)
        if self._due and self._still_counts(*self._due, moment.at_ms, flipped):
            return
        found = self.turn.certain(moment.closed, self._fits, self._through) or self._round_trip(moment.closed)
        self._due = None
        if found and not self._second_thoughts(moment.closed):
            self._due = moment.at_ms + self.rest_ms, Claim(self.turn, found, len(self._seen) - 1)

    def _still_counts(self, due_ms: int, claim: Claim, now_ms: int, flipped: int) -> bool:
        """Once a turn is finished, what moves is the next player's doing, unless it is the mover's own piece."""
        outcomes, places = self.turn.outcomes, claim.outcome.reach.places
        anyones = any(places[piece] == places[outcomes.mover] for piece in outcomes.common)
        own = 0 if anyones else outcomes.mover_bit(claim.outcome)
        landed = now_ms - (due_ms - self.rest_ms) >= LANDED_MS
        return due_ms <= now_ms or not flipped & (own if landed else claim.outcome.touched)

    def _round_trip(self, closed: int) -> Outcome | None:
        """Stepping off a card that goes back where it was is certain only if it was seen at the dock."""
        if len(self._fits) != 1 or self._fits[0].reach.steps < self.turn.outcomes.longest:
            return None
        found = self._fits[0]
        seen_all = not found.touched & ~(self.turn.ever_closed | self._begun.closed)
        landed = self.turn.outcomes.mover_bit(found) & self.turn.new(closed)
        came_back = any(
            len(set(path)) > 1 and path[0] == path[-1] for path in zip(*found.reach.trail, strict=True)
        )
        return found if found.reach.whole and came_back and seen_all and landed else None

    def _second_thoughts(self, closed: int) -> list[Claim]:
        """Other ends of the last turn that the pieces may stand in."""
        previous = self.previous
        if previous is None or not (self.turn.new(closed) or self.turn.gone(closed)):
            return []
        if self.turn.outcomes.thrown and self.turn.explains(closed, every_lift=True) and self._fits:
            began_ms = next(moment.at_ms for moment in self._seen[1:] or self._seen)
            if began_ms > self._begun.at_ms + STILL_COUNTING_MS:
                return []
        return [
            Claim(previous, o)
            for o in previous.whole(closed)
            if o.reach.places != self.turn.base.reach.places
        ]

    def _claims(self) -> list[Claim]:
        own = [Claim(self.turn, outcome) for outcome in self._fits if outcome.reach.whole]
        return own + self._second_thoughts(self.reeds.closed)

    def tick(self) -> None:
        now_ms, closed = self.referee.now_ms, self.reeds.closed
        if self._due and self._due[0] <= now_ms:
            self._count(self._due[1])
            return
        self._checks.pop(0)
        if self.offers:
            return
        explained = self.turn.explains(closed)
        in_doubt = not explained and self.previous is not None and self.previous.explains(closed)
        if self.turn.outcomes.thrown and self.turn.new(closed) and len(claims := self._claims()) > 1:
            self._ask(claims)
        elif in_doubt and self.previous and (changed := self.previous.settles(closed)) and not self.lost:
            self.accept(Claim(self.previous, changed))
        elif not explained and not self.lost and (ends := self._earlier_ends(pressed=False)):
            self._decide(ends)
        elif not self._checks:
            missing = self.turn.gone(closed)
            held = min(
                (missing & ~outcome.touched for outcome in self._through or [self.turn.base]),
                key=int.bit_count,
            )
            swept = self.is_swept(held, -1) or (not closed and self.is_swept(missing, missing))
            self.lost |= swept or not (explained or in_doubt)

    def _count(self, claim: Claim) -> None:
        """Unless an earlier end, followed by the next player's start, explains it just as well."""
        self._due = None
        if not any(self.turn.new(self._seen[rival.moment].closed) for rival in self._rival_ends(claim.moment)):
            self.accept(claim)

    def _rival_ends(self, moment: int = -1) -> list[Claim]:
        seen = self._seen[: moment + 1 or None]
        return earlier_ends(self.referee, self.turn, None, seen, pressed=False, padded_too=False)

    def _earlier_ends(self, *, pressed: bool) -> list[Claim]:
        closed = self.reeds.closed
        if self.previous and self.previous.explains(closed, every_lift=True) and not pressed:
            return []
        return earlier_ends(self.referee, self.turn, self.previous, self._seen, pressed=pressed)

    def prepare(self) -> None:
        whole = [outcome for outcome in self._fits if outcome.reach.whole]
        if len(self._seen) > 1:
            for outcome in [self._due[1].outcome] if self._due else whole[:2]:
                self.referee.outcomes_of(outcome.reach.state)

    def accept(self, claim: Claim) -> None:
        self.referee.accept(claim, self._seen[claim.moment :])

    def _ask(self, claims: Sequence[Claim]) -> None:
        self.offers, self._due = Offers(self.referee, claims), None

    def _decide(self, claims: Sequence[Claim]) -> None:
        """One claim is taken, unless it may rest on a stray press, or on a move that is someone else's."""
        first = claims[0]
        closed = self._seen[first.moment].closed
        if first.turn is self.turn:
            doubtful = not first.turn.outcomes.thrown and closed == self._begun.closed and not first.broken
        else:
            doubtful = first.moment == -1 and self.turn.explains(closed, every_lift=True)
        if len(claims) > 1 or doubtful or (self.lost and not first.broken):
            self._ask(claims)
        else:
            self.accept(first)

    def ok(self) -> None:
        if self.offers:
            self.accept(self.offers.offered)
        elif self._due:
            self.accept(self._due[1])
            self._pass_on_ok()
        elif claims := self._claims():
            self._decide(claims)
        elif not self.lost and (ends := self._earlier_ends(pressed=True)):
            landed_since = self.reeds.closed & ~self._seen[ends[0].moment].closed
            self._decide(ends) if landed_since or self.turn.outcomes.thrown else self._ask(ends)
            self._pass_on_ok()
        elif self._fits:
            self._unfinished, self.steps_made = not self.at_rest, self._fits[0].reach.steps
            self.referee.go_on()
        else:
            self.lost = True

    def _pass_on_ok(self) -> None:
        """The press was the next player's, if they have moved since."""
        phase = self.referee.phase
        if isinstance(phase, Reading) and phase is not self and phase._fits and not phase.at_rest:
            phase.ok()

    def overrule(self) -> None:
        closed, turn = self.reeds.closed, self.turn
        if self.offers or self.at_rest:
            self.ok()
            return
        ends = [turn.base, *(outcome for outcome in turn.outcomes.all if outcome.reach.whole)]
        wrong = [(turn.mismatch(outcome, closed), outcome) for outcome in ends]
        fewest = min(cells.bit_count() for cells, _ in wrong if cells)
        claims = [
            Claim(turn, outcome, broken=cells) for cells, outcome in wrong if cells.bit_count() == fewest
        ]
        if self.lost:
            shown = self._way_back()
            claims.sort(key=lambda claim: claim.outcome is not shown)
            if fewest > 1:
                claims = [Claim(turn, shown, broken=turn.mismatch(shown, closed))]
        self._decide(self._claims() + claims)

    def push(self, cell: str) -> None:
        bit, closed = self.reeds.bit[cell], self.reeds.closed
        if self.offers:
            picked = picked_by(self.offers.claims, bit)
            if len(picked) == 1:
                self.accept(picked[0])
            elif picked:
                self._ask(picked)
        elif picked := picked_by(self._claims(), bit):
            self._decide(picked)
        elif not bit & closed:
            landed = [Claim(self.turn, o, broken=bit) for o in self.turn.whole(closed | bit) if o.ends & bit]
            if landed and closed != self._begun.closed:
                self._decide(landed)

    def cancel(self) -> bool:
        """UNDO in the middle of a turn leads back to its start."""
        if super().cancel():
            return True
        if self.turn.new(self.reeds.closed) and self._fits and not self._second_thoughts(self.reeds.closed):
            self.referee.lead_back(self.turn.base.reach.places, self.turn.unsure)
            return True
        return False

    def _way_back(self) -> Outcome:
        """Of the turn's start and the positions seen since, the one that takes the fewest moves."""
        turn, closed = self.turn, self.reeds.closed

        def moves(outcome: Outcome) -> int:
            wrong = turn.mismatch(outcome, closed)
            return max((wrong & closed).bit_count(), (wrong & ~closed).bit_count())

        seen = (
            outcome
            for reading in {moment.closed for moment in self._seen}
            if turn.new(reading) and not turn.new(reading) & ~closed
            for outcome in turn.fits(reading)[:1]
            if outcome.occupied.bit_count() >= turn.base.occupied.bit_count()
        )
        return min([turn.base, *sorted(seen, key=lambda outcome: outcome.occupied)], key=moves)

    def picture(self) -> Picture:
        if self.offers:
            return self.offers.picture()
        turn, closed, referee = self.turn, self.reeds.closed, self.referee
        new, gone = turn.new(closed), turn.gone(closed)
        if self.lost:
            back = self._way_back()
            beneath = legal_cues(self, turn, turn.outcomes.all, 0, gone) if gone.bit_count() == 1 else {}
            return self.repair_picture(back.reach.places, turn.mismatch(back, closed), beneath)
        through = self._through or turn.outcomes.all
        stands = self._fits[0] if self._fits and (new or self._unfinished) else through[0]
        cues = legal_cues(self, turn, through, new if self._through else 0, gone)
        if turn.outcomes.mover_bit(stands) & (new | turn.outcomes.mover_bit(turn.base)):
            cues |= self.mover_cue(stands.reach.places[turn.outcomes.mover])
        else:
            cues |= self.mover_cue(turn.base.reach.places[turn.outcomes.mover])
        if not turn.outcomes.thrown:
            cues |= self.game.step_lamps(stands.reach.steps, referee.match)
        for outcome in through if gone else ():
            gone &= ~outcome.touched
        if gone:
            return self.repair_picture(turn.base.reach.places, gone, cues)
        may_end = any(outcome.reach.whole for outcome in self._fits) and not self._due
        if may_end and (turn.outcomes.thrown or not self.at_rest):
            cues |= self.game.lamps({"ok": looks.PRESS_OK})
        if not referee.reads or turn.outcomes.thrown:
            return Picture(cues, referee.prompt_for_dice())
        key = "unfinished" if self._unfinished else "go-on-or-ok" if may_end else "go-on"
        return Picture(cues, self.say("prompts.move" if self.at_rest else f"prompts.{key}"))
