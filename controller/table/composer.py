"""Gathers what the core has to show into a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from controller.display.scene import Scene
from controller.plugins import cues
from controller.plugins.cues import Cues
from controller.plugins.game import Game
from controller.plugins.questions import Lay

if TYPE_CHECKING:
    from controller.table.core import Core


def compose(core: Core) -> Scene:
    play, setup, menu = core.current, core.setup, core.menu
    extras: dict[str, Any]
    if play:
        game, picture = play.game, play.picture()
        offers, dialogue = play.referee.phase.offers, play.dialogue
        extras = {
            "match": play.frozen,
            "offer": offers.offered.outcome.reach.state if offers else None,
            "options": dialogue.options if dialogue else offers.labels() if offers else (),
            "chosen": dialogue.chosen if dialogue else offers.index if offers else 0,
            "hint": play.counsel.hint_text,
            "private_hints": play.counsel.private_hints,
            "animations": play.animations,
        }
    elif setup:
        game, picture = setup.game, setup.picture()
        markers = setup.question.markers if isinstance(setup.question, Lay) else {}
        extras = {
            "options": setup.options,
            "chosen": setup.chosen,
            "to_place": [*setup.joined],
            "markers": markers,
        }
    else:
        game, picture = menu.game, menu.picture(can_go_back=bool(core.play))
        extras = {"options": menu.options, "chosen": menu.chosen}
    lit, notices = _with_warnings(core, game, picture.cues)
    extras |= {"put": picture.put, "log": core.log.lines, "notices": notices}
    return Scene(core.modes.state, lit, picture.prompt, game, core.settings, **extras)


def _with_warnings(core: Core, game: Game[Any], lit: Cues) -> tuple[Cues, list[str]]:
    notices = list(core.notices.values())
    if core.reeds.overruled:
        broken = core.reeds.cells(core.reeds.overruled)
        lit = dict.fromkeys(broken, cues.REPAIR) | lit
        notices.append(game.words.say("notices.repair", cells=", ".join(broken)))
    for button in sorted(core.buttons.stuck):
        notices.append(game.words.say("notices.stuck-button", button=button.upper()))
    if "disk" in core.notices:
        wants_ok = cues.PRESS_OK in lit.values()
        lit = lit | game.lamps({"ok": cues.NOT_SAVING_PRESS_OK if wants_ok else cues.NOT_SAVING})
    return lit, notices
