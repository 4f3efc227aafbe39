"""How far a turn has got: the steps that lead through each position in which the pieces were found."""

from collections.abc import Sequence
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from controller.tracking.candidates import Candidate
from controller.tracking.evidence import UNSEEN, Evidence
from controller.tracking.excuses import Excuse, Needs
from controller.tracking.reeds import NOWHERE, Cells
from controller.tracking.turns import Turn, Walk

STOPS_KEPT = 8


class Trail(NamedTuple):
    """The stops of one turn so far. A stop has several walks if the reeds cannot tell which was taken."""

    turn: Turn
    stops: tuple[Sequence[Walk], ...]
    supposed: Sequence[Candidate] = ()
    """Where the pieces stand, if the one that may be in a hand has landed on a crowd."""
    past_the_start: Sequence[Walk] = ()
    """Going back to the start begins the count again, unless the player meant it as two of the steps."""
    before_its_card: Cells = NOWHERE
    """Where the mover has come from a crowd, to a card's track that was empty."""

    @classmethod
    def at_start_of(cls, turn: Turn) -> "Trail":
        return cls(turn, ([turn.start],))

    @property
    def walks(self) -> Sequence[Walk]:
        return self.stops[-1]

    def after(self, evidence: Evidence, lifted: Cells) -> "Trail":
        """A landing that no reed felt is believed once another piece is lifted, or lands somewhere new."""
        turn, trail, ahead = self.turn, self, self._ahead_of_its_card(evidence)
        if lifted and self.supposed:
            ends = [end for end in self.supposed if not turn.is_one_action(end)]
            trail = self._stopped_at(ends, is_felt=False, has_landed=False)
        fits = [fit for fit in evidence.fits if fit.needs <= Needs.OK]
        # A card that comes second hides the mover, whose landing was felt all the same.
        seen = [fit.candidate for fit in fits if turn.own_cells(fit.candidate) & ahead] if ahead else []
        seen = seen or [fit.candidate for fit in fits if UNSEEN.isdisjoint(fit.excuses)]
        supposed = [] if seen else [fit.candidate for fit in fits]
        if seen:
            trail = trail._stopped_at(seen, is_felt=True)
        elif supposed and evidence.readings.closed & ~trail.walks[0].end.occupied:
            trail, supposed = trail._stopped_at(supposed, is_felt=False), []
        return Trail(turn, trail.stops, supposed, trail.past_the_start, ahead)

    def _ahead_of_its_card(self, evidence: Evidence) -> Cells:
        if not evidence.gone and (nearest := evidence.nearest) and Excuse.ON_ITS_WAY in nearest.excuses:
            return evidence.new & self.turn.own_cells(nearest.candidate)
        return self.before_its_card & evidence.readings.closed

    def _onward(self, walks: Sequence[Walk], ends: Sequence[Candidate]) -> list[Walk]:
        onward = (self.turn.walk_on(last, end) for end in ends for last in walks)
        return list({walk.state: walk for walk in onward if walk}.values())

    def walks_to(self, ends: Sequence[Candidate]) -> list[Walk]:
        """On from the last stop. Where that would take too many steps, the player has begun again."""
        return self._onward(self.walks, ends) or self._onward([self.turn.start], ends)

    def leads_to(self, end: Candidate) -> bool:
        """Whether the steps that are left can get there, with no beginning again."""
        return bool(self._onward([*self.walks, *self.past_the_start], [end]))

    @property
    def is_cut_off(self) -> bool:
        """Whether a piece is missing, and the only crowds that could hide it are out of reach by now."""
        return bool(self.supposed) and self.walks[0].is_felt and not any(map(self.leads_to, self.supposed))

    def steps_to(self, end: Candidate) -> float:
        """How many more it takes from the last stop. A piece that was lifted is not likely to be back."""
        onward = (len(walk.actions) - len(self.walks[0].actions) for walk in self._onward(self.walks, [end]))
        return min(filter(None, onward), default=inf)

    def last_landing(self) -> Walk:
        """Of several that the reeds cannot tell apart, the one that wins least."""
        walks = next((stop for stop in reversed(self.stops) if stop[0].has_landed), [self.turn.start])
        rules, seat = self.turn.rules, self.turn.state.turn
        return min(walks, key=lambda walk: rules.merit(walk.state, seat) or ()) if walks[1:] else walks[0]

    def whole_walk_to(self, end: Candidate) -> Walk | None:
        """One that has used up the steps, if the pieces came to `end` by such a way."""
        earlier = (walk for stop in reversed(self.stops) for walk in stop if walk.end is end)
        walks = self._onward([*self.walks, *self.past_the_start], [end]) or islice(earlier, 1)
        return next((walk for walk in walks if not self.turn.goes_on(walk)), None)

    def latest_to(self, end: Candidate) -> Walk | None:
        """How the pieces last came to stand in `end`, or would have from the last stop."""
        earlier = (walk for stop in reversed(self.stops) for walk in stop if walk.end is end)
        onward = self.walks_to([end]) if end in self.supposed else []
        return self.whole_walk_to(end) or next(chain(onward, earlier), None)

    def _stopped_at(self, ends: Sequence[Candidate], *, is_felt: bool, has_landed: bool = True) -> "Trail":
        is_back = self.turn.base in ends
        walks = [self.turn.start] if is_back else self.walks_to(ends)
        if not walks or {walk.end for walk in walks} == {walk.end for walk in self.walks}:
            return self
        stop = [walk._replace(is_felt=is_felt, has_landed=has_landed) for walk in walks]
        past_the_start = self._onward(self.walks if is_back else self.past_the_start, ends)
        return self._replace(stops=(*self.stops[1 - STOPS_KEPT :], stop), past_the_start=past_the_start)

    @property
    def is_walked(self) -> bool:
        """Whether the steps are used up, and not just by one leap."""
        return len(self.stops) > 2 and not any(map(self.turn.goes_on, self.walks))

    def is_shown(self, evidence: Evidence) -> bool:
        """Whether the reeds show the last stop, as well as they can."""
        ends = [walk.end for walk in self.walks]
        return any(f.candidate in ends and Excuse.CROWD_READS_EMPTY not in f.excuses for f in evidence.fits)

    def in_hand(self, absent: Cells) -> Sequence[Walk]:
        """The walks that the pieces lifted from `absent` go on from."""
        walks, goes_on = self.walks, self.turn.goes_on
        if walks[0].is_felt and not goes_on(walks[0]):  # The last step may still be thought better of.
            earlier = next((stop for stop in reversed(self.stops) if goes_on(stop[0])), [self.turn.start])
            return earlier if absent & ~earlier[0].end.occupied else walks
        return [walk for walk in walks if walk.end.joined & absent] or walks

    def back_at(self, end: Candidate) -> "Trail":
        """What came after it was a mistake."""
        there = [number for number, stop in enumerate(self.stops, 1) if stop[0].end is end]
        if not there or there[-1] == len(self.stops):
            return self
        return self._replace(stops=self.stops[: there[-1]], past_the_start=())

    def without_the_unfelt(self) -> "Trail":
        """Pieces that were missing had not landed on crowds: the board was being swept."""
        felt = tuple(stop for stop in self.stops if stop[0].is_felt)
        return self._replace(stops=felt or ([self.turn.start],), supposed=())
