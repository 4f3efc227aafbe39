"""Rules that allow only the next action of a guided game."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from engine.rules import Action, Rules, State


class Narrowed(Rules[State]):
    """To be mixed in before a game's own rules. Those hold alone wherever nothing is `due`."""

    is_guided = True
    due: Mapping[State, Action] = {}

    def actions(self, state: State) -> Sequence[Action]:
        return [action for action in super().actions(state) if self._allows(state, action)]

    def successors(self, state: State) -> Iterable[tuple[Action, State]]:
        return [(action, after) for action, after in super().successors(state) if self._allows(state, action)]

    def chances(self, state: State) -> Mapping[Action, Fraction]:
        odds = super().chances(state)
        return {self.due[state]: Fraction(1)} if odds and state in self.due else odds

    def _allows(self, state: State, action: Action) -> bool:
        return self.due.get(state, action) == action


def narrowed(kind: type[Rules[Any]]) -> type[Narrowed[Any]]:
    return type(kind.__name__, (Narrowed, kind), {})
