"""An owner's Wicket, whose rocks lie on paths that cross, end and loop."""

from random import Random

import pytest

import reedlight
from controller.bots.balance.play import computer, play_out
from controller.plugins.registry import game_on
from engine.wicket.board import read_board
from testkit.by_lights import child_at
from tests.engine.owners import PATHS, changed, folder_naming, only_on, played, refusal
from userfiles.errors import IllegalError

pytestmark = pytest.mark.slow

TWO = "game wicket; layout paths; player wicket; player latara;"


@pytest.mark.parametrize(
    ("rock", "onward"),
    [
        pytest.param("b2", "a2 b1 b3 c2", id="a crossing"),
        pytest.param("a1", "a2", id="a dead end"),
        pytest.param("h3", "g3 h2 h4", id="where a loop comes back"),
        pytest.param("h7", "g7 h6 h8", id="where a path meets a ring"),
        pytest.param("b9", "", id="a lone rock"),
    ],
)
def test_an_ewok_walks_to_the_rocks_beside_it_on_every_path(rock, onward):
    match = played(f"{TWO} at wicket {rock}")
    walks = [space for _, piece, space in match.rules.actions(match.state) if piece == "wicket"]
    assert sorted(walks) == onward.split()


def test_a_path_does_not_close():
    with pytest.raises(IllegalError, match="one step from a1 leads to a2"):
        played(f"{TWO} at wicket a1; step wicket c2")


def test_a_path_that_comes_back_to_a_rock_makes_a_loop():
    board = read_board(changed(PATHS, '"c8 b8"', '"c8 b8 b7 c7 c8"').data)
    assert board.paths["b8"] == ("c8", "b7")


def test_a_board_needs_no_ring():
    board = read_board(changed(PATHS, '[rings]\npond = "h7 g7 g8 h8"', 'pond = "g7 h7 h8 g8"').data)
    assert (board.rings, board.paths["g7"]) == ((), ("h7",))


@pytest.mark.parametrize(
    ("old", "new", "cause", "blamed"),
    [
        ('"a1 a2 b2 c2"', '"a2 b2 c2"\nlost = "a1"', "wicket can never reach the berries on a1", "berries"),
        ('"b1 b2 b3 c3"', '"b2 b3 c3"\nlost = "b1"', "can reach no food from the door on c1", "wicket"),
        ('"c8 b8"', '"c8 c9"', "c9 is in paths.fork already, so cannot be in doors.latara", "latara"),
        ('"c8 b8"', '"c8 b8 b8"', "paths.fork leads from b8 to itself", "fork"),
        ('island = "b9"', "", "b9 is in no ring or path", "pony"),
        ('island = "b9"', 'island = ""', "paths.island needs a rock", "island"),
        (
            'island = "b9"',
            'island = "b9"' + "".join(f'\np{n} = "k{n} h2 l{n}"' for n in range(1, 9)),
            "on h2 a player could have 32 steps",
            "[paths]",
        ),
    ],
    ids=range(7),
)
def test_a_bad_board_is_refused_with_its_cell_and_line(old, new, cause, blamed):
    said, line = refusal(PATHS, old, new)
    assert cause in said
    assert line.startswith(blamed)


def test_random_games_follow_the_protocol():
    reedlight.check_game(only_on("wicket", PATHS), games=1, seed=2)


def test_a_hint_goes_into_a_dead_end_and_out_again():
    match = played(f"{TWO} at wicket a2; has wicket nuts pears mushrooms honey")
    advice = game_on(match.rules.layout).advise(match.rules, match.state, 1, "normal", [])
    assert [action[2] for action in advice.actions] == ["a1", "a2", "b2"]


def test_the_hard_computer_beats_the_easy_one():
    match = played(TWO)
    game = game_on(match.rules.layout)
    assert play_out(match, [computer(game, "easy"), computer(game, "hard")], Random(0)).state.winner == 2


def test_a_child_plays_a_whole_game_by_the_lights(sit, tmp_path):
    table = sit(folder=folder_naming("wicket", PATHS, tmp_path))
    celebrated = child_at(table, "wicket").play_from_the_menu()
    assert table.match.rules.board.trails
    assert (table.mode, table.state["players"][table.state["winner"] - 1]["piece"]) == ("over", celebrated)
