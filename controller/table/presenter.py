"""Turns what the present state has decided into a scene: the lights, the words and the warnings."""

from collections.abc import Collection
from typing import Any

from controller.display.renderer import SCENERY
from controller.display.scene import Guidance, Scene
from controller.plugins import cues
from controller.plugins.cues import Cue, Cues
from controller.plugins.game import Game
from controller.table.in_play import InPlay
from controller.table.machine import MODES, State
from controller.table.setting_up import SettingUp
from controller.table.table import GameTable

IDLE_MS = 5 * 60_000
IDLE_BRIGHTNESS = 0.15
DARK_MS = 30 * 60_000
LOSSES = {
    "notices.damaged",
    "notices.unreadable",
    "notices.settings",
    "notices.settings-kept",
    "notices.language",
    "notices.left-out",
    "notices.game-failed",
    "notices.our-fault",
}
"""The notices that tell of something lost or left out. A board with no screen must show these too."""


def has_loss(table: GameTable) -> bool:
    return any(notice.key in LOSSES for notice in table.notices.values())


def wakefulness(table: GameTable) -> float:
    """The share of their brightness that the lights have kept since anybody was there."""
    idle_ms = table.now_ms - table.touched_ms
    return 0 if idle_ms >= DARK_MS else IDLE_BRIGHTNESS if idle_ms >= IDLE_MS else 1


def present(table: GameTable, stuck_buttons: Collection[str]) -> Scene:
    state, handler = table.machine.state, table.machine.handler
    game, guidance = handler.game, handler.guidance()
    brightness = table.settings.brightness / 100 * wakefulness(table)
    board = (state, MODES[state], game, table.settings, brightness, table.touched_ms)
    notices, lit = _notices(table, game, stuck_buttons), _with_warnings(table, game, guidance)
    shown = (*board, table.log.lines, table.sounds.begun, notices, lit, *guidance[1:])
    if isinstance(handler, InPlay):
        play = handler.play
        hints = play.hint_text, play.spoken_hint, play.hints.private
        return Scene(
            *shown,
            play.cells,
            play.frozen,
            *hints,
            play.commentary.animations,
            winner_is_home=state in (State.OVER, State.OFFERING_ANOTHER),
        )
    joined = [*handler.set_up.joined] if isinstance(handler, SettingUp) else ()
    return Scene(*shown, game.layout.cells, to_place=joined)


def _notices(table: GameTable, game: Game[Any], stuck_buttons: Collection[str]) -> list[str]:
    words = game.words
    notices = [words.say(notice.key, **notice.fields) for notice in table.notices.values()]
    if table.machine.state is State.MENU:
        notices += map(words.worded, table.menu.misfits)
    if broken := table.reeds.overruled:
        notices.append(words.say("notices.repair", cells=", ".join(broken)))
    for button in sorted(stuck_buttons):
        notices.append(words.say("notices.stuck-button", button=words.button(button)))
        if button == "ok":
            notices.append(words.say("notices.stuck-ok"))
    return notices


def _with_warnings(table: GameTable, game: Game[Any], guidance: Guidance) -> Cues:
    lit = guidance.cues
    # While a piece is to be carried somewhere, a child would take it to the light that ticks.
    if (broken := table.reeds.overruled) and not (guidance.put and guidance.fetch):
        lit = dict.fromkeys(broken, cues.REPAIR) | lit
    if "disk" in table.notices:
        return _with_amber(game, lit, cues.NOT_SAVING)
    return _with_amber(game, lit, cues.LOSS) if has_loss(table) else lit


def _with_amber(game: Game[Any], lit: Cues, warning: Cue) -> Cues:
    """On the OK lamp; or in a layout that has none, on a space that nothing else needs."""
    if lamp := game.layout.lamps.get("ok"):
        return lit | {lamp: cues.WARNING_PRESS_OK if cues.PRESS_OK in lit.values() else warning}
    free = [cell for cell in game.layout.cells.values() if cell not in lit or lit[cell].meaning in SCENERY]
    return lit | dict.fromkeys(free[-1:], warning)
