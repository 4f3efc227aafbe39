"""All that the tracker knows of a turn that is being read. It is a value: each reading makes a new one."""

from collections.abc import Sequence
from typing import NamedTuple

from controller.tracking.candidates import Candidate
from controller.tracking.claims import Claim, was_walked
from controller.tracking.earlier_ends import EarlierEnds
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Excuse, Readings, missing
from controller.tracking.reeds import NOWHERE, Cells, union
from controller.tracking.trail import Trail
from controller.tracking.turns import Turn, Turns, Walk
from controller.tracking.watcher import LOST_MS, REST_MS, THROWN_REST_MS, UNFELT_MS
from engine.rules import DRAW

BETWEEN_TURNS_MS = 250
DRAWING_REST_MS = 2000
"""A piece may only be pausing where it draws the game, and no second thoughts could mend that."""


class Opening(NamedTuple):
    """What was known as the turn began."""

    at_ms: int
    changeable: int = 0
    """How many actions of the turn before are open to second thoughts."""
    players_start_early: bool = False
    """Whether they have lately been starting without waiting for OK."""
    late_press_ms: int = 0
    """Until then, a press may have been meant for what came before this turn."""


class TurnState(NamedTuple):
    """The readings since the turn began, and what has been made of them."""

    turns: Turns
    opening: Opening
    evidence: Evidence
    last_turn: Evidence | None
    """The same readings, held against the turn before."""
    trail: Trail
    ends: EarlierEnds = EarlierEnds()
    claims: Sequence[Claim] = ()
    """The whole turns that the pieces may stand in now."""
    finished: Claim | None = None
    """A turn that needs no button, while it rests."""
    strays: Cells = NOWHERE
    """The reeds that have been shown red, and have stayed closed."""
    declined: bool = False
    """Whether UNDO has turned down a question since a reed last changed."""
    presses: int = 0
    """Of OK, since a reed last changed."""

    @property
    def turn(self) -> Turn:
        return self.evidence.turn

    @property
    def readings(self) -> Readings:
        return self.evidence.readings

    def rest_ms(self, claim: Claim | None = None) -> int:
        """How long the pieces must rest, before `claim` counts or anything else is made of them."""
        if claim and claim.state.winner == DRAW and claim.candidate.carried and not claim.candidate.captures:
            return DRAWING_REST_MS
        return THROWN_REST_MS if self.evidence.turn.thrown else REST_MS

    def checks(self) -> list[int]:
        """The times at which the verdict may change by itself, the earliest first."""
        earliest_ms, changed_ms = self.opening.at_ms + BETWEEN_TURNS_MS, self.readings.changed_ms
        if self.finished:
            return [max(self.finished.at_ms + self.rest_ms(self.finished), earliest_ms)]
        if not (self.evidence.has_changed or self.strays):
            return []
        rested_ms = max(changed_ms + self.rest_ms(), earliest_ms)
        return sorted([rested_ms, changed_ms + LOST_MS, changed_ms + UNFELT_MS])

    def is_late(self, now_ms: int) -> bool:
        """Whether the pieces have rested so long that a mistake must be shown."""
        return now_ms >= self.readings.changed_ms + LOST_MS

    def likely_ends(self, claims: Sequence[Claim] = ()) -> list[Claim]:
        return self.ends.likely(claims, players_start_early=self.opening.players_start_early)

    def in_the_air(self) -> Cells:
        """Where the nearest candidate lacks a piece, but for a card that is yet to follow its rider."""
        if (fit := self.evidence.nearest) is None:
            return NOWHERE
        absent, end = missing(fit.candidate, self.readings), fit.candidate
        if Excuse.ON_ITS_WAY not in fit.excuses or not self.evidence.new & self.turn.own_cells(end):
            return absent
        return absent & ~union(m.end for m in end.moves if m.start & self.readings.closed & ~end.occupied)

    def may_be_unfelt(self, now_ms: int) -> bool:
        """Whether one piece has been in the air for so long, and nothing else is wrong."""
        is_long = now_ms >= self.readings.changed_ms + UNFELT_MS
        return is_long and not self.strays and (self.in_the_air().bit_count() == 1 or self.trail.is_cut_off)

    def is_all_made(self, claim: Claim) -> bool:
        """Whether its steps are used up, as far as the reeds can tell."""
        turn, end = claim.evidence.turn, claim.candidate
        return bool(claim.take_back or not turn.goes_there_and_back(end) or self.trail.whole_walk_to(end))

    def walked(self) -> Claim | None:
        """The first whole turn that was made step by step, and not just by lifting a piece beside a crowd."""
        stops = {walk.end for stop in self.trail.stops for walk in stop}
        own = (end for end in self.ends.latest.values() if end.candidate in stops and not end.take_back)
        return next(
            (end for end in own if was_walked(self.turns, end._replace(evidence=self.evidence))), None
        )

    def way_back(self) -> Candidate:
        """A turn that was walked; else the latest of the stops that take the fewest moves to get back to."""
        closed, trusted, turn = self.readings.closed, self.readings.trusted, self.turn

        def moves(walk: Walk) -> tuple[int, bool, bool]:
            absent = (walk.end.occupied & trusted & ~closed).bit_count()
            # A piece may only have slid over the end of a turn, and must not be led to play it.
            would_count = bool(absent) and not turn.goes_on(walk)
            return max((closed & ~walk.end.occupied).bit_count(), absent), would_count, not walk.is_felt

        walked, stops = self.walked(), [stop[0] for stop in reversed(self.trail.stops)]
        return walked.candidate if walked else min([*stops, turn.start], key=moves).end
