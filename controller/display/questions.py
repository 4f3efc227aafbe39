"""The lights and words of the menu, and of a game's own questions."""

from collections.abc import Mapping, Sequence
from typing import Any

from controller.display.scene import Guidance
from controller.plugins import cues
from controller.plugins.cues import Cue, Look
from controller.plugins.game import Game
from controller.plugins.questions import Choose, Join, Lay
from engine.match import LEVELS, PERSON


def menu(games: Sequence[Game[Any]], chosen: int, *, can_go_back: bool) -> Guidance:
    """A game shows itself as a wave that runs over its own spaces, in its own colour."""
    game, titles = games[chosen], [game.display_title for game in games]
    colours, step_ms = cues.breathe(game.colour)
    lit = {
        cell: Cue("game", Look(colours[-(n % len(colours)) :] + colours[: -(n % len(colours))], step_ms))
        for n, cell in enumerate(game.layout.cells.values())
    }
    prompt = game.words.ask(game.words.say("menu.choose"), titles, chosen)
    prompt += f" {game.words.say('menu.back')}" * can_go_back
    return Guidance(lit | game.lamps({"ok": cues.PRESS_OK}), lambda: prompt, options=titles, chosen=chosen)


def switching_off(game: Game[Any]) -> Guidance:
    lit = dict.fromkeys(game.layout.cells.values(), Cue("power", cues.blink(cues.RED)))
    return Guidance(lit | game.lamps({"ok": cues.PRESS_OK}), lambda: game.words.say("menu.power-off"))


def question(game: Game[Any], asked: Choose | Lay, chosen: int) -> Guidance:
    ok = game.lamps({"ok": cues.PRESS_OK})
    if isinstance(asked, Lay):
        return Guidance(asked.cues | ok, lambda: asked.prompt, markers=asked.markers)
    labels = [option.label for option in asked.options]
    prompt, lit = (
        game.words.ask(asked.prompt, labels, chosen),
        {**asked.background, **asked.options[chosen].cues},
    )
    return Guidance(lit | ok, lambda: prompt, options=labels, chosen=chosen)


def joining(
    game: Game[Any], asked: Join, joined: Mapping[str, str], pointed: str | None, *, by_pushes: bool
) -> Guidance:
    lit, put = {}, {}
    for piece, cell in asked.spots.items():
        colour, level = game.colour_of(piece), joined.get(piece)
        if piece == pointed:
            lit[cell] = game.asking(piece)
        elif level is None:
            lit[cell], put[cell] = Cue("put", cues.blink(colour)), [piece]
        elif level == PERSON:
            lit[cell] = Cue("joined", cues.steady(colour))
        else:
            lit[cell] = Cue("computer", cues.counted_flashes(colour, LEVELS.index(level) + 1))
    ready = len(joined) >= game.rules.fewest_players
    key = "setup.joined" if ready else "setup.join-push" if by_pushes else "setup.join"
    prompt = game.words.say(key, pieces=game.words.listed(joined))
    return Guidance(lit | game.lamps({"ok": cues.PRESS_OK}) if ready else lit, lambda: prompt, put)
