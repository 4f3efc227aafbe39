"""The three ways in which a look at a turn can end: the board waits, it decides, or it is lost."""

from collections.abc import Sequence
from typing import NamedTuple

from controller.tracking.candidates import Candidate, crowds_in, pieces_on
from controller.tracking.choices import legal, with_removals
from controller.tracking.claims import Claim, as_commits
from controller.tracking.earlier_ends import overtaken
from controller.tracking.excuses import Needs, missing
from controller.tracking.noting import after_a_sweep, shown_red
from controller.tracking.reeds import NOWHERE, Cells, each
from controller.tracking.turn_state import TurnState
from controller.tracking.turns import Walk
from controller.tracking.verdicts import (
    NOTHING_TO_MOVE,
    Ask,
    Askew,
    Commit,
    Lost,
    PiecesToMove,
    Stage,
    Verdict,
    Wait,
)
from controller.tracking.way_to import way_to


class Step(NamedTuple):
    """A verdict, and the state to go on from once it has been shown."""

    state: TurnState
    verdict: Verdict


def moves_to(state: TurnState, goal: Candidate) -> PiecesToMove:
    """With no path lit, since the players know the way."""
    return way_to(goal, state.readings, state.turns.reeds, is_disputed=state.presses > 0)._replace(path=())


def moves_back(state: TurnState) -> PiecesToMove:
    return moves_to(state, state.way_back())._replace(fetch={})


def commits_of(state: TurnState, claim: Claim) -> list[Commit]:
    has_walk = claim.candidate.padded and not claim.take_back
    return as_commits(state.turns, claim, state.trail.latest_to(claim.candidate) if has_walk else None)


def rivals_of(state: TurnState, claims: Sequence[Claim], *, pressed: bool = False) -> list[Claim]:
    """The earlier ends that may have been followed by the next player's start, in place of `claims`."""
    moments = [m for m in state.readings.moments if not state.finished or m.at_ms <= state.finished.at_ms]
    return [end for end, _ in overtaken(state.turns, state.likely_ends(claims), moments, by_lifts=pressed)]


def decide(
    state: TurnState, claims: Sequence[Claim], given: Needs = Needs.NOTHING, *, always_asks: bool = False
) -> Step:
    """One claim counts if it needs no more than was `given`. Otherwise the board asks."""
    choices = [(claim, commit) for claim in claims for commit in commits_of(state, claim)]
    if len(choices) == 1 and claims[0].needs <= given and not always_asks:
        return Step(state, choices[0][1])

    def is_overtaken(claim: Claim) -> bool:
        return claim.needs > Needs.NOTHING and claim.at_ms < state.readings.changed_ms

    return Step(state, Ask([commit._replace(overtaken=is_overtaken(claim)) for claim, commit in choices]))


def lost(state: TurnState) -> Step:
    """One piece that is astray may go to a legal space instead of back, but not to a crowd, unfelt."""
    state = after_a_sweep(state)
    to_move, state = moves_back(state), shown_red(state)
    walks, absent = _in_hand(state)
    has_ways_out = state.turn.is_read and absent.bit_count() == 1
    ways_out = legal(state.turn, walks, absent, taken=state.turns.reeds.closed) if has_ways_out else None
    return Step(state, Lost(to_move, ways_out))


def wait(state: TurnState, to_move: PiecesToMove | None = None, *, is_late: bool = False) -> Step:
    """When it `is_late`, a piece that is still missing is taken to be on a crowd, if it can be."""
    evidence, trail = state.evidence, state.trail
    turn, new, fits = evidence.turn, evidence.new, evidence.fits
    reached = turn.touching(new)
    standing = fits[0].candidate if fits and (new or state.presses) else turn.shortest(reached)
    walks, absent = _in_hand(state)
    made = trail.walks_to(trail.supposed) if is_late or state.presses else ()
    steps = max(min([len(walk.actions) for walk in made or walks]), turn.shortest(reached).steps)
    claims = () if state.finished or state.strays else state.claims
    may_confirm = any((not fits or claim.needs <= Needs.OK) and state.is_all_made(claim) for claim in claims)
    moved_to = turn.own_cells(walks[0].end) & ~turn.own_cells(turn.base) if walks[0].actions else NOWHERE
    movers = (new and new & turn.own_cells(standing)) or moved_to or turn.movers
    extra = evidence.readings.closed & ~walks[0].end.occupied
    choices = legal(turn, walks, absent, extra) if turn.is_read else None
    if choices and fits and turn.removes and not standing.whole:
        choices = with_removals(turn, choices, standing, reached)
    landed = trail.last_landing()
    verdict = Wait(
        _stage(state, may_confirm=may_confirm) if reached and not state.finished else Stage.RESTING,
        to_move or _knocked_over(state),
        may_confirm,
        turn.reeds.names(movers),
        choices,
        steps,
        steps_left=max(turn.candidates[-1].steps - steps, 0),
        made=landed.actions,
        reached=landed.state,
        askew=_askew(state, walks[0].end, is_supposed=bool(made)),
    )
    return Step(state, verdict)


def _stage(state: TurnState, *, may_confirm: bool) -> Stage:
    evidence = state.evidence
    if may_confirm and state.trail.is_walked and state.trail.is_shown(evidence):
        return Stage.WALKED
    if state.presses and evidence.fits and evidence.has_changed and not evidence.turn.thrown:
        return Stage.UNFINISHED
    return Stage.MOVING if evidence.has_changed or state.strays else Stage.SETTLED


def _askew(state: TurnState, end: Candidate, *, is_supposed: bool) -> Askew:
    if not (is_supposed or state.turn.own_cells(end) & (crowds_in(end.position) | state.turns.beside)):
        return Askew.NO
    return Askew.LIKELY if is_supposed or state.presses else Askew.MAYBE


def _knocked_over(state: TurnState) -> PiecesToMove:
    """The pieces that are missing, and can take no part in the turn."""
    evidence = state.evidence
    turn, new, gone = evidence.turn, evidence.new, evidence.gone
    if evidence.fits or turn.touching(new | gone):
        return NOTHING_TO_MOVE
    made = new if turn.touching(new) else NOWHERE
    knocked = [cell for cell in each(gone) if not turn.touching(cell | made)]
    return PiecesToMove({turn.reeds.name[cell]: pieces_on(turn.base.position, cell) for cell in knocked})


def _in_hand(state: TurnState) -> tuple[Sequence[Walk], Cells]:
    """The walks that the turn goes on from, and where pieces have been lifted from their ends."""
    trail, readings = state.trail, state.readings
    standing, moments = trail.walks[0].end, readings.moments
    just_lifted = moments[-2:][0].closed & ~moments[-1].closed  # Any other crowd may only be off its reed.
    absent = missing(standing, readings) | readings.empty_among(standing.occupied & just_lifted)
    walks = trail.in_hand(absent) if absent else trail.walks
    is_earlier = walks[0] not in trail.walks
    return walks, readings.empty_among(walks[0].end.occupied) if is_earlier else absent
