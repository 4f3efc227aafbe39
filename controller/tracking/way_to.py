"""Which pieces must go where, as far as the reeds can tell, for the board to stand as it should."""

from controller.tracking.candidates import Candidate, crowds_in, occupancy, pieces_on
from controller.tracking.excuses import Readings, missing
from controller.tracking.reeds import NOWHERE, Cells, Reeds, each, union
from controller.tracking.verdicts import PiecesToMove


def way_to(
    goal: Candidate, readings: Readings, reeds: Reeds, unconfirmed: Cells = NOWHERE, *, is_disputed: bool
) -> PiecesToMove:
    """It names the pieces that are out of place, and no others on their spaces.

    It `is_disputed` once OK has been pressed, though the reeds say otherwise.
    """
    name, absent = reeds.name, missing(goal, readings)
    extra = reeds.closed & ~(goal.occupied & readings.closed)
    fresh = readings.closed & ~(occupancy(goal.start) | goal.joined)
    unexplained = extra & ~union(m.start for m in goal.moves if not m.end & fresh)
    made = [m for m in goal.moves if len(m.pieces) == 1 and m.end & fresh and not m.start & unexplained]
    under_way = [move for move in goal.moves if move.route & extra and move not in made]
    wanted = union(move.end for move in under_way) | absent | unconfirmed
    due = [move for move in goal.moves if move.end & wanted or move in under_way]
    stayers = goal.start & goal.position
    put = {name[cell]: pieces_on(stayers, cell) for cell in each(absent & goal.unmoved)}
    for move in due:
        if move.end:
            put.setdefault(name[move.end], []).extend(move.pieces)
    # A piece is where it set out from, unless its landing has been felt all the same.
    not_yet = union(m.start for m in due if len(m.pieces) > 1 or not m.end or m.end & goal.joined)
    suspects = _left_unfelt(goal, readings) if extra & ~not_yet and not (absent or unconfirmed) else NOWHERE
    if extra and is_disputed and not absent:  # Pieces may have changed places.
        suspects = goal.occupied
    return PiecesToMove(
        put,
        reeds.names(extra),
        {name[move.start]: move.pieces[0] for move in due if move.start and move.end},
        reeds.names(goal.path & union(move.route for move in due)),
        {name[cell]: pieces_on(goal.position, cell) for cell in each(suspects)},
        [piece for move in due if move.start & extra and not move.end for piece in move.pieces],
        bool(put) and all(not move.start for move in due if move.end) and not absent & goal.unmoved,
    )


def _left_unfelt(goal: Candidate, readings: Readings) -> Cells:
    """The cells that a piece could have left with no reed to tell."""
    return crowds_in(goal.position) | goal.occupied & (readings.off_reed | ~readings.closed)
