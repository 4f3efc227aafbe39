"""The board's dice and deck."""

from collections import deque
from random import Random
from typing import Any

from engine.match import Match
from engine.rules import HIDDEN, Action


class Dealer:
    def __init__(self, seed: int | None) -> None:
        self.random = Random(seed)
        self.faces: deque[str] = deque()
        """What a script says the next dice will show."""
        self.cards: deque[str] = deque()

    def chance(self, match: Match[Any]) -> Action:
        """What the chance that is due comes to. One that was taken back comes again."""
        rules, state = match.rules, match.state
        odds = rules.chances(state)
        first, thrown = next(iter(odds)), rules.throws(state)
        owed = match.owed(first[0])
        if owed in odds or owed in thrown:
            assert owed is not None
            return owed
        given = self.faces if thrown else self.cards
        if not given or HIDDEN in first:
            return self.random.choices(list(odds), [float(chance) for chance in odds.values()])[0]
        rest = self.random.choice(list(odds))
        return (first[0], *(given.popleft() if given else word for word in rest[1:]))
