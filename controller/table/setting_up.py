"""The states before a game: the menu, switching off, joining and answering."""

from collections.abc import Sequence
from random import Random

from controller.display import questions
from controller.display.questions import Pointer
from controller.display.scene import Guidance
from controller.plugins.questions import Join, Occasion
from controller.table.buttons import YES, Gesture
from controller.table.dialogue import Dialogue
from controller.table.seating import seated
from controller.table.table import Behaviour
from engine.match import LEVELS, PERSON, Level
from userfiles.cells import Cell


class SwitchingOff(Behaviour):
    def press(self, gesture: Gesture) -> None:
        self.table.wants_power_off = gesture is Gesture.OK
        self.machine.leave()

    def guidance(self) -> Guidance:
        return questions.switching_off(self.game)


class _Asking(Behaviour):
    def _go_to_the_question(self) -> None:
        table, setup = self.table, self.table.setup
        if setup.result:
            table.take_up(self.game, seated(self.game, setup.result, table.settings)).begin()
            self.machine.set_out()
        elif isinstance(setup.question, Join):
            self.machine.join()
        else:
            self.machine.answer()

    def _go_back(self) -> None:
        self._go_to_the_question() if self.table.setup.back() else self.machine.leave()


class Menu(_Asking):
    def enter(self) -> None:
        self.table.sounds.cut()

    def press(self, gesture: Gesture) -> None:
        table = self.table
        if gesture is Gesture.NEXT:
            table.offered = (table.offered + 1) % len(table.games)
        elif gesture is Gesture.HOLD_MENU:
            self.machine.offer_power_off()
        elif gesture is Gesture.UNDO:
            self.machine.resume()
        elif gesture in YES:
            game, seed = self.game, table.dealer.shuffle()
            table.setup = Dialogue(
                lambda: game.set_up(
                    Occasion(table.settings, Random(seed), table.has_screen, table.dealer.cards)
                )
            )
            table.joined = {}
            table.log.clear()
            table.reeds.forget_doubts()
            table.notices.pop("damaged", None)
            self._go_to_the_question()

    def guidance(self) -> Guidance:
        return questions.menu(self.table.games, self.table.offered, can_go_back=self.table.has_game())


class Joining(_Asking):
    def enter(self) -> None:
        question, reeds = self.table.setup.question, self.table.reeds
        assert isinstance(question, Join)
        self._question, self._piece_on = question, {cell: piece for piece, cell in question.spots.items()}
        self._pointer: Pointer | None = None
        believed = set(reeds.names(reeds.trusted))
        self.sense([(cell, reeds.is_closed(cell)) for cell in sorted(self._piece_on) if cell in believed])

    def sense(self, changes: Sequence[tuple[Cell, bool]]) -> None:
        for cell, closed in changes:
            if (piece := self._piece_on.get(cell)) and closed != (piece in self.table.joined):
                self._toggle(piece)

    def _toggle(self, piece: str) -> None:
        if self._pointer and self._pointer.level != PERSON:
            self._pointer = None  # Somebody has come or gone, so the offer of a computer is stale.
        if self.table.joined.pop(piece, None) is None:
            self.table.joined[piece] = PERSON
        self.table.sounds.play("join" if piece in self.table.joined else "leave")

    def push(self, cell: Cell) -> None:
        piece = self._piece_on.get(cell)
        # Standing a piece down hard presses the button under it too.
        if piece and not (piece in self.table.joined and self.table.reeds.is_closed(cell)):
            self._toggle(piece)

    def press(self, gesture: Gesture) -> None:
        joined, pointer = self.table.joined, self._pointer
        if gesture is Gesture.NEXT:
            # The way round a broken reed: NEXT points at each spot in turn.
            spots = [None, *self._question.spots]
            piece = spots[(spots.index(pointer.piece if pointer else None) + 1) % len(spots)]
            self._pointer = Pointer(piece) if piece else None
        elif gesture is Gesture.HINT and joined:
            levels, newest = (PERSON, *LEVELS), next(reversed(joined))
            self._seat(newest, levels[(levels.index(joined[newest]) + 1) % len(levels)])
        elif gesture is Gesture.UNDO:
            self._pointer = None
            if not (pointer and pointer.level != PERSON):
                self._go_back()
        elif gesture in YES:
            self._pointer = None
            self._ok(pointer, is_held=gesture is Gesture.HOLD_OK)

    def _ok(self, pointer: Pointer | None, *, is_held: bool) -> None:
        joined, words = self.table.joined, self.game.words
        if pointer and pointer.piece not in joined:
            self._seat(*pointer)
            self.table.sounds.play("join")
        elif pointer and is_held:
            del joined[pointer.piece]
            self.table.sounds.play("leave")
            self.table.log.add(words.say("setup.left", piece=words.name(pointer.piece)))
        elif len(joined) >= self.game.rules.fewest_players:
            self.table.setup.answer(dict(joined))
            self._go_to_the_question()
        elif joined and (free := [piece for piece in self._question.spots if piece not in joined]):
            self._pointer = Pointer(free[0], Level.EASY)

    def _seat(self, piece: str, level: str) -> None:
        self.table.joined[piece], words = level, self.game.words
        key = "common.person" if level == PERSON else "common.computer"
        self.table.log.add(words.say(key, piece=words.name(piece), level=words.label(level).lower()))

    def guidance(self) -> Guidance:
        by_pushes = not self.table.reeds.fitted
        return questions.joining(
            self.game, self._question, self.table.joined, self._pointer, by_pushes=by_pushes
        )


class Answering(_Asking):
    def push(self, cell: Cell) -> None:
        self.table.setup.point_at(cell)

    def press(self, gesture: Gesture) -> None:
        if gesture is Gesture.NEXT:
            self.table.setup.next()
        elif gesture is Gesture.UNDO:
            self._go_back()
        elif gesture in YES:
            self.table.setup.ok()
            self._go_to_the_question()

    def guidance(self) -> Guidance:
        return self.table.setup.guidance(self.game, "back")
