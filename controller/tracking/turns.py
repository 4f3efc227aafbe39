"""The candidates of a turn. Working them out is the dear part, so it is done ahead, a slice at a time."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import Any

from controller.tracking.candidates import Candidate, Position, occupancy
from controller.tracking.reeds import NOWHERE, Cells, Reeds, each, union
from controller.tracking.verdicts import Legal
from engine.match import Dice, Match
from engine.turns import Reach, explore, landings

TURNS_KEPT = 12
SLICE = 10
"""States explored, or handfuls of candidates made, in one pass of the loop."""
HANDFUL = 5


class Source(Enum):
    """What decides the next action."""

    CHOICE = auto()
    REAL_DICE = auto()
    BOARD = auto()


class Turn:
    """All that the players can bring about from one state. It is complete once `work` has run out."""

    def __init__(self, turns: "Turns", state: Any, source: Source) -> None:
        self._turns, self.state, self.source = turns, state, source
        self.thrown, self.is_read = source is Source.REAL_DICE, source is not Source.BOARD
        here, rules = turns.position(state), turns.match.rules
        self.base = Candidate((here,), NOWHERE)
        self.mover = rules.mover(state)
        self.candidates = [self.base]
        self._touching: dict[Cells, list[Candidate]] = {NOWHERE: self.candidates}
        self._arrivals: dict[Candidate, tuple[Cells, Cells]] = {self.base: (NOWHERE, NOWHERE)}
        """Where any piece has come to, and where the mover's own has."""
        self._areas: dict[str, Cells] = {}
        self._legal: dict[tuple[Cells, Cells], Legal] = {}
        self.work = self._work_out()

    def _work_out(self) -> Iterator[None]:
        rules, bit, here = self._turns.match.rules, self._turns.bit, self.base.position
        found: list[Reach[Any]] = []
        if self.is_read:
            found = landings(rules, self.state) if self.thrown else (yield from explore(rules, self.state))
        counts = {(kind, cell): count for kind, cell, count in here}
        made = {self.state: self.base}
        for number, reach in enumerate(sorted(found[1:], key=lambda reach: len(reach.way)), 1):
            position = self._turns.position(reach.state)
            before = made.get(reach.trail[-2:][0]) or self._along(reach.trail[:-1])
            touched, path = before.touched | occupancy(position ^ before.position), NOWHERE
            if reach.whole and len(reach.actions) == 1:
                events = rules.play(self.state, reach.actions[0])[1]
                path = union(bit[space] for event in events if len(event.path) > 1 for space in event.path)
            candidate = Candidate(
                (*before.trail, position) if reach.way else before.trail, touched, path, reach
            )
            made.setdefault(reach.trail[-1], candidate)
            anyone = own = NOWHERE
            for kind, cell, count in position - here:
                if count > counts.get((kind, cell), 0):
                    anyone, own = anyone | cell, own | cell if self.is_own(kind) else own
                    self._areas[kind] = self._areas.get(kind, NOWHERE) | cell
            self._arrivals[candidate] = anyone, own
            for cell in (NOWHERE, *each(touched | path)):
                self._touching.setdefault(cell, []).append(candidate)
            if not number % HANDFUL:
                yield None
        self.legal(NOWHERE, NOWHERE)

    def _along(self, states: tuple[Any, ...]) -> Candidate:
        trail = [self._turns.position(state) for state in states]
        return Candidate(trail, union(occupancy(position ^ trail[0]) for position in trail))

    def is_own(self, kind: str) -> bool:
        return self._turns.match.rules.owner(kind) == self.mover

    def own_cells(self, candidate: Candidate) -> Cells:
        return union([cell for kind, cell, _ in candidate.position if self.is_own(kind)])

    def touching(self, cells: Cells) -> list[Candidate]:
        """The candidates whose making touches or passes every one of `cells`, shortest first."""
        some = self._touching.get(cells & -cells, [])
        return [c for c in some if not cells & ~(c.touched | c.path)] if cells & cells - 1 else some

    def legal(self, new: Cells, gone: Cells) -> Legal:
        """What is still open once pieces have reached `new`. With a piece in the air, only its spaces."""
        if (known := self._legal.get((new, gone))) is not None:
            return known
        areas, names = self._areas, self._turns.reeds.names
        lifted = {
            cell: kind
            for kind, cell, _ in sorted(self.base.position)
            if cell & gone and kind in areas and not areas[kind] & new
        }
        in_hand = union(areas.get(kind, NOWHERE) for kind, cell, _ in self.base.position if cell in lifted)
        narrowed = self.touching(new | union(lifted))
        anyone = own = on_the_way = NOWHERE
        longest = self.candidates[-1].steps
        for candidate in narrowed or self.touching(new):
            arrivals, own_arrivals = self._arrivals[candidate]
            anyone, own = anyone | arrivals, own | own_arrivals
            if candidate.steps < longest:
                on_the_way |= own_arrivals
        if narrowed and in_hand:
            anyone, own = anyone & in_hand, own & in_hand
        legal = Legal(
            names(own & ~on_the_way),
            names(own & on_the_way),
            names(anyone & ~own),
            tuple((names(cell)[0], kind) for cell, kind in lifted.items()),
        )
        if len(self._legal) < len(self.candidates):
            self._legal[new, gone] = legal
        return legal


class Turns:
    """One match as the reeds can see it. It only reads the match."""

    def __init__(self, match: Match[Any], reeds: Reeds, beside: tuple[str, ...]) -> None:
        self.match, self.reeds = match, reeds
        self.bit = {space: reeds.bit[cell] for space, cell in match.rules.layout.cells.items()}
        self.beside = union(self.bit[space] for space in beside)
        """Pieces that belong here may stand beside the board."""
        self._known: dict[tuple[Any, Source], Turn] = {}
        self._expected: dict[Turn, None] = {}

    def position(self, state: Any) -> Position:
        bit = self.bit
        return frozenset([(kind, bit[space], count) for kind, space, count in self.match.rules.stacks(state)])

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
        if len(self._known) > TURNS_KEPT:
            self._expected.pop(self._known.pop(next(iter(self._known))), None)
        return turn

    def of(self, state: Any) -> Turn:
        turn = self.expect(state)
        for _ in turn.work:
            pass
        self._expected.pop(turn, None)
        return turn

    def think_ahead(self) -> bool:
        """Do one slice of the work on the turn that was expected last. False when none is left."""
        if self._expected and len(list(islice((turn := next(reversed(self._expected))).work, SLICE))) < SLICE:
            del self._expected[turn]
        return bool(self._expected)
