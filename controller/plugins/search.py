"""The default advisor: a search that knows only the protocol."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Generic, NamedTuple

from controller.plugins.words import Words
from engine.match import Level
from engine.rules import DRAW, Action, Rules, State
from engine.turns import reaches

NODES = 1500
DEEPEST: dict[str, int] = {Level.EASY: 1, Level.NORMAL: 1, Level.HARD: 12}
"""Actions looked at after the seat's own."""
EASY_GUESSES = 0.5
WON = 1e6

Evaluate = Callable[[Rules[State], State, int], float]


class Advice(NamedTuple):
    """What to play, and the reason in a sentence."""

    actions: tuple[Action, ...]
    """Empty if the best is to leave it to the dice."""
    why: str


def luck_of(*position: object) -> Random:
    """The same luck for the same position, in every process. Sets of strings have no such fixed `repr`."""
    return Random(repr(position))


class _OutOfNodesError(Exception):
    """The search has used up its allowance."""


class _Search(Generic[State]):
    """Expectimax with alpha-beta pruning, in which every other seat plays against this one."""

    def __init__(self, evaluate: Evaluate[State], rules: Rules[State], seat: int) -> None:
        self.evaluate, self.rules, self.seat = evaluate, rules, seat
        self.nodes = 0

    def value(
        self, state: State, depth: int, least: float = -inf, most: float = inf, *, may_choose: bool = True
    ) -> float:
        """It is exact only between `least` and `most`: outside them, a player would go elsewhere."""
        self.nodes += 1
        if state.winner is not None:
            return 0 if state.winner == DRAW else (WON + depth) * (1 if state.winner == self.seat else -1)
        if not depth:
            return self.evaluate(self.rules, state, self.seat)
        if self.nodes > NODES:
            raise _OutOfNodesError
        is_ours, values = state.turn == self.seat, []
        for _, after in self.rules.successors(state) if may_choose else ():
            values.append(value := self.value(after, depth - 1, least, most))
            least, most = (max(least, value), most) if is_ours else (least, min(most, value))
            if least >= most:
                return value
        if odds := self.rules.chances(state):
            thrown = ((float(p), self.rules.play(state, action)[0]) for action, p in odds.items())
            values.append(sum(p * self.value(after, depth - 1) for p, after in thrown))
        return (max if is_ours else min)(values) if values else self.value(state, 0)

    def best(self, choices: Sequence[tuple[tuple[Action, ...], State]], depth: int) -> int:
        """The number of the first choice that no other beats."""
        best, least = 0, -inf
        for number, (actions, after) in enumerate(choices):
            if (value := self.value(after, depth, least, may_choose=bool(actions))) > least:
                best, least = number, value
        return best


def _choices(rules: Rules[State], state: State, seat: int) -> Sequence[tuple[tuple[Action, ...], State]]:
    """Whole turns, as the board reads them; or, while dice are due, no play or a single one."""
    if state.turn == seat and not rules.chances(state):
        return [(reach.actions, reach.state) for reach in reaches(rules, state) if reach.whole]
    own = (action for action in rules.actions(state) if rules.actor(state, action) == seat)
    return [((), state), *(((action,), rules.play(state, action)[0]) for action in own)]


def by_evaluation(
    evaluate: Evaluate[State],
    words: Words,
    rules: Rules[State],
    state: State,
    seat: int,
    level: str,
    repeats: int = 0,
) -> Advice:
    choices = list(_choices(rules, state, seat))
    if not any(actions for actions, _ in choices):
        return Advice((), words.say("hints.dice" if rules.chances(state) else "hints.wait"))
    luck = luck_of(rules.places(state), [actions for actions, _ in choices], seat, repeats)
    # Waiting stays first, so that a play has to be better than none.
    choices.sort(key=lambda choice: (bool(choice[0]), luck.random()))
    search, best = _Search(evaluate, rules, seat), 0
    with suppress(_OutOfNodesError):
        for depth in range(DEEPEST[level] + 1):
            best = search.best(choices, depth)
    actions, after = choices[best]
    if after.winner == seat:
        return Advice(actions, words.say("hints.win"))
    # Without dice, players who always choose alike could go round in a circle for ever.
    circling = repeats / (repeats + 100)
    if luck.random() < (EASY_GUESSES if level == Level.EASY else circling):
        actions, _ = luck.choice(choices)
        return Advice(actions, words.say("hints.guess"))
    return Advice(actions, words.say("hints.best" if actions else "hints.dice"))
