"""The states in which play stands still while the panel asks something."""

from collections.abc import Sequence
from typing import Any, ClassVar

from controller.display.scene import Guidance
from controller.plugins.questions import Choose, Conversation
from controller.plugins.sounds import STEP
from controller.table.buttons import STEPS, YES, Gesture
from controller.table.dialogue import Dialogue
from controller.table.in_play import TakingCards
from controller.table.names import people_in
from controller.table.reseating import SeatChange, ask_who
from controller.tracking import Ask, Lost, Wait
from engine.match import PERSON, Match
from engine.rules import Action
from userfiles.cells import Cell


class _Questioning(TakingCards[Wait | Ask | Lost]):
    """The tracker goes on noting the reeds, and is asked again afterwards."""

    NOT_IN_THE_DARK = ("ok",)
    cancels: ClassVar[tuple[Gesture, ...]]

    def converse(self, match: Match[Any]) -> Conversation[Any]:
        raise NotImplementedError

    def conclude(self, result: Any) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        self._dialogue = Dialogue(lambda: self.converse(self.play.frozen))

    def words_changed(self) -> None:
        self.play.match_changed()
        self._dialogue.reword()

    def exit(self) -> None:
        self.play.restart_computers_pause()

    def sense(self, changes: Sequence[tuple[Cell, bool]]) -> None:
        self.play.tracker.sense(self.table.now_ms)

    def deadline(self) -> None:
        return None

    def push(self, cell: Cell) -> None:
        self._dialogue.point_at(cell)

    def press(self, gesture: Gesture) -> None:
        if gesture in self.cancels:
            self.apply_verdict(self.judge())
        elif gesture in STEPS:
            self._dialogue.next(STEPS[gesture])
            if isinstance(question := self._dialogue.question, Choose) and question.secret:
                self.table.sounds.play(STEP)  # No voice may say that the answer has changed, and to what.
        elif gesture in YES:
            self._dialogue.ok()
            self._conclude_if_answered()

    def _conclude_if_answered(self) -> None:
        if self._dialogue.result:
            self.conclude(self._dialogue.result)

    def guidance(self) -> Guidance:
        guidance = self._dialogue.guidance(self.game, "cancel")
        return guidance._replace(cues=self.game.lamps(self.game.seat_lamps(self.play.match)) | guidance.cues)


class NamingCard(_Questioning):
    """The panel asks who plays which card, and on whom. A piece that is lifted is an answer."""

    cancels = (Gesture.UNDO, Gesture.RUNE)

    def converse(self, match: Match[Any]) -> Conversation[Action]:
        conversation = self.game.play_card(match)
        assert conversation, "RÜNE has seen to that"
        return conversation

    def sense(self, changes: Sequence[tuple[Cell, bool]]) -> None:
        super().sense(changes)
        lifted = [cell for cell, closed in changes if not closed]
        if any(map(self._dialogue.answer_with, lifted)):
            self._conclude_if_answered()
        elif lifted:
            self.table.sounds.play("not-there")

    def conclude(self, result: Action) -> None:
        self.act([result])


class Reseating(_Questioning):
    """The panel asks who comes, who goes, or who hands over to the computer."""

    cancels = (Gesture.UNDO,)

    def converse(self, match: Match[Any]) -> Conversation[SeatChange]:
        put = {} if isinstance(self.verdict, Ask) else self.verdict.to_move.put
        return ask_who(
            self.game, match, [match.rules.owner(piece) for pieces in put.values() for piece in pieces]
        )

    def conclude(self, result: SeatChange) -> None:
        """The panel cannot ask a name, so a person who joins is known by their piece."""
        name = self.table.settings.names.get(result.player.piece, "") if result.player else ""
        is_theirs = result.level == PERSON and name not in people_in(self.play.match).values()
        self.reseat(result._replace(name=name * is_theirs))
