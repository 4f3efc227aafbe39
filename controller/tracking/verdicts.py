"""What the tracker hands back. The machine acts on it, and the display turns it into lights and words."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from engine.rules import Action
from userfiles.cells import Cell


class PiecesToMove(NamedTuple):
    """What hands must do for the pieces to stand right."""

    put: Mapping[Cell, Sequence[str]] = {}
    take: Sequence[Cell] = ()
    fetch: Mapping[Cell, str] = {}
    """Where a piece that is to be carried sets out from."""
    path: Sequence[Cell] = ()
    suspects: Mapping[Cell, Sequence[str]] = {}
    """The crowds that whatever is to be taken may have left, unfelt."""
    off: Sequence[str] = ()
    """The pieces on `take` that leave the board."""
    are_new: bool = False
    """Whether the pieces for `put` all come from off the board."""

    @property
    def wanted(self) -> Mapping[Cell, Sequence[str]]:
        return {**self.put, **self.suspects} if self.suspects else self.put


NOTHING_TO_MOVE = PiecesToMove()


class Legal(NamedTuple):
    """The spaces to light for the turn that is being made."""

    ends: list[Cell]
    """Where the mover needs the whole turn to get to."""
    on_the_way: list[Cell]
    for_others: list[Cell]
    """Where only other pieces, such as cards, can go."""
    lifted: Mapping[Cell, str]
    removable: Sequence[Cell] = ()
    """Where the turn can go on by taking a piece off the board, and nothing else."""

    @property
    def is_empty(self) -> bool:
        return not (self.ends or self.on_the_way or self.for_others or self.removable)


class Stage(Enum):
    """How the pieces stand, beside the record."""

    SETTLED = auto()
    """The pieces stand where the record says."""
    CARRYING = auto()
    """They are behind the record."""
    MOVING = auto()
    """They are ahead of it, in a turn that is being made."""
    UNFINISHED = auto()
    """The same, and OK has come too early."""
    WALKED = auto()
    """The same, and every step has been seen, so that only OK is left."""
    RESTING = auto()
    """A piece has just landed, and the board is about to say what that means."""
    UNFELT = auto()
    """One has been missing for long. OK says that it is on the board."""


class Askew(Enum):
    """Whether a piece may have been set down beside its reed, though none is missing."""

    NO = auto()
    MAYBE = auto()
    """It was on a crowd or off the board, so no reed would have changed as it left."""
    LIKELY = auto()
    """A step is counted that no reed felt, or OK has come too early for a piece on a crowd."""


class Wait(NamedTuple):
    """Nothing is to be recorded yet, and nothing is wrong."""

    stage: Stage
    to_move: PiecesToMove = NOTHING_TO_MOVE
    may_confirm: bool = False
    """Whether OK is invited, to end something that the reeds cannot."""
    movers: Sequence[Cell] = ()
    legal: Legal | None = None
    """None unless the next action is read from the pieces."""
    steps: int = 0
    by_pushes: bool = False
    steps_left: int = 0
    """At most. In a game whose turns are all of one length, exactly."""
    may_stay: bool = False
    """Whether all that OK can confirm is known to leave the pieces where they are."""
    made: Sequence[Action] = ()
    reached: Any = None
    """The steps of this turn that have been felt so far, and the state that they lead to."""
    askew: Askew = Askew.NO


class Commit(NamedTuple):
    """Take back `take_back` actions, and play these. With none, the pieces just stand as they should."""

    actions: Sequence[Action] = ()
    take_back: int = 0
    before: Any = None
    after: Any = None
    """The states at the two ends of `actions`."""
    stands: Sequence[tuple[str, Cell]] = ()
    """Where the mover ends, and then the other pieces that have moved."""
    broken: Sequence[Cell] = ()
    """The reeds that are wrong if this is right."""
    shown_ms: int | None = None
    """When the reeds showed it. What they have shown since is the next turn's."""
    overtaken: bool = False
    """As the answer to a question: that the next player began without waiting for this turn's OK."""
    steps: Sequence[Action] = ()
    """On a board with no reeds: the part of a turn that has been pushed."""
    early: int = 0
    """The reeds, one bit each, that the next player had changed before it was shown."""


class Sight(NamedTuple):
    """Where the page has put the pieces. Each is a kind and a cell."""

    standing: tuple[tuple[str, Cell], ...]
    lifted: tuple[tuple[str, Cell], ...] = ()
    """Those in the air, with the cells that they came from."""


class Ask(NamedTuple):
    """Several turns fit, or one is in doubt, so the players must choose."""

    choices: Sequence[Commit]

    def pointed_at(self, cell: Cell) -> list[Commit]:
        """A push names where the mover ended, or failing that, any piece that moved."""
        own = [choice for choice in self.choices if choice.stands and choice.stands[0][1] == cell]
        return own or [choice for choice in self.choices if cell in dict(choice.stands).values()]


class Lost(NamedTuple):
    """Nothing explains the readings, so the pieces must be put right."""

    to_move: PiecesToMove
    legal: Legal | None = None
    """Going straight to a legal space is as good as going back."""


Verdict = Wait | Commit | Ask | Lost
