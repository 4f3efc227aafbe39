"""From a slanting photo to a won game, by mouse, finger and keys."""

import errno
import re
from base64 import b64decode
from io import BytesIO
from itertools import islice
from math import dist
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from controller.design import history
from controller.kit import files
from controller.plugins.registry import read_layout
from hardware.kit.woodwork import INKS
from hardware.panel import load_panel
from tests.design import boards
from tests.design.boards import DOORS, FOODS, LOWER, RIDES, THIRD_ARM, UPPER, WICKET, photograph
from tests.design.test_editing import drawing
from tests.design.test_saved_wiring import calibrated
from tests.needs import node_module
from tests.tiers import usually
from tests.web.people import PHONE

TOLERANCE_MM = 2
MOST_WAITS = 400
TRACK_SPACES = usually(9, long=41)
"""With 41 it has two of each tile, and makes the clicks that docs/design.md counts."""
TILES = "Breeze,Zephyr,Gust,Squall,Spider Web,Bouncy Mush,Strong Branch,Rotten Branch,Rüne,Whirlwind"
OTHER_CLICKS, KEYS = 17, 4
NOSY_NAME = "<img src=x> $(id) '"


@pytest.fixture
def drill_template_only(monkeypatch):
    """The kit's own tests look at the rest, which takes many seconds to draw."""
    whole = files.named_files

    def first_file_of_template(panel, games):
        return [(name, islice(made, 1)) for name, made in whole(panel, games) if name == "drill-template"]

    monkeypatch.setattr(files, "has_cad", lambda: False)
    monkeypatch.setattr(files, "named_files", first_file_of_template)


def reed_holes(folder):
    """In mm from the top left of the board's edge, as the saved template draws it."""
    holes, edges = [], []

    def look(element, x, y):
        for right, down in re.findall(r"translate\(([-\d.]+)[ ,]([-\d.]+)\)", element.get("transform", "")):
            x, y = x + float(right), y + float(down)
        if element.tag.endswith("circle") and element.get("stroke") == INKS["reed"]:
            holes.append((x + float(element.get("cx", 0)), y + float(element.get("cy", 0))))
        if (element.get("width"), element.get("height")) == tuple(map(str, boards.SIZE)):
            edges.append((x + float(element.get("x", 0)), y + float(element.get("y", 0))))
        for child in element:
            look(child, x, y)

    look(ElementTree.parse(folder / "kit/svg/drill-template.svg").getroot(), 0, 0)
    ((left, top),) = edges
    return [(x - left, y - top) for x, y in holes]


def saves_a_true_template(parent, folder, spaces):
    parent.presses("Save the board")
    assert f"reedlight run --data-dir '{folder}'" in parent.reads("#saved")
    holes = reed_holes(folder)
    assert len(holes) == len(spaces)
    assert max(min(dist(space, hole) for hole in holes) for space in spaces) < TOLERANCE_MM


def computers_play_to_a_win(parent, trials):
    with parent.context.expect_page() as opened:
        parent.presses("Play it now")
    table, (rig,) = opened.value, trials
    for seat in (1, 2):
        table.get_by_label(f"Who plays seat {seat}").select_option("normal")
    table.get_by_role("button", name="Start").click()
    expect(table.locator("body")).to_have_attribute("data-mode", "playing")
    for _ in range(MOST_WAITS):
        if rig.scene.mode == "over":
            break
        rig.wait(2000)
        table.evaluate("import('./link.js').then(({ ask }) => ask('ping'))")
    expect(table.locator("#prompt")).to_contain_text("wins!")
    assert rig.scene.game.layout.picture and rig.state["winner"]
    table.close()


def test_kiwetin_from_a_photo_to_a_won_game(editor, sits_down, trials, drill_template_only, tmp_path):
    track, parent = boards.snake(TRACK_SPACES), sits_down()
    tiles = TILES.split(",")[: TRACK_SPACES // 4]
    parent.opens("Kiwetin")
    parent.straightens(photograph(track, tmp_path / "IMG_0001.JPG"))
    at = list(parent.finds(track).values())
    parent.clicks_on(*at)
    parent.presses("Next")
    for number, tile in enumerate(tiles):
        parent.presses(re.compile(f"^{tile}"))
        parent.clicks_on(at[4 * number + 1], at[4 * number + 3])
    for _ in ("Dice", "Rünes", "Wiring", "Play and save"):
        parent.presses("Next")
    saves_a_true_template(parent, folder := editor.boards / "our-kiwetin", track)
    assert (parent.clicks, parent.keys) == (OTHER_CLICKS + len(track) + 3 * len(tiles), KEYS)
    assert len(read_layout(folder / "layout.toml").data.table("quick-start")) == len(tiles)
    computers_play_to_a_win(parent, trials)


def test_wicket_from_a_photo_to_a_won_game(editor, sits_down, trials, drill_template_only, tmp_path):
    parent = sits_down()
    parent.opens("Wicket")
    parent.straightens(photograph(WICKET, tmp_path / "board.jpg"))
    at = parent.finds(WICKET)

    def clicks(*spaces):
        parent.clicks_on(*map(at.get, spaces))

    astray = at[UPPER[0]][0] + 0.04, at[UPPER[0]][1] + 0.05
    parent.clicks_on(astray)
    parent.drags(astray, at[UPPER[0]])
    clicks(*UPPER[1:])
    parent.presses("End this path")
    clicks(*LOWER)
    parent.presses("Next")
    clicks(*(space for door_and_rock in DOORS for space in door_and_rock))
    parent.presses("Next")
    clicks(UPPER[0], *RIDES[0][:2], LOWER[0])
    assert parent.reads("#problems span") == "Wagon needs a middle: give 3, 5 or 7 spaces."
    assert parent.sees_marked("mistake") == ["wagon1", "wagon2"]
    parent.presses("Undo")
    clicks(RIDES[0][2], LOWER[0])
    for ride in (1, 2, 3):
        clicks(UPPER[ride], *RIDES[ride], LOWER[ride])
    north, centre, south = RIDES[4]
    clicks(centre, north, UPPER[4], centre, south, LOWER[4], centre, THIRD_ARM, LOWER[5])
    parent.presses("Next")
    clicks(*FOODS)
    parent.presses("Next")
    for choice in ("Rows and columns", "A Pico", "Left out"):
        parent.page.get_by_label(choice).check()
    parent.presses("Next")
    saves_a_true_template(parent, folder := editor.boards / "our-wicket-the-ewok", WICKET)
    layout, panel = read_layout(folder / "layout.toml"), load_panel(str(folder / "panel.toml"))
    assert list(layout.data.table("doors")) == ["wicket", "paploo", "latara", "kneesaa"]
    assert (panel.wiring.TABLE, panel.host, layout.lamps) == ("matrix", "pico", {})
    computers_play_to_a_win(parent, trials)


def test_a_hurried_parent_gets_four_corners_and_the_size_that_was_meant(editor, sits_down, tmp_path):
    parent = sits_down()
    parent.opens("Kiwetin")
    parent.chooses_photo(photograph([], tmp_path / "board.jpg"))
    parent.page.wait_for_selector("#photo[src]")
    parent.waits()
    box = parent.sheet()
    for x, y in boards.CORNERS:
        parent.page.mouse.dblclick(box["x"] + x * box["width"], box["y"] + y * box["height"])
    parent.presses("Next")

    def size():
        return editor.line(parent.page.url.partition("#")[2]).view["draft"]["size"]

    parent.types("Width", "14")
    parent.types("Height", "22")
    expect(parent.page.locator("#stretch")).to_be_visible()
    parent.presses("inches")
    assert size() == [355.6, 558.8]
    parent.types("Width", "70 CM")
    assert size() == [700, 558.8]
    expect(parent.page.locator("#stretch")).to_be_hidden()
    for text, mm in (("22 1/2", 571.5), ("22½″", 571.5), ("40,5 cm", 405)):
        parent.types("Width", text)
        assert size() == [mm, 558.8]
    parent.types("Height", "30 × 55.88 cm")
    assert size() == [300, 558.8]
    parent.types("Width", "20 feet")
    assert size() == [0, 558.8]
    assert len(editor.line(parent.page.url.partition("#")[2]).view["draft"]["corners"]) == 4


def test_on_a_phone_by_finger_and_by_keys_with_nothing_serious_for_axe_core(editor, sits_down, tmp_path):
    axe, parent = node_module("axe-core/axe.min.js").read_text(encoding="utf-8"), sits_down(PHONE)
    page, keys = parent.page, parent.page.keyboard

    def is_fit_for_all():
        parent.waits()
        assert parent.serious_faults(axe) == []
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    is_fit_for_all()
    parent.opens("Kiwetin, forest")
    page.get_by_role("button", name="space 1", exact=True).tap()
    parent.presses("Insert a space between space 0 and space 1")
    assert parent.sees_marked("warning") == ["space 0", "space 1", "space 2"]
    assert "Space 0 and space 1 are 25 mm apart" in parent.reads()
    expect(page.locator("#problems")).to_be_in_viewport()
    is_fit_for_all()

    page.get_by_role("button", name="space 1,").focus()
    for _ in range(8):
        keys.press("ArrowDown")
    expect(page.locator(".space.warning")).to_have_count(0)
    keys.press("Delete")
    page.get_by_role("button", name="Pointer").focus()
    for key in (*["ArrowRight"] * 10, "Enter"):
        keys.press(key)
    parent.waits()
    page.reload()
    parent.waits()
    draft = editor.line(page.url.partition("#")[2])
    assert draft.at["s41"] == (0.6, 0.5) and len(draft.at) == 42

    (tmp_path / "notes.png").write_text("<svg onload='alert(1)'/>")
    parent.presses("Photo")
    parent.chooses_photo(tmp_path / "notes.png")
    expect(page.locator("#toast")).to_contain_text("notes.png is not a picture")
    for step in ("Tiles", "Wiring", "Play and save"):
        parent.presses(re.compile(f"^\\d {step}"))
        is_fit_for_all()
    parent.types("Name", NOSY_NAME)
    expect(page.locator("#title")).to_have_text(NOSY_NAME)


def test_a_built_board_is_changed_only_after_its_owner_has_seen_what_moves(editor, sits_down, small_kit, cli):
    drawing(editor, "kiwetin", "Track").saves()
    built = calibrated(cli, file := editor.boards / "our-kiwetin/panel.toml")
    parent = sits_down()
    parent.opens("Our Kiwetin")
    parent.drags((0.3, 0.5), (0.3, 0.51))
    assert parent.sees_marked("moved") == ["space 2"] and "new holes" in parent.reads()
    parent.presses("Dice")
    parent.presses("Add another")
    parent.presses("Put the spaces back")
    parent.presses("Play and save")
    parent.presses("Save the board")
    expect(parent.page.locator("#details li")).to_contain_text(
        [f"lamp third{pip} is new" for pip in range(1, 7)]
    )
    parent.presses("Go back")
    assert load_panel(str(file)) == built
    parent.presses("Save the board")
    parent.presses("Save with these changes")
    expect(parent.page.locator("#saved")).to_be_visible()
    panel = load_panel(str(file))
    assert (panel.wiring, panel.leds[:-6]) == (built.wiring, built.leds)


def test_text_that_was_not_kept_does_not_stay_on_show(editor, sits_down, monkeypatch):
    parent = sits_down()
    parent.opens("Kiwetin, starter")
    parent.presses("Play and save")
    page, name = parent.page, parent.page.get_by_role("textbox", name="Name")

    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(history, "replace_file", full_disk)
        parent.types("Name", "Lost")
    expect(name).to_have_value("Our Kiwetin, starter")
    editor.close()
    expect(page.locator("#offline")).to_be_visible()
    page.keyboard.type("Lost")
    assert page.locator("[name=name]").input_value() == "Our Kiwetin, starter"
    editor.restart()
    page.evaluate("dispatchEvent(new Event('online'))")
    parent.types("Name", "Kept")
    expect(page.locator("#title")).to_have_text("Kept")
    parent.faults = [fault for fault in parent.faults if "WebSocket" not in fault]


def test_a_webp_is_turned_as_its_exif_says(editor, sits_down, tmp_path):
    parent, image = sits_down(), Image.new("L", (80, 40))
    image.paste(255, (0, 0, 40, 20))
    parent.opens("Kiwetin")
    for orientation in range(1, 9):
        (exif := Image.Exif())[boards.ORIENTATION] = orientation
        image.save(file := tmp_path / f"{orientation}.webp", exif=exif, lossless=True)
        parent.page.set_input_files("#file", file)
        parent.waits()
        shown = b64decode(parent.page.get_attribute("#photo", "src").partition(",")[2])
        seen, meant = Image.open(BytesIO(shown)), ImageOps.exif_transpose(Image.open(file))
        white = [each.convert("L").point(lambda level: level > 128).getbbox() for each in (seen, meant)]
        assert (seen.size, white[0]) == (meant.size, white[1])
