"""One turn's candidates, held against one run of readings."""

from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from controller.tracking.candidates import Candidate, crowds_in
from controller.tracking.excuses import Excuse, Moment, Needs, Readings, hold, is_hidden, needs
from controller.tracking.reeds import NOWHERE, Cells, union
from controller.tracking.turns import Turn, Turns

UNSEEN = {Excuse.HIDDEN_LANDING, Excuse.CROWD_READS_EMPTY, Excuse.OVERRULED_REED, Excuse.BRUSHED_NEIGHBOUR}
"""With none of these, every piece that has moved is felt where it stands."""


class Fit(NamedTuple):
    """A candidate, with what must be excused if the pieces stand in it."""

    candidate: Candidate
    excuses: Sequence[Excuse]
    needs: Needs

    @classmethod
    def of(cls, candidate: Candidate, readings: Readings) -> "Fit":
        return cls(candidate, excuses := hold(candidate, readings), needs(excuses))


class Evidence:
    """Which reeds are `new` or `gone` since the turn began, and the candidates that fit."""

    def __init__(self, turn: Turn, readings: Readings) -> None:
        self.turn, self.readings = turn, readings
        closed, occupied, trusted = readings.closed, turn.base.occupied, readings.trusted
        self.new = closed & ~occupied
        self.gone = readings.empty_among(occupied)
        # Masks rule out nearly every candidate, before any is held.
        spare = readings.closed_together() if self.new.bit_count() > 1 else NOWHERE
        self.fits: list[Fit] = []
        """The candidates that the pieces may stand in now, the likeliest first."""
        if touching := turn.touching(self.new & ~spare | self.gone):
            bare = trusted & ~(readings.felt | occupied | readings.off_reed)
            held = [Fit.of(c, readings) for c in turn.occupying(touching, closed & ~spare, bare)]
            self.fits = sorted([fit for fit in held if fit.needs <= Needs.QUESTION], key=attrgetter("needs"))

    @classmethod
    def of(cls, turn: Turn, moments: Sequence[Moment], turns: Turns) -> "Evidence":
        """Pieces that read empty in the first moment are taken to be off their reeds."""
        trusted = turns.reeds.trusted
        off_reed = turn.base.occupied & trusted & ~moments[0].closed | turns.beside
        return cls(turn, Readings(moments, trusted, off_reed))

    def then(self, moment: Moment, trusted: Cells) -> "Evidence":
        return Evidence(self.turn, self.readings.then(moment, trusted))

    @property
    def has_changed(self) -> bool:
        return bool(self.new or self.gone)

    @property
    def is_certain(self) -> bool:
        return any(fit.candidate.whole and fit.needs is Needs.NOTHING for fit in self.fits)

    @property
    def seen(self) -> Candidate | None:
        """The position that the reeds show outright."""
        return next((fit.candidate for fit in self.fits if UNSEEN.isdisjoint(fit.excuses)), None)

    @property
    def landed(self) -> Cells:
        """Where a piece has been felt to come down: on an empty cell, or in the place of one that it took."""
        return self.new | union(move.end for move in (self.seen.captures if self.seen else ()))

    @cached_property
    def nearest(self) -> Fit | None:
        """What the pieces are in, or the fewest moves short of. None if this can be no part of the turn."""
        if self.fits and self.fits[0].needs <= Needs.OK:
            return self.fits[0]
        closed, readings = self.readings.closed, self.readings
        reaching = self.turn.among(self.turn.touching(self.new))
        possible = [c for c in reaching if not closed & ~(c.occupied | c.touched | c.path)]
        possible.sort(key=self._distance)
        held = (Fit.of(c, readings) for c in possible)
        return next(
            (fit for fit in held if not {Excuse.STRAY, Excuse.BRUSHED_NEIGHBOUR} & {*fit.excuses}), None
        )

    def _distance(self, candidate: Candidate) -> tuple[int, ...]:
        """Of two ways to jump to one space, the one that was felt comes first, whatever it captures."""
        wrong = (candidate.occupied ^ self.readings.closed) & self.readings.trusted
        if not (self.turn.removes and self.new and (waiting := wrong & candidate.removed)):
            return wrong.bit_count(), 0
        hops = candidate.touched & self.readings.felt & ~self.turn.base.occupied
        return (wrong ^ waiting).bit_count(), -hops.bit_count(), waiting.bit_count()

    def half_made(self) -> Candidate | None:
        """The one action of which a piece has been felt to land, while another has yet to: as in castling."""
        if not (self.gone and (landed := self.new | self.readings.closed_again)):
            return None
        changed = self.new | self.gone
        resting = self.new & self.readings.closed_together()  # The other may have stopped on its way.
        begun = [
            candidate
            for candidate in self.turn.among(
                self.turn.touching(changed) or self.turn.touching(changed & ~resting)
            )
            if any(
                move.end & landed and move.start & self.gone and not is_hidden(move, candidate, self.readings)
                for move in candidate.moves
            )
        ]
        return begun[0] if len(begun) == 1 and begun[0].steps == 1 and begun[0].moves[1:] else None

    @property
    def is_mid_capture(self) -> bool:
        """Whether a piece and its victim are both missing, wherever the piece may be resting."""
        capturing = self.turn.among(self.turn.touching(self.gone)) if self.gone.bit_count() == 2 else []
        return any(candidate.captures for candidate in capturing)

    @property
    def explains_every_reed(self) -> bool:
        """Whether this is part of the turn, with no other piece knocked over."""
        return bool(self.nearest and self.turn.touching(self.new | self.gone))

    def shows_own_piece_moved(self) -> bool:
        """The mover's own piece has left a space of its own for a legal one."""
        moves, alone = self.seen.moves if self.seen else [], ~crowds_in(self.turn.base.position)
        return any(
            self.turn.is_own(m.pieces[0]) and m.start & alone & self.gone and m.end & self.landed
            for m in moves
        )
