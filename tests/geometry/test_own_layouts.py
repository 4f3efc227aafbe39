"""A layout that its owner wrote: which one is offered, and what its lamps show."""

import os
import re

import pytest

from controller.plugins.fitting import playable_games
from controller.plugins.registry import read_match
from controller.plugins.settings import Settings
from controller.storage.journal import Journal
from controller.storage.saves import Saves
from hardware.panel import load_panel
from testkit.table import open_table
from tests.spiral import write_game


def changed(file, pattern, text):
    file.write_text(re.sub(pattern, text, file.read_text()))


@pytest.mark.parametrize("dice", [("1 2 3", "1 1 2"), ("1 1 2", "1 2 3")])
def test_the_layout_of_the_last_game_is_offered_though_the_clock_went_back(tmp_path, dice):
    panel, record = write_game(tmp_path)
    for faces in dice:
        for file in tmp_path.glob("games/*"):
            os.utime(file, (2**32, 2**32))
        changed(tmp_path / "box.toml", 'move = ".*"', f'move = "{faces}"')
        Journal(Saves(tmp_path)).save(read_match(record))
    (game,) = playable_games(load_panel(panel), Settings(), tmp_path, None).games
    assert game.layout.data.table("dice").text("move") == dice[-1]


@pytest.mark.parametrize(("roll", "move_lamps", "target_lamps"), [(1, 1, 6), (3, 3, 5), (4, 0, 6), (5, 0, 0)])
def test_a_number_that_has_too_few_lamps_is_not_shown_as_another(tmp_path, roll, move_lamps, target_lamps):
    """WE needs two more than the roll. The right grab die has only three lamps."""
    panel, record = write_game(tmp_path)
    changed(tmp_path / "box.toml", 'move = ".*"', 'move = "1 2 3 4 5"')
    changed(tmp_path / "box.toml", r"(?m)^(right[4-6]|strong|rotten|mush|gust|breeze|rune) = .*", "")
    with open_table(read_match(record), panel) as table:
        table.roll(roll)
        lights = table.scene.game.lights(table.match)
    meanings = [cue.meaning for cue in lights.values()]
    assert (meanings.count("die"), meanings.count("target")) == (move_lamps, target_lamps)


def test_a_grab_die_that_has_too_few_lamps_stays_dark(tmp_path):
    panel, record = write_game(tmp_path)
    changed(tmp_path / "box.toml", r"(?m)^right[4-6] = .*", "")
    record.write_text(f"{record.read_text()}roll 1\ngrab 4 5\n")
    with open_table(read_match(record), panel) as table:
        lights = table.scene.game.lights(table.match)
    assert {cell for cell, cue in lights.items() if cue.meaning == "grab"} == {
        f"left{pip}-lamp" for pip in range(1, 5)
    }
