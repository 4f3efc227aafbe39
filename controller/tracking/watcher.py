"""What the ways of watching the pieces share: their inputs, their patience, and the way back."""

from abc import ABC, abstractmethod

from controller.tracking.candidates import Candidate, Position, crowds_in, occupancy, pieces_on
from controller.tracking.excuses import Moment, Readings, missing
from controller.tracking.reeds import NOWHERE, Cells, each, union
from controller.tracking.turns import Turn, Turns
from controller.tracking.verdicts import Commit, Errands, Verdict

REST_MS = 500
"""How long pieces rest before the board makes anything of it. A slide over a reed is shorter."""
THROWN_REST_MS = 1500
"""Longer with real dice: a pawn that is counted along passes the spaces of the lower throws."""
LOST_MS = 1800
"""How long a piece may rest where nothing explains it."""
HANDS = 2
"""More spaces than this cannot all be empty because their pieces are being held."""


class Watcher(ABC):
    """`now_ms` is always the time of the call. Tracker says what each method is for."""

    def __init__(self, turns: Turns, turn: Turn, readings: Readings) -> None:
        self.turns, self.turn, self.reeds, self.readings = turns, turn, turns.reeds, readings
        self.changed_ms = readings.moments[-1].at_ms
        self.presses = 0
        """Of OK, since a reed last changed."""

    def sense(self, now_ms: int) -> None:
        self.readings = self.readings.then(Moment(now_ms, self.reeds.closed), self.reeds.trusted)
        self.changed_ms, self.presses = now_ms, 0

    @abstractmethod
    def standing(self, *, assume_made: bool) -> Position:
        """Where the pieces are. `assume_made` decides for the moves that no reed can tell."""

    @abstractmethod
    def off_reed(self) -> Cells: ...

    @abstractmethod
    def watch(self, now_ms: int) -> Verdict: ...

    @abstractmethod
    def confirm(self, now_ms: int, *, lost: bool) -> Verdict: ...

    @abstractmethod
    def push(self, cell: Cells, now_ms: int) -> Verdict | None: ...

    def lead_to_record(self, now_ms: int) -> Verdict:
        return self.watch(now_ms)

    def decline(self, now_ms: int) -> Verdict:
        return self.watch(now_ms)

    def overrule(self, now_ms: int, *, lost: bool) -> Verdict:
        return self.confirm(now_ms, lost=lost)

    def resting_turn(self) -> Commit | None:
        return None

    def is_mid_turn(self) -> bool:
        return False

    def checks(self) -> list[int]:
        """The times at which the verdict may change by itself."""
        return []

    def errands(self, goal: Candidate, unconfirmed: Cells = NOWHERE) -> Errands:
        """What leads to `goal`. It names the pieces that are out of place, and no others on their spaces."""
        readings, name = self.readings, self.reeds.name
        extra = self.reeds.closed & ~(goal.occupied & readings.closed)
        absent = missing(goal, readings)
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
        suspects = self._unfelt(goal) if extra & ~not_yet and not (absent or unconfirmed) else NOWHERE
        if extra and self.presses and not absent:  # The players disagree, so pieces may have changed places.
            suspects = goal.occupied
        return Errands(
            put,
            self.reeds.names(extra),
            {name[move.start]: move.pieces[0] for move in due if move.start and move.end},
            self.reeds.names(goal.path & union(move.route for move in due)),
            {name[cell]: pieces_on(goal.position, cell) for cell in each(suspects)},
            [piece for move in due if move.start & extra and not move.end for piece in move.pieces],
            bool(put) and all(not move.start for move in due if move.end) and not absent & goal.unmoved,
        )

    def _unfelt(self, goal: Candidate) -> Cells:
        """The cells that a piece could have left with no reed to tell."""
        return crowds_in(goal.position) | goal.occupied & (self.readings.off_reed | ~self.readings.closed)

    def is_swept(self, absent: Cells, occupied: Cells) -> bool:
        felt = occupied & self.reeds.trusted & ~self.turns.beside
        return absent.bit_count() > HANDS or bool(absent and not self.reeds.closed and felt.bit_count() > 1)
