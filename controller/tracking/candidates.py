"""Positions as counts of interchangeable pieces, and the ways of getting from one to another."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple

from controller.tracking.reeds import NOWHERE, Cells, each, union
from engine.turns import Reach

Stack = tuple[str, Cells, int]
"""A kind of piece, a cell, and how many of them stand there."""
Position = frozenset[Stack]
"""The pieces that it leaves out are off the board."""


class Move(NamedTuple):
    """Pieces that go together, such as a card and its riders. Either end may be NOWHERE."""

    pieces: tuple[str, ...]
    start: Cells
    end: Cells
    route: Cells


@lru_cache(maxsize=256)
def occupancy(position: Position) -> Cells:
    return Cells(sum({cell for _, cell, _ in position}))


@lru_cache(maxsize=256)
def piece_count(position: Position) -> int:
    return sum(count for _, _, count in position)


def pieces_on(position: Position, cell: Cells) -> list[str]:
    return sorted(kind for kind, place, count in position if place == cell for _ in range(count))


def crowds_in(position: Position) -> Cells:
    once = twice = NOWHERE
    for _, cell, count in position:
        twice |= cell if count > 1 else cell & once
        once |= cell
    return twice


class Candidate:
    """A way for the pieces to go: through the positions of `trail`, passing over the cells of `path`."""

    def __init__(
        self,
        trail: Sequence[Position],
        touched: Cells,
        path: Cells = NOWHERE,
        reach: Reach[Any] | None = None,
    ) -> None:
        """`touched` is where pieces leave or land on the way. With no `reach`, it is no part of a turn."""
        self.trail, self.touched, self.path, self.reach = trail, touched, path, reach
        self.start, self.position, self.steps = trail[0], trail[-1], len(trail) - 1
        self.occupied = occupancy(self.position)
        self.whole = bool(reach and reach.whole)
        self.padded = bool(reach and len(reach.actions) > self.steps)
        """Whether the turn is whole only with further steps, there and back."""

    @classmethod
    def between(cls, start: Position, end: Position, path: Cells = NOWHERE) -> "Candidate":
        return cls((start, end), occupancy(start ^ end), path)

    @cached_property
    def moves(self) -> list[Move]:
        growth = {(kind, cell): -count for kind, cell, count in self.start - self.position}
        for kind, cell, count in self.position - self.start:
            growth[kind, cell] = growth.get((kind, cell), 0) + count
        starts_and_ends: dict[str, tuple[list[Cells], list[Cells]]] = {}
        for (kind, cell), count in sorted(growth.items()):
            starts_and_ends.setdefault(kind, ([], []))[count > 0].extend([cell] * abs(count))
        passed: dict[str, Cells] = {}
        for position in self.trail[1:-1]:
            for kind, cell, _ in position - self.start:
                passed[kind] = passed.get(kind, NOWHERE) | cell
        together: dict[tuple[Cells, Cells], Move] = {}
        for kind, (starts, ends) in starts_and_ends.items():
            for start, end in zip_longest(starts, ends, fillvalue=NOWHERE):
                pieces, _, _, route = together.get((start, end)) or ((), start, end, start | end | self.path)
                together[start, end] = Move((*pieces, kind), start, end, route | passed.get(kind, NOWHERE))
        return list(together.values())

    def lands_alone(self, closed: Cells) -> bool:
        """Whether pieces move, and each ends alone on a cell that was empty and is now among `closed`."""
        fresh = self.occupied & closed & ~occupancy(self.start)
        return 0 < fresh.bit_count() == sum([count for _, _, count in self.position - self.start])

    @cached_property
    def unmoved(self) -> Cells:
        """Where some piece stands both before and after."""
        before = {(kind, cell) for kind, cell, _ in self.start}
        return union([cell for kind, cell, _ in self.position if (kind, cell) in before])

    @cached_property
    def joined(self) -> Cells:
        """Where a move ends among other pieces."""
        ends = [move.end for move in self.moves]
        return union(end for end in ends if end & self.unmoved or ends.count(end) > 1)

    @cached_property
    def removed(self) -> Cells:
        """Where pieces leave the board from."""
        if piece_count(self.position) >= piece_count(self.start):
            return NOWHERE
        return union(move.start for move in self.moves if not move.end)

    @cached_property
    def turned(self) -> Cells:
        """Where a piece only changes its kind, as a disc does that is turned over."""
        off = union(move.start for move in self.moves if not move.end)
        on = union(move.end for move in self.moves if not move.start)
        return NOWHERE if off & ~on else off  # If one leaves from elsewhere, it is promoted as it captures.

    @property
    def captures(self) -> list[Move]:
        """The moves that end in the place of another piece."""
        return [move for move in self.moves if move.end & occupancy(self.start) & ~self.unmoved]

    @property
    def carried(self) -> int:
        """How many of its moves go from one cell to another."""
        return sum(bool(move.start and move.end) for move in self.moves)

    @cached_property
    def jostled(self) -> Cells:
        """Where a piece that has moved is joined by another, or left by one."""
        return self.joined | union(map(crowds_in, self.trail[1:-1])) & ~crowds_in(self.position)

    @cached_property
    def turning_point(self) -> Position | None:
        """The last position before a piece went back to where it began, if one did."""
        both = self.start & self.position
        return next((position for position in reversed(self.trail) if both - position), None)

    def after_only(self, moves: Sequence[Move]) -> Position:
        """The position once just these of its moves are made."""
        pieces = Counter({(kind, cell): count for kind, cell, count in self.start})
        for move in moves:
            pieces.subtract((kind, move.start) for kind in move.pieces)
            pieces.update((kind, move.end) for kind in move.pieces)
        return frozenset((kind, cell, count) for (kind, cell), count in pieces.items() if cell and count > 0)

    def could_stand_on(self, cells: Cells) -> bool:
        """Whether each of `cells` can have a moving piece of its own, somewhere along its route."""
        routes = [move.route for move in self.moves for _ in move.pieces]
        given: dict[int, Cells] = {}

        def give(cell: Cells, tried: set[int]) -> bool:
            for piece, route in enumerate(routes):
                if route & cell and piece not in tried:
                    tried.add(piece)
                    if piece not in given or give(given[piece], tried):
                        given[piece] = cell
                        return True
            return False

        return all(give(cell, set()) for cell in each(cells))
