"""The board's dice and deck."""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any

from engine.match import Match
from engine.rules import HIDDEN, Action
from userfiles.errors import MalformedError, ReedlightError

SHUFFLE = "shuffle"
MOST_FORETOLD = 1000
"""Of dice, of cards and of chance lines, that may be waiting to come."""


class GivenError(ReedlightError):
    """A script has given dice or a card that the rules refuse."""


class Dealer:
    """It decides whatever is left to chance, unless a script has foretold that."""

    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed)
        self._faces: deque[str] = deque()
        """What a script says the next dice will show."""
        self.cards: deque[str] = deque()
        self._foretold: deque[Action] = deque()
        """What a report says that chance came to."""
        self._dealt: list[Action] = []

    def foretell(self, verb: str, words: Sequence[str]) -> None:
        """`verb` is that of a script's line: dice, cards or chance."""
        if verb == "chance":
            if len(self._foretold) >= MOST_FORETOLD:
                raise MalformedError(f"the limit is {MOST_FORETOLD:,} chance lines waiting at once.")
            self._foretold.append(tuple(words))
            return
        waiting = self._faces if verb == "dice" else self.cards
        if len(waiting) + len(words) > MOST_FORETOLD:
            raise MalformedError(f"the limit is {MOST_FORETOLD:,} {verb} waiting at once.")
        waiting.extend(words)

    def take_dealt(self) -> list[Action]:
        """What chance has come to since this was last asked."""
        dealt, self._dealt = self._dealt, []
        return dealt

    def shuffle(self) -> int:
        """The seed of a set-up."""
        seed = self._random.getrandbits(64)
        if self._foretold and (told := self._foretold.popleft())[0] == SHUFFLE and told[-1].isdecimal():
            seed = int(told[-1])
        self._dealt.append((SHUFFLE, str(seed)))
        return seed

    def chance(self, match: Match[Any]) -> Action:
        """What the chance that is due comes to."""
        action, state = self._chance(match), match.state
        if self._foretold and (told := self._foretold.popleft()) in (
            *match.rules.chances(state),
            *match.rules.throws(state),
        ):
            action = told
        self._dealt.append(action)
        return action

    def _chance(self, match: Match[Any]) -> Action:
        """One that was taken back comes again."""
        rules, state = match.rules, match.state
        odds = rules.chances(state)
        first, thrown = next(iter(odds)), rules.throws(state)
        given = self._faces if thrown else self.cards
        # Dice that a script gave for this throw are spent on it, whatever it comes to.
        words = [
            given.popleft() for _ in range(min(len(given), len(first) - 1 if HIDDEN not in first else 0))
        ]
        if (owed := match.owed(first[0])) and (owed in odds or owed in thrown):
            return owed
        action = self._random.choices(list(odds), [float(chance) for chance in odds.values()])[0]
        action = (action[0], *words, *action[1 + len(words) :])
        if words and action not in odds:
            try:
                rules.apply(state, action)
            except ReedlightError as error:
                raise GivenError(error.cause) from None
        return action
