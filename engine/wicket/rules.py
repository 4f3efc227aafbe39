"""Three steps a turn, five foods, and home."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, repeat
from typing import ClassVar, NamedTuple

from engine.layout import Layout
from engine.open_rules import OpenRules
from engine.rules import Action, Event, Player, Seat, View
from engine.wicket.board import CARDS, EWOKS, FOODS, read_board
from userfiles.errors import IllegalError
from userfiles.tables import Table
from userfiles.text import one_of

STEPS_A_TURN = 3
ALL_FOODS = (1 << len(FOODS)) - 1
GONE = ""
"""In place of a space: that player has left."""


class WicketState(NamedTuple):
    """Where each piece stands, who has which foods, and whose turn it is."""

    at: tuple[str, ...]
    """Each seat's Ewok, then each card."""
    foods: tuple[int, ...]
    """For each seat, one bit a food."""
    ewoks: tuple[str, ...]
    turn: int = 1
    steps_left: int = STEPS_A_TURN
    winner: int | None = None

    @property
    def pieces(self) -> tuple[str, ...]:
        """In the order of `at`."""
        return self.ewoks + CARDS

    def place_of(self, piece: str) -> str:
        """An Ewok that has left and come back has a new seat, which is its last."""
        return dict(zip(self.pieces, self.at, strict=True))[piece]

    def seat_after(self, seat: int) -> int:
        seat = seat % len(self.ewoks) + 1
        return seat if self.at[seat - 1] else self.seat_after(seat)


def foods_in(bits: int) -> tuple[str, ...]:
    return tuple(food for n, food in enumerate(FOODS) if bits >> n & 1)


class WicketRules(OpenRules[WicketState]):
    name = "wicket"
    pieces = EWOKS
    verbs: ClassVar = {"step": "PIECE SPACE"}
    setup_verbs: ClassVar = {"at": "PIECE SPACE", "has": "PIECE FOOD…"}
    house_rules: ClassVar = {"honey": ("riders", "mover-only"), "foods": ("5", "4", "3", "2", "1")}
    short_game: ClassVar = {"foods": "2"}
    layout_keys = ("rings", "paths", "doors", "cards", "foods")

    def __init__(self, layout: Layout, players: Sequence[Player], house: Mapping[str, str]) -> None:
        super().__init__(layout, players, house)
        self.board = read_board(layout.data)
        self.ewoks = tuple(player.piece for player in players)
        self.foods_to_win = int(self.house["foods"])
        self.food_bits = {space: 1 << FOODS.index(food) for space, food in self.board.foods.items()}
        self._door_owners = {door: ewok for ewok, door in self.board.doors.items()}
        self._riders_eat = self.house["honey"] == "riders"

    @classmethod
    def read_spaces(cls, data: Table) -> Mapping[str, str]:
        return {space: space for space in read_board(data).spaces}

    def start(self) -> WicketState:
        homes = (self.board.doors[ewok] for ewok in self.ewoks)
        return WicketState((*homes, *self.board.middles.values()), (0,) * len(self.ewoks), self.ewoks)

    def has_enough(self, foods: int) -> bool:
        return foods.bit_count() >= self.foods_to_win

    def arrange(self, state: WicketState, words: Action) -> WicketState:
        if words[0] == "has":
            seat, foods = self.ewoks.index(one_of("Ewok", words[1], self.ewoks)), list(state.foods)
            for food in words[2:]:
                foods[seat] |= 1 << FOODS.index(one_of("food", food, FOODS))
            return state._replace(foods=tuple(foods))
        piece, space = self._piece_and_space(state, words)
        if piece in CARDS and space not in self.board.outlines[piece]:
            raise IllegalError(f"the {piece} stays in its outline: {' '.join(self.board.outlines[piece])}.")
        if self._door_owners.get(space, piece) != piece:
            raise IllegalError(f"{space} is {self._door_owners[space]}'s door, and no one else stands there.")
        at = [space if name == piece else was for name, was in zip(state.pieces, state.at, strict=True)]
        return state._replace(at=tuple(at))

    def check_arranged(self, state: WicketState) -> None:
        for ewok, space in zip(self.ewoks, state.at, strict=False):
            if (card := self.board.card_area.get(space)) and state.place_of(card) != space:
                raise IllegalError(f"{ewok} cannot be at {space} without the {card}. Add: at {card} {space}")

    def actions(self, state: WicketState) -> Sequence[Action]:
        return [("step", state.pieces[piece], space) for piece, space in self._steps(state)]

    def successors(self, state: WicketState) -> list[tuple[Action, WicketState]]:
        names = state.pieces
        return [(("step", names[n], to), self._step(state, n, to)) for n, to in self._steps(state)]

    def _steps(self, state: WicketState) -> Iterator[tuple[int, str]]:
        if state.winner is not None:
            return
        at, me, seats, board = state.at, state.turn - 1, len(state.ewoks), self.board
        cards_at = at[seats:]
        for space in board.paths.get(at[me], ()):
            shut = space in self._door_owners and self._door_owners[space] != state.ewoks[me]
            if not shut and (space not in board.card_area or space in cards_at):
                yield me, space
        for piece, (outline, here) in enumerate(zip(board.outlines.values(), cards_at, strict=True), seats):
            for space in outline[here]:
                yield piece, space

    def _step(self, state: WicketState, piece: int, space: str) -> WicketState:
        before, foods, ewoks, turn, steps_left, _ = state
        me, origin = turn - 1, before[piece]
        if piece != me and before.count(origin) > 1:
            at = tuple([space if place == origin else place for place in before])
        else:
            at = (*before[:piece], space, *before[piece + 1 :])
        if food := self.food_bits.get(space):
            eaters = [at[n] != before[n] and (n == me or self._riders_eat) for n in range(len(foods))]
            foods = tuple([held | food * eats for held, eats in zip(foods, eaters, strict=True)])
        if space in self._door_owners and self.has_enough(foods[me]):
            return WicketState(at, foods, ewoks, turn, 0, turn)
        if steps_left > 1:
            return WicketState(at, foods, ewoks, turn, steps_left - 1)
        return WicketState(at, foods, ewoks, state.seat_after(turn))

    def play(self, state: WicketState, action: Action) -> tuple[WicketState, Sequence[Event]]:
        name, space = self._piece_and_space(state, action)
        piece = state.turn - 1 if name == self.mover(state) else state.pieces.index(name)
        if (piece, space) not in self._steps(state):
            raise IllegalError(self._why_not(state, name, space))
        after, path = self._step(state, piece, space), (state.at[piece], space)
        events = [Event(self._kind_of_step(name, *path), state.turn, name, path, self._card_on(path))]
        length = "short" * (self.foods_to_win < len(FOODS))
        for seat, ewok in enumerate(state.ewoks, 1):
            if ewok != name and after.at[seat - 1] != state.at[seat - 1]:
                events.append(Event("ride" if seat == state.turn else "carried", seat, ewok, path, name))
            for food in foods_in(after.foods[seat - 1] & ~state.foods[seat - 1]):
                events.append(Event("food", seat, ewok, (space,), food))
                if after.foods[seat - 1].bit_count() == self.foods_to_win:
                    events.append(Event("all-foods", seat, ewok, (self.board.doors[ewok],), length))
        if after.winner:
            events.append(Event("win", after.winner, name, (space,), length))
        return after, events

    def _card_on(self, path: tuple[str, str]) -> str:
        return self.board.card_area.get(path[0]) or self.board.card_area.get(path[1], "")

    def _kind_of_step(self, piece: str, origin: str, space: str) -> str:
        if piece in CARDS:
            return "card"
        if space in self.board.card_area:
            return "board"
        return "alight" if origin in self.board.card_area else "walk"

    def _piece_and_space(self, state: WicketState, words: Action) -> tuple[str, str]:
        ewoks = [ewok for ewok, space in zip(state.ewoks, state.at, strict=False) if space]
        if words[1] in EWOKS and words[1] not in ewoks:
            raise IllegalError(f"{words[1]} is not in this game. The Ewoks are: {', '.join(ewoks)}.")
        return one_of("piece", words[1], (*ewoks, *CARDS)), one_of("space", words[2], self.layout.cells)

    def _why_not(self, state: WicketState, piece: str, space: str) -> str:
        here, mover, card = state.place_of(piece), self.mover(state), self.board.card_area.get(space)
        if piece in CARDS:
            onward = " or ".join(self.board.outlines[piece][here])
            return f"the {piece} cannot go from {here} to {space}: one step in its outline leads to {onward}."
        if piece != mover:
            return f"it is {mover}'s turn, and only your own Ewok walks. Move {mover} or a card."
        start = f"{piece} cannot step to {space}:"
        if self._door_owners.get(space, piece) != piece:
            return f"{start} it is {self._door_owners[space]}'s door, and only its owner may step on a door."
        if card and space in self.board.paths.get(here, ()):
            return f"{start} the {card} is at {state.place_of(card)}. Move the {card} to {space} first."
        if ridden := self.board.card_area.get(here):
            return f"{start} nobody walks in a transport area. Move the {ridden}, and leave it at a dock."
        onward = " or ".join(to for n, to in self._steps(state) if n == state.turn - 1)
        return f"{start} one step from {here} leads to {onward}."

    def seated(self, state: WicketState) -> Sequence[Player]:
        return [Player(ewok) for ewok in state.ewoks]

    def gone(self, state: WicketState) -> list[int]:
        return [seat for seat, space in enumerate(state.at, 1) if space == GONE]

    def without(self, state: WicketState, seat: int) -> tuple[WicketState, Sequence[Event]]:
        """A card that the Ewok rode stays where it is, and so do its other riders."""
        at, foods = list(state.at), list(state.foods)
        at[seat - 1], foods[seat - 1] = GONE, 0
        state = state._replace(at=tuple(at), foods=tuple(foods))
        if seat == state.turn:
            state = state._replace(turn=state.seat_after(seat), steps_left=STEPS_A_TURN)
        is_alone = state.seat_after(state.turn) == state.turn
        return state._replace(winner=state.turn if is_alone else None), ()

    def with_player(self, state: WicketState, player: Player) -> WicketState:
        seats, door = len(state.ewoks), self.board.doors[player.piece]
        at = (*state.at[:seats], door, *state.at[seats:])
        return state._replace(at=at, foods=(*state.foods, 0), ewoks=(*state.ewoks, player.piece))

    def describe(self, state: WicketState) -> View:
        seats = tuple(map(Seat, state.ewoks, map(foods_in, state.foods)))
        return View("step", {piece: space for piece, space, _ in self.stacks(state)}, seats)

    def mover(self, state: WicketState) -> str:
        return state.ewoks[state.turn - 1]

    def places(self, state: WicketState) -> tuple[str, ...]:
        return tuple(filter(None, state.at)) if GONE in state.at else state.at

    def stacks(self, state: WicketState) -> Iterator[tuple[str, str, int]]:
        stacks = zip(state.ewoks + CARDS, state.at, repeat(1))
        return compress(stacks, state.at) if GONE in state.at else stacks

    def merit(self, state: WicketState, seat: int) -> tuple[int, ...]:
        """Most food for the mover, then least for the others."""
        own = state.foods[seat - 1].bit_count()
        return state.winner is not None, own, own - sum(map(int.bit_count, state.foods))
