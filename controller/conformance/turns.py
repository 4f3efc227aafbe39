"""The turns of finished games: which are worth trying at the board, and whether it can tell them apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from engine.match import Match, Played, reseats, turn_starts
from engine.rules import Action, Rules
from engine.turns import goes_on


class TrialTurn(NamedTuple):
    """What the board takes in at once: a throw, a card, a change of players, or a run of choices."""

    match: Match[Any]
    first: int
    played: Sequence[Played[Any]]
    after: Any

    @property
    def before(self) -> Any:
        return self.played[0].before

    @property
    def actions(self) -> list[Action]:
        return [played.action for played in self.played]

    @property
    def is_chosen(self) -> bool:
        return not (reseats(self.match.rules, self.actions[0]) or self.match.rules.chances(self.before))

    @property
    def places(self) -> list[Counter[str]]:
        """How many pieces stand on each space, before each action and after the last."""
        states = [*(played.before for played in self.played), self.after]
        return [Counter(self.match.rules.places(state)) for state in states]

    @property
    def is_partly_unfelt(self) -> bool:
        """Whether a hand moves a piece, and no space becomes empty or occupied."""
        return self.is_chosen and any(a != b and a.keys() == b.keys() for a, b in pairwise(self.places))

    def match_before(self) -> Match[Any]:
        """A random game is long, so only its changes of players are played again."""
        match = Match.set_up(self.match.rules, self.match.arranged)
        for played in self.match.history[: self.first]:
            if reseats(match.rules, played.action):
                match.state = played.before
                match.play(played.action)
            else:
                match.history.append(played)
                match.lines.append(" ".join(played.action))
        match.state = self.before
        return match


def said(actions: Sequence[Action]) -> str:
    return ", ".join(" ".join(action) for action in actions)


def is_draw(rules: Rules[Any], state: Any) -> bool:
    """Whether a chance is due that the board settles by itself."""
    return bool(rules.chances(state)) and not rules.throws(state)


def turns_of(match: Match[Any]) -> Iterator[TrialTurn]:
    """Less what the board plays by itself: draws, and a welcome."""
    history, rules, first = match.history, match.rules, 0
    for number, after in enumerate([*(played.before for played in history[1:]), match.state], 1):
        before, action = history[number - 1][:2]
        if reseats(rules, action) or action in rules.chances(before):
            is_a_players = reseats(rules, action) or not is_draw(rules, before)
        elif first and history[first - 1].action[0] == "join" and action not in rules.actions(before):
            is_a_players = False
        elif rules.chances(before) or not goes_on(rules, before.turn, after):
            is_a_players = not is_draw(rules, before)
        else:
            continue
        if is_a_players:
            yield TrialTurn(match, first, history[first:number], after)
        first = number


def _kinds(rules: Rules[Any], state: Any) -> Counter[str]:
    return Counter(map(rules.kind_of, rules.describe_again(state).pieces))


def telling_turns(turns: Sequence[TrialTurn]) -> Iterator[TrialTurn]:
    """The first to show each verb, event or shape of turn."""
    known: set[object] = set()
    for turn in turns:
        was, now = _kinds(turn.match.rules, turn.before), _kinds(turn.match.rules, turn.after)
        features = {
            ("shape", len(turn.played), bool(was - now), bool(now - was)),
            *(("verb", action[0]) for action in turn.actions),
            *(("event", event.kind) for played in turn.played for event in played.events),
        }
        if not features <= known:
            known |= features
            yield turn


def doubtful_turn(matches: Sequence[Match[Any]]) -> TrialTurn | None:
    """One that may be two, in a game that never says where a turn ends.

    With no dice between them, two choices are surely one turn only if every turn has as many, if their verbs
    differ, or if the second moves the same piece on.
    """
    doubtful = None
    for match in matches:
        rules, history = match.rules, match.history
        if rules.marks_turns or any(event.kind == "turn" for played in history for event in played.events):
            return None
        starts = set(turn_starts(rules, history))
        turns = [t for t in turns_of(match) if t.first in starts and t.is_chosen and t.after.winner is None]
        if len({len(turn.played) for turn in turns}) > 1:
            doubtful = doubtful or next(filter(_chooses_afresh, turns), None)
    return doubtful


def _chooses_afresh(turn: TrialTurn) -> bool:
    moves = [
        (action[0], was - now, now - was)
        for action, (was, now) in zip(turn.actions, pairwise(turn.places), strict=True)
    ]
    return any(
        verb == again and not landed & lifted for (verb, _, landed), (again, lifted, _) in pairwise(moves)
    )
