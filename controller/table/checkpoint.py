"""How the board stands, beyond its record and its switches: enough to set another up the same."""

from collections.abc import Sequence
from typing import NamedTuple

from controller.table.core import Core
from controller.table.machine import MODES, State
from controller.tracking import Memory, Stage, Wait
from userfiles.cells import Cell


class Checkpoint(NamedTuple):
    in_menu: bool = False
    offered: str | None = None
    """The game that the menu shows."""
    overruled: Sequence[Cell] = ()
    """A reed that is named twice is ignored for the rest of the game."""
    memory: Memory = Memory()
    advised: bool = False
    """Whether the computer players have decided."""
    new_games: Sequence[str] = ()


def is_calm(core: Core) -> bool:
    """Whether a checkpoint would hold everything: nothing is under way, and no clock is running."""
    if core.buttons.any_down or core.table.guided or not (in_play := core.in_play):
        return core.machine.state is State.MENU and not core.buttons.any_down
    play = in_play.play
    settled = isinstance(play.verdict, Wait) and play.verdict.stage is Stage.SETTLED
    waits = core.machine.state in (State.WAITING, State.READING, State.OVER)
    return waits and settled and not (play.hint_text or play.computer_deadline())


def checkpoint(core: Core) -> Checkpoint:
    table, in_play = core.table, core.in_play
    return Checkpoint(
        in_play is None,
        table.games[table.offered].rules.name,
        [*table.reeds.overruled, *table.reeds.condemned],
        in_play.play.tracker.memory() if in_play else Memory(),
        bool(in_play and any(map(in_play.play.hints.has_decided, in_play.play.match.bots))),
        sorted(table.new_games),
    )


def restore(core: Core, point: Checkpoint) -> None:
    """On a board that has just started."""
    table = core.table
    names = [game.rules.name for game in table.games]
    table.offered = names.index(point.offered) if point.offered in names else 0
    table.new_games = set(point.new_games)
    table.reeds.overrule(point.overruled)
    if point.in_menu:
        core.machine.leave()
    elif in_play := core.in_play:
        in_play.play.tracker.check(table.now_ms, point.memory)
        in_play.check_pieces()
    core.settle()


def describe(core: Core) -> dict[str, object]:
    """For the developer's view."""
    point, reeds = checkpoint(core), core.table.reeds
    return {
        "mode": MODES[core.machine.state],
        "state": core.machine.state,
        "closed": reeds.names(reeds.closed),
        "off their reeds": point.memory.off_reed,
        "overruled": reeds.overruled,
    }
