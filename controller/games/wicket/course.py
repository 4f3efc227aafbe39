"""The guided game of Wicket, for any layout: the child fetches two foods, and also moves a friend."""

from collections.abc import Sequence

from controller.games.wicket.advisor_search import Outlook
from engine.wicket.board import EWOKS
from engine.wicket.rules import STEPS_A_TURN, WicketRules, WicketState
from reedlight import Action, Event, Layout, Player
from reedlight.questions import Course, Seating

CHILD, FRIEND = 1, 2
HOUSE = WicketRules.short_game
MOST_STEPS = 120
NEWS = ("win", "carried", "ride", "food", "card", "board", "alight", "walk")
"""Of a step's events, the first in this order names its lesson."""


def course(layout: Layout) -> Course:
    players = [Player(ewok) for ewok in EWOKS[:FRIEND]]
    rules = WicketRules(layout, players, HOUSE)
    state, steps = rules.start(), list[tuple[Action, str]]()
    outlook, trodden = Outlook(rules, state, CHILD), [state.at[FRIEND - 1]]
    while state.winner is None and len(steps) < MOST_STEPS:
        if state.turn == CHILD:
            action, _ = min(rules.successors(state), key=lambda step: outlook.tour(step[1], CHILD))
        else:
            action = _friends_step(outlook, state, trodden)
            trodden.append(action[2])
        after, events = rules.play(state, action)
        steps.append((action, f"guided.{_lesson(rules, state, events, len(steps))}"))
        state = after
    return Course(Seating(players, {}, house=HOUSE), steps)


def _friends_step(outlook: Outlook, state: WicketState, trodden: Sequence[str]) -> Action:
    """A free ride for the child if one helps, and otherwise a stroll that is in nobody's way."""
    tour, board = outlook.tour(state, CHILD), outlook.rules.board

    def worth(step: tuple[Action, WicketState]) -> tuple[int, ...]:
        (_, piece, space), after = step
        gain = tour - outlook.tour(after, CHILD)
        gives_a_ride = gain > 0 and after.at[CHILD - 1] != state.at[CHILD - 1]
        strolls = piece == state.ewoks[FRIEND - 1] and space not in (*board.card_area, *state.at)
        return after.winner is None, gives_a_ride, strolls, gain, -trodden.count(space)

    return max(outlook.rules.successors(state), key=worth)[0]


def _lesson(rules: WicketRules, state: WicketState, events: Sequence[Event], steps_made: int) -> str:
    kind = min((event.kind for event in events if event.kind in NEWS), key=NEWS.index)
    if kind != "walk":
        return kind
    if state.steps_left == STEPS_A_TURN:
        return "first" if not steps_made else "friend" if state.turn == FRIEND else "again"
    if state.steps_left == 1 and steps_made < STEPS_A_TURN:
        return "third"
    return "home" if state.turn == CHILD and rules.has_enough(state.foods[CHILD - 1]) else "walk"
