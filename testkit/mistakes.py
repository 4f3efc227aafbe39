"""What a child may do in place of a right move."""

from typing import NamedTuple

from engine.wicket.board import CARDS
from userfiles.cells import coordinates

SPARE = "spare magnet"


class Mistake(NamedTuple):
    kind: str
    moves: list
    """Pieces, and the cell that they are taken to."""
    presses_ok: bool = False


class Mistakes:
    """In place of taking `pieces` to `cell`, while each piece stands as `where` says."""

    def __init__(self, rules, state, where, pieces, cell, random):
        self.rules, self.state, self.where, self.random = rules, state, where, random
        self.pieces, self.start, self.cell = pieces, where[pieces[0]], cell
        self.spaces = list(rules.layout.cells.values())

    def pick(self):
        own = self.in_kiwetin() if self.rules.name == "kiwetin" else self.in_wicket()
        return self.random.choice([*self.in_any_game(), *own])

    def nearby(self):
        x, y = coordinates(self.cell)
        others = [cell for cell in self.spaces if cell not in (self.cell, self.start)]
        return [c for c in others if max(abs(coordinates(c)[0] - x), abs(coordinates(c)[1] - y)) <= 2]

    def somewhere(self, share_nearby):
        anywhere = [cell for cell in self.spaces if cell != self.start]
        return self.random.choice(self.nearby() if self.random.random() < share_nearby else anywhere)

    def in_any_game(self):
        where, choice = self.where, self.random.choice
        yield Mistake("a wrong space", [(self.pieces, self.somewhere(0.7))])
        yield Mistake("a spare magnet", [([SPARE], self.somewhere(0.5))])
        yield Mistake("OK too early", [], presses_ok=True)
        if others := [piece for piece in where if piece not in self.pieces and where[piece] != self.cell]:
            yield Mistake("the wrong piece", [([choice(others)], self.cell)])
        seats = self.rules.describe(self.state).seats
        rival = seats[self.state.turn % len(seats)].piece
        if rival not in self.pieces and (onward := self.onward(where[rival])):
            yield Mistake("the wrong player", [([rival], choice(onward))])

    def in_kiwetin(self):
        for further in self.spaces[self.spaces.index(self.cell) + 1 :][:1]:
            if further != self.start:
                yield Mistake("one space too far", [(self.pieces, further)])

    def in_wicket(self):
        board, where, pieces, choice = self.rules.board, self.where, self.pieces, self.random.choice
        if len(pieces) > 1:
            card = [piece for piece in pieces if piece in CARDS] or pieces[:1]
            yield Mistake("a rider left behind", [(card, self.cell)])
            too_far = board.docks.get(self.cell) or choice(self.nearby())
            yield Mistake("a ridden card too far", [(pieces, too_far)])
        card = choice(CARDS)
        if outline := board.outlines[card].get(where[card]):
            load = [piece for piece in where if where[piece] == where[card]]
            there_and_back = [(load, choice(outline)), (load, where[card])]
            yield Mistake("a card put back, then OK", there_and_back, presses_ok=True)

    def onward(self, cell):
        """Where the piece on `cell` could go if it were its turn."""
        if self.rules.name == "kiwetin":
            here = self.spaces.index(cell)
            return self.spaces[here + 2 : here + 6]
        reached, board = {cell}, self.rules.board
        for _ in range(3):
            reached |= {to for at in reached for to in board.paths.get(at, ()) if to not in board.card_area}
        return sorted(reached - {cell})
