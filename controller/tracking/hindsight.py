"""Where the pieces have stood earlier in a turn. One of those may have been its end, or be the way back."""

from collections.abc import Iterable, Sequence
from typing import Any

from controller.tracking.candidates import Candidate
from controller.tracking.claims import Claim, was_walked
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Excuse, Moment, Needs, moments_since
from controller.tracking.reeds import Cells
from controller.tracking.turns import Turns, Walk
from controller.tracking.walks import Trail

KEPT = 8


class Hindsight:
    def __init__(self, turns: Turns, trail: Trail, *, wary: bool) -> None:
        """If `wary`, these players start their turns without waiting for OK."""
        self._turns, self._trail, self._wary = turns, trail, wary
        self._ends: dict[Any, Claim] = {}
        """The latest whole turns that the pieces may have stood in, by their state."""
        self._lasted: dict[Any, Claim] = {}
        """Each as it was when it last outlasted a bounce."""

    def note(self, claims: Sequence[Claim]) -> None:
        for claim in reversed(claims):
            self._ends.pop(claim.state, None)
            self._ends[claim.state] = claim
        while len(self._ends) > KEPT:
            del self._ends[next(iter(self._ends))]

    def has_seen(self, claim: Claim) -> bool:
        """Whether the pieces have plainly stood in this end before, with no other hand on the board."""
        seen = self._ends.get(claim.state)
        return seen is not None and seen.needs is Needs.NOTHING and not seen.early

    def forget_bounces(self, flipped: Cells, since_ms: int) -> None:
        """An end is none if one of its own reeds has changed again at once."""
        for state, end in list(self._ends.items()):
            if end.at_ms <= since_ms:
                self._lasted[state] = end
            elif flipped & end.may_bounce:
                del self._ends[state]
                if state in self._lasted:
                    self._ends[state] = self._lasted[state]

    def likely_ends(self, claims: Sequence[Claim] = ()) -> list[Claim]:
        """The earlier ends that a player may have meant, though the pieces have gone on to `claims`."""
        ends = [end for end in self._ends.values() if all(end.state != claim.state for claim in claims)]
        if self._wary or not claims or claims[0].early:
            return ends
        if Excuse.LEFT_A_CROWD not in claims[0].excuses:
            return []
        # Two players may have left one crowd, the first of them for another.
        unfelt = (end for end in ends if Excuse.UNFELT_STEP in end.excuses)
        return [end for end in unfelt if not (end.take_back or end.candidate.padded)]

    def overtaken(
        self, ends: Iterable[Claim], moments: Sequence[Moment], *, by_lifts: bool = False
    ) -> list[tuple[Claim, Evidence]]:
        """Those of `ends` from which what came after can be the next player's turn; each with its proof."""
        turns, found = self._turns, []
        for end in reversed(list(ends)):
            since = moments_since(moments, end.at_ms, end.early)
            if len(since) > 1 and (turn := turns.of(end.state)).is_read:
                now = Evidence.of(turn, since, turns)
                # A lift alone is weak proof: the piece may only have been knocked over.
                begun = now.explains_every_reed if now.new else by_lifts and now.gone and now.fits
                begun = begun or now.is_certain or now.is_mid_capture  # A capture closes no new reed.
                between = (Evidence.of(turn, since[:n], turns) for n in range(2, len(since)))
                if proof := now if begun else next((then for then in between if then.is_certain), None):
                    found.append((end, proof))
        return sorted(found, key=lambda pair: Excuse.UNFELT_STEP in pair[0].excuses)

    def walked(self, now: Evidence) -> Claim | None:
        """The first whole turn that was made step by step, and not just by lifting a piece beside a crowd."""
        stops = {walk.end for stop in self._trail.stops for walk in stop}
        own = (end for end in self._ends.values() if end.candidate in stops and not end.take_back)
        return next((end for end in own if was_walked(self._turns, end._replace(evidence=now))), None)

    def way_back(self, now: Evidence) -> Candidate:
        """A turn that was walked; else the latest of the stops that take the fewest moves to get back to."""
        closed, trusted, turn = now.readings.closed, now.readings.trusted, now.turn

        def moves(walk: Walk) -> tuple[int, bool, bool]:
            absent = (walk.end.occupied & trusted & ~closed).bit_count()
            # A piece may only have slid over the end of a turn, and must not be led to play it.
            would_count = bool(absent) and not turn.goes_on(walk)
            return max((closed & ~walk.end.occupied).bit_count(), absent), would_count, not walk.is_felt

        walked, stops = self.walked(now), [stop[0] for stop in reversed(self._trail.stops)]
        return walked.candidate if walked else min([*stops, turn.start], key=moves).end
