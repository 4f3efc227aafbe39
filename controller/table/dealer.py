"""The board's dice and deck."""

from collections import deque
from random import Random
from typing import Any

from engine.match import Match
from engine.rules import HIDDEN, Action
from userfiles.errors import ReedlightError

SHUFFLE = "shuffle"
MOST_KEPT = 1000


class GivenError(ReedlightError):
    """A script has given dice or a card that the rules refuse."""


class Dealer:
    def __init__(self, seed: int | None) -> None:
        self.random = Random(seed)
        self.faces: deque[str] = deque()
        """What a script says the next dice will show."""
        self.cards: deque[str] = deque()
        self.foretold: deque[Action] = deque()
        """What a report says that chance came to."""
        self.dealt: deque[Action] = deque(maxlen=MOST_KEPT)
        """What chance has come to, for whoever records it to take."""

    def shuffle(self) -> int:
        """The seed of a set-up."""
        seed = self.random.getrandbits(64)
        if self.foretold and (told := self.foretold.popleft())[0] == SHUFFLE and told[-1].isdecimal():
            seed = int(told[-1])
        self.dealt.append((SHUFFLE, str(seed)))
        return seed

    def chance(self, match: Match[Any]) -> Action:
        """What the chance that is due comes to."""
        action, state = self._chance(match), match.state
        if self.foretold and (told := self.foretold.popleft()) in (
            *match.rules.chances(state),
            *match.rules.throws(state),
        ):
            action = told
        self.dealt.append(action)
        return action

    def _chance(self, match: Match[Any]) -> Action:
        """One that was taken back comes again."""
        rules, state = match.rules, match.state
        odds = rules.chances(state)
        first, thrown = next(iter(odds)), rules.throws(state)
        given = self.faces if thrown else self.cards
        # Dice that a script gave for this throw are spent on it, whatever it comes to.
        words = [
            given.popleft() for _ in range(min(len(given), len(first) - 1 if HIDDEN not in first else 0))
        ]
        if (owed := match.owed(first[0])) and (owed in odds or owed in thrown):
            return owed
        action = self.random.choices(list(odds), [float(chance) for chance in odds.values()])[0]
        action = (action[0], *words, *action[1 + len(words) :])
        if words and action not in odds:
            try:
                rules.apply(state, action)
            except ReedlightError as error:
                raise GivenError(error.cause) from None
        return action
