"""Looks ahead in Wicket. A turn has some 130 ends, so a few promising ones are played on for some rounds."""

from controller.games.wicket.advisor_tours import Route, tours_of
from engine.wicket.rules import STEPS_A_TURN, WicketRules, WicketState
from reedlight import Reach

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

    def __init__(self, rules: WicketRules, state: WicketState, seat: int) -> None:
        self.rules, self.seat = rules, seat
        self.seats = len(state.ewoks)
        after_it = ((seat + later - 1) % self.seats + 1 for later in range(1, self.seats))
        self.rivals = [rival for rival in after_it if rival not in rules.gone(state)]
        self._tours = tours_of(rules.board, rules.foods_to_win)
        self._doors = [rules.board.doors[ewok] for ewok in state.ewoks]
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

    def best(self, start: WicketState, turns: list[Turn]) -> Turn:
        """A turn that is mostly spite is taken only if it wins the race: otherwise nobody would get on."""
        # Turns that differ only in a card that matters to nobody would crowd out the other ideas.
        ideas: dict[object, Turn] = {}
        for turn in sorted(turns, key=lambda turn: -self.lead(turn.state)):
            after = turn.state
            ideas.setdefault((after.at[: self.seats], self.tour(after, self.seat), self.lead(after)), turn)
        shortest = min(self.tour(turn.state, self.seat) for turn in turns)
        in_sight = self.tour(start, self.seat) <= STEPS_A_TURN * (1 + TURNS_AHEAD // (len(self.rivals) + 1))
        scores: list[tuple[bool, bool, float, Turn]] = []
        for turn in ideas.values():
            fair = self.tour(turn.state, self.seat) == shortest or self._gets_on(start, turn.state)
            if fair or in_sight:
                lead, wins = self._played_on(turn.state)
                scores.append((wins, fair, lead, turn))
            if len(self._next) >= NODES:
                break
        return max(scores, key=lambda score: score[:3])[3]

    def _gets_on(self, before: WicketState, after: WicketState) -> bool:
        harm = max(self.tour(after, rival) - self.tour(before, rival) for rival in self.rivals)
        return self.tour(before, self.seat) - self.tour(after, self.seat) > harm

    def _played_on(self, state: WicketState) -> tuple[float, bool]:
        """The lead, summed over the coming turns; and whether this seat wins in them."""
        total = self.lead(state)
        for later in range(1, TURNS_AHEAD + 1):
            mover = state.turn
            while state.turn == mover and not state.winner:
                state = self.likely_step(state)
            prize = 0 if state.winner is None else WON if state.winner == self.seat else -WON
            total += FADING**later * (self.lead(state) + prize)
        return total, state.winner == self.seat

    def likely_step(self, state: WicketState) -> WicketState:
        if state not in self._next:
            self._next[state] = self._choose_step(state)
        return self._next[state]

    def _choose_step(self, state: WicketState) -> WicketState:
        """One that stops a win; or else one that shortens the mover's tour, and helps the others least."""
        mover, onward = state.turn, [after for _, after in self.rules.successors(state)]
        others = self.rivals if mover == self.seat else [self.seat]

        def nearest(after: WicketState) -> int:
            return min(self.tour(after, other) for other in others)

        if STEPS_A_TURN - state.steps_left < nearest(state) <= STEPS_A_TURN:
            block = max(onward, key=nearest)
            if nearest(block) > nearest(state) and self.tour(state, mover) > state.steps_left:
                return block
        tours = [self.tour(after, mover) for after in onward]
        shortest = min(tours)
        return max(
            (after for after, tour in zip(onward, tours, strict=True) if tour == shortest), key=nearest
        )
