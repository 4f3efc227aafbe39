"""The players decide, and the board reads their turn from where the pieces stand."""

from collections.abc import Sequence

from controller.tracking.candidates import Candidate, Position, pieces_on
from controller.tracking.choices import legal, with_removals
from controller.tracking.claims import Claim, as_commits
from controller.tracking.evidence import Evidence, Fit
from controller.tracking.excuses import Excuse, Moment, Needs, Readings, hold, is_hidden, missing, needs
from controller.tracking.hindsight import Hindsight
from controller.tracking.overlap import castlings, ends_of, overlaps
from controller.tracking.reeds import NOWHERE, Cells, each, union
from controller.tracking.turns import Turns, Walk
from controller.tracking.verdicts import NO_ERRANDS, Ask, Commit, Errands, Legal, Lost, Stage, Verdict, Wait
from controller.tracking.walks import Trail
from controller.tracking.watcher import LOST_MS, REST_MS, THROWN_REST_MS, Watcher
from engine.rules import DRAW

STILL_COUNTING_MS = 2000
"""With real dice, a pawn that moves on this soon after its roll was read may not have finished."""
LANDED_MS = 80
"""A piece that leaves sooner than this was only bouncing."""
BETWEEN_TURNS_MS = 250
DRAWING_REST_MS = 2000
"""A piece may only be pausing where it draws the game, and no second thoughts could mend that."""


class Reading(Watcher):
    def __init__(
        self,
        turns: Turns,
        moments: Sequence[Moment],
        now_ms: int,
        last: Evidence | None = None,
        changeable: int = 0,
        wary: bool = False,
    ) -> None:
        """`last` is the turn before, whose `changeable` actions are still open to second thoughts.

        If `wary`, players have been starting without waiting for OK.
        """
        self.evidence = Evidence.of(turns.of(turns.match.state), moments[:1], turns)
        super().__init__(turns, self.evidence.turn, self.evidence.readings)
        self._last, self._changeable, self._begun_ms = last, changeable, now_ms
        self._rest_ms = THROWN_REST_MS if self.turn.thrown else REST_MS
        self._strays = NOWHERE
        self._finished: Claim | None = None
        """A turn that needs no button, while it rests."""
        self._trail = Trail(self.turn)
        self._hindsight = Hindsight(turns, self._trail, wary=wary)
        self._declined = False
        self.late_press_ms = 0
        """Until then, a press may have been meant for what came before this turn."""
        self._take_stock()
        for moment in moments[1:]:
            self._note(moment)

    def sense(self, now_ms: int) -> None:
        self._strays &= self.reeds.closed
        self.presses = 0
        self._note(Moment(now_ms, self.reeds.closed & ~self._strays))

    def _note(self, moment: Moment) -> None:
        flipped, trusted = moment.closed ^ self.readings.closed, self.reeds.trusted
        self.evidence = self.evidence.then(moment, trusted)
        if self._last:
            self._last = self._last.then(moment, trusted)
        self.readings, self.changed_ms = self.evidence.readings, moment.at_ms
        self._declined = False
        self._hindsight.forget_bounces(flipped, moment.at_ms - LANDED_MS)
        if self._finished and not self._still_counts(self._finished, flipped):
            self._finished = None
        self._take_stock(flipped & ~moment.closed, flipped & moment.closed)

    def _take_stock(self, lifted: Cells = NOWHERE, landed: Cells = NOWHERE) -> None:
        evidence = self.evidence
        own = [Claim(evidence, end, tuple(excuses)) for end, excuses, _ in evidence.fits if end.whole]
        last = landed or (lifted if evidence.new and self.turn.removes else NOWHERE)  # As in en passant.
        found = overlaps(evidence, self._trail.walks[0], last) if last and not self._finished else []
        ends = (end for overlap in found for end in ends_of(overlap, evidence, last))
        overlapped = [self._before_a_computer(end) for end in ends if not self._hindsight.has_seen(end)]
        second = self._second_thoughts(is_doubted=bool(overlapped))
        if self._last and landed and not (self._finished or evidence.fits or found):
            second += [end._replace(take_back=self._changeable) for end in castlings(self._last, landed)]
        self._claims = [*map(self._before_a_computer, own), *second, *(overlapped if second else ())]
        is_clear = len(found) == 1 and found[0].is_accounted_for
        self._trail.note(found[0].evidence if is_clear else evidence, lifted)
        self._hindsight.note(claims := self._claims if second else self._claims + overlapped)
        free = [claim for claim in claims if claim.needs is Needs.NOTHING]
        contested = (self.turn.thrown or overlapped) and len(claims) > 1
        if len(free) == 1 and not (self._finished or self._strays or contested):
            self._finished = free[0]
        if self._finished or not (evidence.fits or self.turn.touching(evidence.new | evidence.gone)):
            finished = [self._finished] if self._finished else []
            for end in self._hindsight.likely_ends(finished) + finished:
                self.turns.expect(end.state)

    def _before_a_computer(self, claim: Claim) -> Claim:
        """A person would wait for the other half of a castling, and a computer would not."""
        if claim.state.turn in self.turns.match.bots and self.turn.may_be_half_of_another(claim.candidate):
            return claim._replace(excuses=(*claim.excuses, Excuse.HALF_A_MOVE))
        return claim

    def _still_counts(self, claim: Claim, flipped: Cells) -> bool:
        """Once a turn is finished, whatever moves but the mover's own piece is the next player's doing."""
        rested_ms, end, owner = self.changed_ms - claim.at_ms, claim.candidate, self.turns.match.rules.owner
        if rested_ms < LANDED_MS:
            return not flipped & claim.may_bounce
        cells = claim.evidence.turn.own_cells(end)
        # Of several, one that took no part is only lifted to be captured.
        own = each(cells & flipped & (end.touched if cells.bit_count() > 1 else cells))
        return rested_ms >= self._rest_for(claim) or not any(
            all(map(owner, pieces_on(end.position, cell))) for cell in own
        )

    def _second_thoughts(self, *, is_doubted: bool) -> list[Claim]:
        """Other ends of the last turn that the pieces may stand in."""
        if not ((earlier := self._last) and earlier.fits and self.evidence.has_changed):
            return []
        others = [
            f for f in earlier.fits if f.candidate.whole and f.candidate.position != self.turn.base.position
        ]
        moved_on = self.readings.moments[:2][-1]
        late = earlier.turn.thrown and moved_on.at_ms > self._begun_ms + STILL_COUNTING_MS
        if not others or (late and self.evidence.fits):
            return []
        doubt, claims = is_doubted or late or self.evidence.explains_every_reed, []
        for end, excuses, _ in others:
            moves = Candidate.between(self.turn.base.position, end.position).moves
            # Anybody may move a card, so that is more likely to be the next turn.
            is_own = all(earlier.turn.is_own(piece) for move in moves if move.end for piece in move.pieces)
            clear = is_own and needs(excuses) is Needs.NOTHING and self._shows_change_to(end) and not doubt
            excuse = Excuse.SECOND_THOUGHTS if clear else Excuse.WHOSE_MOVE
            claims.append(Claim(earlier, end, (*excuses, excuse), self._changeable))
        return claims

    def _shows_change_to(self, end: Candidate) -> bool:
        change = hold(Candidate.between(self.turn.base.position, end.position), self.readings)
        return needs(change) is Needs.NOTHING

    def _rivals(self, claims: Sequence[Claim], *, pressed: bool = False) -> list[Claim]:
        """The earlier ends that may have been followed by the next player's start, in place of `claims`."""
        moments = [m for m in self.readings.moments if not self._finished or m.at_ms <= self._finished.at_ms]
        ends = self._hindsight.likely_ends(claims)
        return [end for end, _ in self._hindsight.overtaken(ends, moments, by_lifts=pressed)]

    def _decide(self, claims: Sequence[Claim], given: Needs) -> Commit | Ask:
        """One claim counts if it needs no more than was `given`."""
        choices = [(claim, commit) for claim in claims for commit in self._commits(claim)]
        if len(choices) == 1 and claims[0].needs <= given:
            return choices[0][1]
        return Ask([commit._replace(overtaken=self._is_overtaken(claim)) for claim, commit in choices])

    def _commits(self, claim: Claim) -> list[Commit]:
        has_walk = claim.candidate.padded and not claim.take_back
        return as_commits(self.turns, claim, self._trail.latest_to(claim.candidate) if has_walk else None)

    def _is_overtaken(self, claim: Claim) -> bool:
        return claim.needs > Needs.NOTHING and claim.at_ms < self.changed_ms

    def _count(self, claim: Claim) -> Commit | Ask:
        return self._decide([claim, *self._rivals([claim])], Needs.NOTHING)

    def _rest_for(self, claim: Claim) -> int:
        may_be_pausing = (
            claim.state.winner == DRAW and claim.candidate.carried and not claim.candidate.captures
        )
        return DRAWING_REST_MS if may_be_pausing else self._rest_ms

    def checks(self) -> list[int]:
        earliest_ms = self._begun_ms + BETWEEN_TURNS_MS
        if self._finished:
            return [max(self._finished.at_ms + self._rest_for(self._finished), earliest_ms)]
        first_ms = max(self.changed_ms + self._rest_ms, earliest_ms)
        return [first_ms, self.changed_ms + LOST_MS] if self.evidence.has_changed or self._strays else []

    def watch(self, now_ms: int) -> Verdict:
        if not (checks := self.checks()) or now_ms < min(checks):
            return self._wait()
        if self._finished:
            return self._count(self._finished)
        evidence, late = self.evidence, now_ms >= self.changed_ms + LOST_MS
        if not (self._declined or self._strays) and (settled := self._settle_by_itself()):
            return settled
        for claim in self._claims[:2]:
            self.turns.expect(claim.state)
        if not (self._strays or evidence.fits) and (mended := self._interrupted()):
            return Wait(Stage.MOVING, self.errands(mended)._replace(path=()))
        if (fit := evidence.nearest) is None or self._strays:
            lost = self._lost()
            return lost if late else self._wait(lost.errands)
        absent = self._in_the_air(fit)
        if late and self.is_swept(absent, fit.candidate.occupied):
            return self._lost()
        if late and not (absent or self._claims) and (walked := self._hindsight.walked(evidence)):
            # One step too many, or the next player's first.
            overtaken = not self._declined and self._hindsight.overtaken([walked], self.readings.moments)
            return self._decide([walked], Needs.NOTHING) if overtaken else self._lost()
        if absent and (begun := evidence.half_made()):
            errands = self.errands(begun)._replace(path=())
            # Where a victim stood, the piece that took it stands now.
            return self._wait(errands if evidence.new else errands._replace(fetch={}))
        if absent:  # It cannot be known where that piece is going.
            return self._wait(self._errands_back() if late else None)
        if Excuse.ON_ITS_WAY in fit.excuses:
            errands = self.errands(fit.candidate)
            return self._wait(errands._replace(path=(), suspects=errands.suspects if late else {}))
        if evidence.new and (turned := fit.candidate.turned):
            unfelt = union(m.end for m in fit.candidate.moves if is_hidden(m, fit.candidate, self.readings))
            return self._wait(self.errands(fit.candidate, turned & unfelt))
        # A crowd that reads empty is forgiven, but its pieces may really have gone.
        empty = self.readings.empty_among(fit.candidate.occupied)
        put = {self.reeds.name[cell]: pieces_on(fit.candidate.position, cell) for cell in each(empty)}
        return self._wait(Errands(put) if late else None, late=late)

    def _in_the_air(self, fit: Fit) -> Cells:
        """The cells that lack a piece, but for those of a card that is yet to follow its rider."""
        absent, end = missing(fit.candidate, self.readings), fit.candidate
        if Excuse.ON_ITS_WAY not in fit.excuses or not self.evidence.new & self.turn.own_cells(end):
            return absent
        return absent & ~union(m.end for m in end.moves if m.start & self.readings.closed & ~end.occupied)

    def _interrupted(self) -> Candidate | None:
        """The castling that is half made, though the king or the rook has rested on its way."""
        if not self.evidence.new or self.evidence.explains_every_reed:
            return None
        return self.evidence.half_made() or (self._last.half_made() if self._last else None)

    def _settle_by_itself(self) -> Commit | Ask | None:
        """The pieces have come to rest, and no turn is plainly finished."""
        evidence = self.evidence
        if self.turn.thrown and evidence.new and len(self._claims) > 1:
            return self._decide(self._claims, Needs.NOTHING)
        free = [claim for claim in self._claims if claim.needs is Needs.NOTHING]
        if len(free) > 1 and any(not move.start for claim in free for move in claim.candidate.moves):
            return self._decide(free, Needs.NOTHING)  # No more moving can show which piece has come on.
        if evidence.new and any(Excuse.HALF_A_MOVE in claim.excuses for claim in self._claims):
            return self._decide(self._claims, Needs.NOTHING)
        changed = [claim for claim in self._claims if claim.take_back]
        # A piece that rested on its way has captured; or the next player is capturing it, after a fidget.
        if not evidence.new and (captures := [c for c in changed if self._shows_change_to(c.candidate)]):
            return self._decide(captures, Needs.NOTHING)
        if evidence.explains_every_reed or not (evidence.new or self.readings.closed_again):
            return None
        if evidence.new and changed:
            return self._decide([c for c in self._claims if c.take_back or c.early], Needs.NOTHING)
        earlier, moments = self._hindsight.likely_ends(), self.readings.moments
        if not self._hindsight.overtaken(earlier, moments):
            return None
        ends = self._hindsight.overtaken(earlier, moments, by_lifts=True)
        end, proof = ends[0]
        felt = end.evidence.landed and not {Excuse.UNFELT_STEP, Excuse.OVERRULED_REED} & {*end.excuses}
        shown_well_enough = felt and len(end.evidence.fits) == 1 and proof.shows_own_piece_moved()
        claims = [end for end, _ in ends]
        just_landed = [e for e in earlier if e.early and e.at_ms == self.changed_ms and e not in claims]
        return self._decide(just_landed + claims, Needs.OK if shown_well_enough else Needs.NOTHING)

    def _absent(self) -> Cells:
        """Where pieces have been lifted from since the last stop. A crowd may only be off its reed."""
        standing, moments = self._trail.walks[0].end, self.readings.moments
        just_lifted = moments[-2:][0].closed & ~moments[-1].closed
        return missing(standing, self.readings) | self.readings.empty_among(standing.occupied & just_lifted)

    def _standing(self) -> tuple[Sequence[Walk], Cells]:
        """The walks that the turn goes on from, and where pieces are missing from their ends."""
        absent = self._absent()
        walks = self._trail.in_hand(absent) if absent else self._trail.walks
        is_earlier = walks[0] not in self._trail.walks
        return walks, self.readings.empty_among(walks[0].end.occupied) if is_earlier else absent

    def _is_all_made(self, claim: Claim) -> bool:
        """Whether its steps are used up, as far as the reeds can tell."""
        turn, end = claim.evidence.turn, claim.candidate
        return bool(claim.take_back or not turn.goes_there_and_back(end) or self._trail.whole_walk_to(end))

    def _wait(self, errands: Errands | None = None, *, late: bool = False) -> Wait:
        """When it is `late`, a piece that is still missing is taken to be on a crowd, if it can be."""
        evidence, turn, name, trail = self.evidence, self.turn, self.reeds.name, self._trail
        new, gone, fits = evidence.new, evidence.gone, evidence.fits
        reached = turn.touching(new)
        standing = fits[0].candidate if fits and (new or self.presses) else turn.shortest(reached)
        if errands is None and not (fits or turn.touching(new | gone)):
            knocked = [cell for cell in each(gone) if not turn.touching(cell | new if reached else cell)]
            errands = Errands({name[cell]: pieces_on(turn.base.position, cell) for cell in knocked})
        walks, absent = self._standing()
        made = trail.walks_to(trail.supposed) if late or self.presses else ()
        steps = max(min(len(walk.actions) for walk in made or walks), turn.shortest(reached).steps)
        claims = [] if self._finished or self._strays else self._claims
        may_confirm = any((not fits or c.needs <= Needs.OK) and self._is_all_made(c) for c in claims)
        if self._finished or not reached:
            stage = Stage.RESTING
        elif may_confirm and trail.is_walked and trail.is_shown(evidence):
            stage = Stage.WALKED
        elif self.presses and fits and evidence.has_changed and not turn.thrown:
            stage = Stage.UNFINISHED
        else:
            stage = Stage.MOVING if new or gone or self._strays else Stage.SETTLED
        moved_to = turn.own_cells(walks[0].end) & ~turn.own_cells(turn.base) if walks[0].actions else NOWHERE
        movers = (new and new & turn.own_cells(standing)) or moved_to or turn.movers
        extra = self.readings.closed & ~walks[0].end.occupied
        choices = legal(turn, walks, absent, extra) if turn.is_read else None
        if choices and fits and turn.removes and not standing.whole:
            choices = with_removals(turn, choices, standing, reached)
        left = max(turn.candidates[-1].steps - steps, 0)
        return Wait(
            stage, errands or NO_ERRANDS, may_confirm, self.reeds.names(movers), choices, steps, False, left
        )

    def _errands_back(self) -> Errands:
        return self.errands(self._hindsight.way_back(self.evidence))._replace(fetch={}, path=())

    def _lost(self) -> Lost:
        """A reed that has been shown red is no landing until it has opened, unless one magnet closed two."""
        if self.is_swept(self.evidence.gone & ~self._trail.walks[0].end.touched, self.turn.base.occupied):
            self._trail.forget_the_unfelt()
        readings, occupied = self.readings, self._hindsight.way_back(self.evidence).occupied
        empty = occupied & self.reeds.trusted & ~(self.reeds.closed | self.turns.beside)
        if empty & readings.off_reed and self.is_swept(empty, occupied):  # Those pieces have gone too.
            self.readings = readings = Readings(readings.moments, readings.trusted, self.turns.beside)
            self.evidence = Evidence(self.turn, readings)
            self._take_stock()
        goal = self._hindsight.way_back(self.evidence)
        errands, together = self._errands_back(), readings.closed_together()
        if strays := readings.closed & ~occupied & ~(together if together.bit_count() > 1 else NOWHERE):
            self._strays |= strays
            self.evidence = Evidence(self.turn, readings.without(strays))
            self._note(Moment(self.changed_ms, readings.closed & ~strays))
        self._trail.go_back_to(goal)
        return Lost(errands, self._ways_out())

    def _ways_out(self) -> Legal | None:
        """Where the one piece that is astray may go instead of back. On a crowd, no reed would tell."""
        walks, absent = self._standing()
        if not (self.turn.is_read and absent.bit_count() == 1):
            return None
        return legal(self.turn, walks, absent, taken=self.reeds.closed)

    def lead_to_record(self, now_ms: int) -> Verdict:
        evidence, fit = self.evidence, self.evidence.nearest
        is_on_its_way = fit and Excuse.ON_ITS_WAY in fit.excuses and not self._in_the_air(fit)
        goes_on = is_on_its_way and self.readings.closed_together() & evidence.new
        is_shown = evidence.seen or self._trail.is_shown(evidence) or goes_on
        return self.watch(now_ms) if self._finished or (is_shown and not self._strays) else self._lost()

    def decline(self, now_ms: int) -> Verdict:
        self._declined, self._finished = True, None
        is_part_of_the_turn = self.evidence.nearest and (
            self._claims or not self._hindsight.walked(self.evidence)
        )
        return self._wait() if is_part_of_the_turn and not self._strays else self._lost()

    def confirm(self, now_ms: int, *, lost: bool) -> Verdict:
        evidence = self.evidence
        if self._finished:
            return self._count(self._finished)
        if self._strays:
            return self._lost()
        # In the middle of a turn that makes sense, the first OK has most likely just come too early.
        too_early = not self._claims and evidence.fits and (self.presses < 2 or not evidence.has_changed)
        rivals = [] if lost or too_early else self._rivals(self._claims, pressed=True)
        if claims := self._claims + rivals:
            doubted = lost or rivals or self._may_be_for_the_last_move(claims[0], now_ms)
            return self._decide(claims, Needs.NOTHING if doubted else Needs.OK)
        if lost or not evidence.nearest:
            return self._lost()
        return self.watch(max([now_ms, *self.checks()]))

    def _may_be_for_the_last_move(self, claim: Claim, now_ms: int) -> bool:
        """A press that comes late; or after a piece that was just led to its place has been moved again."""
        if self.turn.thrown:
            return False
        if not self.evidence.has_changed:
            return now_ms < self.late_press_ms
        went_straight_on = not self._last and self.readings.moments[1].at_ms < self.late_press_ms
        return went_straight_on and not self._is_all_made(claim)

    def overrule(self, now_ms: int, *, lost: bool) -> Verdict:
        """The positions that need the fewest broken reeds. When lost, the one on the lights comes first."""
        if not (self.evidence.has_changed or self._strays):
            return self.confirm(now_ms, lost=lost)
        closed, believed = self.reeds.closed, self.reeds.trusted & ~self.readings.off_reed

        def claim(end: Candidate) -> Claim:
            return Claim(
                self.evidence, end, broken=closed & ~end.occupied | end.occupied & believed & ~closed
            )

        first = self._hindsight.way_back(self.evidence) if lost else self.turn.base
        fitting = [claim.candidate for claim in self._claims]
        ends = [
            claim(end)
            for end in self.turn.candidates
            if end.whole and end is not first and end not in fitting
        ]
        first_claim = claim(first)
        fewest = 1 if lost else min(end.broken.bit_count() or 99 for end in [first_claim, *ends])
        claims = [first_claim] if lost or first_claim.broken.bit_count() == fewest else []
        claims += [end for end in ends if end.broken.bit_count() == fewest]
        return self._decide(([] if self._strays else self._claims) + claims, Needs.OK)

    def push(self, cell: Cells, now_ms: int) -> Verdict | None:
        claims = [] if self._strays else self._claims
        picked = [c for c in claims if c.evidence.turn.own_cells(c.candidate) == cell]
        picked = picked or [c for c in claims if any(move.end == cell for move in c.candidate.moves)]
        if picked:
            return self._decide(picked, Needs.OK)
        if not self.evidence.has_changed or cell & self.reeds.closed or self._strays:
            return None
        # A push on a space that reads empty says that the piece is there, unless a stray may be that piece.
        supposed = self.evidence.then(Moment(now_ms, self.readings.closed | cell), self.reeds.trusted | cell)
        ends = [f.candidate for f in supposed.fits if f.candidate.whole and cell & ~f.candidate.unmoved]
        broken = cell & self.reeds.trusted
        return (
            self._decide([Claim(self.evidence, end, broken=broken) for end in ends], Needs.OK)
            if ends
            else None
        )

    def resting_turn(self) -> Commit | None:
        return self._commits(self._finished)[0] if self._finished else None

    def is_mid_turn(self) -> bool:
        changed = any(claim.take_back for claim in self._claims)
        return self.evidence.has_changed and self.evidence.explains_every_reed and not changed

    def standing(self, *, assume_made: bool) -> Position:
        fit = self.evidence.nearest if self.is_mid_turn() else None
        return (fit.candidate if fit else self.turn.base).position

    def off_reed(self) -> Cells:
        return self.readings.off_reed & self.turn.base.occupied & ~self.reeds.closed
