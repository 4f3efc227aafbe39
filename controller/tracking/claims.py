"""A claim says that a turn ended in a candidate. As a commit, it gains the route that was really taken."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from controller.tracking.candidates import Candidate, Position, occupancy, pieces_on
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Excuse, Needs, needs
from controller.tracking.reeds import NOWHERE, Cells, each, union
from controller.tracking.turns import Turn, Turns, Walk
from controller.tracking.verdicts import Commit
from engine.rules import Action
from engine.turns import goes_on


class Claim(NamedTuple):
    """That the evidence shows a whole turn, with what must be excused for it to count."""

    evidence: Evidence
    candidate: Candidate
    excuses: tuple[Excuse, ...] = ()
    take_back: int = 0
    broken: Cells = NOWHERE
    early: Cells = NOWHERE
    """The reeds that another hand had changed by then. The evidence leaves that out."""

    @property
    def needs(self) -> Needs:
        return needs(self.excuses)

    @property
    def at_ms(self) -> int:
        return self.evidence.readings.moments[-1].at_ms

    @property
    def may_bounce(self) -> Cells:
        """The reeds that undo it by changing at once. An early hand may land where the mover has left."""
        left = union(move.start for move in self.candidate.moves if move.end) & ~self.candidate.occupied
        return self.candidate.touched & ~left if self.early else self.candidate.touched

    @property
    def state(self) -> Any:
        return self.candidate.reach.state if self.candidate.reach else self.evidence.turn.state


class _Route(NamedTuple):
    """The actions of a turn so far, in a search for the one that was really taken."""

    actions: tuple[Action, ...]
    state: Any
    moments: tuple[int, ...] = (0,)
    """Which reading showed each of its positions."""


Allows = Callable[[_Route, Position, Position], int | None]
"""From a route and a step's two positions to the reading that shows the step; None refuses it."""


def as_commits(turns: Turns, claim: Claim, walk: Walk | None = None) -> list[Commit]:
    """One, unless unfelt steps may have won something. `walk` is the way that the reeds saw."""
    turn, candidate = claim.evidence.turn, claim.candidate
    routes = _routes(turns, claim, walk) if candidate.whole else [_Route((), turn.state)]
    stands, broken = stands_in(turns, turn, candidate), turns.reeds.names(claim.broken)
    if unfelt := _standing_on(turns, candidate, claim.broken):  # The question is about these.
        stands = list(dict.fromkeys(stands + unfelt)) if candidate.moves else unfelt
    shown_ms = None if broken else claim.at_ms
    return [
        Commit(actions, claim.take_back, turn.state, state, stands, broken, shown_ms, early=claim.early)
        for actions, state, _ in routes
    ]


def _standing_on(turns: Turns, candidate: Candidate, cells: Cells) -> list[tuple[str, str]]:
    name = turns.reeds.name
    return [(piece, name[cell]) for cell in each(cells) for piece in pieces_on(candidate.position, cell)]


def stands_in(turns: Turns, turn: Turn, candidate: Candidate) -> list[tuple[str, str]]:
    moved = [(piece, move.end) for move in candidate.moves if move.end for piece in move.pieces]
    own = [(piece, cell) for piece, cell in moved if turn.is_own(piece)] or [
        (piece, cell)
        for cell in each(turn.own_cells(candidate))
        for piece in pieces_on(candidate.position, cell)
        if turn.is_own(piece)
    ][:1]
    return [(piece, turns.reeds.name[cell]) for piece, cell in dict.fromkeys(own + moved)]


def was_walked(turns: Turns, claim: Claim) -> bool:
    """Whether the reeds showed each of its steps in turn, since the pieces last stood as they began."""
    readings, start = claim.evidence.readings, claim.evidence.turn.base.occupied
    began = [n for n, moment in enumerate(readings.moments) if readings.shows(moment.closed, start)]
    return bool(began and _seen_routes(turns, claim, began[-1]))


def _routes(turns: Turns, claim: Claim, walk: Walk | None) -> list[_Route]:
    """What was seen beats what is assumed. The first wins nothing by a detour; the others win more."""
    candidate, turn, rules = claim.candidate, claim.evidence.turn, turns.match.rules
    assert candidate.reach
    best = _Route(candidate.reach.actions, candidate.reach.state)
    if seen := _seen_routes(turns, claim, 0):
        return [max(seen, key=lambda route: route.moments[::-1])]
    walk = walk or turn.walk_on(turn.start, candidate)
    if not (candidate.padded and walk):
        return [best]

    def merit(state: Any) -> tuple[int, ...]:
        return rules.merit(state, turn.state.turn) or ()

    moved = {piece for move in candidate.moves for piece in move.pieces}

    def keeps_to_its_pieces(route: _Route, before: Position, after: Position) -> int | None:
        return 0 if any(kind in moved or turn.is_own(kind) for kind, _, _ in before ^ after) else None

    detours = list(
        _search(turns, turn, candidate, _Route((), turn.state), candidate.start, keeps_to_its_pieces)
    )
    if not merit(best.state):  # Each way to end here is a candidate of its own.
        return [next((route for route in detours if route.state == best.state), best)]
    so_far = _Route(walk.actions, walk.state)
    ways = (keeps_to_its_pieces, _any_step) if turn.goes_on(walk) else ()
    plain = min(
        (route for way in ways for route in _search(turns, turn, candidate, so_far, candidate.position, way)),
        key=lambda route: (merit(route.state) != merit(so_far.state), merit(route.state)),
        default=so_far,
    )
    richer = {r.state: r for r in (best, *reversed(detours)) if merit(r.state) > merit(plain.state)}
    return [plain, *sorted(richer.values(), key=lambda route: merit(route.state))]


def _any_step(route: _Route, before: Position, after: Position) -> int:
    return 0


def _seen_routes(turns: Turns, claim: Claim, since: int) -> list[_Route]:
    """The routes of several steps whose every position was read, in order, after the moment `since`."""
    candidate, readings = claim.candidate, claim.evidence.readings
    if not (candidate.reach and 1 < len(candidate.reach.actions) < len(readings.moments) - since):
        return []

    def was_seen(route: _Route, before: Position, after: Position) -> int | None:
        occupied = occupancy(after)
        if candidate.padded and not occupied & ~occupancy(before):
            return None  # A piece that was lifted and put back reads like a trip to a crowd.
        later = range(route.moments[-1] + 1, len(readings.moments))
        return next((n for n in later if readings.shows(readings.moments[n].closed, occupied)), None)

    turn = claim.evidence.turn
    start = _Route((), turn.state, (since,))
    return list(_search(turns, turn, candidate, start, candidate.start, was_seen))


def _search(
    turns: Turns, turn: Turn, end: Candidate, route: _Route, before: Position, allows: Allows
) -> Iterator[_Route]:
    """The ways of making `route`, which has come to `before`, a whole turn that ends as `end` does."""
    assert end.reach
    for action, state in turn.steps_from(route.state):
        after = turns.position(state)
        if (moment := allows(route, before, after)) is None:
            continue
        longer = _Route((*route.actions, action), state, (*route.moments, moment))
        if not goes_on(turns.match.rules, route.state.turn, state):
            if after == end.position:
                yield longer
        elif len(longer.actions) < len(end.reach.actions):
            yield from _search(turns, turn, end, longer, after, allows)
