"""Mouse, finger and keyboard, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.web.people import DESKTOP, PHONE
from tests.web.records import RIDERS, WICKET


def swipe(person, start, end):
    touch = person.context.new_cdp_session(person.page)
    middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
    for kind, points in ("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", []):
        fingers = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    return person.looks()


def test_a_card_carries_its_riders_and_a_rider_steps_off_alone(serve, visit):
    rig = serve(RIDERS)
    ada = visit(rig)
    ada.picks_up("wagon")
    ada.looks()
    assert "e2" not in rig.board.magnets
    ada.puts_down("d2")
    assert rig.board.magnets["d2"] == 3
    ada.drags("wicket", "c1")
    ada.waits()
    assert (rig.board.magnets["d2"], rig.state["turn"]) == (2, 2)
    assert [rig.state["pieces"][piece] for piece in ("wicket", "latara", "wagon")] == ["c1", "d2", "d2"]


def test_a_finger_drags_taps_and_takes_a_stack_apart(serve, visit):
    rig = serve(RIDERS)
    ada = visit(rig, PHONE)
    ada.page.touchscreen.tap(*ada.cell("e2"))
    ada.page.locator("#stack").get_by_role("button", name="Latara").tap()
    ada.looks()
    assert rig.board.magnets["e2"] == 2
    ada.page.touchscreen.tap(*ada.cell("c2"))
    assert ada.looks()["at"]["latara"] == "c2"
    ada.page.touchscreen.tap(*ada.piece("latara"))
    ada.page.touchscreen.tap(*ada.cell(None))
    assert ada.looks()["at"]["latara"] == ""
    ada.page.locator("#panel [name=menu]").tap()
    ada.looks()
    assert rig.scene.settings.brightness == 60
    # Swipes come last: Chromium may take one for a fling, and spend the next tap on stopping it.
    assert swipe(ada, ada.piece("latara"), ada.cell("e2"))["at"]["latara"] == "e2"
    assert swipe(ada, ada.piece("pony"), ada.cell("h4"))["at"]["pony"] == "h4"


def test_a_game_is_joined_and_a_turn_played_by_keyboard_alone(serve, visit):
    rig = serve()
    ada = visit(rig)

    def keys(*names):
        for name in names:
            ada.page.keyboard.press(name)
        return ada.looks()

    ada.page.locator("#panel [name=ok]").focus()
    keys("Enter")
    ada.page.locator("#tray [data-piece=wicket]").focus()
    assert keys("Enter", "ArrowUp", "ArrowRight", "Enter")["at"]["wicket"] == "b2"
    assert keys(*["ArrowUp"] * 6, "Space")["at"]["latara"] == "b8"
    keys(*["o"] * 7)
    ada.page.get_by_role("button", name="Move the pieces for me").press("Enter")
    assert ada.looks()["mode"] == "playing"
    ada.page.get_by_role("button", name="b2, Wicket, in turn").focus()
    keys("Enter")
    assert "b2" not in rig.board.magnets
    keys("Escape")
    assert "b2" in rig.board.magnets
    keys("Enter", "ArrowLeft")
    expect(ada.page.locator(":focus")).to_have_accessible_name("a2, a piece may go here")
    keys("Enter")
    ada.waits()
    assert rig.state["players"][0]["holds"] == ["berries"]


def test_a_space_is_pushed_under_its_piece_and_a_button_is_held(serve, visit):
    rig = serve(WICKET)
    ada = visit(rig)

    def leans_on(cell):
        ada.page.mouse.move(*ada.cell(cell))
        ada.page.mouse.down()
        expect(ada.page.locator(f"[data-cell={cell}]")).to_have_class("cell pushed")

    ada.drags("wicket", "b1")
    leans_on("b1")
    ada.puts_down("a1")
    assert rig.state["turn"] == 1, "hesitating before a drag is no push"
    ada.drags("wicket", "b1")
    leans_on("b1")
    ada.puts_down("b1")
    assert (rig.state["pieces"]["wicket"], rig.state["turn"]) == ("b1", 2)
    assert "b1" in rig.board.magnets
    assert ada.holds("menu", 1000)["mode"] == "playing"
    assert ada.holds("menu", 2100)["mode"] == "menu"


def test_a_panel_without_magnets_is_played_by_pushing_or_by_setting_pieces_down(serve, visit):
    rig = serve(WICKET, panel="forest-buttons")
    ada = visit(rig)
    ada.page.mouse.click(*ada.cell("a2"))
    assert ada.looks()["at"]["wicket"] == "a2"
    ada.drags("latara", "b9")
    assert (rig.state["pieces"]["latara"], rig.state["turn"]) == ("b9", 1)


def test_a_chessboards_button_squares_are_buttons(serve, visit):
    ada = visit(serve(panel="chessboard"))
    ada.page.mouse.click(*ada.cell("h2"))
    assert "Kiwetin" in ada.looks()["prompt"]
    ada.page.mouse.click(*ada.cell("h1"))
    assert ada.looks()["mode"] == "setup"


def test_a_second_tab_shows_the_same_table_and_a_reload_drops_nothing(serve, visit):
    rig = serve(WICKET)
    ada, ben = visit(rig), visit(rig)
    ada.drags("pony", "h4")
    ada.picks_up("wicket")
    expect(ben.page.locator("#board [data-piece=wicket]")).to_have_class("piece lifted")
    ada.page.reload()
    expect(ben.page.locator("#board [data-piece=wicket]")).to_have_class("piece")
    assert ada.arrives().looks()["at"] == ben.looks()["at"]
    assert {"b2", "h4"} <= rig.board.magnets.keys()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "finger"])
def test_every_field_of_the_settings_takes_a_real_click(serve, visit, device):
    rig = serve(WICKET)
    ada = visit(rig, device)
    page = ada.page

    def touch(selector):
        (page.touchscreen.tap if device is PHONE else page.mouse.click)(*ada.grip(selector))

    touch("#open-settings")
    touch("#settings [name=name2]")
    page.keyboard.press("Control+A")
    page.keyboard.type("Bo")
    # Leaving the name saves it, and the answer must not take the list from under the pointer.
    touch("#settings [name='Who plays seat 2']")
    ada.looks()
    expect(page.locator("#settings select:open")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    touch("#settings [name=dice]")
    ada.looks()
    match = rig.scene.match
    assert (match.names[1], match.bots, match.dice) == ("Bo", {2: "easy"}, "real")
    page.mouse.click(2, 2)
    expect(page.locator("#settings")).to_be_hidden()
