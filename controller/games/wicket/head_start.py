"""A head start in Wicket: the Ewok begins part of the way round its shortest tour."""

from controller.games.wicket.advisor_search import Outlook
from engine.wicket.rules import STEPS_A_TURN, WicketRules, foods_in
from reedlight import Action


def head_start(rules: WicketRules, seat: int, share: float) -> list[Action]:
    """It stands on the last rock within that share of the tour, and holds the foods that lie behind it."""
    state = ashore = rules.start()._replace(turn=seat)
    outlook = Outlook(rules, state, seat)
    for _ in range(round(share * outlook.tour(state, seat))):
        onward = (after for _, after in rules.successors(state._replace(steps_left=STEPS_A_TURN)))
        state = min(onward, key=lambda after: outlook.tour(after, seat))
        if state.at[seat - 1] not in rules.board.card_area:
            ashore = state
    ewok, foods = rules.ewoks[seat - 1], foods_in(ashore.foods[seat - 1])
    return [("at", ewok, ashore.at[seat - 1]), *([("has", ewok, *foods)] if foods else [])]
