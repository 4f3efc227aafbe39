"""A reading goes into the state of a turn: which whole turns it fits, and whether one of them is finished."""

from collections.abc import Sequence

from controller.tracking.candidates import Candidate, pieces_on
from controller.tracking.claims import Claim
from controller.tracking.evidence import Evidence
from controller.tracking.excuses import Excuse, Moment, Needs, Readings, hold, needs
from controller.tracking.overlap import castlings, ends_of, overlaps
from controller.tracking.reeds import NOWHERE, Cells, each
from controller.tracking.trail import Trail
from controller.tracking.turn_state import Opening, TurnState
from controller.tracking.turns import Turns
from controller.tracking.watcher import is_swept

STILL_COUNTING_MS = 2000
"""With real dice, a pawn that moves on this soon after its roll was read may not have finished."""
LANDED_MS = 80
"""A piece that leaves sooner than this was only bouncing."""


def begun(turns: Turns, opening: Opening, moments: Sequence[Moment], last_turn: Evidence | None) -> TurnState:
    """The first of `moments` is where the turn starts from."""
    evidence = Evidence.of(turns.of(turns.match.state), moments[:1], turns)
    state = _with_claims(TurnState(turns, opening, evidence, last_turn, Trail.at_start_of(evidence.turn)))
    for moment in moments[1:]:
        state = _noted(state, moment, state.readings.closed)
    return state


def sensed(state: TurnState, now_ms: int) -> TurnState:
    """Reeds have changed."""
    closed = state.turns.reeds.closed
    if state.strays or state.presses:
        state = state._replace(strays=state.strays & closed, presses=0)
    return _noted(state, Moment(now_ms, closed & ~state.strays), state.readings.closed)


def after_a_sweep(state: TurnState) -> TurnState:
    """If the board has been swept, the pieces thought to be on crowds or off their reeds are gone too."""
    turns, reeds, readings = state.turns, state.turns.reeds, state.readings
    if is_swept(turns, state.evidence.gone & ~state.trail.walks[0].end.touched, state.turn.base.occupied):
        state = state._replace(trail=state.trail.without_the_unfelt())
    occupied = state.way_back().occupied
    empty = occupied & reeds.trusted & ~(reeds.closed | turns.beside)
    if not (empty & readings.off_reed and is_swept(turns, empty, occupied)):
        return state
    readings = Readings(readings.moments, readings.trusted, turns.beside)
    return _with_claims(state._replace(evidence=Evidence(state.turn, readings)))


def shown_red(state: TurnState) -> TurnState:
    """A reed that has been shown red is no landing until it has opened, unless one magnet closed two."""
    readings, goal, together = state.readings, state.way_back(), state.readings.closed_together()
    if strays := readings.closed & ~goal.occupied & ~(together if together.bit_count() > 1 else NOWHERE):
        evidence = Evidence(state.turn, readings.without(strays))
        state = state._replace(strays=state.strays | strays, evidence=evidence)
        state = _noted(state, Moment(readings.changed_ms, readings.closed & ~strays), readings.closed)
    return state._replace(trail=state.trail.back_at(goal))


def _noted(state: TurnState, moment: Moment, before: Cells) -> TurnState:
    flipped, trusted = moment.closed ^ before, state.turns.reeds.trusted
    state = state._replace(
        evidence=state.evidence.then(moment, trusted),
        last_turn=state.last_turn and state.last_turn.then(moment, trusted),
        ends=state.ends.without_bounces(flipped, moment.at_ms - LANDED_MS),
        finished=state.finished if _still_counts(state, flipped, moment.at_ms) else None,
        declined=False,
    )
    return _with_claims(state, flipped & ~moment.closed, flipped & moment.closed)


def _still_counts(state: TurnState, flipped: Cells, now_ms: int) -> bool:
    """Once a turn is finished, whatever moves but the mover's own piece is the next player's doing."""
    if (claim := state.finished) is None:
        return False
    rested_ms, end, owner = now_ms - claim.at_ms, claim.candidate, state.turn.rules.owner
    if rested_ms < LANDED_MS:
        return not flipped & claim.may_bounce
    cells = claim.evidence.turn.own_cells(end)
    # Of several, one that took no part is only lifted to be captured.
    own = each(cells & flipped & (end.touched if cells.bit_count() > 1 else cells))
    return rested_ms >= state.rest_ms(claim) or not any(
        all(map(owner, pieces_on(end.position, c))) for c in own
    )


def _with_claims(state: TurnState, lifted: Cells = NOWHERE, landed: Cells = NOWHERE) -> TurnState:
    """The pieces may stand in an end of this turn, with or without an early hand, or in one of the last."""
    evidence, turn, finished = state.evidence, state.evidence.turn, state.finished
    own = [
        _before_a_computer(state, Claim(evidence, end, tuple(excuses)))
        for end, excuses, _ in evidence.fits
        if end.whole
    ]
    last = landed or (lifted if evidence.new and turn.removes else NOWHERE)  # As in en passant.
    found = overlaps(evidence, state.trail.walks[0], last) if last and not finished else []
    overlapped = [
        _before_a_computer(state, end)
        for way in found
        for end in ends_of(way, evidence, last)
        if not state.ends.has_seen(end)
    ]
    second = _second_thoughts(state, is_doubted=bool(overlapped))
    if state.last_turn and landed and not (finished or evidence.fits or found):
        second += [
            end._replace(take_back=state.opening.changeable) for end in castlings(state.last_turn, landed)
        ]
    claims = [*own, *second, *overlapped]
    free = [claim for claim in claims if claim.needs is Needs.NOTHING]
    is_contested = (turn.thrown or overlapped) and len(claims) > 1
    is_clear = len(found) == 1 and found[0].is_accounted_for
    state = state._replace(
        claims=claims if second else own,
        trail=state.trail.after(found[0].evidence if is_clear else evidence, lifted),
        ends=state.ends.with_claims(claims),
        finished=finished or (free[0] if len(free) == 1 and not (state.strays or is_contested) else None),
    )
    _expect_the_next_turn(state)
    return state


def _expect_the_next_turn(state: TurnState) -> None:
    evidence, finished = state.evidence, [state.finished] if state.finished else []
    if finished or not (evidence.fits or evidence.turn.touching(evidence.new | evidence.gone)):
        for end in state.likely_ends(finished) + finished:
            state.turns.expect(end.state)


def _before_a_computer(state: TurnState, claim: Claim) -> Claim:
    """A person would wait for the other half of a castling, and a computer would not."""
    if claim.state.turn in state.turns.match.bots and state.turn.may_be_half_of_another(claim.candidate):
        return claim._replace(excuses=(*claim.excuses, Excuse.HALF_A_MOVE))
    return claim


def _second_thoughts(state: TurnState, *, is_doubted: bool) -> list[Claim]:
    """Other ends of the last turn that the pieces may stand in."""
    earlier, evidence, start = state.last_turn, state.evidence, state.turn.base.position
    if not (earlier and evidence.has_changed and earlier.fits):
        return []
    others = [fit for fit in earlier.fits if fit.candidate.whole and fit.candidate.position != start]
    moved_on = state.readings.moments[:2][-1]
    is_late = earlier.turn.thrown and moved_on.at_ms > state.opening.at_ms + STILL_COUNTING_MS
    if not others or (is_late and evidence.fits):
        return []
    is_doubted, claims = is_doubted or is_late or evidence.explains_every_reed, []
    for end, excuses, _ in others:
        moves = Candidate.between(start, end.position).moves
        # Anybody may move a card, so that is more likely to be the next turn.
        is_own = all(earlier.turn.is_own(piece) for move in moves if move.end for piece in move.pieces)
        is_clear = (
            not is_doubted and is_own and needs(excuses) is Needs.NOTHING and shows_change_to(state, end)
        )
        excuse = Excuse.SECOND_THOUGHTS if is_clear else Excuse.WHOSE_MOVE
        claims.append(Claim(earlier, end, (*excuses, excuse), state.opening.changeable))
    return claims


def shows_change_to(state: TurnState, end: Candidate) -> bool:
    """Whether the reeds have plainly felt the pieces go from the start of this turn to `end`."""
    return (
        needs(hold(Candidate.between(state.turn.base.position, end.position), state.readings))
        is Needs.NOTHING
    )
