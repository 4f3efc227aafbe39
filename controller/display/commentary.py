"""What is said, heard and animated as one match goes on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from controller.display.celebration import celebration
from controller.display.narrator import Log, shortenings, taken_back, told, undone
from controller.display.pace import is_a_computers, parts
from controller.display.soundtrack import Soundtrack, in_step, is_a_mistake, sound_of_landing
from controller.plugins import cues
from controller.plugins.cues import Animation
from controller.plugins.game import Game
from controller.plugins.sounds import STEP
from controller.tracking import Ask, Lost, Wait
from engine.match import Match, Played
from engine.rules import ENDINGS, Event
from userfiles.cells import Cell

ACTIONS_RETOLD = 12


class Commentary:
    """It is told what has happened in a match, and writes the log, the sounds and the animations."""

    def __init__(
        self, game: Game[Any], match: Match[Any], log: Log, sounds: Soundtrack, clock: Callable[[], int]
    ) -> None:
        self.game, self.match, self.log, self.sounds, self._clock = game, match, log, sounds, clock
        self.animations: tuple[tuple[int, Animation], ...] = ()
        self._step_was_heard = False
        self.foreseen: Sequence[Event] = ()
        """What has been told of a turn that has not counted yet."""

    @property
    def _names(self) -> list[str]:
        return self.game.called(self.match)

    def say(self, key: str, /, **fields: object) -> None:
        self.log.add(self.game.words.say(key, **fields))

    def _latest_events(self, actions: int) -> list[Event]:
        return told(self.game, self.match.rules, self.match.history[-actions:])

    def begin(self, head_starts: Mapping[str, int]) -> None:
        game, match, words, players = self.game, self.match, self.game.words, self.match.rules.players
        self.log.clear()
        self.say("events.begin", game=game.display_title, player=self._names[match.state.turn - 1])
        for name, (piece, _) in zip(match.names, players, strict=True):
            if name != piece.capitalize():
                self.say("events.plays", player=name, piece=words.name(piece))
        for seat, level in sorted(match.bots.items()):
            piece = words.name(players[seat - 1].piece)
            self.say("common.computer", piece=piece, level=words.label(level))
        ahead = [player.piece for player in players if player.piece in head_starts]
        for text in shortenings(game, match.rules.house, ahead):
            self.log.add(text)
        self.log.teach(game, Event("begin"))
        if game.play_card(match):
            self.log.teach(game, Event("cards"))
        self.sounds.play("begin")

    def begin_lesson(self) -> None:
        self.log.clear()
        self.log.teach_again(self.game)
        self.say("guided.begin", game=self.game.display_title)
        self.log.add(self.game.words.say("guided.goal"), lesson=True)
        self.sounds.play("lesson")

    def retell(self) -> None:
        """For a game that goes on from a record. The lessons in it count as taught."""
        self.log.clear()
        for played in self.match.history:
            for event in played.events:
                self.log.new_lesson(self.game, event)
        self.log.tell(self.game, self._names, self._latest_events(ACTIONS_RETOLD))
        if self.match.state.winner is None:
            self.say("events.resume", game=self.game.display_title)

    def tell(self, events: Sequence[Event], heard: Collection[str]) -> None:
        """A win waits for `tell_the_ending`. Sounds that have been `heard` do not come again."""
        self._tell_anew([event for event in events if event.kind not in ENDINGS], heard)
        self._step_was_heard, self.foreseen = False, ()

    def keep_pace_with(self, history: Sequence[Played[Any]]) -> None:
        """A computer's steps that no light runs along are heard one by one, as a page shows them."""
        game, match = self.game, self.match
        if not (history and is_a_computers(match, history[0])):
            return
        shown = [part for played in history for part in parts(game, match, played)]
        steps = [event for part in shown if part.path for event in part.events]
        if not steps or any(map(game.animate, steps)):
            return
        self.sounds.drop_unbegun()
        now_ms, after_ms, timed = self._clock(), 0, list[tuple[int, Animation]]()
        for part in shown:
            after_ms += part.hop_ms * len(part.path[1:])
            for event in part.events:
                if sound := game.sound_of(event):
                    self.sounds.play(sound, after_ms)
                if animation := game.animate(event):
                    timed.append((now_ms + after_ms, animation))
            after_ms += part.hop_ms + part.rest_ms
        self.animations = tuple(timed)

    def foresee(self, events: Sequence[Event]) -> None:
        """Of the steps that have been made so far, tell what they have won."""
        won = [event for event in events if len(event.path) < 2 and event.kind not in ENDINGS]
        self._tell_anew(won, ())
        self.foreseen = won

    def _tell_anew(self, events: Sequence[Event], heard: Collection[str]) -> None:
        """Less what was foreseen. Whatever was foreseen and has not come about is taken back."""
        if things := undone(self.game, self._names, [e for e in self.foreseen if e not in events]):
            self.say("events.unmade", things=self.game.words.joined(things))
            self.sounds.play("undo")
        self._show([event for event in events if event not in self.foreseen], self.game.animate, heard)

    def tell_the_ending(self) -> None:
        if endings := [event for event in self._latest_events(1) if event.kind in ENDINGS]:
            self._show(endings, lambda end: celebration(self.game, end) if end.kind == "win" else None, ())

    def _show(
        self, events: Sequence[Event], animate: Callable[[Event], Animation | None], heard: Collection[str]
    ) -> None:
        self.log.tell(self.game, self._names, events)
        shown = [(event, animate(event), self.game.sound_of(event)) for event in events]
        if any(animations := [animation for _, animation, _ in shown]) or not self.foreseen:
            self.animate(animations)
        unheard = [(event, lit, None if sound in heard else sound) for event, lit, sound in shown]
        for sound, after_ms in in_step(unheard):
            self.sounds.play(sound, after_ms)

    def animate(self, animations: Sequence[Animation | None]) -> None:
        """One after another, in place of any that are running."""
        start_ms, timed = self._clock(), []
        for animation in filter(None, animations):
            timed.append((start_ms, animation))
            start_ms += animation.duration_ms
        self.animations = tuple(timed)
        self.sounds.cut()

    @property
    def animated_until_ms(self) -> int:
        return max((start + animation.duration_ms for start, animation in self.animations), default=0)

    def landing(self, verdict: Wait | Ask | Lost, cell: Cell) -> None:
        """A reed has closed while the lights showed `verdict`."""
        if name := sound_of_landing(verdict, cell):
            self.sounds.play(name)
            self._step_was_heard |= name == STEP

    def steps_made(self) -> None:
        if not self._step_was_heard:  # No reed felt the piece land.
            self.sounds.play(STEP)

    def new_verdict(self, verdict: Wait | Ask | Lost, *, mistake_is_known: bool) -> None:
        if is_a_mistake(verdict) and not mistake_is_known:
            self.sounds.play("not-there")
        elif isinstance(verdict, Ask):
            self.sounds.play("ask")

    def amending(self, actions: int) -> None:
        """These are about to be made otherwise. What they have won goes back, unless it is won again."""
        self.say("events.amend", player=self._names[self.match.history[-actions].before.turn - 1])
        won = [event for event in self._latest_events(actions) if undone(self.game, self._names, [event])]
        self.foreseen = [*won, *self.foreseen]

    def undoing(self, actions: int) -> None:
        """With no actions, only the steps of this turn are taken back."""
        if actions:
            self.log.add(taken_back(self.game, self.match, self.match.history[-actions:]))
        else:
            self.say("events.steps-undone")
        self._step_was_heard = False
        self.sounds.play("undo")

    def too_early(self, cells: Sequence[Cell]) -> None:
        """OK has come while these are still to be seen to."""
        self.animate([cues.flash(cells, cues.WHITE, step_ms=100)])
        self.sounds.play("not-there")
