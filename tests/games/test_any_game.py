"""Games that were written from the manual alone; and `check_game`, which says why one would not play."""

from collections import namedtuple
from typing import ClassVar

import pytest

import reedlight
from controller.table.inputs import Resume
from engine.layout_file import parse_layout
from engine.match import Match
from reedlight import Art, Event, View
from reedlight.lights import GOAL, Animation
from tests.games.draughts import Draughts, Men
from tests.games.noughts import Noughts, NoughtsRules
from tests.games.strips import Mill, Turning
from userfiles.disk import read_toml


@pytest.mark.parametrize("game", [Noughts, Draughts])
def test_it_passes_the_check(game):
    reedlight.check_game(game, games=3)


@pytest.fixture
def begin(sit):
    def begun(game, state=None):
        (path,) = game.layouts().values()
        layout = parse_layout(read_toml(path), path.stem, game.rules)
        table, match = sit(panel="chessboard-64"), Match.set_up(game.rules.sample(layout), ())
        match.state = state or match.state
        for space in match.rules.describe(match.state).pieces.values():
            table.do(f"place {layout.cells[space]}")
        table.do("wait 100")
        table.shell.handle(Resume(game(layout), match))
        table.shell.publish()
        table.do("wait 100")
        return table

    return begun


@pytest.fixture
def noughts(begin):
    return begin(Noughts)


def mark(table, cells):
    table.do(";".join(f"place {cell}; wait 700" for cell in cells.split()))


def test_pieces_come_on_and_a_game_is_drawn(noughts):
    assert noughts.scene.prompt() == "X, put a new piece on a green light."
    mark(noughts, "b2 a1 c1 a3 a2 c2 b1 b3 c3")
    assert (noughts.mode, noughts.state["winner"], noughts.log()[-1]) == ("over", None, "It is a draw.")


def test_a_win_that_the_rules_do_not_announce_is_told(noughts):
    mark(noughts, "a1 a2 b1 b2 c1")
    assert (noughts.log()[-1], len(noughts.lit("winner"))) == ("X wins!", 9)


def test_a_hint_lights_where_to_put_a_piece_and_undo_asks_for_it_back(noughts):
    mark(noughts, "a1 b2 b1")
    noughts.press("hint")
    assert (noughts.lit("hint"), noughts.scene.prompt()[:16]) == ({"c1"}, "Hint: put O on t")
    noughts.press("undo")
    assert noughts.lit("take") == {"b1"}
    assert noughts.scene.prompt() == "Take X off the red light, and off the board."


def test_a_new_piece_turns_others_over_and_a_pass_is_asked_for(begin):
    table = begin(Turning)
    assert (table.lit("legal"), table.scene.prompt()) == (
        {"c1", "f1"},
        "X, put a new piece on a green light.",
    )
    mark(table, "c1")
    assert table.scene.put == {"b1": ["x"]}
    table.do("lift b1; wait 200; place b1; wait 1000")
    assert (table.match.lines, table.scene.prompt()) == (["put 2"], "O, you cannot move. Press OK.")
    table.do("wait 2000; press ok")
    assert table.match.lines == ["put 2", "pass"]


def test_the_pieces_that_a_mill_may_take_are_lit_and_a_hint_picks_one(begin):
    table = begin(Mill)
    mark(table, "c1")
    assert table.lit("legal") == {"e1", "g1"}
    assert table.scene.prompt() == "X, take one of the pieces on a red light off the board."
    table.press("hint")
    assert table.scene.prompt().startswith("Hint: take O off the violet light.")
    table.do("lift g1; wait 3000")
    assert table.match.lines == ["put 2", "take 6"]


def test_a_computers_new_piece_is_asked_for(begin):
    table = begin(Noughts)
    table.match.bots[2] = "easy"
    table.do("place b2; wait 5000")
    assert table.scene.prompt() == "Put O where the light blinks."


@pytest.mark.parametrize(("by", "jumped"), [("a3", ("b2", "b4")), ("e3", ("d2", "d4"))])
def test_of_two_ways_to_jump_to_one_square_the_one_that_was_felt_counts(begin, by, jumped):
    others = [(square, 2, False) for square in ("b2", "b4", "d2", "d4", "f6")]
    table = begin(Draughts, Men(frozenset([("c1", 1, False), *others])))
    table.move("c1", by)
    table.move(by, "c5")
    assert table.lit("take") == {*jumped}


def chain(length):
    """Noughts and crosses, with so many idle actions before each mark."""

    class Chained(NoughtsRules):
        __module__ = Noughts.__module__
        verbs: ClassVar = {"mark": "SPACE", "wait": ""}

        def start(self):
            return Waiting()

        def actions(self, state):
            return [("wait",)] if state.waited < length and not state.winner else super().actions(state)

        def play(self, state, action):
            if action == ("wait",) and action in self.actions(state):
                return state._replace(waited=state.waited + 1), []
            return Waiting(*super().play(state, action)[0]), []

    return type("Chain", (Noughts,), {"__module__": Noughts.__module__, "rules": Chained})


Waiting = namedtuple("Waiting", "taken turn winner waited", defaults=((), 1, None, 0))


def test_a_long_turn_with_few_ways_is_read_and_one_too_long_is_told_the_limit(begin):
    table = begin(chain(20))
    mark(table, "b2")
    table.press("ok")  # No reed feels the waiting.
    assert table.match.lines == ["wait"] * 20 + ["mark 4"]
    with pytest.raises(AssertionError, match="a turn can take more than 32 actions"):
        reedlight.check_game(chain(40), games=1)


def changed(method, change):
    return {method: lambda self, *args: change(getattr(NoughtsRules, method)(self, *args))}


def with_art(**methods):
    return {"make_art": lambda game: type("Drawn", (Art,), methods)(game)}


def ending(winner):
    return changed("play", lambda played: (played[0]._replace(winner=played[0].winner and winner), []))


def renamed(view):
    return View("mark", {f"m{name}": space for name, space in view.pieces.items()}, view.seats)


@pytest.mark.parametrize(
    ("rules", "game", "why"),
    [
        ({"spare_pieces": {}}, {}, "no piece belongs to x. Name them x-1"),
        ({"spare_pieces": {"x": 2, "o": 2}}, {}, "1 more of the kind . than `spare_pieces` allows"),
        (changed("describe", renamed), {}, "more of the kind m"),
        (changed("describe", lambda v: v._replace(pieces={"x": "box", "o": "box"})), {}, "'box'.*Leave out"),
        (changed("describe", lambda v: v._replace(seats=())), {}, "each player needs a Seat"),
        ({"verbs": {"mark": ""}}, {}, r"is refused, by `verbs` or by `play` \(.*mark"),
        (ending(0), {}, "`winner` is 0, not None, a seat or DRAW"),
        (changed("start", lambda state: state._replace(turn=0)), {}, "seats count from 1"),
        (changed("play", lambda p: (p[0], [Event("move", path=("z",))])), {}, "names a space that is not"),
        ({}, {"yard_spaces": [("0", "1", "2")]}, "is not filled in order"),
        ({}, {"waits_beside": ("start",)}, "starting from the menu.*KeyError: 'start'"),
        ({}, {"join_spots": lambda game: {"x": "a1", "o": "a1"}}, "of their own to join on"),
        ({}, {"lights": lambda game, match: {"4": GOAL}}, "'4'.* is lit, which is no cell"),
        ({}, {"evaluate": lambda *_: 1 / 0}, "could not think of a move .ZeroDivisionError"),
        ({}, with_art(decorate=lambda art: "<g>"), "drawing the layout corner: .*not well-formed SVG"),
        ({}, with_art(piece=lambda art, name: None), "the piece o must be SVG"),
        (
            {},
            with_art(printables=lambda art: [][0]),
            "drawing the layout corner: IndexError.*test_any_game.py",
        ),
        (
            changed("play", lambda played: (played[0], [Event("mark")])),
            {"animate": lambda game, event: Animation(500, lambda ms: [{}][ms // 400])},
            "IndexError",
        ),
    ],
)
def test_what_would_not_play_is_told_why(rules, game, why):
    here = {"__module__": Noughts.__module__}
    spoilt = type("Spoilt", (Noughts,), {**here, **game, "rules": type("R", (NoughtsRules,), here | rules)})
    with pytest.raises(AssertionError, match=why):
        reedlight.check_game(spoilt, games=3)
