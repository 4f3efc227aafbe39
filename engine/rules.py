"""The protocol that every game follows. Dice and draws are actions, so a record replays exactly."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import cycle
from types import MappingProxyType
from typing import ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from engine.layout import Layout, cells_in
from userfiles.errors import IllegalError, MalformedError, unknown
from userfiles.tables import Table

Action = tuple[str, ...]
"""The words of one line of a record: `("step", "wagon", "d2")`."""

HIDDEN = "?"
DRAW = -1
"""As a state's `winner`: the game is over, and nobody has won."""
ENDINGS = ("win", "drawn")
"""The kinds of event that end a game."""
STATES_REMEMBERED = 128


class Player(NamedTuple):
    """Who takes a seat: a piece, and a character if the game has those."""

    piece: str
    character: str = ""


class Event(NamedTuple):
    """Something that an action brought about, for the lights and the words."""

    kind: str
    seat: int | None = None
    piece: str = ""
    path: tuple[str, ...] = ()
    """The spaces that `piece` crossed, both ends included; or just where it happened."""
    detail: str = ""


class Seat(NamedTuple):
    """A player's piece, and what they hold."""

    piece: str
    holds: tuple[str, ...] = ()


class View(NamedTuple):
    """A state in the terms that every game shares, for lights, pages and JSON."""

    waiting: str | None
    """The verb of the action that is due."""
    pieces: Mapping[str, str]
    """Piece to space. One that is off the board is left out."""
    seats: tuple[Seat, ...]
    markers: Mapping[str, str] = MappingProxyType({})
    """Space to whatever lies there without a magnet, such as a tile."""


class Standing(Protocol):
    """All that is asked of a state, besides being immutable and hashable. Seats count from 1."""

    @property
    def turn(self) -> int: ...

    @property
    def winner(self) -> int | None: ...


State = TypeVar("State", bound=Standing)
Result = TypeVar("Result")


def check_usage(words: Action, usage: str) -> None:
    """`usage` reads as in the manual: `SEAT CARD [PAWN]`, `PIECE FOOD…`."""
    least = sum(not part.startswith("[") for part in usage.split())
    most = len(words) if "…" in usage else len(usage.split())
    if not least <= len(words) - 1 <= most:
        amount = "few" if len(words) - 1 < least else "many"
        raise MalformedError(f"too {amount} words. Write: {words[0]} {usage}".strip())


def require_unfinished(state: Standing) -> None:
    if state.winner is not None:
        ending = "the game is drawn" if state.winner == DRAW else f"seat {state.winner} has won"
        raise IllegalError(f"{ending}, and nothing is played after that.")


@lru_cache(maxsize=4096)
def _owner_and_kind(piece: str, sides: tuple[str, ...]) -> tuple[str | None, str]:
    """`red-king-2` is red's, and a `red-king`; `redwood` is nobody's."""
    fitting = [side for side in sides if piece.startswith(side) and not piece[len(side) :][:1].isalpha()]
    if not fitting:
        return None, piece
    side = max(fitting, key=len)
    return side, side + re.sub(r"[-_ ]?[0-9]+$", "", piece[len(side) :])


def _remembered(work: Callable[..., Result]) -> Callable[..., Result]:
    return lru_cache(STATES_REMEMBERED)(work)


class Rules(ABC, Generic[State]):
    """One game's rules, for one layout, one set of players and one choice of house rules."""

    name: ClassVar[str]
    pieces: ClassVar[tuple[str, ...]]
    """What a player may be: their one piece, or the side that their several belong to."""
    spare_pieces: ClassVar[Mapping[str, int]] = {}
    """How many more pieces of each kind can be on the board than stand there at the start."""
    characters: ClassVar[tuple[str, ...]] = ()
    verbs: ClassVar[Mapping[str, str]]
    """Each action's first word, and what follows it: `{"roll": "N"}`."""
    setup_verbs: ClassVar[Mapping[str, str]] = {}
    house_rules: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Each house rule's values, the default first."""
    short_game: ClassVar[Mapping[str, str]] = {}
    """The values of the house rules that make it short."""
    long_names: ClassVar[Mapping[str, str]] = {}
    """What the rulebook calls a thing, in small letters, and its word in a record."""
    layout_keys: ClassVar[tuple[str, ...]] = ("track",)
    fewest_players: ClassVar[int] = 2
    marks_turns: ClassVar[bool] = False
    """Whether a seat's turn lasts until `Event("turn")`, however often it throws or chooses."""
    is_guided: ClassVar[bool] = False
    """Only in a guided game, where each action counts by itself, without the rest of its turn."""

    def __init__(self, layout: Layout, players: Sequence[Player], house: Mapping[str, str]) -> None:
        self.layout = layout
        self.players = tuple(players)
        self.house = {rule: values[0] for rule, values in self.house_rules.items()} | dict(house)

    @classmethod
    def sample(cls, layout: Layout, seats: int | None = None) -> Self:
        """A table of `seats` players, or a full one."""
        players = map(Player, cls.pieces[:seats], cycle(cls.characters or [""]))
        return cls(layout, list(players), {})

    @classmethod
    def read_spaces(cls, data: Table) -> Mapping[str, str]:
        """Space to cell. By default the layout's `track` lists the cells of spaces 0, 1, 2…"""
        track = cells_in(data, "track")
        if len(track) < 2:
            raise data.error("track", "the track needs a start and an end at least.")
        return {str(number): cell for number, cell in enumerate(track)}

    @classmethod
    def own_lamps(cls, data: Table) -> Sequence[str]:
        """The lamps that this layout may name, besides those of the game's built-in layouts."""
        return ()

    @classmethod
    def admit(cls, seated: Sequence[Player], player: Player) -> None:
        """Raise if `player` may not take the next seat."""
        if len(seated) == len(cls.pieces):
            raise IllegalError(f"{cls.name} takes {len(cls.pieces)} players at most.")
        if any(other.piece == player.piece for other in seated):
            cause = f"{player.piece} is taken. Each player needs a piece of their own."
            raise IllegalError(cause).known_as("refusals.piece-taken", piece=player.piece)

    @abstractmethod
    def start(self) -> State:
        """Raises if the layout cannot be played."""

    def arrange(self, state: State, words: Action) -> State:
        """Carry out one of `setup_verbs`."""
        raise unknown("statement", words[0], ())

    def check_arranged(self, state: State) -> None:
        """Raise if play cannot begin from what the set-up lines have made."""

    def actions(self, state: State) -> Sequence[Action]:
        """What players may choose to do now, in turn or out of it."""
        return ()

    def chances(self, state: State) -> Mapping[Action, Fraction]:
        """What the dice or the deck may do now, with the odds."""
        return {}

    def throws(self, state: State) -> Sequence[Action]:
        """What real dice could show now; nothing if the chance that is due is no throw."""
        return list(self.chances(state))

    @abstractmethod
    def play(self, state: State, action: Action) -> tuple[State, Sequence[Event]]:
        """The next state. Raises IllegalError, naming the rule. `apply` has checked the action's shape."""

    @abstractmethod
    def describe(self, state: State) -> View:
        """Everything in `state`, secrets too."""

    def seen_by(self, state: State, seat: int | None) -> State:
        """`state` without what `seat` may not know. None is an onlooker."""
        return state

    def apply(self, state: State, action: Action) -> tuple[State, Sequence[Event]]:
        if not action or action[0] not in self.verbs:
            raise unknown("action", action[0] if action else "", self.verbs)
        check_usage(action, self.verbs[action[0]])
        require_unfinished(state)
        after, events = self.play(state, action)
        if after.winner is None or any(event.kind in ENDINGS for event in events):
            return after, events
        return after, [*events, self._ending(after, events)]

    def _ending(self, state: State, events: Sequence[Event]) -> Event:
        """For rules that do not say so themselves."""
        if state.winner is None or state.winner == DRAW:
            return Event("drawn")
        where = [space for event in events for space in event.path][-1:]
        return Event("win", state.winner, self.describe(state).seats[state.winner - 1].piece, tuple(where))

    def view(self, state: State, seat: int | None) -> View:
        return self.describe(self.seen_by(state, seat))

    def actor(self, state: State, action: Action) -> int:
        """The seat that chooses `action`."""
        return state.turn

    def mover(self, state: State) -> str:
        """The piece, or the side, in turn."""
        return self.describe_again(state).seats[state.turn - 1].piece

    @cached_property
    def describe_again(self) -> Callable[[State], View]:
        """`describe`, remembered: working out a turn looks at each of its states more than once."""
        return _remembered(self.describe)

    @cached_property
    def play_again(self) -> Callable[[State, Action], tuple[State, Sequence[Event]]]:
        return _remembered(self.play)

    def places(self, state: State) -> tuple[str, ...]:
        """Each piece's space. This, `stacks` and `successors` are only worth overriding for speed."""
        return tuple(self.describe_again(state).pieces.values())

    @classmethod
    def kind_of(cls, piece: str) -> str:
        """Pieces of one kind are interchangeable. By default, a side's that differ only in a number are."""
        return _owner_and_kind(piece, tuple(cls.pieces))[1]

    @classmethod
    def owner(cls, kind: str) -> str | None:
        """Which of `pieces` a kind belongs to, by default the one it is named after. None if nobody's."""
        return _owner_and_kind(kind, tuple(cls.pieces))[0]

    def space_of(self, state: State, piece: str) -> str | None:
        """Where a piece stands, if it is the only one of its kind on the board."""
        kind = self.kind_of(piece)
        spaces = [space for other, space, count in self.stacks(state) if other == kind for _ in range(count)]
        return spaces[0] if len(spaces) == 1 else None

    def stacks(self, state: State) -> Iterable[tuple[str, str, int]]:
        """Each kind, a space, and how many of them stand there. Pieces off the board are left out."""
        pieces = self.describe_again(state).pieces.items()
        return [(*stack, n) for stack, n in Counter((self.kind_of(p), space) for p, space in pieces).items()]

    def successors(self, state: State) -> Iterable[tuple[Action, State]]:
        """Each choice of the seat in turn, and where it leads."""
        own = (action for action in self.actions(state) if self.actor(state, action) == state.turn)
        return ((action, self.play_again(state, action)[0]) for action in own)

    def merit(self, state: State, seat: int) -> tuple[int, ...] | None:
        """Ranks turns that end in the same position, best highest. With None, the board asks instead."""
        return None
