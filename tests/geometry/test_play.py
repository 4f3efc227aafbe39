"""Whole games, saves and reports on boards that are no grid."""

import json
from random import Random

import pytest
from PIL import Image

from controller.display.celebration import celebration
from controller.games.kiwetin.animations import of_tile
from controller.plugins.registry import read_match
from engine.kiwetin.box import TILES
from engine.rules import Event
from testkit.by_lights import child_at
from testkit.table import open_table
from tests.commands.test_whole_games import kiwetin_turn, wicket_turn
from tests.spiral import TRACK, write_box, write_game
from userfiles.errors import ReedlightError

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("lamps", [True, False])
@pytest.mark.parametrize(("game", "turn"), [("kiwetin", kiwetin_turn), ("wicket", wicket_turn)])
def test_a_whole_game_ends_as_the_engine_says_and_its_report_replays(cli, tmp_path, game, turn, lamps):
    panel, record = write_game(tmp_path, game, lamps=lamps)
    match, random, data = read_match(record), Random(2), tmp_path / "data"
    with open_table(record, panel, folder=data) as table:
        while match.state.winner is None:
            for line in turn(table, match, random):
                table.do(line)
        assert (table.mode, table.state) == ("over", match.as_json())
    if lamps:
        cli("report", "--data-dir", data, "--out", tmp_path / "report.txt")
        replayed = json.loads(cli("sim", "--script", tmp_path / "report.txt", "--json")[1])
        assert (replayed["state"], replayed["cues"]) == (table.state, table.show()["cues"])


def test_a_child_plays_the_spiral_from_the_menu_by_its_lights(tmp_path):
    panel, _ = write_box(tmp_path)
    (tmp_path / "settings.toml").write_text('[layouts]\nkiwetin = "box"\n')
    with open_table(panel=str(panel), folder=tmp_path) as table:
        child_at(table, "kiwetin").play_from_the_menu()
    assert (table.mode, "48" in table.state["pieces"].values()) == ("over", True)


def test_hint_and_balance_need_no_panel(cli, tmp_path):
    _, record = write_game(tmp_path, "wicket")
    assert "rock" in cli("hint", record)[1]
    _, layout = write_box(tmp_path)
    assert cli("balance", layout, "--games", 2)[0] == 0


def test_a_script_names_the_panels_cells(sit, tmp_path):
    panel, record = write_game(tmp_path)
    table = sit(record, panel)
    with pytest.raises(ReedlightError, match="Did you mean 'start'"):
        table.do("lift strat")
    with pytest.raises(ReedlightError, match="has no button under flower"):
        table.do("down Flower")


def test_animations_spread_by_where_the_cells_lie(sit, tmp_path):
    panel, record = write_game(tmp_path, lamps=False)
    game = sit(record, panel).scene.game
    for tile in TILES:
        animation = of_tile(game, tile, 7)
        lit = {cell for ms in range(0, animation.duration_ms, 50) for cell in animation.paint(ms)} & {*TRACK}
        assert lit - {"s7"}, tile
        assert all(game.geometry.steps_between("s7", cell) <= 2 for cell in lit), tile
    rings = celebration(game, Event("win", 1, "red", ("48",)))
    assert set(rings.paint(100)) == {"flower", "constructor", "s33", "s34"}


def test_a_saved_game_resumes_with_its_picture_and_replays_without(cli, tmp_path):
    (box := tmp_path / "box").mkdir()
    Image.new("RGB", (60, 48), "red").save(box / "box.png")
    (panel, record), data = write_game(box, picture="box.png"), tmp_path / "data"
    with open_table(record, panel, folder=data) as table:
        table.roll(3)
        table.move("start", "s5")
    for file in ("box.png", "box.toml"):
        (box / file).unlink()
    for has_picture in (True, False):
        with open_table(panel=panel, folder=data) as resumed:
            assert (resumed.state, resumed.scene.notices) == (table.state, [])
            assert ("<image" in resumed.scene.game.art.overlay()) == has_picture
        for kept in data.glob("games/*.picture"):
            kept.unlink()
    assert json.loads(cli("replay", *data.glob("games/*.txt"), "--json")[1]) == table.state


def test_a_board_whose_picture_has_gone_plays_on_and_says_so(tmp_path):
    panel, _ = write_box(tmp_path, picture="box.jpg")
    (tmp_path / "settings.toml").write_text('[layouts]\nkiwetin = "box"\n')
    with open_table(panel=str(panel), folder=tmp_path) as table:
        assert (table.mode, "there is no picture 'box.jpg'" in " ".join(table.scene.notices)) == (
            "menu",
            True,
        )
