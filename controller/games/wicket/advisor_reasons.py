"""Says why a turn of Wicket is good, in a child's words."""

from collections.abc import Iterator

from controller.games.wicket.advisor_search import Outlook, Turn
from engine.wicket.board import CARDS
from engine.wicket.rules import STEPS_A_TURN, WicketState
from reedlight import Event, Words


def explain(outlook: Outlook, before: WicketState, turn: Turn, words: Words) -> str:
    """The cleverest thing that the turn does, if there is one; then what it earns or where it heads."""
    events: list[Event] = []
    state = before
    for action in turn.actions:
        state, happened = outlook.rules.play(state, action)
        events += happened
    tricks = (
        *_against_rivals(outlook, before, state, events, words),
        *_with_cards(outlook, state, events, words),
    )
    return " ".join([*tricks[:1], _purpose(outlook, state, events, words)]).strip()


def _against_rivals(
    outlook: Outlook, before: WicketState, after: WicketState, events: list[Event], words: Words
) -> Iterator[str]:
    gained = outlook.tour(before, outlook.seat) - outlook.tour(after, outlook.seat)
    for rival in sorted(outlook.rivals, key=lambda rival: outlook.tour(before, rival)):
        was, now = outlook.tour(before, rival), outlook.tour(after, rival)
        if now <= was:
            continue
        name = words.name(before.ewoks[rival - 1])
        dragged = after.at[rival - 1] != before.at[rival - 1]
        needs = dict(zip(CARDS, outlook.route(before, rival).needs, strict=True))
        moved = [event.piece for event in events if event.kind == "card" and needs[event.piece]]
        card = outlook.rules.board.card_area[after.at[rival - 1]] if dragged else next(iter(moved), "")
        if was <= STEPS_A_TURN < now:
            yield words.say("hints.block", card=words.name(card), rival=name)
        elif dragged:
            yield words.say("hints.drag", card=words.name(card), rival=name)
        elif card and gained < before.steps_left:
            yield words.say("hints.take-away", card=words.name(card), rival=name)


def _with_cards(outlook: Outlook, after: WicketState, events: list[Event], words: Words) -> Iterator[str]:
    seat, rules = outlook.seat, outlook.rules
    if card := rules.board.card_area.get(after.at[seat - 1]):
        state, tour = after, outlook.tour(after, seat)
        while state.turn != seat and not state.winner:
            rival, state = words.name(rules.mover(state)), outlook.likely_step(state)
            if state.at[seat - 1] != after.at[seat - 1] and outlook.tour(state, seat) < tour:
                yield words.say("hints.free-ride", card=words.name(card), rival=rival)
    rides = [event.detail for event in events if event.kind in ("board", "ride")]
    if rides:
        yield words.say("hints.ride", card=words.name(rides[-1]))
    needs = outlook.route(after, seat).needs
    for event in events:
        if event.kind == "card" and needs[CARDS.index(event.piece)] == event.path[-1]:
            yield words.say("hints.fetch", card=words.name(event.piece))


def _purpose(outlook: Outlook, after: WicketState, events: list[Event], words: Words) -> str:
    if taken := [event.detail for event in events if event.kind == "food" and event.seat == outlook.seat]:
        return words.say("hints.take", foods=words.listed(taken))
    food = outlook.rules.board.foods.get(outlook.route(after, outlook.seat).first_goal)
    return words.say("hints.head-for", food=words.name(food)) if food else words.say("hints.head-home")
