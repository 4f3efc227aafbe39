import re
from dataclasses import replace

import pytest

from controller.kit import contents as kit
from hardware.kit import woodwork
from hardware.kit.matrix import circuit, underside
from hardware.kit.parts import parts, parts_list, supply_amps
from hardware.kit.power import power
from hardware.kit.section import section
from hardware.kit.sheets import Printable, packed
from hardware.kit.svg import text
from hardware.panel import BUILT_IN_PANELS, load_panel
from tests.kit.looking import words_in
from tests.kit.pictures import FOLDER, pictures
from userfiles.errors import ReedlightError

LITE = load_panel("forest-lite")


def amounts(panel):
    return {part.name: part.amount for part in parts(panel, pieces=15)}


@pytest.mark.parametrize(
    ("panel", "wanted"),
    [
        ("forest", (81, 53, 53, 6, 112, 15)),
        ("forest-lite", (81, 53, None, 6, 59, 15)),
        ("forest-buttons", (81, None, 53, 6, 59, None)),
        ("chessboard", (64, 64, None, None, 64, 16)),
    ],
)
def test_the_parts_are_counted_from_the_panel(panel, wanted):
    names = "LEDs", "Reed switches", "Space buttons", "Panel buttons", "Diodes", "Magnets"
    assert tuple(map(amounts(load_panel(panel)).get, names)) == wanted


@pytest.mark.parametrize(("budget_ma", "amps"), [(500, 1), (1500, 2), (1601, 3), (4000, 5), (30_000, 8)])
def test_the_supply_has_a_quarter_to_spare_over_what_a_frame_may_draw(budget_ma, amps):
    panel = replace(LITE, budget_ma=budget_ma)
    assert supply_amps(panel) == amps
    assert {f"5 V {amps} A", f"fuse, {amps} A"} <= set(words_in(power(panel, "pi")))


def test_whoever_buys_magnets_is_warned_and_no_base_is_small_enough_to_swallow():
    assert "Swallowed magnets" in parts_list(LITE, 15)
    assert "Swallowed" not in parts_list(load_panel("forest-buttons"), 15)
    assert woodwork.base_across(replace(LITE, pitch_mm=15)) > 31.7


def test_the_wiring_names_each_pin_both_ways():
    assert {"R1: GPIO 2, pin 3", "C9: GPIO 27, pin 13"} <= set(words_in(circuit(LITE, "pi")))
    assert {"R1: GP0, pin 1", "C9: GP17, pin 22"} <= set(words_in(circuit(LITE, "pico")))
    assert {"GPIO 10, pin 19", "Ground, pin 20"} <= set(words_in(power(LITE, "pi")))
    assert {"GP22, pin 29", "Ground, pin 28"} <= set(words_in(power(LITE, "pico")))


@pytest.mark.parametrize(("diodes", "side"), [("to-rows", "row"), ("to-columns", "column")])
def test_the_diodes_are_drawn_the_way_the_panel_says(diodes, side):
    panel = replace(LITE, diodes=diodes)
    assert f"band is on the {side} side" in " ".join(words_in(circuit(panel, "pi")))
    assert f"band towards the {side} wire" in " ".join(words_in(section(panel)))
    assert circuit(panel, "pi").count("rotate(180)") == (59 if side == "column" else 0)


def test_from_below_the_board_is_mirrored():
    across = {cell: float(x) for x, cell in re.findall(r'<text x="([\d.]+)"[^>]*>([ai]1)<', underside(LITE))}
    assert across["a1"] > across["i1"]


@pytest.mark.parametrize("name", BUILT_IN_PANELS)
@pytest.mark.parametrize("pitch_mm", [20, 35, 50, 150])
def test_no_hole_breaks_into_another(name, pitch_mm):
    holes = woodwork.holes(replace(load_panel(name), pitch_mm=pitch_mm))
    for n, one in enumerate(holes):
        for other in holes[:n]:
            apart = abs(complex(*one.at) - complex(*other.at))
            assert apart > (one.across + other.across) / 2 + 1, (one, other)


def test_a_chessboard_gets_its_own_layouts_with_the_button_squares_labelled():
    panel = load_panel("chessboard")
    games, _ = kit.games_for(panel, [])
    items = kit.contents(panel, games)
    assert games["wicket"].layout.name == games["kiwetin"].layout.name == "chessboard"
    assert {"OK", "NEXT", "UNDO", "HINT", "RÜNE", "MENU"} <= set(words_in(items["wicket-overlay"].svg))
    assert "button-labels" not in items


def test_cut_outs_flow_over_pages_and_none_is_lost():
    pages = packed("Game", [Printable("Cards", text(0, 0, "card", 3), 60, 100, copies=13)])
    assert [words_in(page).count("card") for page in pages] == [6, 6, 1]
    with pytest.raises(ReedlightError, match="'Map' does not fit on a page"):
        packed("Game", [Printable("Map", "", 200, 100)])


def test_the_build_guide_shows_todays_pictures():
    guide = (FOLDER.parent / "build.md").read_text(encoding="utf-8")
    for file, svg in pictures().items():
        assert f"images/{file.name}" in guide
        is_current = file.read_text(encoding="utf-8") == svg
        assert is_current, f"{file.name} is out of date: run python -m tests.kit.pictures"
