"""The games that this panel can play, and choosing one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from controller import looks
from controller.games.catalogue import built_in_layout, find_game, find_layout, game_names, game_on
from controller.games.plugin import Game
from controller.looks import Cue, Look
from controller.settings import Settings
from controller.tracking.phase import Picture
from engine.layout import Layout
from hardware.panel import Panel
from userfiles.errors import MOST_LISTED, IllegalError, ReedlightError


def require_fit(layout: Layout, panel: Panel) -> None:
    """Each space needs a switch and an LED. A lamp with no LED is only missed."""
    usable = (panel.reeds | panel.pushes) & set(panel.leds)
    if missing := [cell for cell in layout.cells.values() if cell not in usable]:
        cells = " ".join(missing[: MOST_LISTED * 2]) + " …" * (len(missing) > MOST_LISTED * 2)
        cause = f"the {layout.game} layout {layout.name} does not fit the panel {panel.name}, which lacks"
        raise IllegalError(
            f"{cause} a switch or an LED at {cells}. Choose another layout or panel.", layout.data.source
        )


def layout_for(game: str, panel: Panel) -> Layout:
    """The first of a game's own layouts that fits."""
    refusals = []
    for name in find_game(game).layouts():
        try:
            require_fit(layout := built_in_layout(game, name), panel)
        except IllegalError as refusal:
            refusals.append(refusal)
        else:
            return layout
    raise refusals[0]


def playable_games(
    panel: Panel, settings: Settings, folder: Path | None, in_play: Layout | None
) -> tuple[list[Game[Any]], list[str]]:
    """The games for the menu, and why any are left out."""
    games, refusals = [], []
    for name in game_names():
        try:
            chosen = settings.layouts.get(name)
            layout = find_layout(name, chosen, folder) if chosen else layout_for(name, panel)
            require_fit(layout, panel)
            games.append(game_on(layout, settings.language))
        except ReedlightError as refusal:
            if in_play and in_play.game == name:
                games.append(game_on(in_play, settings.language))
            else:
                refusals.append(refusal)
    if not games:
        raise refusals[0] if refusals else ReedlightError("no game is installed. Install reedlight again.")
    return games, [str(refusal) for refusal in refusals]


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
        ok = game.lamps({"ok": looks.PRESS_OK})
        if self.asks_power_off:
            warning = Cue("power", looks.blink(looks.RED))
            return Picture(
                dict.fromkeys(game.layout.cells.values(), warning) | ok, lambda: words.say("menu.power-off")
            )
        colours, step_ms = looks.breathe(game.colour)
        cues = {
            cell: Cue("game", Look(colours[-(n % len(colours)) :] + colours[: -(n % len(colours))], step_ms))
            for n, cell in enumerate(game.layout.cells.values())
        }
        prompt = words.ask(words.say("menu.choose"), self.options, self.chosen)
        return Picture(cues | ok, lambda: f"{prompt} {words.say('menu.back')}" if can_go_back else prompt)
