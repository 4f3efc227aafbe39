"""Chooses a turn of Wicket: by the length of each Ewok's tour, and at `hard` by playing the best turns on."""

from controller.games.wicket.advisor_reasons import explain
from controller.games.wicket.advisor_search import Outlook, Turn
from engine.wicket.rules import STEPS_A_TURN, WicketRules, WicketState
from reedlight import Advice, Level, Words, luck_of, reaches

TRUCE_AFTER = 6
"""Repeated positions, after which nobody hinders the leader except to stop a win."""
GIVE_WAY_AFTER = 24
"""And after which not even that."""
EASY_DAWDLES = 0.6


def advise(
    rules: WicketRules, state: WicketState, seat: int, level: str, repeats: int, words: Words
) -> Advice:
    if state.winner is not None or seat != state.turn:
        return Advice((), words.say("hints.wait"))
    outlook, luck = Outlook(rules, state, seat), luck_of(state, repeats)
    turns = [reach for reach in reaches(rules, state) if reach.whole]
    if wins := [turn for turn in turns if turn.state.winner]:
        return Advice(min(wins, key=lambda turn: len(turn.actions)).actions, words.say("hints.home"))
    # Among equals the first is taken: the one that is easiest to follow on the board.
    turns.sort(key=lambda turn: (-turn.steps, luck.random()))
    if level != Level.EASY and repeats < GIVE_WAY_AFTER:
        turns = _blocking(outlook, turns)
    if repeats >= TRUCE_AFTER:
        chosen = _in_truce(outlook, state, turns)
    elif level == Level.HARD:
        chosen = outlook.best(state, turns)
    else:
        dawdles = level == Level.EASY and luck.random() < EASY_DAWDLES
        aim = outlook.tour(state, seat) - 1 if dawdles else 0
        chosen = min(turns, key=lambda turn: abs(outlook.tour(turn.state, seat) - aim))
    return Advice(chosen.actions, explain(outlook, state, chosen, words))


def _blocking(outlook: Outlook, turns: list[Turn]) -> list[Turn]:
    """The turns that leave no rival a win in one turn; failing that, those that stop the earliest."""
    threats = [
        [outlook.tour(turn.state, rival) <= STEPS_A_TURN for rival in outlook.rivals] for turn in turns
    ]
    least = min(threats)
    return [turn for turn, left in zip(turns, threats, strict=True) if left == least]


def _in_truce(outlook: Outlook, state: WicketState, turns: list[Turn]) -> Turn:
    """The leader's tour shrinks in its own turn and grows in nobody's, so the game ends."""
    shortest, leader = min((outlook.tour(state, seat), seat) for seat in (outlook.seat, *outlook.rivals))
    return min(
        turns,
        key=lambda turn: (
            max(outlook.tour(turn.state, leader), shortest),
            outlook.tour(turn.state, outlook.seat),
        ),
    )
