"""How many steps an Ewok needs to win, if nobody else moves a card.

A table of every position would not fit on a Pi. But a given route costs a fixed number of steps, plus those
that fetch each card to where the route first needs it. So for each space and set of foods it is enough to
keep the few routes that could be the shortest, wherever the cards stand.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from operator import getitem
from typing import NamedTuple

from engine.wicket.board import CARDS, FOODS, WicketBoard

UNUSED = ""
NO_CARDS = (UNUSED,) * len(CARDS)
MOST_ROUTES = 12
CACHED_PRICES = 512
OFF_AND_ON = 2
"""A food or a door counts only when it is stepped onto."""

Cards = tuple[str, ...]
"""A space for each card, or UNUSED."""


class Leg(NamedTuple):
    """A way to one food or door."""

    steps: int
    needs: Cards
    leaves: Cards


class Route(NamedTuple):
    """A way past as many foods as are lacking, and home."""

    steps: int
    needs: Cards
    first_goal: str


def _gaps(outline: Mapping[str, Sequence[str]]) -> dict[str, dict[str, int]]:
    """The steps from where a card is to where it is needed. From UNUSED, the most that they could be."""
    gaps = {}
    for start in outline:
        steps = gaps[start] = {UNUSED: 0, start: 0}
        queue = [start]
        for space in queue:
            fresh = [onward for onward in outline[space] if onward not in steps]
            steps |= dict.fromkeys(fresh, steps[space] + 1)
            queue += fresh
    return gaps | {UNUSED: {UNUSED: 0} | {space: max(gaps[space].values()) for space in outline}}


def _with(cards: Cards, card: int, space: str) -> Cards:
    return (*cards[:card], space, *cards[card + 1 :])


class Tours:
    def __init__(self, board: WicketBoard, foods_to_win: int) -> None:
        self.board, self._foods_to_win = board, foods_to_win
        self._gaps = [_gaps(board.outlines[card]) for card in CARDS]
        self._spans = [max(gaps[UNUSED].values()) for gaps in self._gaps]
        self._card_at = {space: CARDS.index(card) for space, card in board.card_area.items()}
        self._foods = [(space, 1 << FOODS.index(food)) for space, food in board.foods.items()]
        self._legs_to = cache(self._find_legs)
        self._routes_on = cache(self._find_routes)
        self._prices = lru_cache(CACHED_PRICES)(self._price)

    def steps(self, door: str, space: str, foods: int, cards: Cards) -> int:
        _, fixed, fetch = self._prices(door, space, foods)
        return min(map(sum, zip(fixed, *map(fetch.__getitem__, cards), strict=False)))

    def route(self, door: str, space: str, foods: int, cards: Cards) -> Route:
        routes, _, _ = self._prices(door, space, foods)
        return min(routes, key=lambda route: route.steps + self._fetching(cards, route.needs))

    def _price(self, door: str, space: str, foods: int) -> tuple[list[Route], list[int], dict[str, bytes]]:
        """The routes, their fixed steps, and what a card on each space adds to each of them."""
        routes = self._find_routes(door, space, foods)
        fetch = {
            at: bytes([self._gaps[card][at][route.needs[card]] for route in routes])
            for at, card in self._card_at.items()
        }
        return routes, [route.steps for route in routes], fetch

    def _fetching(self, cards: Cards, needs: Cards) -> int:
        return sum(map(getitem, map(getitem, self._gaps, cards), needs))

    def _find_routes(self, door: str, space: str, foods: int) -> list[Route]:
        if foods.bit_count() >= self._foods_to_win:
            return self._shortlist(Route(leg.steps, leg.needs, door) for leg in self._legs_to(door)[space])
        return self._shortlist(
            self._joined(leg, goal, rest)
            for goal, food in self._foods
            if not foods & food
            for leg in self._legs_to(goal)[space]
            for rest in self._routes_on(door, goal, foods | food)
        )

    def _joined(self, leg: Leg, goal: str, rest: Route) -> Route:
        steps, needs = leg.steps + rest.steps, list(rest.needs)
        for card, left in enumerate(leg.leaves):
            if left:
                steps += self._gaps[card][left][needs[card]]
                needs[card] = leg.needs[card]
        return Route(steps, tuple(needs), goal)

    def _shortlist(self, routes: Iterable[Route]) -> list[Route]:
        """Drops a route if another is as short even with the cards standing just as this one likes."""
        kept: list[Route] = []
        for route in sorted(routes):
            gaps = list(map(getitem, self._gaps, route.needs))
            for steps, needs, _ in kept:
                if steps + sum(map(getitem, gaps, needs)) <= route.steps:
                    break
            else:
                kept.append(route)
                if len(kept) == MOST_ROUTES:
                    break
        return kept

    def _find_legs(self, goal: str) -> dict[str, list[Leg]]:
        """From each space, searching backwards. A detour is kept while awkward cards could make it pay."""
        there = _with(NO_CARDS, self._card_at[goal], goal) if goal in self._card_at else NO_CARDS
        legs: dict[str, list[Leg]] = {}
        too_long: dict[str, int] = {}
        queue = [(goal, Leg(0, there, there))]
        for space, leg in queue:
            known = legs.setdefault(space, [])
            if known and (leg.steps >= too_long[space] or any(leg[1:] == other[1:] for other in known)):
                continue
            known.append(leg)
            # At worst each card has to be fetched, and then put back for later.
            worst = leg.steps + 2 * sum(
                span for span, used in zip(self._spans, leg.needs, strict=True) if used
            )
            too_long[space] = min(worst, too_long.get(space, worst))
            queue += self._steps_back(space, leg)
        legs[goal] = [Leg(OFF_AND_ON, there, there)]
        return legs

    def _steps_back(self, space: str, leg: Leg) -> Iterable[tuple[str, Leg]]:
        steps, needs, leaves = leg.steps + 1, leg.needs, leg.leaves
        if (card := self._card_at.get(space)) is not None:
            for before in self.board.outlines[CARDS[card]][space]:
                yield before, Leg(steps, _with(needs, card, before), leaves)
        for before in self.board.paths.get(space, ()):
            if (card := self._card_at.get(before)) is None:
                yield before, Leg(steps, needs, leaves)
            elif not needs[card]:
                yield before, Leg(steps, _with(needs, card, before), _with(leaves, card, before))


@lru_cache(maxsize=2)
def tours_of(board: WicketBoard, foods_to_win: int) -> Tours:
    return Tours(board, foods_to_win)
