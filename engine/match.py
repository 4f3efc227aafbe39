"""One game as it has gone so far. Taking something back is one more line in its record."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from copy import copy
from enum import StrEnum
from functools import reduce
from typing import Any, Generic, NamedTuple

from engine.open_rules import OpenRules
from engine.rules import DRAW, Action, Event, Player, Rules, State, check_usage, require_unfinished
from userfiles.errors import IllegalError, MalformedError, printable
from userfiles.text import one_of, visible, whole_number, words_with_name


class Level(StrEnum):
    """How well a computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Dice(StrEnum):
    """Who throws: the board, or the players."""

    BOARD = "board"
    REAL = "real"


LEVELS = tuple(map(str, Level))
PERSON = "off"
"""In place of a level: no computer plays this seat."""
MAX_NAME_CHARACTERS = 40
RESEATING = {"leave": "SEAT", "join": "PIECE [CHARACTER] [NAME…]", "hand-over": "SEAT LEVEL"}
"""The actions that change who plays."""
_CHOOSING = ("choose",)


class Played(NamedTuple, Generic[State]):
    """An action in the history, with the state before it and what came of it."""

    before: State
    action: Action
    events: Sequence[Event]
    thrown: bool = False
    """With real dice, so that `action` is only one of the throws that end as this one did."""


def reseats(rules: Rules[Any], action: Action) -> bool:
    """A game that has a verb of its own by one of these names keeps it."""
    return bool(action) and action[0] in RESEATING and action[0] not in rules.verbs


def turn_starts(rules: Rules[State], history: Sequence[Played[State]]) -> list[int]:
    """The places in `history` where a turn begins.

    One ends when its seat's turn passes, or with `Event("turn")`. Unless the rules mark their turns, the next
    also begins when the seat makes the same throw again, or has to choose again after dice or a card.
    """
    starts: list[int] = []
    seat, last, made = None, None, set[Action]()
    for number, played in enumerate(history):
        step = None if rules.marks_turns else _step_of(rules, played)
        is_repeated = step in made and not step == last == _CHOOSING
        if played.before.turn != seat or is_repeated:
            starts.append(number)
            made = set()
        made |= {step} if step else set()
        seat = None if any(event.kind == "turn" for event in played.events) else played.before.turn
        last = last if reseats(rules, played.action) else step
    return starts


def _step_of(rules: Rules[State], played: Played[State]) -> Action | None:
    """Which part of a turn it is. None for a draw, a card played meanwhile, or a change of players."""
    if reseats(rules, played.action):
        return None
    if not rules.chances(played.before):
        return _CHOOSING
    verb = played.action[0]
    return ("throw", verb) if any(throw[0] == verb for throw in rules.throws(played.before)) else None


def clean_name(name: str) -> str:
    """A name as a record can hold it."""
    name = " ".join(visible(name).split())
    if len(name) > MAX_NAME_CHARACTERS:
        cause = f"a name may have {MAX_NAME_CHARACTERS} characters at most."
        raise MalformedError(cause).known_as("refusals.long-name", count=MAX_NAME_CHARACTERS)
    if words_with_name(name) != name.split():
        cause = "a name can hold # only before a number at its end, as in Player #1."
        raise MalformedError(cause).known_as("refusals.hash-in-name")
    if printable(name) != name:
        raise MalformedError("a name cannot hold control characters.").known_as("refusals.odd-name")
    return name


def read_joining(rules: Rules[Any] | type[Rules[Any]], words: Sequence[str]) -> tuple[Player, str]:
    """From a `player` or `join` line as it was typed: the piece and character, and the name if it has one."""
    check_usage(tuple(words), "PIECE CHARACTER [NAME…]" if rules.characters else "PIECE [NAME…]")
    piece = one_of("piece", words[1], rules.pieces)
    if not rules.characters:
        return Player(piece), clean_name(" ".join(words[2:]))
    return Player(piece, one_of("character", words[2], rules.characters)), clean_name(" ".join(words[3:]))


class Match(Generic[State]):
    """The rules, the present state, the history that led to it, and who has each seat."""

    def __init__(self, rules: Rules[State], arranged: Sequence[Action], state: State) -> None:
        self.rules = rules
        self.state = state
        self.arranged = tuple(arranged)
        self.history: list[Played[State]] = []
        self.names = [player.piece.capitalize() for player in rules.players]
        self.bots: dict[int, str] = {}
        self.dice = Dice.BOARD
        self.lines: list[str] = []
        """The record after its set-up lines. It only ever grows."""
        self._taken_back: defaultdict[str, list[Action]] = defaultdict(list)
        self._drawn: dict[State, Action] = {}
        """Cards that were taken back. One comes again only to the same player, who has seen it."""
        self.arrivals = list(range(1, len(rules.players) + 1))
        """For each seat, a number that no other person has had in this game."""
        self._arrived = len(rules.players)
        self._levels_before: list[tuple[int, str]] = []
        """For each hand-over in the history, the seat and who had it until then."""

    @classmethod
    def set_up(cls, rules: Rules[State], arranged: Sequence[Action]) -> "Match[State]":
        """A new match, after these set-up lines."""
        return cls(rules, arranged, reduce(rules.arrange, arranged, rules.start()))

    def players_at(self, state: State) -> Sequence[Player]:
        """What each seat came with: those that joined late too, and those that have gone."""
        return self.rules.seated(state) if isinstance(self.rules, OpenRules) else self.rules.players

    def gone_at(self, state: State) -> Collection[int]:
        return self.rules.gone(state) if isinstance(self.rules, OpenRules) else ()

    @property
    def players(self) -> Sequence[Player]:
        return self.players_at(self.state)

    @property
    def seats(self) -> list[int]:
        """Those that are still in the game."""
        gone = self.gone_at(self.state)
        return [seat for seat in range(1, len(self.names) + 1) if seat not in gone]

    @property
    def has_people(self) -> bool:
        return not self.bots.keys() >= set(self.seats)

    def first_bots(self) -> dict[int, str]:
        """The computer's seats, but for any hand-over since."""
        levels = self.bots | dict(reversed(self._levels_before))
        return {seat: level for seat, level in levels.items() if level != PERSON}

    def play(self, action: Action) -> Sequence[Event]:
        """A `join` may end with a name, as it was typed."""
        if reseats(self.rules, action):
            return self._reseat(action)
        state, events = self.rules.apply(self.state, action)
        if owed := self._taken_back.get(action[0]):
            owed.pop()
        thrown = self.awaits_throw() and action in self.rules.throws(self.state)
        self.history.append(Played(self.state, action, events, thrown))
        self.state = state
        self.lines.append(" ".join(action))
        return events

    def _reseat(self, action: Action) -> Sequence[Event]:
        check_usage(action, RESEATING[action[0]])
        require_unfinished(before := self.state)
        name = ""
        if action[0] == "hand-over":
            events = self._hand_over(
                self._staying_seat(action[1]), one_of("level", action[2], (*LEVELS, PERSON))
            )
        elif not isinstance(self.rules, OpenRules):
            cause = f"{self.rules.name} keeps the players that it began with."
            raise IllegalError(f"{cause} A seat can be handed to the computer, or to someone else.")
        elif action[0] == "leave":
            self.state, events = self.rules.let_go(before, self._staying_seat(action[1]))
        else:
            player, name = read_joining(self.rules, action)
            action = ("join", *filter(None, player))
            self.state, events = self.rules.let_in(before, player)
            self.names.append(name or player.piece.capitalize())
            self._arrived += 1
            self.arrivals.append(self._arrived)
        self.history.append(Played(before, action, events))
        self.lines.append(" ".join((*action, name)).strip())
        return events

    def _staying_seat(self, word: str) -> int:
        if (seat := whole_number("the seat", word, 1, len(self.names))) not in self.seats:
            raise IllegalError(f"seat {seat} has left the game.").known_as("refusals.gone", seat=seat)
        return seat

    def _hand_over(self, seat: int, level: str) -> Sequence[Event]:
        self._levels_before.append((seat, self.bots.get(seat, PERSON)))
        self._set_level(seat, level)
        return [Event("handed-over", seat, self.rules.describe(self.state).seats[seat - 1].piece, (), level)]

    def _unseat(self, action: Action) -> None:
        """Take back what a change of players did outside the state."""
        if action[0] == "hand-over":
            self._set_level(*self._levels_before.pop())
        elif action[0] == "join":
            self._set_level(len(self.names), PERSON)
            self.names.pop()
            self.arrivals.pop()
            self._drawn = {}  # Whoever joins next is somebody else.

    def undo(self, actions: int) -> None:
        if not 0 < actions <= len(self.history):
            raise IllegalError(f"cannot undo {actions} actions: {len(self.history)} have been played.")
        for _ in range(actions):
            self.state, action = self.history.pop()[:2]
            if reseats(self.rules, action):
                self._unseat(action)
            odds = self.rules.chances(self.state)
            if action in odds and not self.rules.throws(self.state):
                self._drawn = self._drawn | {self.state: action}
            elif any(chance[0] == action[0] for chance in odds) and not self.awaits_throw():
                self._taken_back[action[0]].append(action)
        self.lines.append(f"undo {actions}")

    def copy(self) -> "Match[State]":
        """A copy that later play leaves alone."""
        twin = copy(self)
        twin.history, twin.names, twin.lines = self.history[:], self.names[:], self.lines[:]
        twin._taken_back = defaultdict(list, {verb: owed[:] for verb, owed in self._taken_back.items()})
        twin._levels_before, twin.arrivals = self._levels_before[:], self.arrivals[:]
        return twin

    def awaits_throw(self) -> bool:
        """Whether real dice are due. The board rolls for a computer."""
        return (
            self.dice is Dice.REAL
            and self.state.turn not in self.bots
            and bool(self.rules.throws(self.state))
        )

    def owed(self, verb: str) -> Action | None:
        """The chance that was taken back and must come again: undoing grants no new dice."""
        owed = self._taken_back.get(verb)
        return owed[-1] if owed else self._drawn.get(self.state)

    def turns_back(self, wanted: Callable[[Played[State]], bool]) -> int:
        """How many actions lead back to the start of the latest turn that has a `wanted` action in it.

        A change of players is taken back by itself, with what it brought about, once no such action has come
        after it.
        """
        starts, found = turn_starts(self.rules, self.history), 0
        for count, played in enumerate(reversed(self.history)):
            if reseats(self.rules, played.action):
                return found or count + 1
            if found and len(self.history) - count in starts:
                return count
            found = count + 1 if wanted(played) else found
        return len(self.history) if found else 0

    def rename(self, seat: int, name: str) -> None:
        self.names[seat - 1] = clean_name(name) or self.players[seat - 1].piece.capitalize()
        self.lines.append(f"name {seat} {self.names[seat - 1]}")

    def seat_bot(self, seat: int, level: str) -> None:
        self._set_level(seat, level)
        self.lines.append(f"bot {seat} {level}")

    def _set_level(self, seat: int, level: str) -> None:
        self.bots = {s: kept for s, kept in (self.bots | {seat: level}).items() if kept != PERSON}

    def use_dice(self, dice: Dice) -> None:
        self.dice = dice
        self.lines.append(f"dice {dice}")

    def as_json(self, state: State | None = None) -> dict[str, object]:
        """The public form of a state, by default the current one, with whatever secrets it holds."""
        state = self.state if state is None else state
        view, over = self.rules.describe(state), state.winner is not None
        players: list[dict[str, object]] = []
        for n, seat in enumerate(view.seats, 1):
            players.append({"name": self.names[n - 1], "piece": seat.piece, "holds": sorted(seat.holds)})
            if n in self.gone_at(state):
                players[-1]["left"] = True
        return {
            "game": self.rules.name,
            "turn": None if over else state.turn,
            "winner": None if state.winner == DRAW else state.winner,
            "waiting": None if over else view.waiting,
            "pieces": dict(view.pieces),
            "players": players,
        }
