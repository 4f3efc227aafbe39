"""A dead LED has been cut out of the strip and bridged."""

from dataclasses import replace

import pytest

from hardware.panel import BUILT_IN_PANELS, load_panel
from hardware.panel_text import panel_text
from hardware.virtual import VirtualBoard
from testkit.table import KIWETIN, WICKET
from userfiles.errors import IllegalError

LITE = load_panel("forest-lite")


def bridged(*cells):
    return replace(LITE, leds=tuple(led for led in LITE.leds if led not in cells))


def ever_lit(table, ms=1500):
    lit = set()
    for _ in range(ms // 50):
        table.wait(50)
        lit |= set(table.hands.lights())
    return lit


def test_no_built_in_panel_has_a_dark_cell():
    assert not any(load_panel(name).dark for name in BUILT_IN_PANELS)


@pytest.mark.parametrize("cell", ["c1", "i9"])
def test_both_games_are_offered_on_their_usual_layouts_and_the_cell_is_named(sit, cell):
    table = sit(board=VirtualBoard(bridged(cell)))
    assert [game.layout.name for game in table.shell.snapshot().games] == ["forest", "forest"]
    assert table.scene.notices[0].startswith(f"There is no LED under {cell}.")


def test_its_neighbours_point_to_it_only_while_it_is_wanted(sit):
    table, ring = sit(KIWETIN, board=VirtualBoard(bridged("e8"))), set(LITE.ring_round("e8"))
    quiet = ever_lit(table)
    assert ring - quiet
    table.roll(3)
    table.wait(3000)
    assert ring <= ever_lit(table)
    table.move("a9", "e8")
    table.roll(6, 1)
    table.wait(3000)
    assert (table.turn, ring <= ever_lit(table)) == (2, False)


def test_pointing_to_a_legal_space_turns_no_other_green_and_shows_on_those_that_are(sit):
    table, seen = sit(WICKET, board=VirtualBoard(bridged("c1"))), {"b1": set(), "d2": set()}
    for _ in range(40):
        table.wait(50)
        for cell, colours in seen.items():
            colours.add(table.shell.frame[cell])
    assert all({(0, 0, 0), (255, 255, 255)} < colours and len(colours) == 3 for colours in seen.values())


def test_a_turn_can_end_on_it(sit):
    table = sit(WICKET, board=VirtualBoard(bridged("c1")))
    assert {"d1", "b1", "c2"} <= ever_lit(table)
    table.move("b2", "c1")
    table.move("h5", "h4")
    assert (table.turn, table.at("wicket")) == (2, "c1")


def test_more_than_five_dark_spaces_do_not_fit(sit):
    cells = ["a1", "b1", "c1", "a2", "b2", "c2"]
    assert sit(WICKET, board=VirtualBoard(bridged(*cells[:5]))).mode == "playing"
    with pytest.raises(IllegalError, match="does not fit"):
        sit(WICKET, board=VirtualBoard(bridged(*cells)))


def test_check_and_doctor_name_it(cli, tmp_path):
    (file := tmp_path / "panel.toml").write_text(panel_text(bridged("c1")))
    assert cli("check", file)[1].endswith("but it has no LED at c1\n")
    status, out, _ = cli("doctor", "--virtual", "--panel", file)
    assert (status, "1 thing to put right:\n- There is no LED at c1." in out) == (1, True)
