"""A game in play: its dice, its computer players, its log and its animations."""

from collections.abc import Sequence
from typing import Any

from controller.bots.hints import Counsel
from controller.display.celebration import celebration, winner_cues
from controller.display.narrator import Log
from controller.plugins import cues
from controller.plugins.cues import Animation
from controller.plugins.game import Game
from controller.table.dealer import Dealer
from controller.table.dialogue import Dialogue
from controller.tracking.phase import Picture
from controller.tracking.reeds import Reeds
from controller.tracking.referee import Referee
from engine.match import Match
from engine.rules import Action, Event
from userfiles.errors import IllegalError

COMPUTER_PAUSE_MS = 1500
"""Time to see what has happened, to have second thoughts, or to play a card."""
ACTIONS_RETOLD = 12


class Play:
    def __init__(
        self, game: Game[Any], match: Match[Any], reeds: Reeds, dealer: Dealer, log: Log, now_ms: int
    ) -> None:
        self.game, self.match, self._dealer, self._log = game, match, dealer, log
        self.referee = Referee(game, match, reeds, self, now_ms)
        self.dialogue: Dialogue[Action] | None = None
        self.animations: tuple[tuple[int, Animation], ...] = ()
        self._moved_on()

    def begin(self) -> None:
        self._log.clear()
        self._log.add(
            self.game.words.say("events.begin", game=self.game.display_title, player=self.match.names[0])
        )
        if lesson := self._log.new_lesson(self.game, Event("begin")):
            self._log.add(lesson, lesson=True)
        self.referee.set_out()

    def resume(self) -> None:
        self._log.clear()
        for played in self.match.history:
            for event in played.events:
                self._log.new_lesson(self.game, event)
        for played in self.match.history[-ACTIONS_RETOLD:]:
            self._log.tell(self.game, self.match.names, played.events)
        if self.match.state.winner is None:
            self._log.add(self.game.words.say("events.resume", game=self.game.display_title))
        self.play(())
        self.check_pieces()

    def check_pieces(self, unsure: int = 0) -> None:
        """Forget whatever was under way, and hold the pieces against the record."""
        self.dialogue, self.referee.setting_out = None, False
        self._moved_on()
        self.referee.lead_back(self.referee.places(), unsure)

    def _moved_on(self) -> None:
        self.referee.refresh()
        self.frozen = self.match.copy()
        self.counsel = Counsel(self.referee, self.frozen)
        self._moved_ms = self.referee.now_ms

    def play(self, actions: Sequence[Action]) -> Sequence[Event]:
        match, rules = self.match, self.match.rules
        events = [event for action in actions for event in match.play(action)]
        while rules.chances(match.state) and not rules.throws(match.state):
            events += match.play(self._dealer.chance(match))
        self._log.tell(self.game, match.names, events)
        self._animate(
            [celebration(self.game, e) if e.kind == "win" else self.game.animate(e) for e in events]
        )
        self.dialogue = None
        self._moved_on()
        return events

    def _animate(self, animations: Sequence[Animation | None]) -> None:
        start_ms, timed = self.referee.now_ms, []
        for animation in filter(None, animations):
            timed.append((start_ms, animation))
            start_ms += animation.duration_ms
        self.animations = tuple(timed)

    def take_back(self, actions: int, why: str) -> None:
        self.match.undo(actions)
        self._log.add(
            self.game.words.say(f"events.{why}", player=self.match.names[self.match.state.turn - 1])
        )
        self.animations = ()
        self.play(())

    def insist(self, cells: Sequence[str]) -> None:
        self._animate([cues.flash(cells, cues.WHITE, step_ms=100)])

    def proceed(self) -> None:
        match = self.match
        if match.state.winner is not None:
            return
        if self.referee.phase.at_rest and (actions := self.counsel.computer_play):
            self.referee.act(actions)
        elif match.rules.chances(match.state) and not match.awaits_throw():
            if match.state.turn not in match.bots or self.counsel.has_decided(match.state.turn):
                self.referee.act([self._dealer.chance(match)])
        else:
            self.insist(list(self.game.step_lamps(self.referee.phase.steps_made, match)))

    @property
    def _computer_deadline(self) -> int | None:
        referee, state = self.referee, self.match.state
        if not self.match.bots or referee.setting_out or not referee.phase.at_rest:
            return None
        rolls = self.counsel.has_decided(state.turn) and self.match.rules.chances(state)
        if not (rolls or self.counsel.computer_play):
            return None
        shown_ms = max((start + animation.duration_ms for start, animation in self.animations), default=0)
        return max(max(self._moved_ms, referee.reeds.changed_ms) + COMPUTER_PAUSE_MS, shown_ms)

    @property
    def deadline(self) -> int | None:
        """Play stands still while a card is being named."""
        deadlines = () if self.dialogue else (self.referee.phase.deadline, self._computer_deadline)
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def tick(self) -> None:
        deadline = self.referee.phase.deadline
        if deadline is not None and deadline <= self.referee.now_ms:
            self.referee.phase.tick()
        else:
            self.proceed()

    def press(self, gesture: str) -> None:
        phase = self.referee.phase
        if self.dialogue:
            self._converse(self.dialogue, gesture)
        elif gesture == "undo":
            self.referee.undo()
        elif self.match.state.winner is not None:
            return
        elif gesture == "ok":
            phase.ok()
        elif gesture == "hold-ok":
            phase.overrule()
        elif gesture == "next" and phase.offers:
            phase.offers.next()
        elif gesture == "hint" and self.match.state.turn not in self.match.bots:
            if not self.counsel.press_hint():
                self._animate([cues.flash(list(self.game.layout.lamps.values()), cues.VIOLET, times=1)])
        elif gesture == "rune":
            self._pick_card()

    def _pick_card(self) -> None:
        def begin() -> Any:
            return self.game.play_card(match)

        ready = bool(self.game.cards) and self.referee.hurry()
        match = self.frozen
        if not ready or begin() is None or self.referee.setting_out:
            self._log.add(self.game.words.say("notices.no-cards"))
        else:
            self.dialogue = Dialogue(self.game, self.referee.reeds, begin)

    def _converse(self, dialogue: Dialogue[Action], gesture: str) -> None:
        self._moved_ms = self.referee.now_ms
        if gesture in ("undo", "rune"):
            self.dialogue = None
        elif gesture == "next":
            dialogue.next()
        elif gesture in ("ok", "hold-ok"):
            dialogue.ok()
            if dialogue.result:
                self.referee.act([dialogue.result])

    def push(self, cell: str) -> None:
        if self.dialogue:
            self.dialogue.push(cell)
        elif self.match.state.winner is None:
            self.referee.phase.push(cell)

    def play_card(self, seat: int, action: Action) -> None:
        if self.match.rules.chances(self.match.state) and not self.referee.hurry():
            raise IllegalError("a pawn is still being moved. Play the card when it has landed.")
        rules, state = self.match.rules, self.match.state
        if seat in self.match.bots or not rules.chances(state) or self.referee.setting_out:
            raise IllegalError("no card can be played from there just now.")
        if action not in rules.actions(state) or rules.actor(state, action) != seat:
            raise IllegalError("that card cannot be played now. Choose another, or wait.")
        self.referee.act([action])

    def seats_changed(self) -> None:
        """A computer has taken or left a seat, or the dice have changed hands."""
        self._moved_on()
        self.referee.rewatch()

    def picture(self) -> Picture:
        referee, match = self.referee, self.match
        if self.dialogue:
            seats = self.game.lamps(self.game.seat_lamps(match))
            picture = self.dialogue.picture()
            return picture._replace(cues=seats | picture.cues)
        picture = referee.phase.picture()
        if (winner := match.state.winner) is not None:
            arriving = {cell: cue for cell, cue in picture.cues.items() if cue.meaning == "put"}
            prompt = self.game.words.say("prompts.over", player=match.names[winner - 1])
            return Picture(
                referee.lights | winner_cues(self.game, match) | arriving, lambda: prompt, picture.put
            )
        # While pieces are wanted somewhere, nothing else may beckon.
        lights = referee.lights
        if picture.put and picture.cues.get(self.game.layout.lamps.get("ok", "")) != cues.PRESS_OK:
            lights = {cell: cue for cell, cue in lights.items() if cue.meaning not in ("goal", "target")}
        lit = lights | picture.cues
        if (hint := self.counsel.hint) and not referee.phase.lost and not referee.phase.offers:
            others = {cell: cue for cell, cue in lit.items() if cue.meaning != "legal"}
            urgent = {cell: cue for cell, cue in lit.items() if cue.meaning in ("put", "take")}
            lit = others | hint.cues() | urgent
        return Picture(lit, picture.prompt, picture.put)
