"""How long each Kiwetin pawn still needs, worked out from the rules, the dice and the tiles on the table."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from engine.kiwetin.box import X, holds
from engine.kiwetin.race import KiwetinState
from engine.kiwetin.rules import KiwetinRules
from engine.layout import Layout
from engine.rules import Action, Player

SWEEPS = 12
WHIRLED = -0.5
"""What a Whirlwind leaves of a lead: between two players it turns it round, among more it scatters it."""


class Pace(NamedTuple):
    """For each space, from the start of a turn there."""

    turns: list[float]
    """The turns that the pawn can expect to need."""
    keeps: list[float]
    """How much of a lead stays with the pawn's holder, given the Whirlwinds on its way."""


@lru_cache(maxsize=32)
def grab_odds(layout: Layout, target: int) -> Fraction:
    return KiwetinRules.sample(layout).grab_odds(target)


def throws(rules: KiwetinRules, state: KiwetinState) -> list[tuple[Action, float]]:
    """The roll or grab that is due, with throws that act alike counted as one."""
    return _distinct_throws(rules.layout, state.target if state.grabs_due else 0)


@lru_cache(maxsize=32)
def _distinct_throws(layout: Layout, target: int) -> list[tuple[Action, float]]:
    rules = KiwetinRules.sample(layout)
    alike: dict[object, tuple[Action, float]] = {}
    for action, odds in rules.chances(rules.start()._replace(grabs_due=bool(target))).items():
        dice = action[1], action[-1]
        held = holds(dice, target)
        effect = (held, dice[0] == dice[1] and (held or X in dice)) if target else action
        example, so_far = alike.get(effect, (action, 0.0))
        alike[effect] = example, so_far + float(odds)
    return list(alike.values())


def after_grabs(
    rules: KiwetinRules, state: KiwetinState, odds: float = 1
) -> Iterator[tuple[KiwetinState, float]]:
    """Where the grabs that are due may lead."""
    if not state.grabs_due:
        yield state, odds
        return
    for action, chance in throws(rules, state):
        yield from after_grabs(rules, rules.play(state, action)[0], odds * chance)


def after_move(rules: KiwetinRules, state: KiwetinState) -> Iterator[tuple[KiwetinState, float]]:
    """Where a roll and its grabs may lead, or just the grabs if the roll has been made."""
    if state.grabs_due or state.winner:
        yield from after_grabs(rules, state)
    else:
        for action, chance in throws(rules, state):
            yield from after_grabs(rules, rules.play(state, action)[0], chance)


def paces(rules: KiwetinRules, state: KiwetinState) -> list[Pace]:
    return [_pace(rules.layout, rules.house["flower-grab"], state.tiles, p.character) for p in rules.players]


@lru_cache(maxsize=6)
def _pace(layout: Layout, flower_grab: str, tiles: tuple[str | None, ...], character: str) -> Pace:
    # The second pawn only stands by, so that the turn can pass and a Whirlwind shows.
    players = [Player(piece, character) for piece in KiwetinRules.pieces[:2]]
    rules = KiwetinRules(layout, players, {"runes": "off", "flower-grab": flower_grab})
    start, flower = rules.start()._replace(tiles=tiles), rules.box.flower
    moves = []
    for space in reversed(range(flower)):
        ends: defaultdict[int, float] = defaultdict(float)
        cost, kept = 0.0, 0.0
        for after, odds in after_move(rules, start._replace(at=(space, 0))):
            goes_again = after.moving is not None and not after.winner
            waits = 0 in after.webbed and not after.winner
            ends[after.at[0]] += odds
            cost += odds * (1 - goes_again + waits)
            kept += odds * (1 if after.plays == start.plays else WHIRLED)
        moves.append((space, cost, kept, ends))
    turns, keeps = [0.0] * (flower + 1), [1.0] * (flower + 1)
    for _ in range(SWEEPS):
        for space, cost, kept, ends in moves:
            turns[space] = cost + sum(odds * turns[end] for end, odds in ends.items())
            keeps[space] = kept * sum(odds * keeps[end] for end, odds in ends.items())
    return Pace(turns, keeps)
