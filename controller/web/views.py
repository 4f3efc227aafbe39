"""What a page is told, as JSON. A seat's cards reach a page only through `Rules.seen_by`."""

from collections.abc import Mapping, Sequence
from typing import Any

from controller.display.scene import Mode, Scene
from controller.plugins.game import Game
from controller.web import forms, pictures
from controller.web.careful import hand_moves, rides, wanted, ways_on, within_reach
from controller.web.pictures import Json, css
from controller.web.placing import At, recorded
from controller.web.words import PageWords
from engine.match import Match
from hardware.panel import Panel
from hardware.signals import Frame, Switch

LOG_LINES = 40


def lights(frame: Frame) -> Json:
    return {cell: css(colour) for cell, colour in frame.items() if any(colour)}


def position(
    game: Game[Any], match: Match[Any], state: Any, led: Sequence[str] = (), *, is_told: bool = True
) -> Json:
    """As an onlooker sees it. The `led` pieces are behind the record, and a win may not be told yet."""
    view, explains = match.rules.view(state, None), game.explains
    characters, marks = dict(match.players_at(state)), explains.marks(match, state)
    owners, is_on = {match.rules.owner(kind) for kind in led}, state.winner is None
    moving = {number for number, seat in enumerate(view.seats, 1) if seat.piece in owners}
    if is_on and owners <= {match.rules.mover(state)}:  # A pawn may change hands in the middle of its turn.
        moving = {state.turn}
    gone, spent = match.gone_at(state), set(explains.spent(state))
    if led and match.history:  # A marker is not used up before the piece has got there.
        spent.intersection_update(explains.spent(match.history[-1].before))
    # In a review, the players who join later have names already.
    players = [
        {
            "seat": number,
            "name": name,
            "piece": seat.piece,
            "notes": [
                *([explains.character(characters[seat.piece])] if characters.get(seat.piece) else []),
                *([explains.note(marks[seat.piece])] if seat.piece in marks else []),
            ],
            "holds": seat.holds,
            "level": match.bots.get(number),
            "turn": is_on and number == state.turn,
            "moving": number in moving and number not in gone,
            "won": is_told and number == state.winner,
            "left": number in gone,
        }
        for number, (name, seat) in enumerate(zip(game.called(match), view.seats, strict=False), 1)
    ]
    held = [thing for seat in view.seats for thing in seat.holds]
    return {
        **_markers(game, view.markers, [*held, *marks.values()]),
        "marks": dict(marks),
        "spent": dict.fromkeys(game.cells(sorted(spent)), explains.tip("spent")),
        "players": players,
        "ended": is_told and state.winner is not None,
    }


def _markers(game: Game[Any], markers: Mapping[str, str], other_tokens: Sequence[str] = ()) -> Json:
    return {
        "markers": {game.layout.cells[space]: kind for space, kind in markers.items()},
        "tokens": pictures.tokens(game, sorted([*markers.values(), *other_tokens])),
        "marks": {},
        "spent": {},
        "players": [],
        "ended": False,
    }


def _outcomes(scene: Scene, at: At) -> dict[str, str]:
    """With real dice: what must have been thrown, for the mover to end on each lit space."""
    game, match, said = scene.game, scene.match, dict[str, dict[str, None]]()
    if not (match and scene.legal and match.awaits_throw()):
        return {}
    ways = ways_on(scene, at)
    for throw in match.rules.throws(match.state):
        after, events = match.rules.apply(match.state, throw)
        mover = match.rules.mover(match.state)
        if game.has_several(mover):
            ends = [c for way, moves in ways if way.actions[0] == throw for c in hand_moves(scene, at, moves)]
        else:
            ends = [scene.cells[space] for space in filter(None, [match.rules.space_of(after, mover)])]
        for cell in ends:
            said.setdefault(cell, {})[game.explains.outcome(throw, events)] = None
    return {cell: "\n".join(outcomes) for cell, outcomes in said.items()}


def _dice(scene: Scene) -> Json:
    game, match = scene.game, scene.match
    if match is None:
        return {"throws": [], "aim": "", "due": False}
    return {
        "throws": [throw._asdict() for throw in game.explains.dice(match, game.dice_shown(match))],
        "aim": game.explains.aim(match),
        "due": bool(scene.ok_does and match.rules.throws(match.state) and not (scene.put or scene.legal)),
    }


def may_tell_cards(scene: Scene) -> bool:
    """While a card is being chosen on the panel, or a hint shown there, words and lights can give it away."""
    match = scene.match
    if match is None or match.rules.seen_by(match.state, None) == match.state:
        return False
    return bool(scene.hint or scene.options)


def scene_sections(scene: Scene, panel: Panel, at: At, *, discreet: bool) -> Json:
    """`at` is where the page has the pieces."""
    game, match = scene.game, scene.match
    now: Json = {
        "mode": scene.mode,
        "language": scene.settings.language,
        "guided": bool(match and match.rules.is_guided),
    }
    if discreet:
        now["prompt"] = PageWords(scene.settings.language).phrase("table.discreet")
    else:
        now |= {
            "prompt": scene.prompt(),
            "hint": scene.hint,
            "options": scene.options,
            "chosen": scene.chosen,
            "cancel": scene.undo_does,
            "cues": {cell: cue.meaning for cell, cue in scene.cues.items()},
            "wanted": wanted(scene, at),
            "reach": within_reach(scene, at),
            "rides": rides(scene, at),
            "outcomes": _outcomes(scene, at),
        }
    is_led = not scene.legal and scene.mode is not Mode.FIXING
    led = [piece for pieces in scene.put.values() for piece in pieces if is_led]
    return {
        "board": pictures.board(game, panel),
        "now": now,
        "position": (
            position(game, match, match.state, led, is_told=scene.winner_is_home)
            if match
            else _markers(game, scene.markers)
        ),
        "dice": _dice(scene),
        "log": scene.log[-LOG_LINES:],
        "notices": scene.notices,
        "settings": forms.settings(scene),
        "summary": forms.summary(
            game, match.rules.house if match else scene.settings.rules.get(game.rules.name, {})
        ),
    }


def pieces_by_the_game(scene: Scene, near: At) -> dict[str, str]:
    """A real board's pieces cannot be seen, so they are drawn where the game has them."""
    if scene.match:
        return recorded(scene, near)
    return {piece: cell for piece, cell in scene.game.join_spots().items() if piece in scene.to_place}


def hand(scene: Scene, seat: int | None) -> Json | None:
    """The cards that only `seat` knows, and the ways to play each now. A computer shows no one its hand."""
    game, match = scene.game, scene.match
    if match is None or seat is None or seat not in match.seats or seat in match.bots:
        return None
    rules = match.rules
    state = rules.seen_by(match.state, seat)
    public = rules.view(match.state, None).seats[seat - 1].holds
    secret = [card for card in rules.describe(state).seats[seat - 1].holds if card not in public]
    plays = [action for action in rules.actions(state) if rules.actor(state, action) == seat]
    ways = {
        card: [{"action": a, "on": a[a.index(card, 1) + 1 :]} for a in plays if card in a[1:]]
        for card in secret
    }
    cards = [
        {
            "card": card,
            "plays": ways[card],
            "whyNot": "" if ways[card] else game.explains.why_not(match, card),
        }
        for card in secret
    ]
    hint = scene.private_hints.get(seat, "")
    return {"seat": seat, "cards": cards, "tokens": pictures.tokens(game, secret), "hint": hint}


def matrix(panel: Panel, readings: int) -> list[list[tuple[str, bool]]]:
    """The raw scan, as the wires cross."""

    def word(switch: Switch | None) -> str:
        return panel.word(switch) if switch else ""

    width = len(panel.matrix[0])
    return [
        [(word(switch), bool(readings >> (row * width + column) & 1)) for column, switch in enumerate(wire)]
        for row, wire in enumerate(panel.matrix)
    ]
