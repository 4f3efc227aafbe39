"""The starter's short Kiwetin, from the menu to a winner, by its lights."""

import pytest

from controller.plugins.fitting import playable_games
from controller.plugins.settings import Settings
from hardware.panel import load_panel
from hardware.virtual import VirtualBoard
from testkit.by_lights import child_at
from tests.hardware.rigs import PI_5, PiRig
from tests.hardware.workshop import wired
from tests.pico.rig import PicoRig
from tests.play.test_by_lights import assert_played_to_a_winner

STARTER = load_panel("starter")


@pytest.mark.parametrize(
    "board",
    [
        lambda: PiRig(STARTER, PI_5),
        lambda: PicoRig(STARTER),
        lambda: VirtualBoard(wired(STARTER, normally_closed=frozenset(STARTER.switches.values()))),
    ],
    ids=["pi 5", "pico", "normally closed"],
)
def test_on_every_kind_of_board(sit, board):
    assert_played_to_a_winner(child_at(sit(board=board()), "kiwetin"))


def test_one_maker_can_race_the_computer(sit):
    table = sit(panel="starter")
    table.do("press ok; push b1; push c1; press hint;" + "press ok;" * 6 + "push a1; wait 1000")
    assert (table.mode, list(table.match.bots)) == ("playing", [2])


def test_a_game_too_large_for_it_is_left_out_in_silence_unless_the_owner_chose_its_layout():
    (game,), refusals, misfits = playable_games(STARTER, Settings(), None, None)
    assert (game.layout.name, refusals, misfits) == ("starter", [], [])
    (refusal,) = playable_games(STARTER, Settings(layouts={"wicket": "forest"}), None, None).faults
    assert "does not fit the panel starter" in refusal
