"""The candidates of a turn. Working them out is the dear part, so it is done ahead, a slice at a time."""

from collections.abc import Generator, Iterable, Iterator
from enum import Enum, auto
from functools import cache, cached_property, reduce
from itertools import islice, pairwise
from operator import or_
from typing import Any, NamedTuple

from controller.tracking.candidates import Candidate, Position, Stack, occupancy
from controller.tracking.reeds import NOWHERE, Cells, Reeds, each, union
from engine.match import Dice, Match
from engine.rules import Action
from engine.turns import Places, Reach, explore, landings
from hardware.debounce import bits

TURNS_KEPT = 12
SLICE = 8
"""States explored, or handfuls of candidates made, in one pass of the loop."""
HANDFUL = 3

Subset = int
"""Some of a turn's candidates, one bit each."""
Index = dict[Cells, Subset]
"""For each single cell, the candidates that do a certain thing there."""
Steps = list[tuple[Action, Any]]


class Source(Enum):
    """What decides the next action."""

    CHOICE = auto()
    REAL_DICE = auto()
    BOARD = auto()


class Walk(NamedTuple):
    """Some steps of a turn, and where they lead."""

    actions: tuple[Action, ...]
    state: Any
    end: Candidate
    is_felt: bool = True
    """Whether reeds showed that every piece had landed."""
    has_landed: bool = True
    """Whether they showed that the last one had, as for a card whose rider got on unfelt."""


class Turn:
    """All that the players can bring about from one state. It is complete once `work` has run out."""

    def __init__(self, turns: "Turns", state: Any, source: Source) -> None:
        self._turns, self.state, self.source = turns, state, source
        self.thrown, self.is_read = source is Source.REAL_DICE, source is not Source.BOARD
        self.base = Candidate((turns.position(state),), NOWHERE)
        self.start = Walk((), state, self.base)
        self.reeds, self.rules = turns.reeds, turns.match.rules
        rules, mover = self.rules, self.rules.mover(state)
        self.is_own = cache(lambda kind: rules.owner(kind) == mover)
        self.spares = tuple(rules.spare_pieces)
        self.candidates = [self.base]
        """Shortest first."""
        self._everything = self.longest = Subset(1)
        self._touching: Index = {}
        self._flipping: Index = {}
        """Those that leave an occupied cell empty, or an empty one occupied."""
        self._arriving: dict[Stack, Subset] = {}
        self._leaving: dict[Stack, Subset] = {}
        """For each stack of the start, those that take a piece from it."""
        self._at: dict[Places, Subset] = {rules.places(state): Subset(1)}
        self._ahead: dict[Any, Subset] = {}
        """For each state in which the turn goes on, those that it can still come to."""
        self._links: dict[Any, Steps] = {}
        """For each of those states, its steps."""
        self.removes = False
        """Whether any piece can leave the board."""
        self.work = self._work_out()

    def _work_out(self) -> Iterator[None]:
        rules, bit = self.rules, self._turns.bit
        found: list[Reach[Any]] = []
        if self.is_read:
            found = landings(rules, self.state) if self.thrown else (yield from self._explore())
        made = {self.state: self.base}
        counts = {(kind, cell): count for kind, cell, count in self.base.position}
        for number, reach in enumerate(sorted(found[1:], key=lambda reach: len(reach.way)), 1):
            position = self._turns.position(reach.state)
            before = made.get(reach.trail[-2:][0]) or self._along(reach.trail[:-1])
            touched, path = before.touched | occupancy(position ^ before.position), NOWHERE
            if reach.whole and reach.way == reach.actions and not before.touched:
                events = rules.play_again(reach.trail[-2], reach.actions[-1])[1]
                path = union(bit[space] for event in events if len(event.path) > 1 for space in event.path)
            trail = (*before.trail, position) if reach.way else before.trail
            self._add(candidate := Candidate(trail, touched, path, reach), reach.places, counts)
            made.setdefault(reach.trail[-1], candidate)
            if not number % HANDFUL:
                yield None
        later = [(state, steps) for state, steps in self._links.items() if state != self.state]
        for number, (state, steps) in enumerate(reversed(later), 1):
            self._ahead[state] = reduce(or_, [self._from(after) for _, after in steps], 0)
            if not number % HANDFUL:
                yield None
        self._ahead[self.state] = self._everything

    def _explore(self) -> Generator[None, None, list[Reach[Any]]]:
        work = explore(self.rules, self.state)
        while True:
            try:
                state, self._links[state] = next(work)
            except StopIteration as done:
                found: list[Reach[Any]] = done.value
                return found
            yield None

    def _along(self, states: tuple[Any, ...]) -> Candidate:
        trail = [self._turns.position(state) for state in states]
        return Candidate(trail, union(occupancy(position ^ trail[0]) for position in trail))

    def _add(self, candidate: Candidate, places: Places, counts: dict[tuple[str, Cells], int]) -> None:
        """`counts` is the position at the start."""
        this, start = Subset(1 << len(self.candidates)), self.base.position
        self.longest = this if candidate.steps > self.candidates[-1].steps else self.longest | this
        self._everything |= this
        self._at[places] = self._at.get(places, 0) | this
        self.candidates.append(candidate)
        self.removes = self.removes or any(len(b) < len(a) for a, b in pairwise(candidate.trail))
        turned, grown = candidate.turned if self.spares else NOWHERE, []
        for stack in candidate.position - start:
            if stack[2] > counts.get(stack[:2], 0):
                grown.append(stack[:2])
                if not stack[1] & turned:
                    self._arriving[stack] = self._arriving.get(stack, 0) | this
        for stack in start - candidate.position:
            if stack[:2] not in grown:
                self._leaving[stack] = self._leaving.get(stack, 0) | this
        for index, cells in (
            (self._touching, candidate.touched | candidate.path),
            (self._flipping, candidate.occupied ^ self.base.occupied),
        ):
            for cell in each(cells):
                index[cell] = index.get(cell, 0) | this

    def _from(self, state: Any) -> Subset:
        """The candidates that `state` stands in, or can still come to."""
        return self._at.get(self.rules.places(state), 0) | self._ahead.get(state, 0)

    def ahead_of(self, walk: Walk) -> Subset:
        return self._ahead.get(walk.state, 0) if self.goes_on(walk) else 0

    def goes_on(self, walk: Walk) -> bool:
        return not walk.actions or (walk.state in self._ahead and not self.thrown)

    def is_one_action(self, end: Candidate) -> bool:
        """Whether it is a whole turn that has no steps on the way."""
        return end.whole and not end.padded and (end.steps == 1 or self.thrown)

    def walk_on(self, walk: Walk, end: Candidate) -> Walk | None:
        """By the fewest steps, and of equally few the best for the mover. None if too few are left."""
        rules, reach, seat = self.rules, end.reach, self.state.turn
        if walk.end is end:
            return walk
        if reach and not walk.actions and ((end.whole and not end.padded) or self.thrown):
            return Walk(reach.actions, reach.state, end)
        if reach and not walk.actions and end.steps < 2:
            return Walk(reach.way, reach.trail[-1], end)
        wanted = reach.state if reach else self.state
        places = rules.places(wanted)
        target, tried = self._at[places], {walk.state}
        level = {walk.state: walk.actions} if self.ahead_of(walk) & target else {}
        while level:
            onward = {s: (*way, a) for last, way in level.items() for a, s in self.steps_from(last)}
            if there := [state for state in onward if rules.places(state) == places]:
                best = max(there, key=lambda state: rules.merit(state, seat) or (state == wanted,))
                return Walk(onward[best], best, end)
            level = {s: way for s, way in onward.items() if self._ahead.get(s, 0) & target and s not in tried}
            tried.update(level)
        return None

    def steps_from(self, state: Any) -> Iterable[tuple[Action, Any]]:
        return self._links.get(state) or self.rules.successors(state)

    def arrivals_after(self, standing: Candidate) -> Iterable[tuple[Stack, Subset]]:
        """Each stack that `standing` lacks, with the candidates that have it."""
        if standing is self.base:
            return self._arriving.items()
        position = standing.position
        back = [(stack, ~self._leaving.get(stack, 0)) for stack in self.base.position - position]
        return [*(item for item in self._arriving.items() if item[0] not in position), *back]

    def without(self, stack: Stack) -> Subset:
        """The candidates in which a piece has gone from this stack, and is still on the board somewhere."""
        if stack in self._arriving:
            return self._everything & ~self._arriving[stack]
        can_come = any(kind == stack[0] for kind, _, _ in self._arriving) or self.is_own(stack[0])
        return self._leaving.get(stack, 0) if can_come else 0

    def goes_there_and_back(self, end: Candidate) -> bool:
        """Whether it is whole only with further steps that move a piece, and not by a word such as `stop`."""
        if not (end.padded and end.reach):
            return False
        state = self.state
        for action in end.reach.actions[:-1]:
            state = self.rules.play_again(state, action)[0]
        return self.rules.places(state) != end.reach.places

    def may_be_half_of_another(self, end: Candidate) -> bool:
        """Whether a single action moves more pieces over the same cells, as castling does."""
        return end.steps == 1 and any(
            other.steps == 1 and other.carried > len(end.moves)
            for other in self.among(self.touching(end.touched))
        )

    def own_cells(self, candidate: Candidate) -> Cells:
        return union([cell for kind, cell, _ in candidate.position if self.is_own(kind)])

    @cached_property
    def movers(self) -> Cells:
        """Where the mover's pieces stand; of several, only those that can move."""
        own = self.own_cells(self.base)
        if not self.is_read or (own.bit_count() < 2 and not self.spares):
            return own
        starts = (m.start for c in self.candidates for m in c.moves if any(map(self.is_own, m.pieces)))
        return self._turns.reeds.with_alike(union(starts)) & own

    def among(self, subset: Subset) -> list[Candidate]:
        return [self.candidates[number] for number in bits(subset)]

    def shortest(self, subset: Subset) -> Candidate:
        return self.candidates[(subset & -subset).bit_length() - 1] if subset else self.base

    def touching(self, cells: Cells) -> Subset:
        """The candidates whose making touches or passes every one of `cells`."""
        subset = self._everything
        while cells and subset:
            cells ^= (cell := cells & -cells)
            subset &= self._touching.get(cell, 0)
        return subset

    def occupying(self, subset: Subset, occupied: Cells, empty: Cells) -> list[Candidate]:
        """Those of `subset` that leave these cells occupied, and those empty."""
        known, flipped = occupied | empty, occupied ^ self.base.occupied
        for cell, flipping in self._flipping.items():
            if cell & known:
                subset &= flipping if cell & flipped else ~flipping
        return [c for c in self.among(subset) if c.occupied & known == occupied]


class Turns:
    """One match as the reeds can see it. It only reads the match."""

    def __init__(self, match: Match[Any], reeds: Reeds, beside: tuple[str, ...]) -> None:
        self.match, self.reeds = match, reeds
        self.bit = {space: reeds.home_bit[cell] for space, cell in match.rules.layout.cells.items()}
        self.beside = union(self.bit[space] for space in beside)
        """Pieces that belong here may stand beside the board."""
        # Positions share their stacks, which spares the garbage collector most of its work.
        bit = self.bit
        self._stack = cache(lambda stack: (stack[0], bit[stack[1]], stack[2]))
        self._known: dict[tuple[Any, Source], Turn] = {}
        self._expected: dict[Turn, None] = {}

    def position(self, state: Any) -> Position:
        return frozenset(map(self._stack, self.match.rules.stacks(state)))

    def source(self, state: Any) -> Source:
        match = self.match
        if state.winner is not None or state.turn in match.bots:
            return Source.BOARD
        if not match.rules.chances(state):
            return Source.CHOICE
        return Source.REAL_DICE if match.dice is Dice.REAL and match.rules.throws(state) else Source.BOARD

    def expect(self, state: Any) -> Turn:
        """Have `think_ahead` work on this turn. That saves time later, and changes no verdict."""
        key = state, self.source(state)
        if (turn := self._known.pop(key, None)) is None:
            self._expected[turn := Turn(self, *key)] = None
        self._known[key] = turn
        return turn

    def of(self, state: Any) -> Turn:
        turn = self.expect(state)
        for _ in turn.work:
            pass
        self._expected.pop(turn, None)
        return turn

    def has_work(self) -> bool:
        return bool(self._expected) or len(self._known) > TURNS_KEPT

    def think_ahead(self) -> None:
        """Do one slice of the work on the turn that was expected last."""
        if len(self._known) > TURNS_KEPT:  # Even forgetting one takes a slice's time.
            self._expected.pop(self._known.pop(next(iter(self._known))), None)
        elif self._expected:
            turn = next(reversed(self._expected))
            if len(list(islice(turn.work, SLICE))) < SLICE:
                del self._expected[turn]
