"""The page says where each piece is, so nothing has to be guessed from the reeds."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from controller.tracking.candidates import Candidate, Position, occupancy
from controller.tracking.choices import legal, with_removals
from controller.tracking.claims import stands_in
from controller.tracking.excuses import Moment, Readings
from controller.tracking.reeds import NOWHERE, Cells, union
from controller.tracking.turns import Turn, Turns
from controller.tracking.verdicts import Ask, Commit, Legal, Lost, PiecesToMove, Sight, Stage, Verdict, Wait
from controller.tracking.watcher import THROWN_REST_MS, Watched, Watcher

Pieces = Counter[tuple[str, Cells]]
NO_CHOICES = Legal([], [], [], {})


def _pieces(position: Position) -> Pieces:
    return Counter({(kind, cell): count for kind, cell, count in position})


def position_of(sight: Sight, turns: Turns) -> Position:
    """A piece in the air counts as where it came from."""
    pieces = Counter((kind, turns.reeds.bit[cell]) for kind, cell in (*sight.standing, *sight.lifted))
    return frozenset((kind, cell, count) for (kind, cell), count in pieces.items())


@dataclass(frozen=True)
class SeeingWatcher(Watcher):
    """Each step is recorded as it is made. So the record is where the pieces stand, or should."""

    position: Position
    lifted: Mapping[Cells, str]
    changeable: int
    """How many of the last actions may be made otherwise."""
    goal: Candidate | None
    """Where the pieces are to be led first."""
    is_going_back: bool
    declined: bool = False

    @classmethod
    def of(
        cls,
        sight: Sight,
        turns: Turns,
        now_ms: int,
        changeable: int,
        goal: Candidate | None = None,
        *,
        back: bool = False,
    ) -> "SeeingWatcher":
        turn, reeds = turns.expect(turns.match.state), turns.reeds
        readings = Readings([Moment(now_ms, reeds.closed)], reeds.trusted, NOWHERE)
        lifted = {reeds.bit[cell]: kind for kind, cell in reversed(sight.lifted)}
        return cls(turns, turn, readings, position_of(sight, turns), lifted, changeable, goal, back)

    def checks(self) -> list[int]:
        return [self.readings.changed_ms + THROWN_REST_MS] * self.turn.thrown

    def watch(self, now_ms: int) -> Watched:
        is_read = self.turn.is_read and not self.goal
        seeing = replace(self, turn=self.turns.of(self.turn.state)) if is_read else self
        return seeing, seeing._verdict(now_ms)

    def _verdict(self, now_ms: int) -> Verdict:
        if self.goal and self.position != self.goal.position:
            return self._lead(self.goal)
        if self.goal or not self.turn.is_read:
            if self.position == self.turn.base.position:
                movers = self.turns.reeds.names(self.turn.own_cells(self.turn.base))
                return Commit() if self.goal else Wait(Stage.SETTLED, movers=movers)
            return self._decide(self._other_ends()) or self._lost()
        if self.position == self.turn.base.position or self.lifted:
            return self._wait()
        if commits := [] if self.declined else self._commits(self.turn) or self._other_ends():
            is_counting = now_ms < min(self.checks(), default=0) and not commits[0].take_back
            return self._wait() if is_counting else self._decide(commits) or self._wait()
        return self._wait() if self._begun(self.turn) and not self.declined else self._lost()

    def _decide(self, commits: Sequence[Commit]) -> Commit | Ask | None:
        if self.lifted or self.declined or not commits:
            return None
        return commits[0] if len(commits) == 1 and not self._is_half_a_move(commits[0]) else Ask(commits)

    def _is_half_a_move(self, commit: Commit) -> bool:
        """A person would wait for the other half of a castling, and a computer would not."""
        ends = (end for end in self.turn.candidates if end.reach and end.reach.state == commit.after)
        return commit.after.turn in self.turns.match.bots and any(map(self.turn.may_be_half_of_another, ends))

    def _begun(self, turn: Turn, kind_of: Callable[[str], object] = str) -> list[Candidate]:
        """The candidates that have every move made so far among theirs, shortest first."""
        start, now = _pieces(turn.base.position), _pieces(self.position)
        left, came = start - now, Counter((kind_of(kind), cell) for kind, cell in (now - start).elements())

        def has_them(end: Candidate) -> bool:
            pieces = _pieces(end.position)
            arrivals = Counter((kind_of(kind), cell) for kind, cell in (pieces - start).elements())
            return left <= start - pieces and came <= arrivals

        return list(filter(has_them, turn.among(turn.touching(union(cell for _, cell in left)))))

    def _commits(self, turn: Turn, take_back: int = 0) -> list[Commit]:
        """Once the mover's own piece has landed, the board leads what must follow, such as its card."""
        ends = [end for end in turn.candidates[1:] if end.position == self.position]
        has_landed = any(
            turn.is_own(kind) for kind, _ in _pieces(self.position) - _pieces(turn.base.position)
        )
        if has_landed and not ends:  # A pawn that is promoted stands in for any piece of its side.
            ends = self._begun(turn) or self._begun(turn, lambda kind: turn.rules.owner(kind) or kind)
            ends = [end for end in ends if end.steps == ends[0].steps]
        walks = {walk.state: walk for end in ends if (walk := turn.walk_on(turn.start, end))}
        return [
            Commit(walk.actions, take_back, turn.state, walk.state, stands_in(self.turns, turn, walk.end))
            for walk in walks.values()
            if not take_back or (walk.end.whole and not walk.end.padded)
        ]

    def _other_ends(self) -> list[Commit]:
        """Second thoughts: the pieces stand in another end of the turn that was recorded last."""
        if not self.changeable:
            return []
        commits = self._commits(
            self.turns.of(self.turns.match.history[-self.changeable].before), self.changeable
        )
        return [commit for commit in commits if commit.after != self.turn.state]

    def _stays(self) -> list[Commit]:
        """What leaves every piece where it is, such as a pass or a grab that holds."""
        turn = self.turn
        ends = (end for end in turn.candidates if end.whole and end.position == turn.base.position)
        return [
            Commit(end.reach.actions, 0, turn.state, end.reach.state, stands_in(self.turns, turn, end))
            for end in ends
            if end.reach and not turn.goes_there_and_back(end)
        ]

    def _wait(self) -> Wait:
        turn, has_moved = self.turn, self.position != self.turn.base.position
        if has_moved and not (self.lifted or self._begun(turn)):
            return Wait(Stage.RESTING, legal=NO_CHOICES)
        astray = occupancy(turn.base.position - self.position) | union(self.lifted)
        choices = self._legal(astray)
        if turn.removes and not astray:
            choices = with_removals(turn, choices, turn.base, turn.touching(NOWHERE))
        has_landed = has_moved and not self.lifted and bool(self.position - turn.base.position)
        may_stay = not astray and bool(self._stays())
        return Wait(
            Stage.RESTING if has_landed and turn.thrown else Stage.MOVING if astray else Stage.SETTLED,
            may_confirm=may_stay,
            movers=self.turns.reeds.names(turn.movers),
            legal=choices,
            steps_left=turn.candidates[-1].steps,
            may_stay=may_stay,
        )

    def _legal(self, astray: Cells) -> Legal:
        """For the pieces that have left `astray`. Those that stayed there are not in a hand."""
        gone = _pieces(self.turn.base.position) - _pieces(self.position)
        kinds = {*self.lifted.values(), *(kind for kind, _ in gone)}
        return legal(self.turn, [self.turn.start], astray, kinds=kinds)

    def _to_move(self, goal: Position, path: Cells = NOWHERE) -> PiecesToMove:
        moves, name = Candidate.between(self.position, goal).moves, self.turns.reeds.name
        put: dict[str, list[str]] = {}
        for move in (move for move in moves if move.end):
            put.setdefault(name[move.end], []).extend(move.pieces)
        return PiecesToMove(
            put,
            self.turns.reeds.names(union(move.start for move in moves) & ~union(self.lifted)),
            {name[move.start]: move.pieces[0] for move in moves if move.start and move.end},
            self.turns.reeds.names(path),
            off=[piece for move in moves if not move.end for piece in move.pieces],
            are_new=bool(put) and not any(move.start for move in moves if move.end),
        )

    def _lead(self, goal: Candidate) -> Wait | Lost:
        to_move = self._to_move(goal.position, goal.path)
        strays = _pieces(self.position) - _pieces(goal.position) - _pieces(goal.start)
        carried = {piece for move in goal.moves for piece in move.pieces}
        if self.is_going_back or any(kind not in carried or not cell & goal.path for kind, cell in strays):
            return Lost(to_move)
        return Wait(Stage.CARRYING, to_move)

    def _lost(self) -> Lost:
        turn = self.turn
        astray = occupancy(turn.base.position - self.position)
        choices = self._legal(astray) if turn.is_read and astray.bit_count() == 1 else None
        if choices and not choices.lifted:  # It is another player's piece.
            choices = NO_CHOICES
        return Lost(self._to_move(turn.base.position), choices)

    def lead_to_record(self, now_ms: int) -> Watched:
        is_astray = self.lifted and self.position != self.turn.base.position and not self.goal
        return (self, self._lost()) if is_astray else self.watch(now_ms)

    def confirm(self, now_ms: int, *, is_lost: bool) -> Watched:
        seeing = replace(self, declined=False)
        is_settled = self.turn.is_read and not self.goal and self.position == self.turn.base.position
        if is_settled and (verdict := seeing._decide(self._stays())):
            return seeing, verdict
        return seeing.lead_to_record(max([now_ms, *self.checks()]))

    def decline(self, now_ms: int) -> Watched:
        return replace(self, declined=True).watch(now_ms)

    def resting_turn(self) -> Commit | None:
        is_resting = self.turn.thrown and not self.goal and self.position != self.turn.base.position
        verdict = self.watch(max(self.checks()))[1] if is_resting else None
        return verdict if isinstance(verdict, Commit) else None

    def is_mid_turn(self) -> bool:
        return not self.goal and self.position != self.turn.base.position

    def standing(self, *, assume_made: bool) -> Position:
        return self.position
