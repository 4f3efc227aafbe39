"""Rules under which a player may leave in the middle of a game, or join it late."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import product, starmap

from engine.rules import Event, Player, Rules, State
from userfiles.errors import IllegalError

MAX_SEATS = 16


class OpenRules(Rules[State]):
    """`players` are those who began. Seats keep their numbers, so the state says who sits where now."""

    @abstractmethod
    def seated(self, state: State) -> Sequence[Player]:
        """What each seat came to the table with, even one that has gone."""

    @abstractmethod
    def gone(self, state: State) -> Collection[int]:
        """The seats that have been left."""

    @abstractmethod
    def without(self, state: State, seat: int) -> tuple[State, Sequence[Event]]:
        """That seat's piece is off the board, and its turn is over. If one player is left, they have won."""

    @abstractmethod
    def with_player(self, state: State, player: Player) -> State:
        """One more seat, whose piece stands at its start."""

    def staying(self, state: State) -> dict[int, Player]:
        """By seat, the piece that it has now and that piece's character."""
        characters, gone = dict(self.seated(state)), self.gone(state)
        seats = enumerate(self.describe(state).seats, 1)
        return {n: Player(seat.piece, characters[seat.piece]) for n, seat in seats if n not in gone}

    def newcomers(self, state: State) -> list[Player]:
        """Each piece and character that could join now."""
        able = []
        for player in starmap(Player, product(self.pieces, self.characters or [""])):
            with suppress(IllegalError):
                self.let_in(state, player)
                able.append(player)
        return able

    def let_go(self, state: State, seat: int) -> tuple[State, Sequence[Event]]:
        if not (player := self.staying(state).get(seat)):
            raise IllegalError(f"seat {seat} has left already.")
        left = Event("player-left", seat, player.piece, self._where(state, player))
        after, events = self.without(state, seat)
        if after.winner is None:
            return after, [left, *events]
        last = self.staying(after)[after.winner]
        return after, [left, Event("win", after.winner, last.piece, self._where(after, last), "alone")]

    def let_in(self, state: State, player: Player) -> tuple[State, Sequence[Event]]:
        self.admit(list(self.staying(state).values()), player)
        if (seat := len(self.seated(state)) + 1) > MAX_SEATS:
            raise IllegalError(f"a game has {MAX_SEATS} seats at most, counting those that were left.")
        after = self.with_player(state, player)
        return after, [Event("player-joined", seat, player.piece, self._where(after, player))]

    def _where(self, state: State, player: Player) -> tuple[str, ...]:
        return tuple(filter(None, [self.space_of(state, player.piece)]))
