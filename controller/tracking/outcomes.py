"""The positions that a turn can reach, as reeds would see them, and which of them a reading allows."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from controller.tracking.reeds import Reeds, single_bits
from engine.rules import Rules
from engine.turns import Places, Reach, landings, reaches


class Outcome(NamedTuple):
    reach: Reach[Any]
    occupied: int
    touched: int
    """The cells that a piece leaves or reaches on the way here."""
    ends: int
    """The cells of the pieces that have moved."""


def occupancy(places: Places, bit: Mapping[str, int]) -> int:
    return sum({bit[space] for space in places})


def crowded(before: Places, after: Places, bit: Mapping[str, int]) -> int:
    """Where one piece stays while another comes or goes. It may have been nudged off its reed."""
    stays = {was for was, now in zip(before, after, strict=True) if was == now}
    moves = {space for was, now in zip(before, after, strict=True) if was != now for space in (was, now)}
    return sum(bit[space] for space in stays & moves)


class Outcomes:
    """All that can follow from one state. Working them out is the dear part, so it is done once."""

    def __init__(self, rules: Rules[Any], state: Any, bit: Mapping[str, int], source: str) -> None:
        """`source` is `choice`, `throw`, or `none` while the turn is not the players' to make."""
        self.state, self.bit, self.thrown = state, bit, source == "throw"
        here = rules.places(state)
        self.base = Outcome(Reach((here,), (), state, False), occupancy(here, bit), 0, 0)
        self.mover = list(rules.describe(state).pieces).index(rules.mover(state))
        view = rules.describe(state)
        self.common = [
            n for n, piece in enumerate(view.pieces) if all(piece != seat.piece for seat in view.seats)
        ]
        """The pieces that anyone may move."""
        self.areas = [0] * len(here)
        """For each piece, the cells that it can go to."""
        self.all = [self.base]
        found = {"choice": reaches, "throw": landings}[source](rules, state)[1:] if source != "none" else []
        touched = {here: 0}
        for reach in sorted(found, key=lambda reach: len(reach.trail)):
            cells = ends = 0
            before = reach.trail[-2] if len(reach.trail) > 1 else here
            for piece, (start, was, now) in enumerate(zip(here, before, reach.trail[-1], strict=True)):
                if was != now:
                    cells |= bit[was] | bit[now]
                    self.areas[piece] |= bit[now]
                if start != now:
                    ends |= bit[now]
            cells |= touched.get(before) or self._touched(reach.trail[:-1])
            touched[reach.trail[-1]] = cells
            self.all.append(Outcome(reach, occupancy(reach.trail[-1], bit), cells, ends))
        self.longest = self.all[-1].reach.steps
        self.all_ends = self.ends_of(self.all)
        self.passed = 0
        """The cells that a pawn may hop over on its way."""
        for outcome in self.all[1:] if self.thrown else ():
            events = rules.play(state, outcome.reach.actions[0])[1]
            self.passed |= occupancy(tuple(space for event in events for space in event.path), bit)

    def _touched(self, trail: Sequence[Places]) -> int:
        moves = (pair for one, other in pairwise(trail) for pair in zip(one, other, strict=True))
        return occupancy(tuple(space for was, now in moves if was != now for space in (was, now)), self.bit)

    def ends_of(self, outcomes: Sequence[Outcome]) -> tuple[int, int, int]:
        """Where any piece may go, where the mover may, and where it needs the whole turn to get to."""
        anyone = own = on_the_way = 0
        bit, mover, longest = self.bit, self.mover, self.longest
        for reach, _, _, ends in outcomes:
            anyone |= ends
            cell = bit[reach.trail[-1][mover]] & ends
            own |= cell
            if len(reach.trail) <= longest:
                on_the_way |= cell
        return anyone, own, own & ~on_the_way

    def mover_bit(self, outcome: Outcome) -> int:
        return self.bit[outcome.reach.places[self.mover]]


class Turn:
    """A turn under way: its outcomes, held against readings."""

    def __init__(self, outcomes: Outcomes, reeds: Reeds, unsure: int, begun_at: int) -> None:
        self.outcomes, self.reeds = outcomes, reeds
        self.base = outcomes.base
        self.unsure = unsure & self.base.occupied
        """Cells whose piece was already off its reed when the turn began."""
        self.begun_at = begun_at
        """How many actions had been played by then."""
        self.ever_closed = 0

    def new(self, closed: int) -> int:
        return closed & self.reeds.trusted & ~self.base.occupied

    def gone(self, closed: int) -> int:
        return self.base.occupied & self.reeds.trusted & ~closed & ~self.unsure

    def mismatch(self, outcome: Outcome, closed: int) -> int:
        """The reeds that would have to be wrong for the pieces to stand so."""
        wrong = (outcome.occupied ^ closed) & self.reeds.trusted
        if wrong & outcome.occupied:
            wrong &= ~(self.unsure & outcome.occupied)
            wrong &= ~crowded(self.base.reach.places, outcome.reach.places, self.outcomes.bit)
            # Magnets that meet can cancel out, once the first has been seen to arrive.
            for space in outcome.reach.places if wrong & self.ever_closed & outcome.ends else ():
                if outcome.reach.places.count(space) > 1:
                    wrong &= ~(self.outcomes.bit[space] & self.ever_closed & ~self.base.occupied)
        return wrong

    def leading_through(self, closed: int) -> list[Outcome]:
        """The outcomes whose making would pass over every newly closed reed."""
        new = self.new(closed)
        return [o for o in self.outcomes.all if not new & ~o.touched] if new else self.outcomes.all

    def fits(self, closed: int, among: Sequence[Outcome] | None = None) -> list[Outcome]:
        """The outcomes that the pieces may stand in now: first those with every piece on its reed."""
        closed &= self.reeds.trusted
        unexpected = ~closed & self.reeds.trusted & ~self.base.occupied & ~self.ever_closed
        gone = self.gone(closed)
        near = [
            outcome
            for outcome in (self.leading_through(closed) if among is None else among)
            if not (gone & ~outcome.touched or outcome.occupied & unexpected or closed & ~outcome.occupied)
        ]
        fitting = [outcome for outcome in near if not self.mismatch(outcome, closed)]
        return sorted(fitting, key=lambda outcome: (outcome.occupied & ~closed).bit_count())

    def whole(self, closed: int) -> list[Outcome]:
        return [outcome for outcome in self.fits(closed) if outcome.reach.whole]

    def certain(self, closed: int, fitting: Sequence[Outcome], among: Sequence[Outcome]) -> Outcome | None:
        """The one whole turn that this reading can still become, if the pieces already stand in it."""
        if len(fitting) != 1 or not fitting[0].reach.whole or not self.new(closed):
            return None
        found, gone = fitting[0], self.gone(closed)
        # A shared space that newly reads empty needs OK, unless the mover began there.
        if found.occupied & self.reeds.trusted & ~(closed | self.unsure | self.outcomes.mover_bit(self.base)):
            return None
        if found.reach.state.winner is not None:
            return found
        rivals = (o for o in among if o is not found and o.reach.whole and not gone & ~o.touched)
        return None if any(rivals) or found.reach.steps < self.outcomes.longest else found

    def settles(self, closed: int) -> Outcome | None:
        among = self.leading_through(closed)
        return self.certain(closed, self.fits(closed, among), among)

    def explains(self, closed: int, *, every_lift: bool = False) -> bool:
        """Whether this can be part of a turn. Pieces in the air need no reason, unless `every_lift`."""
        gone = self.gone(closed) if every_lift else 0
        new = self.new(closed)
        if self.outcomes.thrown and new.bit_count() == 1 and new & self.outcomes.passed:
            own = self.outcomes.mover_bit(self.base)
            return not gone & ~own and self._may_have_left(self.outcomes.mover, closed)
        through = (o for o in self.leading_through(closed) if not gone & ~o.touched)
        return any(_can_share_out(list(single_bits(new)), self._paths(o, closed)) for o in through)

    def _may_have_left(self, piece: int, closed: int) -> bool:
        places = self.base.reach.places
        return places.count(places[piece]) > 1 or not self.outcomes.bit[places[piece]] & closed & ~self.unsure

    def _paths(self, outcome: Outcome, closed: int) -> list[int]:
        """For each piece that may have set out, the cells that it would cross."""
        paths = [occupancy(spaces, self.outcomes.bit) for spaces in zip(*outcome.reach.trail, strict=True)]
        starts = [self.outcomes.bit[space] for space in self.base.reach.places]
        return [
            path
            for piece, (path, start) in enumerate(zip(paths, starts, strict=True))
            if self._may_have_left(piece, closed) or sum(bool(other & start) for other in paths) > 1
        ]


def _can_share_out(cells: list[int], paths: list[int]) -> bool:
    """Whether each cell can be given a piece of its own."""
    return not cells or any(
        _can_share_out(cells[1:], paths[:n] + paths[n + 1 :])
        for n, path in enumerate(paths)
        if path & cells[0]
    )
