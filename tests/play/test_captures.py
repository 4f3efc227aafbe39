"""The tracker knows no game. This one has men that are all alike, captures, and a reserve."""

from typing import ClassVar, NamedTuple

import pytest

from controller.plugins.game import Game
from controller.table.inputs import Resume
from engine.layout_file import parse_layout
from engine.match import Match
from engine.rules import Rules, Seat, View
from userfiles.cells import cell_at, coordinates
from userfiles.tables import parse_toml

SQUARES = [f"{file}{rank}" for file in "abcde" for rank in "12345"]
SIDES = ("red", "blue")


class Men(NamedTuple):
    at: tuple[frozenset[str], frozenset[str]]
    reserve: tuple[int, int] = (0, 0)
    turn: int = 1
    winner: int | None = None


class Skirmish(Rules):
    """Step to the next square, taking an enemy there; jump an enemy, and take it; or drop a man on rank 1."""

    name = "skirmish"
    pieces = SIDES
    verbs: ClassVar = {"step": "FROM TO", "jump": "FROM OVER TO", "drop": "TO"}

    @classmethod
    def read_spaces(cls, data):
        return {square: square for square in SQUARES}

    def start(self):
        return Men((frozenset({"a1"}), frozenset({"e5"})))

    def actions(self, state):
        own, enemy = state.at[state.turn - 1], state.at[2 - state.turn]
        empty = set(SQUARES) - own - enemy
        found = [("drop", to) for to in sorted(empty) if to[1] == "1" and state.reserve[state.turn - 1]]
        for start in sorted(own):
            x, y = coordinates(start)
            for right, up in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                near, far = (cell_at(max(x + n * right, -1) % 9, max(y + n * up, -1) % 9) for n in (1, 2))
                found += [("step", start, near)] * (near in empty | enemy)
                found += [("jump", start, near, far)] * (near in enemy and far in empty)
        return found

    def play(self, state, action):
        me, squares = state.turn - 1, set(action[1:])
        at = [men - squares for men in state.at]
        at[me] |= {action[-1]}
        reserve = [left - (action[0] == "drop" and seat == me) for seat, left in enumerate(state.reserve)]
        return Men(tuple(at), tuple(reserve), 2 - me), ()

    def describe(self, state):
        men = zip(SIDES, map(sorted, state.at), strict=True)
        pieces = {f"{side}-{n}": square for side, squares in men for n, square in enumerate(squares)}
        return View("step", pieces, tuple(map(Seat, SIDES)))


@pytest.fixture
def field(sit):
    def lay_out(red, blue, reserve=0):
        layout = parse_layout(parse_toml('game = "skirmish"', "skirmish.toml"), "skirmish", Skirmish)
        game = type("Plugin", (Game,), {"rules": Skirmish, "__module__": __name__})(layout)
        men = Men((frozenset(red.split()), frozenset(blue.split())), (reserve, 0))
        table = sit(panel="chessboard")
        table.shell.handle(Resume(game, Match(Skirmish.sample(layout), (), men)))
        table.stand_pieces()
        return table

    return lay_out


def test_only_men_that_can_move_breathe_and_a_lifted_one_shows_its_squares(field):
    table = field("a1 a2 b1", "e5")
    assert table.lit("mover") == {"a2", "b1"}
    table.do("lift a2; wait 100")
    assert table.lit("legal") == {"a3", "b2"}


@pytest.mark.parametrize("lifts", ["lift c3; wait 300; lift c4", "lift c4; wait 300; lift c3"])
def test_the_lifted_victim_tells_which_man_was_captured(field, lifts):
    table = field("c3 a1", "c4 d3 e5")
    table.do(f"{lifts}; wait 300; place c4; wait 1000")
    assert table.match.lines == ["step c3 c4"]


def test_a_man_in_the_air_has_captured_nobody(field):
    table = field("c3 a1", "c4 d3 e5")
    table.do("lift c3; wait 60000")
    assert (table.mode, table.match.lines) == ("playing", [])
    table.press("ok")
    assert (table.match.lines, table.lit("ask")) == ([], {"c4", "d3"})


def test_a_victim_that_is_lifted_and_put_back_is_not_captured(field):
    table = field("c3 a1", "c4 d3 e5")
    table.do("lift c4; wait 300; place c4; wait 300; lift c3; wait 3000")
    assert table.match.lines == []


def test_a_jumped_man_is_asked_for_and_the_move_counts_once_it_is_gone(field):
    table = field("c3 a1", "c4 e5")
    table.move("c3", "c5", rest_ms=2000)
    assert (table.match.lines, table.lit("take")) == ([], {"c4"})
    table.do("lift c4; wait 1000")
    assert table.match.lines == ["jump c3 c4 c5"]


@pytest.mark.parametrize(("reserve", "lines", "red_lights"), [(1, ["drop d1"], set()), (0, [], {"d1"})])
def test_a_new_magnet_is_a_man_only_while_there_is_one_in_reserve(field, reserve, lines, red_lights):
    table = field("c3", "e5", reserve)
    table.do("place d1; wait 2000")
    assert (table.match.lines, table.lit("take")) == (lines, red_lights)


def test_men_that_change_places_have_not_moved(field):
    table = field("a1 c3", "e5")
    table.do("lift a1; lift c3; wait 300; place c3; place a1; wait 3000")
    assert (table.mode, table.match.lines, table.scene.put) == ("playing", [], {})


def test_undo_brings_a_captured_man_back(field):
    table = field("c3 a1", "c4 e5")
    table.do("lift c4; lift c3; wait 300; place c4; wait 1000; press undo")
    assert table.scene.put == {"c3": ["red"], "c4": ["blue"]}
    table.move("c4", "c3")
    assert table.scene.put == {"c4": ["blue"]}
    table.do("place c4; wait 1000")
    assert (table.mode, table.turn, table.scene.put) == ("playing", 1, {})
