"""A seat at the virtual board: it moves magnets, presses buttons, and looks at the scene."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from controller.conformance.media import require_svg
from controller.conformance.protocol import require
from controller.display.narrator import Log
from controller.display.scene import Mode, Scene
from controller.plugins.cues import BEAT_MS
from controller.plugins.game import Game
from controller.plugins.questions import Choose
from controller.plugins.settings import Settings
from controller.runtime.shell import Shell
from controller.runtime.virtual_table import PRESS_MS, VirtualTable
from controller.table.core import Core
from controller.table.inputs import Resume
from controller.table.menu import Menu
from controller.table.table import GameTable
from controller.tracking import Reeds
from controller.web import forms, views
from engine.match import Match
from hardware.panel import Panel, load_panel
from hardware.signals import BUTTONS, Switch
from hardware.virtual import VirtualBoard
from hardware.wiring import MatrixWiring, RegisterWiring
from hardware.wiring.assign import assign, most_switches

MOVE_MS, REST_MS = 200, 2000
MOST_TRIES = 4


def panel_for(game: Game[Any]) -> Panel:
    """One with a reed under each space, and an LED for each space and lamp."""
    spaces, lamps = list(game.layout.cells.values()), game.layout.lamps.values()
    switches = [*(Switch("reed", cell) for cell in spaces), *(Switch("button", name) for name in BUTTONS)]
    kind = MatrixWiring if len(switches) <= most_switches(MatrixWiring.TABLE, "pi") else RegisterWiring
    wiring, pins = assign(switches, kind.TABLE, "pi")
    leds = (*spaces, *lamps)
    return replace(load_panel("forest"), geometry=game.geometry, wiring=wiring, leds=leds, hosts={"pi": pins})


def _raise(error: BaseException) -> None:
    raise error


class Sitting:
    """A virtual board with one game on its menu, and a careful pair of hands."""

    def __init__(self, game: Game[Any], panel: Panel, *, draws: bool = True) -> None:
        """If it `draws`, each scene is also made ready for the page, which is slow."""
        self.game, self.board, self._draws = game, VirtualBoard(panel), draws
        table = GameTable(Reeds(panel), Menu([game]), Settings(), Log(set()), seed=0, has_screen=True)
        self.shell = Shell(self.board, Core(table), None, inline=True)
        self.shell.on_fault = _raise
        self._table = VirtualTable(self.shell, self.board)
        self._standing = Counter[tuple[str, str]]()
        self._seen: Scene | None = None
        self.wait(REST_MS)

    def close(self) -> None:
        self.shell.close()
        self.board.close()

    @property
    def scene(self) -> Scene:
        return self.shell.scene

    @property
    def match(self) -> Match[Any]:
        assert self.scene.match, f"no game is on the board, which says: {self.scene.prompt()}"
        return self.scene.match

    def wait(self, ms: int) -> None:
        self._table.wait(ms)
        if (scene := self.scene) is not self._seen:
            require(not scene.notices, " ".join(scene.notices).rstrip("."))
            strange = scene.cues.keys() - self.board.panel.cells
            require(not strange, f"{strange} is lit, which is no cell. Use `cells` or `lamps` to find it")
            if self._draws:
                self._draw(scene)
            self._seen = scene

    def _draw(self, scene: Scene) -> None:
        at = views.pieces_by_the_game(scene, {})
        sections = views.scene_sections(scene, self.board.panel, at, discreet=False)
        hands = [views.hand(scene, seat) for seat in range(1, len(self.game.rules.pieces) + 1)]
        json.dumps([sections, hands, forms.settings(scene)], default=str)
        for name, token in sections["position"]["tokens"].items():
            require_svg(f"the token {name}", token["svg"])
        if not self._seen or scene.animations is not self._seen.animations:
            for _, (duration_ms, paint) in scene.animations:
                for elapsed_ms in range(0, duration_ms, BEAT_MS):
                    views.lights(paint(elapsed_ms))

    def press(self, button: str, ms: int = PRESS_MS) -> None:
        self._table.press(button, ms)
        self.wait(MOVE_MS)

    @property
    def answers(self) -> list[str]:
        question = self.scene.question
        return [option.value for option in question.options] if isinstance(question, Choose) else []

    def answer(self, value: str) -> None:
        """With NEXT and OK."""
        values = self.answers
        require(value in values, f"the board does not offer {value!r}. It says: {self.scene.prompt()}")
        for _ in range((values.index(value) - self.scene.chosen) % len(values)):
            self.press("next")
        self.press("ok")

    def stand(self, wanted: Counter[tuple[str, str]]) -> None:
        """Have so many of each kind on each cell. All that move are lifted before any is put down."""
        leaving, coming, self._standing = self._standing - wanted, wanted - self._standing, wanted
        for pieces, move in ((leaving, self.board.lift), (coming, self.board.place)):
            for _, cell in pieces.elements():
                move(cell)
            if pieces:
                self.wait(MOVE_MS)

    def stand_as_in(self, state: Any) -> None:
        stacks, cells = self.match.rules.stacks(state), self.scene.cells
        self.stand(Counter({(kind, cells[space]): count for kind, space, count in stacks}))

    def follow_the_record(self) -> None:
        """Carry the pieces after it, and vouch for the landings that no reed has felt."""
        for _ in range(MOST_TRIES):
            self.stand_as_in(self.match.state)
            if self.scene.mode in (Mode.PLAYING, Mode.OVER) and not self.scene.put:
                return
            self.press("ok" if self.scene.mode is Mode.SETUP else "next")
        raise AssertionError(f"doing what the lights ask does not end. The board says: {self.scene.prompt()}")

    def resume(self, match: Match[Any]) -> None:
        self.shell.handle(Resume(self.game, match.copy()))
        self.shell.publish()
        self.follow_the_record()
        self.wait(REST_MS)
