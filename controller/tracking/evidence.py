"""The readings since the last commit, and what they can be claimed to show."""

from collections.abc import Sequence

from controller.tracking.hindsight import Moment
from controller.tracking.offers import Claim
from controller.tracking.outcomes import Outcome, Turn, occupancy

REST_MS = 500
"""How long a turn's last piece rests before the turn counts."""
THROWN_REST_MS = 1500
"""Longer with real dice: a pawn that is counted along passes the spaces of the lower throws."""
STILL_COUNTING_MS = 2000
"""With real dice, a pawn that moves on this soon after its roll was read may not have finished."""
LANDED_MS = 80
"""A piece that leaves sooner than this was only bouncing."""
MOMENTS_KEPT = 48


class Evidence:
    def __init__(self, turn: Turn, previous: Turn | None, seen: Sequence[Moment], now_ms: int) -> None:
        """`seen` starts with the reading that `turn` began from. `previous` may still be changed."""
        self.turn, self.previous = turn, previous
        self.rest_ms = THROWN_REST_MS if turn.outcomes.thrown else REST_MS
        self.seen = [seen[0]]
        self.finished: Claim | None = None
        """A turn that needs no button, while it rests."""
        self._begun_ms = now_ms
        self.fits = turn.fits(seen[0].closed)
        for moment in seen[1:]:
            self.note(moment)

    @property
    def due_ms(self) -> int | None:
        return self.seen[self.finished.moment].at_ms + self.rest_ms if self.finished else None

    def note(self, moment: Moment) -> None:
        flipped = self.seen[-1].closed ^ moment.closed
        if len(self.seen) >= MOMENTS_KEPT and not self.finished:
            del self.seen[1]
        self.seen.append(moment)
        self.turn.ever_closed |= moment.closed
        self.fits = self.turn.fits(moment.closed)
        if self.finished and self._still_counts(self.finished, moment.at_ms, flipped):
            return
        found = self.turn.certain(moment.closed, self.fits) or self._round_trip(moment.closed)
        certain = found and not self.second_thoughts(moment.closed)
        self.finished = Claim(self.turn, found, len(self.seen) - 1) if found and certain else None

    def _still_counts(self, claim: Claim, now_ms: int, flipped: int) -> bool:
        """Once a turn is finished, whatever moves but the mover's own piece is the next player's doing."""
        outcomes, places = self.turn.outcomes, claim.outcome.reach.places
        rides = any(places[piece] == places[outcomes.mover] for piece in outcomes.common)
        own = 0 if rides else outcomes.mover_bit(claim.outcome)
        rested_ms = now_ms - self.seen[claim.moment].at_ms
        return rested_ms >= self.rest_ms or not flipped & (
            own if rested_ms >= LANDED_MS else claim.outcome.touched
        )

    def _round_trip(self, closed: int) -> Outcome | None:
        """Stepping off a card that goes back where it was is certain only if it was seen at the dock."""
        outcomes = self.turn.outcomes
        if len(self.fits) != 1 or not self.fits[0].reach.whole or self.fits[0].reach.steps < outcomes.longest:
            return None
        found, trail = self.fits[0], self.fits[0].reach.trail
        came_back = any(path[0] == path[-1] and len(set(path)) > 1 for path in zip(*trail, strict=True))
        is_back = not found.occupied & self.turn.gone(closed)
        if not (came_back and is_back) or not outcomes.mover_bit(found) & self.turn.new(closed):
            return None
        readings = {moment.closed for moment in self.seen}
        return found if occupancy(trail[-2], outcomes.bit) in readings else None

    def second_thoughts(self, closed: int) -> list[Claim]:
        """Other ends of the last turn that the pieces may stand in."""
        turn, previous = self.turn, self.previous
        if previous is None or not (turn.new(closed) or turn.gone(closed)):
            return []
        if (
            turn.outcomes.thrown
            and self.fits
            and self.seen[:2][-1].at_ms > self._begun_ms + STILL_COUNTING_MS
        ):
            return []
        others = (
            outcome for outcome in previous.whole(closed) if outcome.reach.places != turn.base.reach.places
        )
        return [Claim(previous, outcome) for outcome in others]

    def moved_on(self, closed: int) -> Outcome | None:
        """The last mover's piece alone has gone from a space of its own to another end, on an empty one."""
        others, turn = self.second_thoughts(closed), self.turn
        if len(others) != 1 or turn.gone(closed).bit_count() != 1:
            return None
        (previous, outcome, *_), now = others[0], turn.base.reach.places
        moved = [piece for piece, space in enumerate(outcome.reach.places) if space != now[piece]]
        lands = previous.outcomes.mover_bit(outcome) == turn.new(closed)
        return outcome if lands and moved == [previous.outcomes.mover] else None

    def claims(self, closed: int) -> list[Claim]:
        """What a press of OK may mean."""
        own = [Claim(self.turn, outcome) for outcome in self.fits if outcome.reach.whole]
        return (own or self._with_one_nudged(closed)) + self.second_thoughts(closed)

    def _with_one_nudged(self, closed: int) -> list[Claim]:
        """A piece that shares a space, or that another may have brushed, may be off its reed."""
        turn, outcomes = self.turn, self.turn.outcomes
        claims, places = [], turn.base.reach.places
        shared = occupancy(tuple(space for space in places if places.count(space) > 1), outcomes.bit)
        for outcome in outcomes.touching(turn.new(closed)) if turn.new(closed) and not self.fits else ():
            wrong = turn.mismatch(outcome, closed) if outcome.reach.whole else 0
            passed = turn.ever_closed & outcome.ends | turn.base.occupied & (
                outcomes.all_ends.anyone | shared
            )
            if wrong.bit_count() == 1 and wrong & outcome.occupied & passed & ~outcomes.mover_bit(outcome):
                claims.append(Claim(turn, outcome, doubtful=True))
        return claims

    def with_broken_reeds(self, closed: int) -> list[Claim]:
        """The positions that take the fewest broken reeds to believe."""
        turn = self.turn
        ends = [turn.base, *(outcome for outcome in turn.outcomes.all if outcome.reach.whole)]
        claims = [Claim(turn, end, broken=wrong) for end in ends if (wrong := turn.mismatch(end, closed))]
        fewest = min(claim.broken.bit_count() for claim in claims)
        return [claim for claim in claims if claim.broken.bit_count() == fewest]

    def way_back(self, closed: int) -> Outcome:
        """Of the turn's start and the positions seen since, the one that takes the fewest moves."""
        turn = self.turn

        def moves(outcome: Outcome) -> int:
            wrong = turn.mismatch(outcome, closed)
            return max((wrong & closed).bit_count(), (wrong & ~closed).bit_count())

        seen = (
            outcome
            for reading in sorted({moment.closed for moment in self.seen})
            if turn.new(reading) and not turn.new(reading) & ~closed
            for outcome in turn.fits(reading)[:1]
            if outcome.occupied.bit_count() >= turn.base.occupied.bit_count()
        )
        return min([turn.base, *seen], key=moves)
