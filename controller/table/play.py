"""A game in play: its record, its dice, its computer players and its hints."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from controller.bots.hints import Asker, Hints, Purpose, Think
from controller.display.commentary import Commentary
from controller.display.guidance import Guide, computers_wait
from controller.display.hint_lights import HintLights
from controller.display.narrator import is_a_turns, told
from controller.plugins import cues
from controller.plugins.faults import GameFault
from controller.plugins.game import Game
from controller.plugins.search import Advice
from controller.plugins.sounds import DICE, STEP
from controller.table.dealer import Dealer
from controller.table.reseating import LEAVE, SeatChange
from controller.tracking import Commit, Reeds, Tracker, Wait
from engine.match import PERSON, Match, Played, reseats
from engine.rules import Action, Event
from userfiles.cells import Cell
from userfiles.errors import IllegalError
from userfiles.messages import run_on

COMPUTER_PAUSE_MS = 1500
"""Time to see what has happened, to have second thoughts, or to play a card."""
LONGEST_HOLD_MS = 120_000
"""A hand of cards that was left open on some page must not stop the game for good."""
MOST_PLAYED_AT_ONCE = 1000


def _is_draw_due(match: Match[Any]) -> bool:
    return bool(match.rules.chances(match.state)) and not match.rules.throws(match.state)


class Play:
    """The one place where a match is changed. It keeps the tracker, the advice and the commentary in step."""

    def __init__(
        self, commentary: Commentary, reeds: Reeds, dealer: Dealer, clock: Callable[[], int]
    ) -> None:
        self.commentary, self.match = commentary, commentary.match
        self._reeds, self._dealer, self._clock = reeds, dealer, clock
        self.take_the_board()
        self.tracker = Tracker(self.match, reeds, self.game.waits_beside, clock())
        self.answer: Any = None
        """The state that NEXT has chosen. A question that is withdrawn and asked again offers it first."""
        self._held_until_ms = 0
        self.match_changed()

    @property
    def game(self) -> Game[Any]:
        return self.commentary.game

    def use_language_of(self, game: Game[Any]) -> None:
        self.commentary.game = game
        self.match_changed()

    def take_the_board(self) -> None:
        self._reeds.use_yards(map(self.game.cells, self.game.yard_spaces))

    @property
    def cells(self) -> Mapping[str, Cell]:
        return self.tracker.cells() if self.game.yard_spaces else self.game.layout.cells

    def begin(self, head_starts: Mapping[str, int]) -> None:
        self.commentary.begin(head_starts)
        self.tracker.set_out(self._clock())

    def go_on(self) -> None:
        """From a record, which may end where a card is still to be drawn."""
        self.commentary.retell()
        self._record(())

    def match_changed(self) -> None:
        self.frozen = self.match.copy()
        self.guide, self.hints = self._new_guide(), Hints(self.game, self.frozen)
        self._lit_state = None if self.commentary.foreseen else self.match.state
        self.hint_lights: HintLights | None = None
        self.hint_text = ""
        self.restart_computers_pause()

    def restart_computers_pause(self) -> None:
        self._paused_ms = self._clock()

    def hold_computers(self, is_held: bool) -> None:
        self._held_until_ms = self._clock() + LONGEST_HOLD_MS * is_held
        self.restart_computers_pause()

    @property
    def is_held(self) -> bool:
        return self._held_until_ms > self._clock()

    def _new_guide(self) -> Guide:
        return Guide(self.game, self.frozen)

    def show_winnings(self, wait: Wait) -> None:
        """What the steps so far have won, though the turn has not counted yet and may still change."""
        state = self.match.state
        lit_state = self.game.with_winnings(state, wait.reached) if wait.made else state
        if lit_state == self._lit_state:
            return
        ahead, events = self.frozen.copy(), list[Event]()
        for action in wait.made:
            state, brought = self.match.rules.apply(state, action)
            events += brought
        self._lit_state = ahead.state = lit_state
        self.guide = Guide(self.game, self.frozen, ahead)
        self.commentary.foresee(events)

    def _record(self, actions: Sequence[Action], heard: Collection[str] = ()) -> list[Event]:
        """Play these, and any draws that they bring about. Sounds already `heard` do not come again."""
        match, played = self.match, len(self.match.history)
        for action in actions:
            match.play(action)
        # Also when the record was cut, or taken back, to just after the joining.
        if match.history and reseats(match.rules, last := match.history[-1].action) and last[0] == "join":
            for welcome in self.game.welcome(match):
                match.play(welcome)
        while _is_draw_due(match):
            match.play(self._dealer.chance(match))
            if len(match.history) > played + MOST_PLAYED_AT_ONCE:
                raise GameFault(match.rules.name, IllegalError("its draws do not end"), is_proven=True)
        events = told(self.game, match.rules, match.history[played:])
        self.commentary.tell(events, heard)
        self.answer = None
        self.match_changed()
        return events

    def commit(self, commit: Commit) -> None:
        """Record what the pieces show."""
        match = self.match
        if commit.take_back:
            self.commentary.amending(commit.take_back)
            match.undo(commit.take_back)
        if commit.actions or commit.steps:
            self.commentary.steps_made()
        if commit.actions:
            hint = self.hint_lights
            self._record(commit.actions, heard=(STEP, DICE))
            if hint and (rest := hint.left_after(commit.actions)):
                self.hint_lights, self.hint_text = HintLights(self.game, self.frozen, rest), rest.why
        self.tracker.follow(commit, self._clock())

    def supposing(self, commit: Commit) -> Match[Any]:
        """A copy of the match with `commit` in it, and with any card for each draw that it brings about."""
        match = self.match.copy()
        if commit.take_back:
            match.undo(commit.take_back)
        for action in commit.actions:
            match.play(action)
        for _ in range(MOST_PLAYED_AT_ONCE):
            if not _is_draw_due(match):
                break
            match.play(next(iter(match.rules.chances(match.state))))
        return match

    def act(self, actions: Sequence[Action]) -> None:
        """Record what the board has decided, or was told, and have the pieces led after it."""
        played = len(self.match.history)
        crossed = [space for event in self._record(actions) if len(event.path) > 1 for space in event.path]
        self.commentary.keep_pace_with(self.match.history[played:])
        self.tracker.lead(crossed, self._clock())

    def reseat(self, change: SeatChange) -> None:
        """Steps that were made in this turn, and have not counted yet, are led back."""
        first, *_ = self._record([change.action])
        if change.level == LEAVE:  # From a shared space no reed feels it go, so no other light may ask.
            self.commentary.animate([cues.flash(self.game.cells(first.path), cues.RED, times=4)])
        if change.player and change.level != PERSON:
            self.match.seat_bot(change.seat, change.level)
            self.match_changed()
        if self.tracker.is_mid_turn:
            self.tracker.lead_back(self._clock())
        else:
            self.tracker.lead((), self._clock())

    def undo(self) -> bool:
        """Take back the steps of this turn; or else the last turn or card, with a computer's replies."""
        if self.tracker.is_mid_turn:
            self.commentary.undoing(0)
        elif count := self._to_take_back():
            self.commentary.undoing(count)
            self.match.undo(count)
            self._record(())
        else:
            return False
        self.tracker.lead_back(self._clock())
        return True

    def _to_take_back(self) -> int:
        """With only computers left, as far as the change of players that left them; or else one turn."""
        match = self.match
        count = self._back_to_a_card() or match.turns_back(self._is_a_persons)
        return count if count or match.has_people else match.turns_back(self._is_meant)

    def _back_to_a_card(self) -> int:
        """If the last thing that a person did was to play one, the turn that it fell in stays."""
        rules = self.match.rules
        for count, played in enumerate(reversed(self.match.history), 1):
            if reseats(rules, played.action):
                break
            if self._is_a_persons(played):
                return 0 if is_a_turns(rules, played) else count
        return 0

    def _is_meant(self, played: Played[Any]) -> bool:
        rules = self.match.rules
        return is_a_turns(rules, played) or played.action in rules.actions(played.before)

    def _is_a_persons(self, played: Played[Any]) -> bool:
        match = self.match
        return self._is_meant(played) and match.rules.actor(played.before, played.action) not in match.bots

    def boards_move(self) -> Sequence[Action]:
        """A computer's play, or else the board's throw. Nothing while somebody has yet to decide."""
        match = self.match
        if self.hints.computer_play:
            return self.hints.computer_play
        undecided = match.state.turn in match.bots and not self.hints.has_decided(match.state.turn)
        if undecided or match.awaits_throw() or not match.rules.chances(match.state):
            return ()
        return [self._dealer.chance(match)]

    def computer_deadline(self) -> int | None:
        match, hints = self.match, self.hints
        if not match.bots or computers_wait(match):
            return None
        if not (
            hints.computer_play or (hints.has_decided(match.state.turn) and match.rules.chances(match.state))
        ):
            return None
        still_ms = max(self._paused_ms, self._reeds.changed_ms)
        return max(still_ms + COMPUTER_PAUSE_MS, self.commentary.animated_until_ms, self._held_until_ms)

    def is_mid_throw(self) -> bool:
        """Whether a pawn is on its way to show what real dice came to. A card must wait for that."""
        return self.match.awaits_throw() and self.tracker.is_mid_turn

    @property
    def spoken_hint(self) -> str:
        """A shared voice can keep no secret, and a hint may name a card."""
        is_secret = self.hint_lights and self._has_secrets()
        return self.game.words.say("common.hint-in-secret") if is_secret else self.hint_text

    def _has_secrets(self) -> bool:
        rules, state = self.match.rules, self.match.state
        return bool(rules.seen_by(state, state.turn) != rules.seen_by(state, None))

    def press_hint(self) -> None:
        """A hint that could give cards away waits for a second press. One that is lit is put out."""
        game, rules, state = self.game, self.match.rules, self.match.state
        asker = Asker(Purpose.HINT, state.turn)
        if state.turn in self.match.bots:
            return
        if self.hint_lights:
            self.hint_lights, self.hint_text = None, ""
        elif not self.hint_text and self._has_secrets():
            self.hint_text = run_on(game.outlook(rules, state), game.words.say("notices.private"))
            self.commentary.animate([cues.flash(list(game.layout.lamps.values()), cues.VIOLET, times=1)])
        elif asker in self.hints.advice:
            self._show_hint(self.hints.advice[asker])
        else:
            self.hints.ask(asker)

    def advised(self, think: Think, answers: Mapping[Asker, Advice]) -> bool:
        """False if it came too late."""
        asker = Asker(Purpose.HINT, self.match.state.turn)
        is_new = asker in answers and asker not in self.hints.advice
        if (in_time := self.hints.answer(think, answers)) and is_new:
            self._show_hint(answers[asker])
        return in_time

    def _show_hint(self, advice: Advice) -> None:
        self.hint_lights, self.hint_text = HintLights(self.game, self.frozen, advice), advice.why
        self.commentary.sounds.play("hint")
        self.follow_hint()

    def follow_hint(self, *, is_amiss: bool = False) -> None:
        """While a piece is lifted or out of place, the steps taken so far still stand."""
        is_mid_turn = is_amiss or self.tracker.is_mid_turn
        if self.hint_lights and not self.hint_lights.follow(
            lambda state: self.tracker.shows(state, self._clock()), is_mid_turn=is_mid_turn
        ):
            self.hint_lights, self.hint_text = None, ""
