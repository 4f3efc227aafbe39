"""The lights and words of the menu, and of a game's own questions."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from controller.display.scene import Guidance
from controller.plugins import cues
from controller.plugins.cues import Cue
from controller.plugins.game import Game
from controller.plugins.questions import Choose, Join, Lay
from engine.match import LEVELS, PERSON
from userfiles.messages import run_on


def menu(games: Sequence[Game[Any]], chosen: int, *, can_go_back: bool, can_repeat: bool) -> Guidance:
    """A game shows itself as a wave that runs over its own spaces, in its own colour."""
    game, titles = games[chosen], [game.display_title for game in games]
    lit = {cell: Cue("game", cues.wave(game.colour, n)) for n, cell in enumerate(game.layout.cells.values())}
    besides = ["menu.guided"] * game.has_course + ["menu.back"] * can_go_back + ["menu.again"] * can_repeat
    prompt = run_on(
        game.words.ask(game.words.say("menu.choose"), titles, chosen), *map(game.words.say, besides)
    )
    back = game.words.say("buttons.back-to-game") * can_go_back
    lit |= game.lamps({"ok": cues.PRESS_OK})
    return Guidance(lit, lambda: prompt, options=titles, chosen=chosen, undo_does=back)


def with_request(game: Game[Any], menu: Guidance, change: str) -> Guidance:
    """The menu works as ever, but no lamp invites a press. The gesture is told only on the page that asks."""
    lit = dict.fromkeys(game.layout.cells.values(), Cue("request", cues.breathe(cues.VIOLET)))
    return menu._replace(cues=lit, prompt=lambda: game.words.say(f"menu.request-{change}"))


def rematch(game: Game[Any], pieces: Sequence[str]) -> Guidance:
    """Each player's colour is lit where they would join."""
    spots, words = game.join_spots(), game.words
    lit = {spots[piece]: game.asking(piece) for piece in pieces if piece in spots}
    return Guidance(
        lit | game.lamps({"ok": cues.PRESS_OK}),
        lambda: words.say("menu.rematch", game=game.display_title, pieces=words.listed(pieces)),
        ok_does=words.say("buttons.again"),
    )


def switching_off(game: Game[Any]) -> Guidance:
    lit, say = dict.fromkeys(game.layout.cells.values(), Cue("power", cues.blink(cues.RED))), game.words.say
    return Guidance(
        lit | game.lamps({"ok": cues.PRESS_OK}),
        lambda: say("menu.power-off"),
        ok_does=say("buttons.switch-off"),
        undo_does=say("buttons.stay-on"),
    )


def question(game: Game[Any], asked: Choose | Lay, chosen: int, way_out: str) -> Guidance:
    """`way_out` is what UNDO does: `back` a question, or `cancel`."""
    ok, words = game.lamps({"ok": cues.PRESS_OK}), game.words
    if isinstance(asked, Lay):
        done = words.say("buttons.laid")
        return Guidance(
            asked.cues | ok, lambda: asked.prompt, markers=asked.markers, question=asked, ok_does=done
        )
    labels = [option.label for option in asked.options]
    prompt = run_on(words.ask(asked.prompt, labels, chosen), words.say(f"common.{way_out}"))
    return Guidance(
        {**asked.background, **asked.options[chosen].cues} | ok,
        lambda: prompt,
        options=labels,
        chosen=chosen,
        question=asked,
        undo_does=words.say(f"buttons.{way_out}"),
    )


def offering_guidance(game: Game[Any], joining: Guidance) -> Guidance:
    """On a new board, OK begins the guided game for as long as nobody has joined."""
    return joining._replace(
        cues={**joining.cues, **game.lamps({"ok": cues.PRESS_OK})},
        prompt=lambda: run_on(game.words.say("guided.offer"), joining.prompt()),
        ok_does=game.words.say("buttons.teach-me"),
    )


class Pointer(NamedTuple):
    """The piece that the panel is asking about while players join, and who would play it."""

    piece: str
    level: str = PERSON


def joining(
    game: Game[Any], asked: Join, joined: Mapping[str, str], pointer: Pointer | None, *, by_pushes: bool
) -> Guidance:
    lit, put, words = {}, {}, game.words
    for number, (piece, cell) in enumerate(asked.spots.items()):
        colour, level = game.colour_of(piece), joined.get(piece)
        if pointer and piece == pointer.piece:
            lit[cell] = game.asking(piece)
        elif level is None:
            lit[cell], put[cell] = Cue("put", cues.blink_in_turn(colour, number)), [piece]
        elif level == PERSON:
            lit[cell] = Cue("joined", cues.steady(colour))
        else:
            lit[cell] = Cue("computer", cues.counted_flashes(colour, LEVELS.index(level) + 1))
    if pointer:
        key = "is-in" if pointer.piece in joined else "add" if pointer.level == PERSON else "add-computer"
    elif joined:
        key = "joined" if len(joined) >= game.rules.fewest_players else "too-few"
    else:
        key = "join-push" if by_pushes else "join"
    players = [
        words.name(piece) if level == PERSON else words.phrase("setup.by-computer", piece=words.name(piece))
        for piece, level in joined.items()
    ]
    prompt = words.say(
        f"setup.{key}", pieces=words.joined(players), piece=words.name(pointer.piece if pointer else "")
    )
    if ok_does := words.optional(f"buttons.{key}"):
        lit |= game.lamps({"ok": cues.MAY_PRESS_OK if key == "too-few" else cues.PRESS_OK})
    back, may_be_askew = words.say("buttons.back"), bool(put) and not by_pushes
    return Guidance(
        lit, lambda: prompt, put, question=asked, ok_does=ok_does, undo_does=back, may_be_askew=may_be_askew
    )
