"""The states of a game from its setting out until it is won."""

from collections.abc import Callable
from typing import Any

from controller.display.scene import Guidance
from controller.table.in_play import InPlay, TakingCards, is_settled
from controller.table.play import Play
from controller.table.table import GameTable
from controller.tracking import Ask, Lost, Stage, Verdict, Wait
from engine.rules import Action
from userfiles.cells import Cell

NOT_LOOKED_YET = Wait(Stage.CARRYING)


class Resuming(InPlay[Wait]):
    """Passed through at once: the pieces are held against the record."""

    def __init__(self, table: GameTable, play: Play) -> None:
        super().__init__(table, play, NOT_LOOKED_YET)

    def enter(self) -> None:
        self.play.take_the_board()
        self.play.match_changed()
        self.play.tracker.check(self.table.now_ms)
        self.lead_to_record()

    def _end(self, verdict: Wait | Ask | Lost) -> None:
        """The win is old news."""
        self.machine.end(self.play, verdict)


class _Following(TakingCards[Wait]):
    """All is well. Once the pieces have settled, a computer may play."""

    def deadline(self) -> int | None:
        computer_ms = self.play.computer_deadline() if is_settled(self.verdict) else None
        return min(filter(None, (self._due_ms, computer_ms)), default=None)

    def tick(self) -> None:
        if self._due_ms is not None and self._due_ms <= self.table.now_ms:
            super().tick()
        else:
            self.act(self.play.boards_move())

    def guidance(self) -> Guidance:
        guidance, hint = self.play.guide.waiting(self.verdict), self.play.hint_lights
        if self.play.is_held and is_settled(self.verdict) and self.play.computer_deadline():
            return guidance._replace(prompt=lambda: self.game.words.say("prompts.card-is-chosen"))
        guidance = hint.over(guidance, self.play.cells) if hint else guidance
        return self.play.guide.minding_askew(guidance, self.verdict)


class Waiting(_Following):
    """The pieces stand right, and the board's dice or a computer are due."""

    def ok(self) -> None:
        self.play_for_the_board()


class Leading(_Following):
    """The pieces are behind the record. OK vouches for a landing that no reed felt, and then throws."""

    def ok(self) -> None:
        verdict = self.play.tracker.confirm(self.table.now_ms)
        self.apply_verdict(verdict) if self.verdict.stage is Stage.UNFELT else self._go_on(verdict)

    def next(self) -> None:
        """It is there, and the dice can wait."""
        if self.verdict.may_confirm:
            self.apply_verdict(self.play.tracker.confirm(self.table.now_ms))

    def hold_ok(self) -> None:
        is_a_slow_tap = self.verdict.may_confirm and self.verdict.stage is not Stage.UNFELT
        verdict = self.play.tracker.overrule(self.table.now_ms)
        self._go_on(verdict) if is_a_slow_tap else self.apply_verdict(verdict)

    def _go_on(self, verdict: Verdict | None) -> None:
        now = self.apply_verdict(verdict)
        if is_settled(verdict):
            now.play_for_the_board()
        elif isinstance(verdict, Wait):
            self.play.commentary.too_early([*verdict.to_move.put, *verdict.to_move.take])


class Reading(_Following):
    """A person's turn, or real dice, are being read from the pieces."""

    def ok(self) -> None:
        verdict, play = self.play.tracker.confirm(self.table.now_ms), self.play
        self.apply_verdict(verdict)
        if isinstance(verdict, Wait):
            spaces = verdict.legal.ends if verdict.legal and play.match.awaits_throw() else ()
            lamps = self.game.step_lamps(verdict.steps, play.match)
            play.commentary.too_early([*verdict.to_move.put, *spaces, *lamps])

    def hold_ok(self) -> None:
        self.apply_verdict(self.play.tracker.overrule(self.table.now_ms))


class _PuttingRight(TakingCards[Wait | Lost]):
    """Only a position that the reeds show outright will do."""

    def judge(self) -> Verdict | None:
        return self.play.tracker.lead_to_record(self.table.now_ms)

    def ok(self) -> None:
        verdict = self.play.tracker.confirm(self.table.now_ms, is_lost=True)
        self.apply_verdict(verdict)
        if isinstance(verdict, Lost):
            self.play.commentary.too_early([*verdict.to_move.put, *verdict.to_move.take])

    def hold_ok(self) -> None:
        self.apply_verdict(self.play.tracker.overrule(self.table.now_ms, is_lost=True))


class Fixing(_PuttingRight):
    """Nothing explains where the pieces are, and the lights lead them back."""

    def guidance(self) -> Guidance:
        assert isinstance(self.verdict, Lost)
        return self.play.guide.fixing(self.verdict)


class SettingOut(_PuttingRight):
    """Like fixing, until the pieces of a new game first stand right."""

    def __init__(self, table: GameTable, play: Play) -> None:
        super().__init__(table, play, NOT_LOOKED_YET)

    def enter(self) -> None:
        self.lead_to_record()

    def way_back(self) -> Callable[[], None]:
        return lambda: self.machine.set_out(self.play)

    def deadline(self) -> None:
        return None

    def apply_verdict(self, verdict: Verdict | None, *, is_expected: bool = False) -> InPlay[Any]:
        goes_on = self.play.match.state.winner is None  # All the others may have left.
        if goes_on and isinstance(verdict, Wait | Lost) and not is_settled(verdict):
            self.verdict = verdict
            return self
        return super().apply_verdict(verdict, is_expected=True)

    def rune(self) -> None:
        InPlay.rune(self)

    def hold_next(self) -> None:
        """The panel asks who comes or goes only once the game is under way."""

    def play_card(self, seat: int, action: Action) -> None:
        InPlay.play_card(self, seat, action)

    def guidance(self) -> Guidance:
        return self.play.guide.setting_out(self.verdict)


class Asking(InPlay[Ask]):
    """Several turns fit, or one is in doubt. Moving a piece withdraws the question."""

    NOT_IN_THE_DARK = ("undo", "ok")

    def __init__(self, table: GameTable, play: Play, verdict: Ask) -> None:
        super().__init__(table, play, verdict)
        offers = [choice.after for choice in verdict.choices]
        self._chosen = offers.index(play.answer) if play.answer in offers else 0

    def deadline(self) -> None:
        return None

    def ok(self) -> None:
        self.apply_verdict(self.verdict.choices[self._chosen])

    def next(self) -> None:
        self._chosen = (self._chosen + 1) % len(self.verdict.choices)
        self.play.answer = self.verdict.choices[self._chosen].after

    def undo(self) -> None:
        self.play.answer = None
        self.apply_verdict(self.play.tracker.decline(self.table.now_ms))

    def push(self, cell: Cell) -> None:
        if picked := self.verdict.pointed_at(cell):
            self.apply_verdict(picked[0] if len(picked) == 1 else Ask(picked))

    def guidance(self) -> Guidance:
        return self.play.guide.asking(self.verdict, self._chosen)
