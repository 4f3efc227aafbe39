"""The games that this panel can play, and choosing one."""

from collections.abc import Sequence
from typing import Any

from controller.plugins import cues
from controller.plugins.cues import Cue, Look
from controller.plugins.game import Game
from controller.tracking.phase import Picture


class Menu:
    def __init__(self, games: Sequence[Game[Any]]) -> None:
        self.games = games
        self.chosen = 0
        self.asks_power_off = False

    @property
    def game(self) -> Game[Any]:
        return self.games[self.chosen]

    @property
    def options(self) -> list[str]:
        return [game.display_title for game in self.games]

    def next(self) -> None:
        self.chosen = (self.chosen + 1) % len(self.games)

    def picture(self, *, can_go_back: bool) -> Picture:
        """A game shows itself as a wave that runs over its own spaces, in its own colour."""
        game, words = self.game, self.game.words
        ok = game.lamps({"ok": cues.PRESS_OK})
        if self.asks_power_off:
            warning = Cue("power", cues.blink(cues.RED))
            return Picture(
                dict.fromkeys(game.layout.cells.values(), warning) | ok, lambda: words.say("menu.power-off")
            )
        colours, step_ms = cues.breathe(game.colour)
        lit = {
            cell: Cue("game", Look(colours[-(n % len(colours)) :] + colours[: -(n % len(colours))], step_ms))
            for n, cell in enumerate(game.layout.cells.values())
        }
        prompt = words.ask(words.say("menu.choose"), self.options, self.chosen)
        return Picture(lit | ok, lambda: f"{prompt} {words.say('menu.back')}" if can_go_back else prompt)
