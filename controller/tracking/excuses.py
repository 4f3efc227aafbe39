"""Holding a candidate against the readings: what would have to be excused, and what each excuse needs."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from controller.tracking.candidates import Candidate, Move, occupancy
from controller.tracking.reeds import NOWHERE, Cells, union

TOGETHER_MS = 100
"""Reeds that close this near in time may have been closed by one magnet."""
MOMENTS_KEPT = 48


class Excuse(StrEnum):
    """A way in which the readings may differ from a candidate. `NEEDS` explains each."""

    LEFT_A_CROWD = auto()
    SECOND_THOUGHTS = auto()
    EARLY_HAND = auto()
    HIDDEN_LANDING = auto()
    CROWD_READS_EMPTY = auto()
    UNFELT_STEP = auto()
    OVERRULED_REED = auto()
    PIECE_ASTRAY = auto()
    BRUSHED_NEIGHBOUR = auto()
    WHOSE_MOVE = auto()
    HALF_A_MOVE = auto()
    IN_THE_AIR = auto()
    ON_ITS_WAY = auto()
    STRAY = auto()


class Needs(IntEnum):
    """What it takes for a turn to count."""

    NOTHING = auto()
    OK = auto()
    QUESTION = auto()
    MORE_MOVING = auto()
    FIXING = auto()


NEEDS = {
    Excuse.LEFT_A_CROWD: Needs.NOTHING,  # The piece that stayed was nudged off its reed.
    Excuse.SECOND_THOUGHTS: Needs.NOTHING,  # It is another end of the turn that counted last.
    Excuse.EARLY_HAND: Needs.NOTHING,  # The next player lifted a piece just before the last landing.
    Excuse.HIDDEN_LANDING: Needs.OK,  # The reed was closed already, so the piece may still be in a hand.
    Excuse.CROWD_READS_EMPTY: Needs.OK,  # Magnets that meet can cancel out.
    Excuse.UNFELT_STEP: Needs.OK,  # There and back, or from one crowd to another.
    Excuse.OVERRULED_REED: Needs.OK,  # It landed on a reed that is not believed.
    Excuse.PIECE_ASTRAY: Needs.OK,  # A piece that takes no part was out of its place at the last landing.
    Excuse.BRUSHED_NEIGHBOUR: Needs.QUESTION,  # One magnet rests between two reeds.
    Excuse.WHOSE_MOVE: Needs.QUESTION,  # The move, or the press, may be another player's.
    Excuse.HALF_A_MOVE: Needs.QUESTION,  # It may be half a castling, which a computer would answer.
    Excuse.IN_THE_AIR: Needs.MORE_MOVING,
    Excuse.ON_ITS_WAY: Needs.MORE_MOVING,  # A card or its rider is still to follow, or a pawn to hop on.
    Excuse.STRAY: Needs.FIXING,  # No piece can have come to a reed that is closed.
}


def needs(excuses: Sequence[Excuse]) -> Needs:
    return max(map(NEEDS.__getitem__, excuses)) if excuses else Needs.NOTHING


class Moment(NamedTuple):
    """The reeds that were closed at one time."""

    at_ms: int
    closed: Cells


def moments_since(moments: Sequence[Moment], at_ms: int, early: Cells) -> list[Moment]:
    """From a turn's end onward. The reeds `early` had changed before it, but count as changing after."""
    since = [moment for moment in moments if moment.at_ms >= at_ms]
    return [Moment(at_ms, since[0].closed ^ early), *since] if early and since else since


class Readings:
    """All that the reeds have shown since the last commit, which is the first moment."""

    def __init__(self, moments: Sequence[Moment], trusted: Cells, off_reed: Cells) -> None:
        """The pieces on `off_reed` are known not to close their reeds."""
        self.moments, self.trusted, self.off_reed = moments, trusted, off_reed
        self.changed_ms, self.closed = moments[-1].at_ms, moments[-1].closed & trusted

    @property
    def felt(self) -> Cells:
        return union([closed for _, closed in self.moments])

    @property
    def closed_again(self) -> Cells:
        """The reeds that were closed at first, have been open since, and are closed now."""
        return self.closed & self.moments[0].closed & union([~closed for _, closed in self.moments])

    def then(self, moment: Moment, trusted: Cells) -> "Readings":
        first, *later = self.moments
        return Readings((first, *later[2 - MOMENTS_KEPT :], moment), trusted, self.off_reed)

    def without(self, cells: Cells) -> "Readings":
        """As if these reeds had not changed this last time."""
        moments, now = list(self.moments), self.moments[-1].closed
        for number in range(len(moments) - 1, 0, -1):
            at_ms, closed = moments[number]
            cells &= ~(closed ^ now)
            moments[number] = Moment(at_ms, closed ^ cells)
        return Readings(moments, self.trusted, self.off_reed)

    def empty_among(self, occupied: Cells) -> Cells:
        """Those of `occupied` whose reeds should be closed, and are not."""
        return occupied & self.trusted & ~(self.closed | self.off_reed)

    def shows(self, closed: Cells, occupied: Cells) -> bool:
        return not (closed ^ occupied) & self.trusted & ~(self.off_reed & occupied)

    def closed_together(self) -> Cells:
        """The reeds that closed in the last flurry, with no piece lifted in between."""
        cells = NOWHERE
        for later, earlier in pairwise(reversed(self.moments)):
            if earlier.closed & ~later.closed or later.at_ms < self.moments[-1].at_ms - TOGETHER_MS:
                break
            cells |= later.closed & ~earlier.closed
        return cells


def hold(candidate: Candidate, readings: Readings) -> list[Excuse]:
    """All that must be excused, if the pieces have gone this way."""
    closed, excuses = readings.closed, []
    if extra := closed & ~candidate.occupied:
        if candidate.could_stand_on(closed & ~candidate.unmoved):
            excuses.append(Excuse.ON_ITS_WAY)
        else:
            together = readings.closed_together()
            brushed = extra.bit_count() == 1 and together & extra and together & candidate.occupied
            excuses.append(Excuse.BRUSHED_NEIGHBOUR if brushed else Excuse.STRAY)
    if empty := readings.empty_among(candidate.occupied):
        if absent := missing(candidate, readings):
            excuses.append(Excuse.IN_THE_AIR)
        if empty := empty & ~absent:
            left = union(move.start for move in candidate.moves)
            excuses.append(Excuse.CROWD_READS_EMPTY if empty & ~left else Excuse.LEFT_A_CROWD)
    plainly_felt = candidate.lands_alone(closed)  # The usual case, and quick to tell.
    for move in () if plainly_felt else candidate.moves:
        if move.end & ~readings.trusted:
            excuses.append(Excuse.OVERRULED_REED)
        elif is_hidden(move, candidate, readings):
            excuses.append(Excuse.HIDDEN_LANDING)
            if not move.start or move.start & (candidate.occupied | readings.off_reed | ~readings.trusted):
                excuses.append(Excuse.UNFELT_STEP)
    goes_nowhere = not (plainly_felt or any(move.end for move in candidate.moves))
    if candidate.whole and (candidate.padded or goes_nowhere or _turned_back_unseen(candidate, readings)):
        excuses.append(Excuse.UNFELT_STEP)
    return excuses


def missing(candidate: Candidate, readings: Readings) -> Cells:
    """The cells that read empty though they should not, and that no crowd excuses."""
    empty = readings.empty_among(candidate.occupied)
    if not empty & candidate.touched:
        return empty
    away = occupancy(candidate.start - candidate.turning_point) if candidate.turning_point else NOWHERE
    return empty & ~(candidate.unmoved & candidate.touched & ~away | candidate.jostled & readings.felt)


def is_hidden(move: Move, candidate: Candidate, readings: Readings) -> bool:
    """Whether no reed can have felt this move end. A capture is felt, because its victim is lifted."""
    if move.end & (candidate.joined | readings.off_reed & ~readings.closed):
        return True
    if not move.end & occupancy(candidate.start):
        return False
    vacated = (move.start or occupancy(candidate.start)) & ~candidate.occupied
    return not any(
        move.end & later.closed & ~earlier.closed and not vacated & later.closed
        for earlier, later in pairwise(readings.moments)
    )


def _turned_back_unseen(candidate: Candidate, readings: Readings) -> bool:
    far = candidate.turning_point
    return bool(far and not any(readings.shows(moment.closed, occupancy(far)) for moment in readings.moments))
