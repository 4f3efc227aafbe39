"""Positions as counts of interchangeable pieces, and the ways of getting from one to another."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, NamedTuple

from controller.tracking.reeds import NOWHERE, Cells, each, union
from engine.turns import Reach

Position = frozenset[tuple[str, Cells, int]]
"""Each kind of piece, a cell, and how many of them stand there. The rest are off the board."""


class Move(NamedTuple):
    """Pieces that go together, such as a card and its riders. Either end may be NOWHERE."""

    pieces: tuple[str, ...]
    start: Cells
    end: Cells
    route: Cells


def occupancy(position: Position) -> Cells:
    return Cells(sum({cell for _, cell, _ in position}))


def counted(position: Position) -> Counter[tuple[str, Cells]]:
    return Counter({(kind, cell): count for kind, cell, count in position})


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
        before, after = counted(self.start - self.position), counted(self.position - self.start)
        left, came = sorted((before - after).elements()), sorted((after - before).elements())
        together: dict[tuple[Cells, Cells], list[str]] = {}
        for kind in sorted({kind for kind, _ in left + came}):
            starts, ends = ([cell for other, cell in cells if other == kind] for cells in (left, came))
            for start, end in zip_longest(starts, ends, fillvalue=NOWHERE):
                together.setdefault((start, end), []).append(kind)
        on_the_way = [stack for position in self.trail[1:-1] for stack in position - self.start]
        return [
            Move(
                tuple(kinds),
                start,
                end,
                union([start, end, self.path, *(c for k, c, _ in on_the_way if k in kinds)]),
            )
            for (start, end), kinds in together.items()
        ]

    @cached_property
    def unmoved(self) -> Cells:
        """Where some piece stands both before and after."""
        before = {stack[:2] for stack in self.start}
        return union([cell for kind, cell, _ in self.position if (kind, cell) in before])

    @cached_property
    def joined(self) -> Cells:
        """Where a move ends among other pieces."""
        ends = [move.end for move in self.moves]
        return union(end for end in ends if end & self.unmoved or ends.count(end) > 1)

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
        pieces = counted(self.start)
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
