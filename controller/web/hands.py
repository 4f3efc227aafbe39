"""What the shared screen of a virtual board may ask for besides: to move pieces and press buttons."""

from collections.abc import Callable
from functools import partial

from controller.display.scene import Mode
from controller.plugins.questions import Lay
from controller.web import forms
from controller.web.access import Keys
from controller.web.assistant import TOUCH_MS, Assistant
from controller.web.careful import require_lit, ride_first, victims, what_moves
from controller.web.new_game import read_plan
from controller.web.pictures import Json
from controller.web.requests import ScreenRequests
from controller.web.tabletop import Carry, Chores
from controller.web.watch import BoardMoment, Watch
from controller.web.words import PageWords
from hardware.signals import Switch
from userfiles.errors import IllegalError, unknown
from userfiles.text import one_of

ONCE_A_CLICK = ("ok", "rune")
"""A second press of these, by mistake, throws someone else's dice or plays a card."""


class HandRequests(ScreenRequests):
    """The shared screen, where the board itself is virtual."""

    def __init__(self, watch: Watch, keys: Keys | None, reached_at: str) -> None:
        super().__init__(watch, keys, reached_at)
        assert watch.tabletop is not None
        self._tabletop, self._assistant = watch.tabletop, Assistant(watch, watch.tabletop)
        self._is_careful = self._moves_pieces = False
        self._last_button = ""
        self.requests |= {
            "hands": self.do_hands,
            "lift": self.do_lift,
            "place": self.do_place,
            "press": self.do_press,
            "ok": self.do_ok,
            "cancel": self.do_cancel,
            "answer": self.do_answer,
            "fetch": self.do_fetch,
            "offers": self.do_offers,
            "learn": self.do_learn,
            "start": self.do_start,
            "stick": self.do_stick,
        }

    async def _touch(self, method: Callable[..., object], *arguments: object) -> None:
        await self._watch.on_loop(partial(method, self, *arguments), TOUCH_MS)

    def leave(self) -> None:
        super().leave()
        self._watch.post(partial(self._tabletop.let_go, self))
        self._assistant.leave()

    def _moves_by_itself(self, chores: Chores) -> bool:
        is_taken_back = self._last_button == "undo" and chores.has_carries
        return self._moves_pieces and (chores.is_behind or is_taken_back)

    def suggestion(self, moment: BoardMoment, words: PageWords) -> Json | None:
        """What the page's one big button does now. With no request, it only says something."""
        scene, chores = moment.scene, moment.chores
        if self._moves_by_itself(chores):
            return {"request": None, "label": words.phrase("next.moving"), "moving": True}
        if chores.has_carries and not (moment.pieces and moment.pieces.lifted):
            label = words.phrase("next.put-right" if scene.mode is Mode.FIXING else "next.move-for-me")
            return {"request": "fetch", "label": label}
        if scene.ok_does:
            return {"request": "ok", "label": scene.ok_does}
        return {"request": None, "label": words.phrase("next.drag")} if scene.legal else None

    def has_chores(self) -> bool:
        scene, chores = self._watch.moment.scene, self._watch.moment.chores
        needs_no_person = chores.has_unfelt_landings or isinstance(scene.question, Lay)
        return (self._is_careful and needs_no_person) or self._moves_by_itself(chores)

    async def do_chores(self) -> None:
        """The page does these unasked, whenever it has some."""
        async with self._watch.chores:
            if not self.has_chores():
                return
            await self._assistant.pass_the_laying("undo" if self._last_button == "undo" else "ok")
            if self._moves_by_itself(self._watch.moment.chores):
                await self._assistant.fetch()
            await self._assistant.vouch()
            await self._call(self._tabletop.done_what_can_be)

    async def do_ping(self) -> None:
        await self.do_chores()

    async def do_hands(self, careful: bool, self_moving: bool) -> None:
        self._is_careful, self._moves_pieces = careful, self_moving
        await self._call(self._take_over)

    def _take_over(self) -> None:
        self._tabletop.is_careful = self._is_careful

    async def do_lift(self, piece: str) -> None:
        async with self._watch.chores:
            self._last_button = ""
            if self._tabletop.is_careful != self._is_careful:
                await self._call(self._take_over)
            await self._touch(self._tabletop.lift, piece)

    async def do_place(self, cell: str | None) -> None:
        async with self._watch.chores:
            scene = await self._assistant.scene()
            at = (await self._watch.on_loop(self._tabletop.pieces)).at
            if (piece := await self._watch.on_loop(partial(self._tabletop.held_by, self))) is None:
                await self._touch(self._tabletop.place, cell)
                return
            panel = self._watch.shell.board.panel
            if self._is_careful:
                try:
                    meant = what_moves(scene, at, piece, cell)
                    if not panel.reeds and cell != at[piece]:
                        require_lit(scene, at, meant, cell)
                    captured = victims(scene, at, meant, cell)
                except IllegalError:
                    await self._touch(self._tabletop.let_go)
                    raise
                if meant != piece:
                    await self._touch(self._tabletop.lift, meant)
                if panel.reeds and (stop := ride_first(scene, at, meant, cell)):
                    await self._touch(self._tabletop.let_go)
                    await self._assistant.carry(
                        Carry([other for other in at if at[other] == at[meant]], stop)
                    )
                    await self._touch(self._tabletop.lift, meant)
                for victim, to in captured.items():
                    await self._assistant.carry(Carry([victim], to))
            await self._touch(self._tabletop.place, cell)
            if cell and cell != at[piece] and not panel.reeds and cell in panel.pushes:
                await self._assistant.press(cell, "push")

    async def do_press(self, kind: str, name: str, down: bool) -> None:
        if kind not in ("button", "push"):
            raise unknown("switch", kind, ("button", "push"))
        if self._is_careful and name in ONCE_A_CLICK:
            if down and (self._is_double_click() or self._watch.chores.locked()):
                return
            if down:
                await self._touch(self._tabletop.let_go)
            self._clicked()
        self._last_button = name
        await self._touch(self._tabletop.press, Switch(kind, name), down)

    async def _once(self, button: str) -> None:
        if not (self._is_double_click() or self._watch.chores.locked()):
            async with self._watch.chores:
                self._last_button = button
                await self._touch(self._tabletop.let_go)
                await self._assistant.press(button)
                self._clicked()

    async def do_ok(self) -> None:
        await self._once("ok")

    async def do_cancel(self) -> None:
        """Only a question is left by this: UNDO at any other time takes back a turn."""
        if self._watch.moment.scene.undo_does:
            await self._once("undo")

    async def do_answer(self, number: int, label: str) -> None:
        """With its label, since the question may have changed on the way here."""
        async with self._watch.chores:
            options = (await self._assistant.scene()).options
            if (number, label) in enumerate(options) and not self._is_double_click():
                self._last_button = "ok"
                await self._assistant.choose(number)
                self._clicked()

    async def do_fetch(self, only_to: str | None) -> None:
        async with self._watch.chores:
            await self._touch(self._tabletop.let_go)
            await self._assistant.fetch(only_to)
            self._clicked()

    async def do_offers(self) -> list[Json]:
        shell = self._watch.shell
        board = await self._watch.on_loop(shell.snapshot)
        return [
            offer for game in board.games if (offer := forms.offer_if_sound(game, shell.board.panel, board))
        ]

    async def do_learn(self, name: str) -> None:
        games = enumerate((await self._watch.on_loop(self._watch.shell.snapshot)).games)
        taught = {game.rules.name: number for number, game in games if game.has_course}
        number = taught[one_of("guided game", name, taught)]
        async with self._watch.chores:
            await self._assistant.learn(number)
            self._clicked()

    async def do_start(self, game: str, seats: list, answers: dict) -> None:  # type: ignore[type-arg]
        shell = self._watch.shell
        plan = await self._watch.on_loop(lambda: read_plan(shell.snapshot().games, game, seats, answers))
        async with self._watch.chores:
            await self._assistant.start(plan)
            self._clicked()

    async def do_stick(self, cell: str, how: str) -> None:
        await self._call(self._tabletop.stick, cell, how)
