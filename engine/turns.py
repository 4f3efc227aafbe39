"""Every position that a turn can pass through or end in."""

from typing import Generic, NamedTuple

from engine.rules import Action, Rules, State

LONGEST_TURN = 8

Places = tuple[str, ...]
"""Each piece's space, in the order of `View.pieces`."""


class Reach(NamedTuple, Generic[State]):
    trail: tuple[Places, ...]
    """The positions on a shortest way here, from where the turn stands to this one."""
    actions: tuple[Action, ...]
    """A whole turn that ends here if there is one, else a shortest way."""
    state: State
    whole: bool

    @property
    def places(self) -> Places:
        return self.trail[-1]

    @property
    def steps(self) -> int:
        return len(self.trail) - 1


def reaches(rules: Rules[State], start: State) -> list[Reach[State]]:
    """What the seat in turn can bring about before the turn passes or dice are due, standing still first."""
    seat, here = start.turn, rules.places(start)
    passing = {here: Reach((here,), (), start, False)}
    ends: dict[object, Reach[State]] = {}
    level: dict[State, tuple[tuple[Action, ...], tuple[Places, ...]]] = {start: ((), (here,))}
    seen = {start}
    for _ in range(LONGEST_TURN):
        earlier, level = level, {}
        for before, (route, trail) in earlier.items():
            for action, state in rules.successors(before):
                if state in seen:
                    continue
                seen.add(state)
                places, actions = rules.places(state), (*route, action)
                way = passing[places].trail if places in passing else (*trail, places)
                if state.turn == seat and state.winner is None and not rules.chances(state):
                    passing.setdefault(places, Reach(way, actions, state, False))
                    level[state] = actions, way
                elif (merit := rules.merit(state, seat)) is None:
                    ends[state] = Reach(way, actions, state, True)
                elif places not in ends or merit > (rules.merit(ends[places].state, seat) or ()):
                    ends[places] = Reach(way, actions, state, True)
    ended = {reach.places for reach in ends.values()} - {here}
    return [reach for places, reach in passing.items() if places not in ended] + list(ends.values())


def landings(rules: Rules[State], start: State) -> list[Reach[State]]:
    """Where each throw of real dice would lead, standing still first. Throws that end alike count once."""
    here = rules.places(start)
    ends: dict[object, Reach[State]] = {}
    for action in rules.throws(start):
        state, _ = rules.play(start, action)
        places = rules.places(state)
        end = state if state.winner is None else (state.winner, places)
        ends.setdefault(end, Reach((here, places), (action,), state, True))
    return [Reach((here,), (), start, False), *ends.values()]
