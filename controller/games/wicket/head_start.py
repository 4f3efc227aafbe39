"""A head start in Wicket: the Ewok begins on a rock, with the first foods of its shortest tour."""

from functools import lru_cache
from heapq import nsmallest
from itertools import combinations_with_replacement, product
from math import dist
from typing import NamedTuple

from controller.games.wicket.advisor_search import Outlook
from engine.wicket.board import distances
from engine.wicket.rules import STEPS_A_TURN, WicketRules, foods_in
from reedlight import Action

SHARE_A_SIZE = 0.2
"""The board asks for a small, a middling or a big head start by multiples of this."""
SPARED = (0.26, 0.34, 0.43)
"""The share of the tour that each size spares. With no luck in the game, much less is of no help to a weak
player, and much more cannot be caught up."""


class Standing(NamedTuple):
    """Where an Ewok is, and what it holds."""

    space: str
    foods: int


def head_start(rules: WicketRules, seat: int, share: float) -> list[Action]:
    """No card is moved, so that any number of seats can have one."""
    size = min(round(share / SHARE_A_SIZE), len(SPARED))
    if size < 1:
        return []
    space, foods = _by_size(rules, seat)[size - 1]
    ewok = rules.ewoks[seat - 1]
    return [("at", ewok, space), *([("has", ewok, *foods_in(foods))] if foods else [])]


@lru_cache(maxsize=1)
def _by_size(rules: WicketRules, seat: int) -> list[Standing]:
    tour = _shortest_tour(rules, seat)
    standings = _by_steps_spared(rules, seat, tour)
    return [standings[steps] for steps in _spread(sorted(standings), len(tour))]


def _shortest_tour(rules: WicketRules, seat: int) -> list[Standing]:
    """How the Ewok stands before each step."""
    state = rules.start()._replace(turn=seat)
    outlook, tour = Outlook(rules, state, seat), []
    for _ in range(outlook.tour(state, seat)):
        tour.append(Standing(state.at[seat - 1], state.foods[seat - 1]))
        onward = (after for _, after in rules.successors(state._replace(steps_left=STEPS_A_TURN)))
        state = min(onward, key=lambda after: outlook.tour(after, seat))
        if state.winner:
            break
    return tour


def _by_steps_spared(rules: WicketRules, seat: int, tour: list[Standing]) -> dict[int, Standing]:
    """A rock of the tour where there is one. The others fill the gaps that its rides leave."""
    board, start, ewok = rules.board, rules.start(), rules.ewoks[seat - 1]
    outlook, found = Outlook(rules, start, seat), dict[int, Standing]()
    larders = dict.fromkeys(standing.foods for standing in tour)
    for space, foods in (*tour, *product(distances(board, tour[0].space), larders)):
        is_a_rock = space not in board.card_area and space not in board.doors.values()
        if is_a_rock and not rules.food_bits.get(space, 0) & ~foods:
            state = rules.arrange(start, ("at", ewok, space))
            state = rules.arrange(state, ("has", ewok, *foods_in(foods)))
            found.setdefault(outlook.tour(start, seat) - outlook.tour(state, seat), Standing(space, foods))
    return {steps: standing for steps, standing in found.items() if steps > 0}


def _spread(possible: list[int], tour: int) -> tuple[int, ...]:
    """The steps that each size spares: near its share, and no two alike unless they have to be."""
    aims = [share * tour for share in SPARED]
    near = {steps for aim in aims for steps in nsmallest(len(aims), possible, key=lambda n: abs(n - aim))}
    choices = combinations_with_replacement(sorted(near), len(aims))
    return min(choices, key=lambda steps: (-len(set(steps)), dist(steps, aims)))
