"""Looks ahead in Wicket. A turn has some 130 ends, so a few promising ones are played on for some rounds."""

from itertools import takewhile

from controller.games.wicket.advisor_tours import Route, tours_of
from engine.turns import Reach
from engine.wicket.rules import WicketRules, WicketState

Turn = Reach[WicketState]

NODES = 240
"""Positions whose next step is worked out, for one hint."""
TURNS_AHEAD = 8
RIVAL_WEIGHT = 0.8
"""Below 1, so that a step on is worth more than a step that only sets a rival back."""
FADING = 0.9
"""How much each later turn counts, against the one before it."""
WON = 10
"""In steps of lead."""


class Outlook:
    """The game as one seat sees it, for the length of one hint."""

    def __init__(self, rules: WicketRules, seat: int) -> None:
        self.rules, self.seat = rules, seat
        self.seats = len(rules.ewoks)
        self.rivals = [(seat + later - 1) % self.seats + 1 for later in range(1, self.seats)]
        self._tours = tours_of(rules.board)
        self._doors = [rules.board.doors[ewok] for ewok in rules.ewoks]
        self._known: dict[tuple[str, str, int, tuple[str, ...]], int] = {}
        self._next: dict[WicketState, WicketState] = {}

    def _standing(self, state: WicketState, seat: int) -> tuple[str, str, int, tuple[str, ...]]:
        return self._doors[seat - 1], state.at[seat - 1], state.foods[seat - 1], state.at[self.seats :]

    def tour(self, state: WicketState, seat: int) -> int:
        """The steps that `seat` still needs."""
        if state.winner == seat:
            return 0
        standing = self._standing(state, seat)
        if (steps := self._known.get(standing)) is None:
            steps = self._known[standing] = self._tours.steps(*standing)
        return steps

    def route(self, state: WicketState, seat: int) -> Route:
        return self._tours.route(*self._standing(state, seat))

    def lead(self, state: WicketState) -> float:
        return RIVAL_WEIGHT * min(self.tour(state, rival) for rival in self.rivals) - self.tour(
            state, self.seat
        )

    def best(self, turns: list[Turn]) -> Turn:
        # Turns that differ only in a card that matters to nobody would crowd out the other ideas.
        ideas: dict[object, Turn] = {}
        for turn in sorted(turns, key=lambda turn: -self.lead(turn.state)):
            ideas.setdefault((turn.state.at[: self.seats], self.lead(turn.state)), turn)
        affordable = takewhile(lambda _: len(self._next) < NODES, ideas.values())
        return max(affordable, key=lambda turn: self._played_on(turn.state))

    def _played_on(self, state: WicketState) -> float:
        """The lead, summed over the coming turns."""
        total = self.lead(state)
        for later in range(1, TURNS_AHEAD + 1):
            mover = state.turn
            while state.turn == mover and not state.winner:
                state = self.likely_step(state)
            prize = 0 if state.winner is None else WON if state.winner == self.seat else -WON
            total += FADING**later * (self.lead(state) + prize)
        return total

    def likely_step(self, state: WicketState) -> WicketState:
        """One that shortens the mover's tour, and of those the least help to the others."""
        if state not in self._next:
            mover = state.turn
            onward = [(self.tour(after, mover), after) for _, after in self.rules.successors(state)]
            shortest = min(steps for steps, _ in onward)
            others = self.rivals if mover == self.seat else [self.seat]
            self._next[state] = max(
                (after for steps, after in onward if steps == shortest),
                key=lambda after: min(self.tour(after, other) for other in others),
            )
        return self._next[state]
