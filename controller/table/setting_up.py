"""The states before a game: the menu, switching off, joining, choosing a head start and answering."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from controller.display import questions
from controller.display.narrator import shortenings
from controller.display.questions import Pointer
from controller.display.scene import Guidance
from controller.plugins.questions import Join, Occasion
from controller.table.buttons import STEPS, YES, Gesture
from controller.table.dialogue import Dialogue
from controller.table.effects import SwitchOff
from controller.table.head_start import Shortening, ask_shortening, can_be_shortened
from controller.table.names import people_in, with_names
from controller.table.rematch import answer_as_before, had_a_head_start, same_players
from controller.table.seating import SetUp, answer_all, seated
from controller.table.table import GameTable, StateHandler
from engine.match import LEVELS, PERSON, Level, Match
from userfiles.cells import Cell
from userfiles.messages import run_on


def _new_set_up(table: GameTable, again: Match[Any] | None = None) -> SetUp:
    """Of the game that the menu offers. Going back asks again, so the game and the settings are read anew."""
    seed, cards = table.dealer.shuffle(), table.dealer.cards
    dialogue = Dialogue(
        lambda: table.menu.game.set_up(Occasion(table.settings, Random(seed), table.has_screen, cards, again))
    )
    table.log.clear()
    table.reeds.forget_doubts()
    table.notify("damaged", None)
    return SetUp(dialogue)


def begin_set_up(table: GameTable, joined: dict[str, str] | None = None) -> None:
    """The players who have `joined` take the place of any whose pieces stand on the joining lights."""
    _go_to_the_question(table, set_up := _new_set_up(table))
    set_up.joined = joined or set_up.joined


def game_to_repeat(table: GameTable) -> Match[Any] | None:
    """The last real one, if the menu still has it on the same spaces."""
    if not (play := table.play):
        return None
    offered = {game.rules.name: game.layout.cells for game in table.menu.games}
    return play.frozen if offered.get(play.match.rules.name) == play.game.layout.cells else None


def begin_rematch(table: GameTable, last: Match[Any]) -> None:
    table.machine.leave()
    table.menu.offer(last.rules.name)
    set_up = _new_set_up(table, last)
    answer_as_before(set_up, last, dict(table.menu.last_answers.get(last.rules.name, {})))
    _go_to_the_question(table, set_up)
    if had_a_head_start(table.menu.game, last):
        table.log.add(table.menu.game.words.say("easing.no-longer"))


def begin_guided_game(table: GameTable) -> None:
    table.reeds.forget_doubts()
    play = table.guided_play(table.menu.game)
    play.begin({})
    table.machine.set_out(play)


def _go_to_the_question(table: GameTable, set_up: SetUp) -> None:
    game, dialogue = table.menu.game, set_up.dialogue
    if dialogue.result:
        play = table.take_up(game, seated(game, dialogue.result, table.settings, set_up))
        table.change_settings(with_names(table.settings, game.rules.pieces, people_in(play.match)))
        table.menu.last_answers[game.rules.name] = dialogue.answers
        play.begin(set_up.head_starts)
        table.machine.set_out(play)
    elif isinstance(dialogue.question, Join):
        table.machine.join(set_up)
    else:
        table.machine.answer(set_up)


class InMenu(StateHandler):
    """NEXT goes through the games, OK starts one and HINT teaches it. UNDO resumes, and RÜNE repeats."""

    OWN_GESTURES = (Gesture.HOLD_MENU,)

    def __init__(self, table: GameTable, way_back: Callable[[], None] | None = None) -> None:
        super().__init__(table)
        self._way_back = way_back

    def way_back(self) -> Callable[[], None] | None:
        return self._way_back

    def language_changed(self) -> None:
        self._way_back = None  # What it leads to is in the old language.

    def enter(self) -> None:
        self.table.sounds.cut()
        if self.table.log.is_lesson:
            self.table.log.clear()

    def press(self, gesture: Gesture) -> None:
        table = self.table
        if gesture is Gesture.NEXT:
            table.menu.offer_next()
        elif gesture is Gesture.HOLD_MENU:
            if not table.request:  # The phone that asks says to hold it.
                self.machine.offer_power_off()
        elif gesture is Gesture.UNDO and self._way_back:
            self._way_back()
        elif gesture is Gesture.UNDO and table.play:
            self.machine.resume(table.play)
        elif gesture is Gesture.RUNE and (last := game_to_repeat(table)):
            table.menu.offer(last.rules.name)
            self.machine.offer_rematch(last)
        elif gesture is Gesture.HINT and self.game.has_course:
            begin_guided_game(table)
        elif gesture is Gesture.AGREE:
            table.answer_request(is_agreed=True)
            table.sounds.play("join")
            if self._way_back:
                self._way_back()
        elif gesture in YES:
            begin_set_up(table)

    def guidance(self) -> Guidance:
        menu, has_played = self.table.menu, self.table.play is not None
        can_repeat = game_to_repeat(self.table) is not None
        guidance = questions.menu(menu.games, menu.offered, can_go_back=has_played, can_repeat=can_repeat)
        request = self.table.request
        return questions.with_request(self.game, guidance, request.change) if request else guidance


class OfferingRematch(StateHandler):
    """From the menu. OK begins the last game anew, and any other button does not."""

    def __init__(self, table: GameTable, last: Match[Any]) -> None:
        super().__init__(table)
        self._last = last

    def press(self, gesture: Gesture) -> None:
        begin_rematch(self.table, self._last) if gesture in YES else self.machine.leave()

    def guidance(self) -> Guidance:
        guidance = questions.rematch(self.game, [piece for piece, _ in same_players(self._last)])
        return guidance._replace(undo_does=self.game.words.say("buttons.back"))


class SwitchingOff(StateHandler):
    """OK switches off, and any other button does not."""

    OWN_GESTURES = (Gesture.MENU,)

    def press(self, gesture: Gesture) -> None:
        if gesture in YES:
            self.table.effects.append(SwitchOff())
        self.machine.leave()

    def guidance(self) -> Guidance:
        return questions.switching_off(self.game)


class SettingUp(StateHandler):
    """A state that holds a set-up."""

    def __init__(self, table: GameTable, set_up: SetUp) -> None:
        super().__init__(table)
        self.set_up = set_up

    def _go_on(self) -> None:
        _go_to_the_question(self.table, self.set_up)

    def way_back(self) -> Callable[[], None]:
        name = self.game.rules.name

        def go_on() -> None:
            self.table.menu.offer(name)
            self._go_on()

        return go_on

    def answer_as_planned(self) -> None:
        """A page has given the answers. Whatever has to be laid is still asked for."""
        if self.set_up.planned:
            answer_all(self.set_up, waits_for_chips=True)
        self._go_on()

    def _go_back(self) -> None:
        self._go_on() if self.set_up.dialogue.back() else self.machine.leave()

    def language_changed(self) -> None:
        self.set_up.dialogue.reword()


class Joining(SettingUp):
    """Players stand their pieces on the lights."""

    def __init__(self, table: GameTable, set_up: SetUp) -> None:
        super().__init__(table, set_up)
        question = set_up.dialogue.question
        assert isinstance(question, Join)
        self._question, self._piece_on = question, {cell: piece for piece, cell in question.spots.items()}
        self._pointer: Pointer | None = None

    def enter(self) -> None:
        reeds = self.table.reeds
        believed = set(reeds.names(reeds.trusted))
        self.sense([(cell, reeds.is_closed(cell)) for cell in sorted(self._piece_on) if cell in believed])

    def sense(self, changes: Sequence[tuple[Cell, bool]]) -> None:
        for cell, closed in changes:
            if (piece := self._piece_on.get(cell)) and closed != (piece in self.set_up.joined):
                self._toggle(piece)

    def _toggle(self, piece: str) -> None:
        if self._pointer and self._pointer.level != PERSON:
            self._pointer = None  # Somebody has come or gone, so the offer of a computer is stale.
        if self.set_up.joined.pop(piece, None) is None:
            self.set_up.joined[piece] = PERSON
        self.table.sounds.play("join" if piece in self.set_up.joined else "leave")

    def push(self, cell: Cell) -> None:
        piece = self._piece_on.get(cell)
        # Standing a piece down hard presses the button under it too.
        if piece and not (piece in self.set_up.joined and self.table.reeds.is_closed(cell)):
            self._toggle(piece)

    def press(self, gesture: Gesture) -> None:
        joined, pointer = self.set_up.joined, self._pointer
        if gesture is Gesture.NEXT:
            # The way round a broken reed: NEXT points at each spot in turn.
            spots = [None, *self._question.spots]
            piece = spots[(spots.index(pointer.piece if pointer else None) + 1) % len(spots)]
            self._pointer = Pointer(piece) if piece else None
        elif gesture is Gesture.HINT and joined:
            levels, newest = (PERSON, *LEVELS), next(reversed(joined))
            self._seat(newest, levels[(levels.index(joined[newest]) + 1) % len(levels)])
        elif gesture is Gesture.RUNE and can_be_shortened(self.game):
            self.machine.choose_head_start(self.set_up)
        elif gesture in YES and self._offers_guidance():
            begin_guided_game(self.table)
        elif gesture is Gesture.UNDO:
            self._pointer = None
            if not (pointer and pointer.level != PERSON):
                self._go_back()
        elif gesture in YES:
            self._pointer = None
            self._ok(pointer, is_held=gesture is Gesture.HOLD_OK)

    def _offers_guidance(self) -> bool:
        """Whoever stands a piece down has declined."""
        is_new = self.game.rules.name in self.table.menu.new_games
        return is_new and self.game.has_course and not (self.set_up.joined or self._pointer)

    def _ok(self, pointer: Pointer | None, *, is_held: bool) -> None:
        joined, words = self.set_up.joined, self.game.words
        if pointer and pointer.piece not in joined:
            self._seat(*pointer)
            self.table.sounds.play("join")
        elif pointer and is_held:
            del joined[pointer.piece]
            self.table.sounds.play("leave")
            self.table.log.add(words.say("setup.left", piece=words.name(pointer.piece)))
        elif len(joined) >= self.game.rules.fewest_players:
            self.set_up.dialogue.answer(dict(joined))
            self._go_on()
        elif joined and (free := [piece for piece in self._question.spots if piece not in joined]):
            self._pointer = Pointer(free[0], Level.EASY)

    def _seat(self, piece: str, level: str) -> None:
        self.set_up.joined[piece], words = level, self.game.words
        key = "common.person" if level == PERSON else "common.computer"
        self.table.log.add(words.say(key, piece=words.name(piece), level=words.label(level)))

    def guidance(self) -> Guidance:
        by_pushes = not self.table.reeds.fitted
        guidance = questions.joining(
            self.game, self._question, self.set_up.joined, self._pointer, by_pushes=by_pushes
        )
        if self._offers_guidance():
            return questions.offering_guidance(self.game, guidance)
        has_company = len(self.set_up.joined) >= self.game.rules.fewest_players and not self._pointer
        if has_company and can_be_shortened(self.game):
            return guidance._replace(
                prompt=lambda: run_on(guidance.prompt(), self.game.words.say("easing.offer"))
            )
        return guidance


class ChoosingHeadStart(SettingUp):
    """A detour from joining. The length of the game is kept in the settings, like any house rule."""

    def __init__(self, table: GameTable, set_up: SetUp) -> None:
        super().__init__(table, set_up)
        self._dialogue = Dialogue(lambda: ask_shortening(self.game, self._so_far(), set_up.joined))

    def _so_far(self) -> Shortening:
        return Shortening(self.table.settings.rules.get(self.game.rules.name, {}), self.set_up.head_starts)

    def push(self, cell: Cell) -> None:
        self._dialogue.point_at(cell)

    def press(self, gesture: Gesture) -> None:
        dialogue = self._dialogue
        if gesture in STEPS:
            dialogue.next(STEPS[gesture])
        elif gesture is Gesture.RUNE or (gesture is Gesture.UNDO and not dialogue.back()):
            self.machine.join(self.set_up)
        elif gesture in YES:
            dialogue.reword()  # A page may have changed a house rule or a head start meanwhile.
            dialogue.ok()
            if dialogue.result:
                self._take(dialogue.result)

    def _take(self, shortening: Shortening) -> None:
        table, settings, (house, head_starts) = self.table, self.table.settings, shortening
        if house:
            table.change_settings(settings._replace(rules={**settings.rules, self.game.rules.name: house}))
        self.set_up.head_starts = head_starts
        self.set_up.dialogue.reconsider(None)
        for text in shortenings(self.game, house, head_starts):
            table.log.add(text)
        self.machine.join(self.set_up)

    def language_changed(self) -> None:
        super().language_changed()
        self.machine.join(self.set_up)

    def guidance(self) -> Guidance:
        return self._dialogue.guidance(self.game, "back")


class Answering(SettingUp):
    """One of the game's own questions is asked. RÜNE takes the answer on offer, and skips the rest."""

    def push(self, cell: Cell) -> None:
        self.set_up.dialogue.point_at(cell)

    def press(self, gesture: Gesture) -> None:
        if gesture in STEPS:
            self.set_up.dialogue.next(STEPS[gesture])
        elif gesture is Gesture.RUNE:
            self.set_up.dialogue.ok()
            answer_all(self.set_up)
            self._go_on()
        elif gesture is Gesture.UNDO:
            self._go_back()
        elif gesture in YES:
            self.set_up.dialogue.ok()
            self.answer_as_planned()

    def guidance(self) -> Guidance:
        guidance = self.set_up.dialogue.guidance(self.game, "back")
        short_cut = self.game.words.say("setup.short-cut") if guidance.options else ""
        return guidance._replace(prompt=lambda: run_on(guidance.prompt(), short_cut))
