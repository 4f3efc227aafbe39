"""Keeps the pieces and the match in step, and chooses how to watch them."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, Protocol

from controller.plugins.cues import Cues
from controller.plugins.game import Game
from controller.tracking.hindsight import Moment
from controller.tracking.leading import Leading
from controller.tracking.offers import Claim
from controller.tracking.outcomes import Outcomes, Turn
from controller.tracking.phase import Phase
from controller.tracking.pushing import Pushing
from controller.tracking.reading import Reading
from controller.tracking.reeds import Reeds
from engine.match import Dice, Match, Played
from engine.rules import Action, Event
from engine.turns import Places

STATES_REMEMBERED = 10


class Host(Protocol):
    """What the referee leaves to the game in play."""

    def play(self, actions: Sequence[Action]) -> Sequence[Event]:
        """Record these, and any draws that they bring about."""

    def take_back(self, actions: int, why: str) -> None: ...

    def proceed(self) -> None:
        """OK was pressed with every piece in its place."""

    def insist(self, cells: Sequence[str]) -> None: ...


class Referee:
    def __init__(self, game: Game[Any], match: Match[Any], reeds: Reeds, host: Host, now_ms: int) -> None:
        self.game, self.match, self.reeds, self._host, self.now_ms = game, match, reeds, host, now_ms
        self.bit = {space: reeds.bit[cell] for space, cell in game.layout.cells.items()}
        self.beside = sum(self.bit[space] for space in game.waits_beside)
        self.has_reeds = bool(reeds.fitted & sum(self.bit.values()))
        self.pieces = tuple(match.rules.describe(match.state).pieces)
        self.setting_out = False
        """Whether the pieces are still being put on the board for a new game."""
        self.insist = host.insist
        self._outcomes = lru_cache(STATES_REMEMBERED)(
            lambda state, source: Outcomes(match.rules, state, self.bit, source)
        )
        self._guessed: tuple[int, int] | None = None
        self.refresh()
        self.phase = Phase(self)

    def refresh(self) -> None:
        """The match has changed."""
        self.mover: str = self.match.rules.mover(self.match.state)
        self.lights: Cues = self.game.lights(self.match)
        self.reads = self._source(self.match.state) != "none"
        """Whether the next action is to be read from the pieces."""

    def _source(self, state: Any) -> str:
        match = self.match
        if state.winner is not None or state.turn in match.bots:
            return "none"
        if not match.rules.chances(state):
            return "choice"
        return "throw" if match.dice != Dice.BOARD and match.rules.throws(state) else "none"

    def outcomes_of(self, state: Any) -> Outcomes:
        return self._outcomes(state, self._source(state))

    def turn_from(self, state: Any, unsure: int) -> Turn:
        return Turn(self.outcomes_of(state), self.reeds, unsure | self.beside, len(self.match.history))

    def places(self) -> Places:
        return self.match.rules.places(self.match.state)

    @property
    def unsure(self) -> int:
        """The cells whose piece is known to be off its reed."""
        phase = self.phase
        if isinstance(phase, Leading):
            return phase.unsure & ~self.reeds.closed
        return phase.turn.unsure & ~self.reeds.closed if isinstance(phase, Reading) else 0

    def set_out(self) -> None:
        self.setting_out = True
        self.phase = leading = Leading(self, self.places(), 0, lost=True)
        leading.await_all()
        if leading.at_rest:
            self.arrive()

    def lead_back(self, before: Places, unsure: int) -> None:
        self.phase = Leading(self, before, unsure, lost=True)
        if self.phase.at_rest:
            self.arrive()

    def rewatch(self) -> None:
        """Who decides, or whose dice, has changed. A turn that is being made by hand goes on if it can."""
        phase = self.phase
        if isinstance(phase, Leading):
            if phase.at_rest:
                self.arrive()
        elif isinstance(phase, Reading | Pushing) and phase.turn.outcomes is not self.outcomes_of(
            self.match.state
        ):
            self.lead_back(self.places(), self.unsure)

    def arrive(self) -> None:
        self.setting_out = False
        if self.reads:
            self.read_on(self.unsure, self.reeds.closed)

    def read_on(self, unsure: int, begun_from: int) -> None:
        self.setting_out = False
        moments = [Moment(self.now_ms, closed) for closed in dict.fromkeys((begun_from, self.reeds.closed))]
        self._read(self.turn_from(self.match.state, unsure), None, moments)

    def _read(self, turn: Turn, previous: Turn | None, seen: Sequence[Moment]) -> None:
        self.phase = Reading(self, turn, previous, seen) if self.has_reeds else Pushing(self, turn)

    def go_on(self) -> None:
        if isinstance(self.phase, Leading) and (self.reads or self.setting_out):
            self.arrive()
        else:
            self._host.proceed()

    def act(self, actions: Sequence[Action]) -> None:
        """Play what the board has decided, and lead the pieces after it."""
        phase, before, unsure = self.phase, self.places(), self.unsure
        crossed: list[str] = []
        if isinstance(phase, Leading) and not phase.at_rest:
            before, unsure, crossed = phase.before, phase.unsure, list(phase.crossed)
        crossed += [
            space for event in self._host.play(actions) if len(event.path) > 1 for space in event.path
        ]
        self.phase = Leading(self, before, unsure, list(dict.fromkeys(crossed)))
        if self.phase.at_rest:
            self.arrive()

    def accept(self, claim: Claim, seen: Sequence[Moment]) -> None:
        """Play what the pieces show. `seen` starts with the reading that showed it."""
        self.reeds.overrule(claim.broken)
        played, reach = len(self.match.history), claim.outcome.reach
        if claim.turn.begun_at < played:
            self._host.take_back(played - claim.turn.begun_at, "amend")
        self._host.play(reach.actions)
        if len(seen) > 1 and not claim.turn.settles(seen[0].closed):
            self._guessed = claim.turn.begun_at, len(self.match.history)
        unsure = ~seen[0].closed if seen else 0
        state = self.match.state
        if self.reads or (state.winner is None and state.turn in self.match.bots):
            self._read(self.turn_from(state, unsure), claim.turn if reach.actions else None, seen)
        else:
            self.phase = Leading(self, self.places(), unsure)

    def undo(self) -> None:
        """Take back a turn, and with it a computer's replies, or a turn whose end had to be inferred."""
        match, before, unsure = self.match, self.places(), self.unsure
        if self.phase.cancel():
            return
        if not (count := match.turns_back(self._is_a_persons)):
            return
        if self._guessed and self._guessed[1] == len(match.history) - count:
            count = len(match.history) - self._guessed[0]
        self._guessed = None
        phase = self.phase
        self._host.take_back(count, "undo")
        if isinstance(phase, Leading) and not phase.at_rest:
            # Each piece may be at either end of the move that it was being led along.
            ends = zip(phase.before, before, self.places(), strict=True)
            before = tuple(start if start not in (home, "") else end for start, end, home in ends)
        self.lead_back(before, unsure & ~self._moved(before))

    def _is_a_persons(self, played: Played[Any]) -> bool:
        match, rules = self.match, self.match.rules
        drawn = rules.chances(played.before) and not rules.throws(played.before)
        nobody_plays = len(match.bots) == len(match.names)
        return nobody_plays or not (drawn or rules.actor(played.before, played.action) in match.bots)

    @property
    def computer_moved(self) -> bool:
        """Whether the last action was a computer's own choice."""
        match = self.match
        before, action, _ = match.history[-1] if match.history else (match.state, (), ())
        return action in match.rules.actions(before) and match.rules.actor(before, action) in match.bots

    def hurry(self) -> bool:
        """Count a turn that is only resting. False if one is still being made."""
        if isinstance(self.phase, Reading) and self.phase.evidence.finished:
            self.phase.tick()
        return isinstance(self.phase, Leading) or self.phase.at_rest

    def _moved(self, before: Places) -> int:
        return sum({self.bit[now] for was, now in zip(before, self.places(), strict=True) if was != now})

    def prompt_for_dice(self) -> Callable[[], str]:
        match, words = self.match, self.game.words
        if match.state.turn in match.bots:
            return self.phase.say("prompts.thinking")
        verb = match.rules.describe(match.state).waiting or ""
        if self.reads:
            # With no odds: the board knows only those of its own dice.
            return self.phase.say(
                f"prompts.throw-{verb}" if f"prompts.throw-{verb}" in words else "prompts.throw"
            )
        say = self.phase.say("prompts.chance", verb=words.verb(verb))
        outlook = partial(self.game.outlook, match.rules, match.state)
        return lambda: f"{say()} {outlook()}".strip()
