"""Careful hands know what reeds cannot: which piece this is, and that there is no space there."""

from collections.abc import Mapping

from controller.display.scene import Scene
from controller.web.tabletop import places
from userfiles.errors import IllegalError


def what_moves(scene: Scene, at: Mapping[str, str | None], piece: str, cell: str | None) -> str:
    """What a drop of `piece` on `cell` is meant to move. Raises if it cannot be meant."""
    game, match = scene.game, scene.match
    is_playing = match is not None and piece in match.rules.describe(match.state).pieces
    if cell is None and not is_playing:
        return piece
    if cell not in game.layout.cells.values():
        raise IllegalError("there is no space there, so the piece went back.")
    carriers = game.carriers()
    carrier = carriers.get(cell or "")
    if piece in carriers.values() and carrier != piece:
        mover = match and match.rules.mover(match.state)
        if mover and at[piece] is not None and at.get(mover) == at[piece]:
            return mover  # It is hard to miss the card, and only its rider can go there.
        raise IllegalError(f"{game.words.name(piece)} stays on its own track.")
    is_riding = carrier is not None and at[piece] is not None and at.get(carrier) == at[piece] != cell
    return carrier if carrier and is_riding else piece


def require_lit(scene: Scene, piece: str, cell: str | None) -> None:
    """With no reeds, the board would never learn that a piece had strayed."""
    if scene.match and not scene.options:
        belongs = places(scene.game, scene.match.rules, scene.match.state).get(piece)
        if belongs and cell not in {belongs, *scene.put, *within_reach(scene)}:
            raise IllegalError("no light asks for a piece there, so it went back.")


def within_reach(scene: Scene) -> dict[str, str]:
    """For each space that is lit as legal, the piece that a tap on it would send there."""
    if not (scene.legal and scene.match):
        return {}
    carriers, mover = scene.game.carriers(), scene.match.rules.mover(scene.match.state)
    others = {cell: carriers[cell] for cell in scene.legal.for_others if cell in carriers}
    return others | dict.fromkeys([*scene.legal.on_the_way, *scene.legal.ends], mover)
