"""Snakes and Ladders for reedlight. With `rule dice two` you roll two dice, and move by either."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import ClassVar, NamedTuple

from reedlight import (
    Action,
    Art,
    Event,
    Game,
    IllegalError,
    Layout,
    Player,
    Rules,
    Seat,
    View,
    circle,
    line,
    wavy,
)

FACES = ("1", "2", "3", "4", "5", "6")


class Climb(NamedTuple):
    at: tuple[int, ...]
    turn: int = 1
    rolled: tuple[str, ...] = ()
    """Two different faces, while the player chooses between them."""
    winner: int | None = None


def read_jumps(layout: Layout) -> dict[int, int]:
    """From the foot of each ladder to its top, and from each snake's head to its tail."""
    jumps, last = layout.data.table("jumps"), len(layout.cells) - 1
    jumps.only(*map(str, range(1, last)))
    return {int(space): jumps.integer(space, 0, last) for space in jumps}


class SnakesRules(Rules[Climb]):
    name = "snakes"
    pieces = ("red", "blue", "green", "yellow")
    verbs: ClassVar = {"roll": "A [B]", "move": "N"}
    house_rules: ClassVar = {"dice": ("one", "two")}
    layout_keys = ("track", "jumps")

    def __init__(self, layout: Layout, players: Sequence[Player], house: Mapping[str, str]) -> None:
        super().__init__(layout, players, house)
        self.jumps, self.last = read_jumps(layout), len(layout.cells) - 1
        throws = list(product(FACES, repeat=1 if self.house["dice"] == "one" else 2))
        self.rolls = {("roll", *faces): Fraction(1, len(throws)) for faces in throws}

    def start(self) -> Climb:
        reached = [0]
        for space in reached:
            landings = {min(space + int(face), self.last) for face in FACES}
            reached += {self.jumps.get(landing, landing) for landing in landings} - {*reached}
        if self.last not in reached:
            raise self.layout.data.error("jumps", "nobody can get past these snakes. Take one away.")
        return Climb((0,) * len(self.players))

    def chances(self, state: Climb) -> Mapping[Action, Fraction]:
        return {} if state.rolled or state.winner else self.rolls

    def actions(self, state: Climb) -> Sequence[Action]:
        return [("move", face) for face in state.rolled]

    def play(self, state: Climb, action: Action) -> tuple[Climb, Sequence[Event]]:
        if state.rolled:
            if action not in self.actions(state):
                raise IllegalError(f"move by one of the dice: {' or '.join(state.rolled)}.")
            return self.move(state, int(action[1]), [])
        if action not in self.rolls:
            raise IllegalError(f"roll {self.house['dice']} of the dice, which show 1 to 6.")
        rolled = [Event("roll", state.turn, detail=" and ".join(action[1:]))]
        if len(set(action[1:])) > 1:
            return state._replace(rolled=action[1:]), rolled
        return self.move(state, int(action[1]), rolled)

    def move(self, state: Climb, spaces: int, events: list[Event]) -> tuple[Climb, list[Event]]:
        seat, piece = state.turn, self.mover(state)
        start = state.at[seat - 1]
        landing = min(start + spaces, self.last)
        end = self.jumps.get(landing, landing)
        events.append(Event("move", seat, piece, tuple(map(str, range(start, landing + 1)))))
        if end != landing:
            events.append(
                Event("ladder" if end > landing else "snake", seat, piece, (str(landing), str(end)))
            )
        at = (*state.at[: seat - 1], end, *state.at[seat:])
        if end == self.last:
            return Climb(at, seat, winner=seat), [*events, Event("win", seat, piece, (str(end),))]
        return Climb(at, seat % len(at) + 1), events

    def describe(self, state: Climb) -> View:
        pieces = {player.piece: str(space) for player, space in zip(self.players, state.at, strict=True)}
        return View("move" if state.rolled else "roll", pieces, tuple(map(Seat, pieces)))


class SnakesArt(Art):
    def decorate(self) -> str:
        drawn = ""
        for start, end in read_jumps(self.game.layout).items():
            one, other = self.centre(str(start)), self.centre(str(end))
            if end > start:
                drawn += line([one, other], "#7a4b26", 26) + line([one, other], "#f3d9a4", 16, "12 5", "butt")
            else:
                drawn += line(wavy(one, other), "#2e9e4f", 14) + circle(*one, 35, "#2e9e4f")
                drawn += "".join(circle(one[0] + x, one[1] - 29, 5, "#111", "#fff", 4) for x in (-13, 13))
        return drawn


class Snakes(Game[Climb]):
    rules = SnakesRules
    title = "Snakes and Ladders"
    colour = (255, 160, 0)
    waits_beside = ("0",)

    def make_art(self) -> Art:
        return SnakesArt(self)
