"""The states of a game whose record has a winner, or a draw."""

from controller.display.celebration import winner_cues
from controller.display.scene import Guidance
from controller.table.buttons import YES, Gesture
from controller.table.in_play import InPlay
from controller.table.machine import State
from controller.table.setting_up import begin_guided_game, begin_set_up
from controller.tracking import Ask, Lost, Wait
from userfiles.cells import Cell


class BringingHome(InPlay[Wait | Lost]):
    """The last move is still to be made on the board, so nobody is told who has won."""

    def enter(self) -> None:
        self.table.menu.mark_played(self.game)

    def ok(self) -> None:
        """For a last landing that no reed can feel."""
        self.play.commentary.tell_the_ending()
        self.machine.end(self.play, self.verdict)

    def push(self, cell: Cell) -> None:
        self.ok()

    def press(self, gesture: Gesture) -> None:
        if gesture is Gesture.UNDO:
            self.undo()
        elif gesture in (*YES, Gesture.NEXT):
            self.ok()

    def guidance(self) -> Guidance:
        return self.play.guide.bringing_home(self.verdict)


class Over(InPlay[Wait | Lost]):
    """The winner has been named. After a guided game, OK starts a real one and HINT the same again."""

    def enter(self) -> None:
        self._celebration = winner_cues(self.game, self.play.match)
        self.table.menu.mark_played(self.game)

    def _end(self, verdict: Wait | Ask | Lost) -> None:
        self._stay_or_go(State.OVER, self.machine.end, verdict)

    def push(self, cell: Cell) -> None: ...

    def press(self, gesture: Gesture) -> None:
        if gesture is Gesture.UNDO:
            self.undo()
        elif self.play.match.rules.is_guided and gesture in (*YES, Gesture.HINT):
            self.machine.leave()
            begin_guided_game(self.table) if gesture is Gesture.HINT else begin_set_up(self.table)

    def guidance(self) -> Guidance:
        return self.play.guide.over(self.verdict, self._celebration)
