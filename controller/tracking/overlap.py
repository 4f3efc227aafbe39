"""Hands overlap: the next player may lift a piece, or even set it down, before the mover's has landed."""

from itertools import combinations, pairwise
from typing import NamedTuple

from controller.tracking.claims import Claim
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Excuse, Needs, Readings
from controller.tracking.reeds import Cells, each
from controller.tracking.turns import Walk

EARLY_MS = 1500
"""A piece that was lifted longer than this before the landing may be the very one that landed."""
MOST_MISSING = 5


class Overlap(NamedTuple):
    """The evidence as it would be if another hand had waited, and the reeds that this hand has changed."""

    evidence: Evidence
    early: Cells
    is_accounted_for: bool
    """Whether a piece was felt to leave for each that landed. If not, it may be the early one that landed."""


def overlaps(now: Evidence, standing: Walk, last: Cells) -> list[Overlap]:
    """The ways in which the change to `last` fits the turn, but for another hand, after `standing`."""
    turn, readings, new, gone = now.turn, now.readings, now.new, now.gone
    if now.fits or gone.bit_count() > MOST_MISSING:
        return []
    lifts = [] if last & new and turn.touching(new | gone) else list(each(gone))
    moved_again = readings.empty_among(standing.end.occupied & ~turn.base.occupied) & ~turn.own_cells(
        standing.end
    )
    moves = [a | b for a in lifts for b in each(new & ~last) if _since(readings, a) < _since(readings, b)]
    for changes in ([*lifts, *each(moved_again)], [*(a | b for a, b in combinations(lifts, 2)), *moves]):
        possible = [cells for cells in changes if turn.touching((new | gone | last) & ~cells)]
        supposed = [(Evidence(turn, readings.without(cells)), cells) for cells in possible]
        found = [
            Overlap(then, cells, standing.is_felt and then.gone.bit_count() >= then.new.bit_count())
            for then, cells in supposed
            if then.fits and then.has_changed
        ]
        if found:
            return found
    return []


def ends_of(overlap: Overlap, now: Evidence, last: Cells) -> list[Claim]:
    """The whole turns that the change to `last` completes, if the early hand is the next player's."""
    (then, early, is_accounted_for), turn, readings = overlap, now.turn, now.readings
    was_just_lifted = all(
        _since(readings, cell) > readings.moments[-1].at_ms - EARLY_MS for cell in each(early)
    )
    may_be_captured = any(end.steps == 1 for end in turn.among(turn.touching(now.gone)))
    is_one_hand = early.bit_count() == 1 and not early & (now.new | turn.own_cells(turn.base))
    is_plain = was_just_lifted and is_accounted_for and is_one_hand and not may_be_captured
    excuse = Excuse.EARLY_HAND if is_plain else Excuse.PIECE_ASTRAY
    return [
        Claim(then, end, (*excuses, excuse), early=early)
        for end, excuses, need in then.fits
        if end.whole and need <= Needs.OK and end.touched & last
    ]


def castlings(earlier: Evidence, last: Cells) -> list[Claim]:
    """Those that the landing on `last` completes beside an early hand, after their first half has counted."""
    if earlier.turn.candidates[-1].steps > 1:
        return []
    ends = (e for found in overlaps(earlier, earlier.turn.start, last) for e in ends_of(found, earlier, last))
    return [end for end in ends if end.candidate.carried > 1]


def _since(readings: Readings, cell: Cells) -> int:
    """When this reed last changed."""
    steps = pairwise(reversed(readings.moments))
    changes = (later for later, earlier in steps if (earlier.closed ^ later.closed) & cell)
    return next(changes, readings.moments[0]).at_ms
