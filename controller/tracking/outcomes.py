"""The positions that a turn can reach, as reeds would see them, and which of them a reading allows."""

from collections.abc import Mapping, Sequence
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


class Ends(NamedTuple):
    """What a set of outcomes leaves open."""

    anyone: int
    """Where any piece may go."""
    own: int
    """Where the mover may go."""
    furthest: int
    """Where the mover needs the whole turn to get to."""
    touched: int


class Outcomes:
    """All that can follow from one state. Working them out is the dear part, so it is done once."""

    def __init__(self, rules: Rules[Any], state: Any, bit: Mapping[str, int], source: str) -> None:
        """`source` is `choice`, `throw`, or `none` while the turn is not the players' to make."""
        self.state, self.bit, self.thrown = state, bit, source == "throw"
        here, view = rules.places(state), rules.describe(state)
        self.base = Outcome(Reach((here,), (), state, False), occupancy(here, bit), 0, 0)
        self.mover = list(view.pieces).index(rules.mover(state))
        owned = {seat.piece for seat in view.seats}
        self.common = [n for n, piece in enumerate(view.pieces) if piece not in owned]
        """The pieces that anyone may move."""
        self.areas = [0] * len(here)
        """For each piece, the cells that it can go to."""
        self.all = [self.base]
        self._touching: dict[int, list[Outcome]] = {0: self.all}
        self._ends: dict[int, Ends] = {}
        if source != "none":
            self._add((landings if self.thrown else reaches)(rules, state)[1:])
        self.longest = self.all[-1].reach.steps
        self.all_ends = self.ends_after(0)
        self.passed = 0
        """The cells that a pawn may hop over on its way."""
        for outcome in self.all[1:] if self.longest == 1 else ():
            events = rules.play(state, outcome.reach.actions[0])[1]
            self.passed |= occupancy(tuple(space for event in events for space in event.path), bit)

    def _add(self, found: Sequence[Reach[Any]]) -> None:
        """Shortest first, so that each can build on the position before it."""
        bit, here, areas = self.bit, self.base.reach.places, self.areas
        touched = {here: 0}
        for reach in sorted(found, key=lambda reach: len(reach.trail)):
            before, after = reach.trail[-2:][0], reach.trail[-1]
            cells, ends, occupied = touched[before], 0, 0
            for piece, space in enumerate(after):
                cell = bit[space]
                occupied |= cell
                if space != here[piece]:
                    ends |= cell
                if space != before[piece]:
                    cells |= bit[before[piece]] | cell
                    areas[piece] |= cell
            touched.setdefault(after, cells)
            self.all.append(outcome := Outcome(reach, occupied, cells, ends))
            for cell in single_bits(cells):
                self._touching.setdefault(cell, []).append(outcome)

    def touching(self, cells: int) -> list[Outcome]:
        """The outcomes whose making touches every one of `cells`."""
        some = self._touching.get(cells & -cells, [])
        return [outcome for outcome in some if not cells & ~outcome.touched] if cells & cells - 1 else some

    def ends_after(self, new: int) -> Ends:
        """What is still open once pieces have reached the cells `new`."""
        if (known := self._ends.get(new)) is not None:
            return known
        anyone = own = on_the_way = touched = 0
        bit, mover, longest = self.bit, self.mover, self.longest
        for (trail, _, _, _), _, cells, ends in self.touching(new):
            anyone |= ends
            touched |= cells
            own |= (cell := bit[trail[-1][mover]] & ends)
            if len(trail) <= longest:
                on_the_way |= cell
        ends_left = Ends(anyone, own, own & ~on_the_way, touched)
        if touched:
            self._ends[new] = ends_left
        return ends_left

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

    def accounting_for(self, closed: int) -> list[Outcome]:
        """The outcomes whose making would touch every reed that has changed."""
        return self.outcomes.touching(self.new(closed) | self.gone(closed))

    def fits(self, closed: int) -> list[Outcome]:
        """The outcomes that the pieces may stand in now: first those with every piece on its reed."""
        closed &= self.reeds.trusted
        known = closed | ~closed & self.reeds.trusted & ~self.base.occupied & ~self.ever_closed
        near = [outcome for outcome in self.accounting_for(closed) if outcome.occupied & known == closed]
        fitting = [outcome for outcome in near if not self.mismatch(outcome, closed)]
        return sorted(fitting, key=lambda outcome: (outcome.occupied & ~closed).bit_count())

    def whole(self, closed: int) -> list[Outcome]:
        return [outcome for outcome in self.fits(closed) if outcome.reach.whole]

    def certain(self, closed: int, fitting: Sequence[Outcome]) -> Outcome | None:
        """The one whole turn that this reading can still become, if the pieces already stand in it."""
        if len(fitting) != 1 or not fitting[0].reach.whole or not self.new(closed):
            return None
        found = fitting[0]
        # A shared space that newly reads empty needs OK, unless the mover began there.
        if found.occupied & self.reeds.trusted & ~(closed | self.unsure | self.outcomes.mover_bit(self.base)):
            return None
        if found.reach.state.winner is not None:
            return found
        rivals = (
            outcome for outcome in self.accounting_for(closed) if outcome is not found and outcome.reach.whole
        )
        return None if any(rivals) or found.reach.steps < self.outcomes.longest else found

    def settles(self, closed: int) -> Outcome | None:
        return self.certain(closed, self.fits(closed))

    def explains(self, closed: int, *, every_lift: bool = False) -> bool:
        """Whether this can be part of a turn. Pieces in the air need no reason, unless `every_lift`."""
        gone = self.gone(closed) if every_lift else 0
        new = self.new(closed)
        hops = (
            new.bit_count() == 1
            and new & self.outcomes.passed
            and not gone & ~self.outcomes.mover_bit(self.base)
        )
        if hops and self._may_have_left(self.outcomes.mover, closed):
            return True
        through = self.outcomes.touching(new | gone)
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
