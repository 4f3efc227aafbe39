"""A save means the same in every release.

`format-1/` was written by the first release, and `built-in-layouts.json` holds what its records rest on.
Never change either: a changed board gets a new name, and a new entry.
"""

import json
import shutil
from pathlib import Path

import pytest

from controller.plugins.registry import built_in_layout, find_game
from hardware.panel import load_panel
from hardware.virtual import VirtualBoard

HERE = Path(__file__).parent
STATES = json.loads((HERE / "format-1.json").read_text(encoding="utf-8"))
FROZEN = json.loads((HERE / "built-in-layouts.json").read_text(encoding="utf-8"))


def meaning_of(game, name):
    """All of a layout that decides what a record's lines bring about."""
    layout = built_in_layout(game, name)
    rules = find_game(game).rules.sample(layout)
    if game == "kiwetin":
        track = " ".join(layout.cells.values())
        return {"track": track, "movement die": sorted(rules.box.move_die), "deck": list(rules.box.runes)}
    board = rules.board

    def links(onward):
        return " ".join(sorted(f"{a}-{b}" for a in onward for b in onward[a] if a < b))

    outlines = {card: f"{board.middles[card]}: {links(spaces)}" for card, spaces in board.outlines.items()}
    return {"paths": links(board.paths), "doors": board.doors, "outlines": outlines, "foods": board.foods}


@pytest.mark.parametrize("game", ["wicket", "kiwetin"])
def test_a_built_in_layout_never_changes_under_its_name(game):
    assert {name: meaning_of(game, name) for name in find_game(game).layouts()} == FROZEN[game]
    assert built_in_layout(game).name == "forest", "a record with no layout line means this one"


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(HERE / "format-1", tmp_path / "data"))


def test_every_game_of_the_first_release_opens_whole(cli, folder):
    listed = [json.loads(line) for line in cli("games", "--json", "--data-dir", folder)[1].splitlines()]
    assert {game["name"]: (game["state"], game["damage"]) for game in listed} == {
        name: (state, None) for name, state in STATES.items()
    }


def test_its_last_game_goes_on_with_its_settings_and_its_panel(sit, folder):
    table = sit(board=VirtualBoard(load_panel(str(folder / "panel.toml"))), folder=folder)
    assert (table.state, table.scene.notices) == (STATES["0004-wicket"], [])
    settings = table.scene.settings
    assert (settings.brightness, settings.seat_names[1], settings.bots) == (60, "Zoë", {2: "easy"})
    assert (settings.rules, settings.layouts) == (
        {"wicket": {"honey": "mover-only"}},
        {"kiwetin": "box.toml"},
    )
    table.move("a2", "c3")
    assert table.turn == 2


def test_its_readings_still_come_out_as_a_report(cli, folder):
    status, report, _ = cli("report", "--data-dir", folder)
    readings = (folder / "flight-latest.txt").read_text(encoding="utf-8")
    assert (status, len(report.splitlines())) == (0, len(readings.splitlines()))


def test_a_report_holds_the_dice_and_needs_no_seed(cli, sit, tmp_path):
    table = sit("game kiwetin;player red we;player blue tin", "forest-buttons", folder=tmp_path, seed=None)
    table.do("press ok;" * 6 + "wait 1000")
    lines = cli("report", "--data-dir", tmp_path)[1].splitlines()
    assert [line.removeprefix("chance ") for line in lines if line.startswith("chance ")] == table.match.lines
    assert len(table.match.lines) == 6
