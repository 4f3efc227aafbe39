"""From the menu to a winner, by the lights alone, on every panel and every kind of board."""

import pytest

from hardware.panel import BUILT_IN_PANELS, load_panel
from testkit.by_lights import child_at
from tests.hardware.rigs import PI_5, ZERO_2, PiRig
from tests.hardware.workshop import calibrated_board
from tests.pico.rig import PicoRig
from tests.tiers import usually

pytestmark = pytest.mark.slow

both_games = pytest.mark.parametrize("game", ["wicket", "kiwetin"])


def assert_played_to_a_winner(child):
    celebrated, table = child.play_from_the_menu(), child.table
    state = table.state
    assert table.mode == "over"
    assert state["players"][state["winner"] - 1]["piece"] == celebrated
    assert not table.scene.notices


@pytest.mark.parametrize(
    ("panel", "game"),
    [
        (panel, game)
        for panel in BUILT_IN_PANELS
        for game in ("wicket", "kiwetin")
        if (panel, game) != ("starter", "wicket")
    ],
)
def test_on_the_virtual_board(sit, game, panel):
    assert_played_to_a_winner(child_at(sit(panel=panel), game))


@pytest.mark.parametrize(
    ("game", "pieces"),
    [
        ("wicket", ["kneesaa", "wicket", "paploo", "latara"]),
        ("kiwetin", ["white", "red", "yellow", "green", "purple", "blue"]),
    ],
)
def test_with_a_full_table(sit, game, pieces):
    assert_played_to_a_winner(child_at(sit(seed=4), game, pieces))


@pytest.mark.parametrize(
    ("game", "revision"),
    [("wicket", ZERO_2), ("kiwetin", PI_5), *usually([], long=[("wicket", PI_5), ("kiwetin", ZERO_2)])],
)
def test_through_the_pis_drivers(sit, game, revision):
    assert_played_to_a_winner(child_at(sit(board=PiRig(load_panel("forest"), revision)), game))


@both_games
def test_through_the_picos_firmware_with_its_cable_pulled_once(sit, game):
    pico = PicoRig(load_panel("forest"))
    child = child_at(table := sit(board=pico), game)
    turns = []

    def pull_the_cable_with_a_piece_in_the_air():
        turns.append(None)
        if len(turns) == 5:
            cell = next(iter(child.where.values()))
            pico.lift(cell)
            table.wait(200)
            pico.pull()
            pico.place(cell)
            table.wait(3000)
            assert table.scene.notices
            pico.plug()
            child.look()

    child.each_turn = pull_the_cable_with_a_piece_in_the_air
    assert_played_to_a_winner(child)
    assert len(turns) > 5


@both_games
def test_on_a_scrambled_board_after_calibration(sit, game):
    assert_played_to_a_winner(child_at(sit(board=calibrated_board("forest", seed=3)), game))
