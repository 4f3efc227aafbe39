"""Gathers what the core has to show into a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from controller import looks
from controller.games.plugin import Game
from controller.looks import Cues
from controller.questions import Lay
from controller.scene import Scene

if TYPE_CHECKING:
    from controller.core import Core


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
    cues, notices = _with_warnings(core, game, picture.cues)
    extras |= {"put": picture.put, "log": core.log.lines, "notices": notices}
    return Scene(core.modes.state, cues, picture.prompt, game, core.settings, **extras)


def _with_warnings(core: Core, game: Game[Any], cues: Cues) -> tuple[Cues, list[str]]:
    notices = list(core.notices.values())
    if core.reeds.overruled:
        broken = core.reeds.cells(core.reeds.overruled)
        cues = dict.fromkeys(broken, looks.REPAIR) | cues
        notices.append(game.words.say("notices.repair", cells=", ".join(broken)))
    for button in sorted(core.buttons.stuck):
        notices.append(game.words.say("notices.stuck-button", button=button.upper()))
    if "disk" in core.notices:
        wants_ok = looks.PRESS_OK in cues.values()
        cues = cues | game.lamps({"ok": looks.NOT_SAVING_PRESS_OK if wants_ok else looks.NOT_SAVING})
    return cues, notices
