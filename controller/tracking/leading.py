"""The record is ahead of the pieces, after dice, a card, an undo or a restart, and the lights lead them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from controller.plugins import cues
from controller.plugins.cues import Cue
from controller.tracking.outcomes import crowded, occupancy
from controller.tracking.phase import STRAY_MS, Phase, Picture
from engine.turns import Places

if TYPE_CHECKING:
    from controller.tracking.referee import Referee


class Leading(Phase):
    def __init__(
        self,
        referee: Referee,
        before: Places,
        unsure: int,
        crossed: Sequence[str] = (),
        *,
        lost: bool = False,
    ) -> None:
        super().__init__(referee)
        bit = referee.bit
        self.before, self.crossed = before, tuple(crossed)
        self.places = referee.match.rules.places(referee.match.state)
        self.occupied = occupancy(self.places, bit)
        self.unsure = (unsure | crowded(before, self.places, bit) | referee.beside) & self.occupied
        moves = [(bit[was], bit[now]) for was, now in zip(before, self.places, strict=True) if was != now]
        self._from = sum({was for was, _ in moves})
        self._to = sum({now for _, now in moves})
        self._path = occupancy(self.crossed, bit)
        self.unseen = self._to & (
            occupancy(before, bit) | ~self.reeds.trusted | (referee.beside if lost else 0)
        )
        """Where a landing may change no reed, and nobody has said yet that it was made."""
        self.lost = lost and not self.matches
        self._going_back, self._dawdling = self.lost, False
        self._check_ms: int | None = None if self.matches else referee.now_ms + STRAY_MS
        self._last = self.reeds.closed
        self._lifted = False
        self._fresh = 0

    def await_all(self) -> None:
        """With no reeds to tell, a new game waits for OK."""
        if not self.referee.has_reeds:
            self.before = ("",) * len(self.places)
            self.unseen = self._to = self.occupied

    @property
    def wrong(self) -> int:
        closed = self.reeds.closed
        return (closed ^ self.occupied) & self.reeds.trusted & ~self.unsure

    @property
    def matches(self) -> bool:
        return not self.wrong

    @property
    def at_rest(self) -> bool:
        return self.matches and not self.unseen

    @property
    def deadline(self) -> int | None:
        return self._check_ms

    def changed(self) -> None:
        closed, last = self.reeds.closed, self._last
        self._last, self._dawdling = closed, False
        self._fresh = (self._fresh | (closed & ~last if self._lifted else 0)) & closed
        self._lifted |= bool(last & ~closed)
        self.unseen &= ~(closed & ~last)
        waits = not self.matches or (self._going_back and self.unseen)
        self._check_ms = self.referee.now_ms + STRAY_MS if waits else None
        self.lost &= not self.matches
        matched_before = not (last ^ self.occupied) & self.reeds.trusted & ~self.unsure
        if (
            self.referee.reads
            and matched_before
            and self._from
            and not (closed ^ last) & (self._from | self._to)
        ):
            self.referee.read_on(self.unsure & ~last, last)
        elif self.at_rest:
            self.referee.arrive()
        elif self.referee.reads and self._fresh & ~self.occupied & ~self._path and self._starts_a_turn():
            self.referee.read_on(self.unsure & ~closed, self.occupied & ~self.unsure)

    def _starts_a_turn(self) -> bool:
        """Going straight to a legal space is as good as going back first."""
        turn = self.referee.turn_from(self.referee.match.state, self.unsure & ~self.reeds.closed)
        return not turn.new(self.reeds.closed) & ~self._fresh and turn.explains(
            self.reeds.closed, every_lift=True
        )

    def prepare(self) -> None:
        if self.referee.reads:
            self.referee.outcomes_of(self.referee.match.state)

    def tick(self) -> None:
        if self.matches:
            # A piece that was led back to a crowd has had time to get there.
            self._vouch_for(0)
            return
        self._check_ms, self._dawdling = None, True
        strays = self.wrong & ~self.occupied & ~self._path & ~self._from
        standing = self.occupied & self.reeds.trusted & ~self.referee.beside
        bare = not self.reeds.closed and standing.bit_count() > 1 and standing & self.wrong & ~self._to
        if bare or self.is_swept(self.wrong & self.occupied & ~self._to, self.occupied):
            self.lost, self.unsure = True, self.referee.beside & self.occupied
        self.lost |= bool(strays)

    def ok(self) -> None:
        referee = self.referee
        if self.matches:
            self.unseen = 0
            referee.go_on()
        else:
            self._dawdling = True
            referee.insist(self.reeds.cells(self.wrong))

    def overrule(self) -> None:
        if self.matches:
            self.ok()
        else:
            self._vouch_for(self.wrong)

    def push(self, cell: str) -> None:
        bit = self.reeds.bit[cell]
        if bit & self._to and (self.unseen & bit or self.wrong == bit):
            self._vouch_for(self.wrong & bit if self.wrong == bit else 0, bit)
        elif self.referee.reads and self.matches:
            self.referee.arrive()
            self.referee.phase.push(cell)

    def _vouch_for(self, broken: int, landed: int = -1) -> None:
        self.reeds.overrule(broken)
        self.unseen &= ~landed
        if self.matches:
            self.lost, self._check_ms = False, None
        if self.at_rest:
            self.referee.arrive()

    def picture(self) -> Picture:
        referee, game, wrong = self.referee, self.game, self.wrong
        if self.lost:
            welcome = referee.beside & self.occupied if referee.setting_out else 0
            return self.repair_picture(self.places, wrong | welcome | self.unseen, {})
        awaited = self._to & (
            self.unseen | ~self.reeds.closed & wrong | (self.unsure if wrong & self._from else 0)
        )
        moving = [
            n
            for n, space in enumerate(self.places)
            if space != self.before[n] and referee.bit[space] & awaited
        ]
        put: dict[str, list[str]] = {}
        lit = self.mover_cue(self.places[referee.pieces.index(referee.mover)]) if not moving else {}
        if moving:
            markers = game.cells(list(referee.match.rules.describe(referee.match.state).markers))
            lit |= {cell: cues.PATH for cell in game.cells(self.crossed) if cell not in markers}
        for n in reversed(moving):
            if origin := game.layout.cells.get(self.before[n]):
                lit[origin] = Cue("mover", cues.breathe(game.colour_of(referee.pieces[n])))
            put.setdefault(game.layout.cells[self.places[n]], []).append(referee.pieces[n])
        put = self.standing_on(wrong, self.places) | put
        if self._dawdling:
            extra = wrong & ~self.occupied & ~(self._from if moving else 0)
            lit |= dict.fromkeys(self.reeds.cells(extra), cues.TAKE)
        lit |= self.put_cues(put)
        if self.matches:
            lit |= game.lamps({"ok": cues.PRESS_OK})
        pieces = [piece for pieces in put.values() for piece in pieces]
        if referee.setting_out:
            return Picture(lit, self.say("setup.pieces-push", pieces), put)
        if self.at_rest:
            return Picture(lit, referee.prompt_for_dice(), put)
        key = "prompts.carry-ok" if self.matches else "prompts.carry" if moving else "prompts.put-back"
        key = f"{key}-computer" if moving and referee.computer_moved else key
        return Picture(lit, self.say(key if pieces else "prompts.fix-take", pieces), put)
