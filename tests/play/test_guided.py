"""The guided first game of each."""

from pathlib import Path

import pytest

from controller.plugins.registry import built_in_layout, game_on, read_layout
from controller.table.guided_play import guided_match
from testkit.by_lights import child_at
from testkit.table import WICKET, open_table
from userfiles.errors import ReedlightError

OWNERS = Path(__file__).parents[1] / "engine"
NEW_RULES = {
    "wicket": ["walk", "food", "card", "board", "all-foods", "carried"],
    "kiwetin": [
        "move",
        "fall",
        "tile-breeze",
        "tile-gust",
        "sails",
        "tile-strong",
        "tile-web",
        "tile-mush",
        "headwind",
    ],
}
ASKED = {
    "wicket": [
        "first",
        "food",
        "third",
        "friend",
        "card",
        "board",
        "ride",
        "carried",
        "alight",
        "home",
        "win",
    ],
    "kiwetin": ["first", "first-grab", "first-friend", "last"],
}


@pytest.fixture
def new_board(sit, tmp_path):
    return lambda panel="forest": sit(panel=panel, folder=tmp_path)


@pytest.mark.parametrize(
    ("game", "panel"),
    [
        *(("wicket", panel) for panel in ("forest", "forest-buttons", "chessboard")),
        *(("kiwetin", panel) for panel in ("forest", "forest-buttons", "starter")),
    ],
)
def test_a_child_who_sees_only_the_lights_takes_the_offer_and_wins(new_board, tmp_path, game, panel):
    child = child_at(table := new_board(panel), game)
    winner, things_done = child.learn_from_the_menu()
    assert winner == child.pieces[0] or panel == "starter"
    assert "Well done" in table.scene.prompt()
    assert not list(tmp_path.glob("games/*"))
    if panel == "forest":
        words = table.scene.game.words
        assert [text for text in table.log() if text in words.section("lessons")] == [
            words.say(f"lessons.{rule}") for rule in NEW_RULES[game]
        ]
        assert {key for _, key in table.scene.game.course.steps} >= {f"guided.{key}" for key in ASKED[game]}
        assert 25 <= things_done <= 35  # About three minutes, at six seconds each.


@pytest.mark.parametrize(
    "layout",
    [
        built_in_layout("kiwetin", "chessboard"),
        read_layout(OWNERS / "paths.toml"),
        read_layout(OWNERS / "four-dice.toml"),
    ],
    ids=["chessboard", "paths", "four dice"],
)
def test_any_layout_has_a_course_with_words_for_each_step_that_the_child_wins(layout):
    match = guided_match(game := game_on(layout))
    for action, key in game.course.steps:
        assert [*match.rules.actions(match.state), *match.rules.chances(match.state)] == [action]
        assert key in game.words
        match.play(action)
    assert match.state.winner == 1


def test_it_is_offered_until_that_game_has_been_played_and_standing_a_piece_down_skips_it(tmp_path):
    with open_table(folder=tmp_path) as table:
        table.press("ok")
        assert (table.cue("e4"), table.scene.ok_does) == ("ok", "Teach me")
        table.do(f"place b2; place b8; wait 100; {'press ok;' * 7}")
        assert table.match.rules.house["foods"] == "5"
    with open_table(folder=tmp_path, stand=False) as table:
        table.do("press menu 2100; press ok")
        assert table.cue("e4") is None
        table.do("press undo; press next; press ok")
        assert table.cue("e4") == "ok"


def guided_wicket(table):
    table.do("press hint; place b2; place b8; place e2; place h5; place e8; place b5; place e5; wait 1000")
    return table


def test_one_step_is_lit_and_another_is_led_back_without_being_called_illegal(sit):
    table = guided_wicket(sit())
    table.move("b2", "b1", rest_ms=1200)
    assert (table.lit("legal"), table.lit("steps")) == ({"a1"}, {"d5", "e6"})
    assert "well-done" in table.show()["sounds"]
    table.move("b1", "c1", rest_ms=2500)
    assert (table.lit("take"), table.lit("put")) == ({"c1"}, {"b1"})
    assert table.scene.prompt().startswith("Not there just now.")
    table.move("c1", "a1")
    assert table.holds(1) == ["berries"]
    table.press("undo")
    assert table.at("wicket") == "b1"


def test_it_can_be_left_and_repeated_and_the_game_in_play_waits_untouched(sit, tmp_path):
    table = sit(WICKET, folder=tmp_path)
    table.move("b2", "c2")
    saved = [file.read_text() for file in tmp_path.glob("games/*")]
    table.do("press menu 2100; lift c2; place b2; press hint; wait 1000")
    table.move("b2", "b1")
    with pytest.raises(ReedlightError, match="real game"):
        table.do("page leave 1")
    table.do("press next 2000; page bot 2 off; press menu 2100; press hint")
    assert table.match.history == []
    table.press("undo")
    assert table.match.rules.is_guided
    table.do("press menu 2100; press undo")
    assert (table.at("wicket"), table.turn) == ("c2", 2)
    assert [file.read_text() for file in tmp_path.glob("games/*")] == saved


def test_afterwards_ok_sets_up_a_real_game_and_the_offer_is_gone(new_board):
    table = new_board("starter")
    child_at(table, "kiwetin").learn_from_the_menu()
    table.press("ok")
    assert (table.mode, table.match) == ("setup", None)
    assert "teach" not in table.scene.prompt()
