"""The next player has begun before the turn was committed: where had it ended?"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from controller.tracking.offers import Claim
from controller.tracking.outcomes import Turn

if TYPE_CHECKING:
    from controller.tracking.referee import Referee

MOST_ENDS_TRIED = 8
"""Each costs the working-out of a whole turn."""


class Moment(NamedTuple):
    at_ms: int
    closed: int


def earlier_ends(
    referee: Referee,
    turn: Turn,
    previous: Turn | None,
    seen: Sequence[Moment],
    *,
    pressed: bool,
    padded_too: bool = True,
) -> list[Claim]:
    """The whole positions seen, latest first, from which what came after can be the next player's turn."""
    tried: dict[object, Claim] = {}
    for moment in reversed(range(len(seen) - 1)):
        for whose in filter(None, (turn, previous)):
            for outcome in whose.whole(seen[moment].closed):
                if whose is turn or outcome.reach.places != turn.base.reach.places:
                    unseen = not (seen[-1].closed & ~seen[moment].closed or whose.outcomes.thrown)
                    tried.setdefault(outcome.reach.state, Claim(whose, outcome, moment, doubtful=unseen))
    # Steps there and back are rare, so a turn that shows all of its steps is the likelier.
    plain = [claim for claim in tried.values() if claim.outcome.reach.steps == claim.turn.outcomes.longest]
    padded = [claim for claim in tried.values() if padded_too and claim not in plain]
    for claims in (plain[:MOST_ENDS_TRIED], padded[:MOST_ENDS_TRIED]):
        if possible := [claim for claim in claims if _is_followed(referee, claim, seen, pressed)]:
            return possible
    return []


def _is_followed(referee: Referee, claim: Claim, seen: Sequence[Moment], pressed: bool) -> bool:
    state, closed = claim.outcome.reach.state, seen[-1].closed
    if state.winner is not None:
        return False
    following = referee.turn_from(state, ~seen[claim.moment].closed)
    if pressed and following.whole(closed):
        return True
    # A lift alone proves nothing: the piece may only have been knocked over.
    if following.new(closed) and following.explains(closed):
        return True
    return any(following.settles(moment.closed) for moment in seen[claim.moment + 1 : -1])
