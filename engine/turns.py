"""Every position that a turn can pass through or end in."""

from collections.abc import Generator, Sequence
from typing import Generic, NamedTuple

from engine.rules import ENDINGS, Action, Event, Rules, State
from userfiles.errors import IllegalError

LONGEST_TURN, LONGEST_CHAIN = 8, 32
"""In actions. Beyond the first, a turn is followed only while it has few ways to go on, as jumps have."""
CHAIN_WAYS = 100
MOST_STATES = 20_000
"""That one turn may pass through or end in."""
UNSEEN = "unseen"
"""As an event's detail: real dice showed it, and the board cannot know what."""

Places = tuple[str, ...]
"""Each piece's space, in the order of `View.pieces`."""


class Reach(NamedTuple, Generic[State]):
    """A position that a turn can come to, and the actions that lead there."""

    places: Places
    way: tuple[Action, ...]
    """A shortest way to these places."""
    trail: tuple[State, ...]
    """The states along `way`, from where the turn stands."""
    actions: tuple[Action, ...]
    """A whole turn that ends here if there is one, else `way`."""
    state: State
    whole: bool

    @property
    def steps(self) -> int:
        return len(self.way)


def goes_on(rules: Rules[State], seat: int, state: State) -> bool:
    """Whether `seat` has more to choose before the turn passes or dice are due."""
    return state.turn == seat and state.winner is None and not rules.chances(state)


def explore(
    rules: Rules[State], start: State, *, strict: bool = False
) -> Generator[tuple[State, list[tuple[Action, State]]], None, list[Reach[State]]]:
    """`reaches`, pausing to yield each state with its steps, so that the work can be spread over time.

    A turn that goes on for too long is cut short; if `strict`, that is an error.
    """
    seat, here = start.turn, rules.places(start)
    passing = {here: Reach(here, (), (start,), (), start, False)}
    ends: dict[object, Reach[State]] = {}
    level: dict[State, tuple[tuple[Action, ...], Reach[State]]] = {start: ((), passing[here])}
    seen = {start}
    depth = 0
    while level and depth < (LONGEST_TURN if len(level) > CHAIN_WAYS else LONGEST_CHAIN):
        depth += 1
        earlier, level = level, {}
        for before, (route, last) in earlier.items():
            steps = list(rules.successors(before))
            for action, state in steps:
                if state in seen:
                    continue
                seen.add(state)
                places, actions = rules.places(state), (*route, action)
                known = passing.get(places)
                way, trail = known[1:3] if known else ((*last.way, action), (*last.trail, state))
                if goes_on(rules, seat, state) and not rules.is_guided:
                    passing[places] = known = known or Reach(places, way, trail, actions, state, False)
                    level[state] = actions, known
                elif (merit := rules.merit(state, seat)) is None:
                    ends[state] = Reach(places, way, trail, actions, state, True)
                elif places not in ends or merit > (rules.merit(ends[places].state, seat) or ()):
                    ends[places] = Reach(places, way, trail, actions, state, True)
            if len(seen) > MOST_STATES:
                raise IllegalError(f"one turn can go more than {MOST_STATES:,} ways, which is the limit.")
            yield before, steps
    if level and strict:
        limit = f"{LONGEST_TURN}, or {LONGEST_CHAIN} while it has at most {CHAIN_WAYS} ways to go on"
        raise IllegalError(f"a turn can take more than {depth} actions. The limit is {limit}.")
    ended = {reach.places for reach in ends.values()} - {here}
    return [reach for places, reach in passing.items() if places not in ended] + list(ends.values())


def reaches(rules: Rules[State], start: State) -> list[Reach[State]]:
    """What the seat in turn can bring about before the turn passes or dice are due, standing still first."""
    work = explore(rules, start)
    try:
        while True:
            next(work)
    except StopIteration as done:
        found: list[Reach[State]] = done.value
        return found


def _outcome(rules: Rules[State], state: State) -> object:
    return state if state.winner is None else (state.winner, rules.places(state))


def landings(rules: Rules[State], start: State) -> list[Reach[State]]:
    """Where each throw of real dice would lead, standing still first. Throws that end alike count once."""
    ends: dict[object, Reach[State]] = {}
    for action in dict.fromkeys(rules.throws(start)):
        state, way = rules.play(start, action)[0], (action,)
        ends.setdefault(
            _outcome(rules, state), Reach(rules.places(state), way, (start, state), way, state, True)
        )
    here, thrown = rules.places(start), list(ends.values())
    if all(throw.places == here for throw in thrown):
        thrown = [end for throw in thrown for end in _with_choice(rules, throw)]
    return [Reach(here, (), (start,), (), start, False), *thrown]


def _with_choice(rules: Rules[State], throw: Reach[State]) -> list[Reach[State]]:
    """Dice that move nothing by themselves show only in the move that the player then chooses."""
    start = throw.trail[0]
    if not goes_on(rules, start.turn, throw.state):
        return [throw]
    return [
        end._replace(way=throw.way + end.way, trail=(start, *end.trail), actions=throw.actions + end.actions)
        for end in reaches(rules, throw.state)
        if end.whole
    ]


def known_of_throw(rules: Rules[State], start: State, throw: Action) -> Sequence[Event]:
    """The events of a real throw, less whatever differs between it and the other throws that end alike."""
    state, events = rules.apply(start, throw)
    played = [rules.apply(start, other) for other in dict.fromkeys(rules.throws(start))]
    alike = [others for after, others in played if _outcome(rules, after) == _outcome(rules, state)]
    known = []
    for event in events:
        if all(event in others for others in alike):
            known.append(event)
        elif all(any(other[:4] == event[:4] for other in others) for others in alike):
            known.append(event._replace(detail=UNSEEN))
    mover = rules.mover(start)
    space = rules.space_of(state, mover)
    if len(known) < len(events) and space is not None:
        closing = [event for event in known if event.kind in ("turn", "missed", *ENDINGS)]
        known = [
            *(e for e in known if e not in closing),
            Event("ends", start.turn, mover, (space,)),
            *closing,
        ]
    return known
