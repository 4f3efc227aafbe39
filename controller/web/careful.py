"""Careful hands know what reeds cannot: which piece this is, and that there is no space there."""

from functools import lru_cache
from typing import Any

from controller.display.scene import Scene
from controller.table.refusals import refusal
from controller.web.placing import At, asked_for, kind_of, places, recorded
from engine.rules import Rules
from engine.turns import Reach, landings, reaches

SEVERAL = ""
"""In place of a piece: more than one could go there."""


@lru_cache(maxsize=1)
def _reaches(rules: Rules[Any], state: Any, is_thrown: bool) -> list[Reach[Any]]:
    return (landings if is_thrown else reaches)(rules, state)[1:]


def ways_on(scene: Scene, at: At) -> list[tuple[Reach[Any], dict[str, str | None]]]:
    """All that the turn can come to, each with the pieces that would have to move from `at`, and whither."""
    game, match, ways = scene.game, scene.match, []
    if not (match and scene.legal):
        return []
    playing = recorded(scene, at)
    for reach in _reaches(match.rules, match.state, match.awaits_throw()):
        after = dict.fromkeys(playing) | places(game, match.rules, reach.state, at, scene.cells)
        ways.append((reach, {piece: cell for piece, cell in after.items() if at.get(piece) != cell}))
    return ways


def is_movers(scene: Scene, piece: str) -> bool:
    match = scene.match
    return match is not None and match.rules.owner(kind_of(piece)) == match.rules.mover(match.state)


def hand_moves(scene: Scene, at: At, moves: At) -> dict[str, str]:
    """By cell, the mover's piece that a hand takes there. One that is promoted there is carried as it is."""
    own = {piece: cell for piece, cell in moves.items() if is_movers(scene, piece)}
    leaving = [piece for piece, cell in own.items() if cell is None]
    return {
        cell: leaving[0] if leaving and not at.get(piece) else piece for piece, cell in own.items() if cell
    }


def victims(scene: Scene, at: At, piece: str, cell: str | None) -> dict[str, str | None]:
    """The pieces that must leave `cell` if `piece` goes there, and whither. Raises if it cannot push in."""
    there = [other for other in at if cell and at[other] == cell and other != piece]
    if not (there and scene.match and scene.legal):
        return {}
    ways = [moves for _, moves in ways_on(scene, at) if hand_moves(scene, at, moves).get(cell or "") == piece]
    if (
        not ways
        and cell not in scene.put
        and scene.game.has_several(scene.match.rules.mover(scene.match.state))
    ):
        raise refusal("taken")
    return {other: ways[0][other] for other in there if ways and all(other in moves for moves in ways)}


def what_moves(scene: Scene, at: At, piece: str, cell: str | None) -> str:
    """What a drop of `piece` on `cell` is meant to move. Raises if it cannot be meant."""
    game, match = scene.game, scene.match
    if cell is None and (
        piece not in recorded(scene, at)
        or any(moves.get(piece, "") is None for _, moves in ways_on(scene, at))
    ):
        return piece
    if cell not in game.layout.cells.values():
        raise refusal("no-space")
    carriers = game.carriers()
    carrier = carriers.get(cell or "")
    if piece in carriers.values() and carrier != piece:
        mover = match and match.rules.mover(match.state)
        if mover and at[piece] is not None and at.get(mover) == at[piece]:
            return mover  # It is hard to miss the card, and only its rider can go there.
        raise refusal("own-track", piece=game.words.name(piece))
    is_riding = carrier is not None and at[piece] is not None and at.get(carrier) == at[piece] != cell
    return carrier if carrier and is_riding else piece


def ride_first(scene: Scene, at: At, piece: str, cell: str | None) -> str | None:
    """Where a rider's card has to go, before the rider can step off it for `cell`."""
    carriers = scene.game.carriers()
    carrier = carriers.get(at[piece] or "")
    if not (carrier and is_movers(scene, piece)) or at.get(carrier) != at[piece] or cell in carriers:
        return None
    ways = [(reach.steps, moves) for reach, moves in ways_on(scene, at) if moves.get(piece) == cell]
    return min(ways, key=lambda way: way[0])[1].get(carrier) if ways else None


def require_lit(scene: Scene, at: At, piece: str, cell: str | None) -> None:
    """With no reeds, the board would never learn that a piece had strayed."""
    if scene.match and not scene.options:
        belongs = recorded(scene, at).get(piece)
        if belongs and cell not in {belongs, *scene.put, *within_reach(scene, at)}:
            raise refusal("unlit")


def within_reach(scene: Scene, at: At) -> dict[str, str]:
    """For each space that is lit as legal, the piece that a tap on it would send there, or SEVERAL."""
    if not (scene.legal and scene.match):
        return {}
    carriers, mover = scene.game.carriers(), scene.match.rules.mover(scene.match.state)
    others = {cell: carriers[cell] for cell in scene.legal.for_others if cell in carriers}
    green = [*scene.legal.on_the_way, *scene.legal.ends]
    if mover in scene.game.piece_counts and not scene.game.has_several(mover):
        # A tap on a card's track fetches the card. Once that is there, a tap climbs on.
        cards = {
            cell: carriers[cell] for cell in green if cell in carriers and at.get(carriers[cell]) != cell
        }
        return others | dict.fromkeys(green, mover) | cards
    comers: dict[str, str] = {}
    for _, moves in ways_on(scene, at):
        for cell, piece in hand_moves(scene, at, moves).items():
            comers[cell] = piece if comers.get(cell, piece) == piece else SEVERAL
    return others | {cell: comers[cell] for cell in green if cell in comers}


def rides(scene: Scene, at: At) -> dict[str, str]:
    """The mover, by each space to which it can be carried on a card that it has yet to board."""
    if not (scene.match and (carriers := scene.game.carriers())):
        return {}
    rules, found = scene.match.rules, dict[str, str]()
    mover = rules.mover(scene.match.state)
    for reach, moves in ways_on(scene, at):
        card, before = carriers.get(cell := moves.get(mover) or ""), reach.trail[-2:][0]
        was_aboard = card and rules.space_of(before, card) == rules.space_of(before, mover)
        if card and was_aboard and at.get(card) != at.get(mover):
            found[cell] = mover
    return found


def wanted(scene: Scene, at: At) -> dict[str, list[str]]:
    """By cell, the pieces that its blinking light asks for."""
    pieces: dict[str, list[str]] = {}
    for piece, cell in asked_for(scene, at).items():
        pieces.setdefault(cell, []).append(piece)
    return pieces
