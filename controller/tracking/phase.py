"""One way of watching the pieces: leading them, reading them, or taking pushes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from controller.plugins import cues
from controller.plugins.cues import Cue, Cues
from engine.turns import Places

if TYPE_CHECKING:
    from controller.tracking.offers import Offers
    from controller.tracking.referee import Referee

STRAY_MS = 2000
"""How long a piece may rest where nothing explains it."""
HANDS = 2
"""More spaces than this cannot all be empty because their pieces are being held."""


class Picture(NamedTuple):
    cues: Cues
    prompt: Callable[[], str]
    put: Mapping[str, Sequence[str]] = {}


class Phase:
    lost = False
    """Whether the lights are leading back from a position with no explanation."""
    offers: Offers | None = None
    steps_made = 0

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.game, self.reeds = referee.game, referee.reeds

    @property
    def at_rest(self) -> bool:
        """Whether the pieces stand where the record says."""
        raise NotImplementedError

    @property
    def deadline(self) -> int | None:
        return None

    def changed(self) -> None:
        """A reed has opened or closed."""

    def tick(self) -> None:
        """The deadline has come."""

    def prepare(self) -> None:
        """There is time to spare for work that would otherwise delay the lights."""

    def ok(self) -> None:
        raise NotImplementedError

    def overrule(self) -> None:
        """OK is held: the pieces are right, and the reeds are wrong."""
        self.ok()

    def push(self, cell: str) -> None:
        raise NotImplementedError

    def cancel(self) -> bool:
        """Withdraw a question. False if there was nothing to withdraw."""
        asked, self.offers = self.offers, None
        return asked is not None

    def picture(self) -> Picture:
        raise NotImplementedError

    def say(self, key: str, pieces: Sequence[str] = (), **fields: Any) -> Callable[[], str]:
        words, match = self.game.words, self.referee.match
        player, piece = match.names[match.state.turn - 1], self.referee.mover
        return lambda: words.say(
            key, player=player, piece=words.name(piece), pieces=words.listed(pieces), **fields
        )

    def standing_on(self, cells: int, places: Places) -> dict[str, list[str]]:
        """The pieces that belong on each of `cells`."""
        pieces: dict[str, list[str]] = {}
        for piece, space in zip(self.referee.pieces, places, strict=True) if cells else ():
            if self.referee.bit[space] & cells:
                pieces.setdefault(self.game.layout.cells[space], []).append(piece)
        return pieces

    def put_cues(self, put: Mapping[str, Sequence[str]]) -> Cues:
        return {
            cell: Cue("put", cues.blink(*map(self.game.colour_of, pieces))) for cell, pieces in put.items()
        }

    def mover_cue(self, space: str) -> Cues:
        return {
            self.game.layout.cells[space]: Cue("mover", cues.breathe(self.game.colour_of(self.referee.mover)))
        }

    def repair_picture(self, places: Places, wrong: int, beneath: Cues) -> Picture:
        """Lead to `places` from a reading that differs on the cells `wrong`."""
        put = self.standing_on(wrong, places)
        take = {cell: cues.TAKE for cell in self.reeds.cells(wrong) if cell not in put}
        pieces = [piece for pieces in put.values() for piece in pieces]
        key = "prompts.put-back" if not take else "prompts.fix" if put else "prompts.fix-take"
        key = "setup.pieces" if self.referee.setting_out and put else key
        return Picture(beneath | take | self.put_cues(put), self.say(key, pieces), put)

    def is_swept(self, missing: int, occupied: int) -> bool:
        return missing.bit_count() > HANDS or (missing.bit_count() > 1 and missing == occupied)
