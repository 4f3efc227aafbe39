"""The states before a game: the menu, switching off, joining and answering."""

from collections.abc import Sequence
from random import Random

from controller.display import questions
from controller.display.scene import Guidance
from controller.plugins.questions import Join, Occasion
from controller.table.buttons import YES, Gesture
from controller.table.dialogue import Dialogue
from controller.table.seating import seated
from controller.table.table import Behaviour
from engine.match import LEVELS, PERSON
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
            occasion = Occasion(table.settings, Random(), table.has_screen, table.dealer.cards)
            table.setup = Dialogue(lambda: game.set_up(occasion._replace(random=Random(seed))))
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
        self._pointed: str | None = None
        believed = set(reeds.names(reeds.trusted))
        self.sense([(cell, reeds.is_closed(cell)) for cell in sorted(self._piece_on) if cell in believed])

    def sense(self, changes: Sequence[tuple[Cell, bool]]) -> None:
        for cell, closed in changes:
            if (piece := self._piece_on.get(cell)) and closed != (piece in self.table.joined):
                self._toggle(piece)

    def _toggle(self, piece: str) -> None:
        if self.table.joined.pop(piece, None) is None:
            self.table.joined[piece] = PERSON

    def push(self, cell: Cell) -> None:
        piece = self._piece_on.get(cell)
        # Standing a piece down hard presses the button under it too.
        if piece and not (piece in self.table.joined and self.table.reeds.is_closed(cell)):
            self._toggle(piece)

    def press(self, gesture: Gesture) -> None:
        joined = self.table.joined
        if gesture is Gesture.NEXT:
            # The way round a broken reed: NEXT points at a spot, and OK joins or leaves it.
            spots = [None, *self._question.spots]
            self._pointed = spots[(spots.index(self._pointed) + 1) % len(spots)]
        elif gesture is Gesture.HINT and joined:
            self._give_to_the_computer(next(reversed(joined)))
        elif gesture is Gesture.UNDO:
            self._go_back()
        elif gesture in YES and self._pointed:
            self._toggle(self._pointed)
            self._pointed = None
        elif gesture in YES and len(joined) >= self.game.rules.fewest_players:
            self.table.setup.answer(dict(joined))
            self._go_to_the_question()

    def _give_to_the_computer(self, piece: str) -> None:
        """A level at a time, and then back to a person."""
        levels, words = (PERSON, *LEVELS), self.game.words
        level = self.table.joined[piece] = levels[(levels.index(self.table.joined[piece]) + 1) % len(levels)]
        key = "common.person" if level == PERSON else "common.computer"
        self.table.log.add(words.say(key, piece=words.name(piece), level=words.label(level).lower()))

    def guidance(self) -> Guidance:
        by_pushes = not self.table.reeds.fitted
        return questions.joining(
            self.game, self._question, self.table.joined, self._pointed, by_pushes=by_pushes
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
        return self.table.setup.guidance(self.game)
