"""Mouse, finger and keyboard, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.people import BY_HAND, PHONE
from tests.web.records import KIWETIN, RIDERS, WICKET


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
    ada = visit(rig, PHONE, painted=True)
    ada.page.touchscreen.tap(*ada.cell("e2"))
    ada.page.locator("#stack").get_by_role("button", name="Pick up Latara").tap()
    ada.looks()
    assert rig.board.magnets["e2"] == 2
    ada.page.touchscreen.tap(*ada.cell("c2"))
    assert ada.looks()["at"]["latara"] == "c2"
    ada.page.locator("#panel [name=menu]").tap()
    ada.looks()
    assert rig.scene.settings.brightness == 60
    # Swipes come last: Chromium may take one for a fling, and spend the next tap on stopping it.
    assert swipe(ada, ada.piece("latara"), ada.cell("e2"))["at"]["latara"] == "e2"
    assert swipe(ada, ada.piece("pony"), ada.cell("h4"))["at"]["pony"] == "h4"


def test_a_game_is_started_and_a_turn_played_by_keyboard_alone(serve, visit):
    rig = serve()
    ada = visit(rig).sees_the_start_screen()

    def keys(*names):
        for name in names:
            ada.page.keyboard.press(name)
        return ada.looks()

    assert keys("Enter")["mode"] == "playing"
    while not ada.page.locator(".cell:focus").count():
        keys("Tab")
    keys("ArrowUp", "ArrowRight")
    expect(ada.page.locator(":focus")).to_have_accessible_name("b2, Wicket, in turn")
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
    ada = visit(rig).uses_raw_hands()

    def leans_on(cell):
        ada.page.mouse.move(*ada.cell(cell))
        ada.page.mouse.down()
        expect(ada.page.locator(f"[data-cell={cell}]")).to_contain_class("pushed")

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
    ada = visit(serve(panel="chessboard")).sees_the_start_screen()
    ada.clicks("Close")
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


def test_a_piece_dropped_where_there_is_no_space_goes_back_unless_hands_are_raw(serve, visit):
    rig = serve(WICKET)
    ada = visit(rig)
    before = ada.looks()["at"]
    for piece, cell, why in ("wicket", "d1", "no space there"), ("wagon", "c2", "stays on its own track"):
        assert ada.drags(piece, cell)["at"] == before
        expect(ada.page.locator("#toast")).to_contain_text(why)
    ada.picks_up("latara")
    ada.page.mouse.move(3, 400)
    ada.page.mouse.up()
    assert (ada.waits(2500)["at"], rig.scene.mode, rig.state["turn"]) == (before, "playing", 1)
    ada.uses_raw_hands()
    assert ada.drags("wicket", "d1")["at"]["wicket"] == "d1"
    assert ada.drags("wicket", None)["at"]["wicket"] == ""


def test_a_piece_on_a_wrong_space_gets_its_red_light_and_the_button_puts_it_right(serve, visit):
    ada = visit(serve(WICKET))
    ada.drags("wicket", "i9")
    assert ada.waits(2500)["cues"]["i9"] == "take"
    seen = ada.clicks("Put it right for me")
    assert (seen["mode"], seen["at"]["wicket"]) == ("playing", "b2")


@pytest.mark.parametrize("grasped", ["the middle", "a rider"])
def test_a_ridden_card_moves_whole_wherever_it_is_grasped(serve, visit, grasped):
    ada = visit(serve(RIDERS))
    x, y = ada.cell("e2") if grasped == "the middle" else ada.piece("latara")
    ada.page.mouse.move(x, y)
    ada.page.mouse.down()
    ada.page.mouse.move(x + 9, y)
    at = ada.puts_down("f2")["at"]
    assert [at[piece] for piece in ("wagon", "wicket", "latara")] == ["f2"] * 3


def test_a_tap_on_a_lit_space_sends_the_piece_and_a_turn_that_ends_on_another_counts(serve, visit):
    rig = serve(f"{WICKET}at latara a2\n")
    ada = visit(rig, PHONE)
    ada.touches("[data-cell=a2]")
    assert (rig.state["pieces"]["wicket"], rig.state["turn"]) == ("a2", 2)
    assert ada.touches("[data-cell=d2]")["at"]["wagon"] == "d2"


@pytest.mark.parametrize(
    ("panel", "clicked"),
    [
        ("forest", "#suggestion"),
        ("forest", "[data-cell=e4]"),
        ("forest-lite", "#dice"),
        ("forest-buttons", "[data-cell=e9]"),
    ],
    ids=["the big button", "the OK lamp", "the dice", "a die's lamp"],
)
def test_a_turn_of_kiwetin_is_two_clicks_even_onto_another_pawn(serve, visit, panel, clicked):
    rig = serve(KIWETIN, panel=panel)
    rig.give_dice("3", "6", "5")
    ada = visit(rig)
    seen = ada.touches(clicked)
    assert (seen["at"]["red"], seen["suggestion"], rig.scene.match.lines) == (
        seen["at"]["green"],
        "Grab",
        ["roll 3"],
    )
    ada.pauses()
    assert ada.touches(clicked)["prompt"].startswith("Ben, press OK to roll")
    assert rig.scene.match.lines == ["roll 3", "grab 6 5"]


@pytest.mark.parametrize("clicked", ["#panel [name=ok]", "#suggestion"])
def test_a_double_click_throws_once(serve, visit, clicked):
    rig = serve(f"{KIWETIN}roll 1\n")
    rig.give_dice("6", "5")
    visit(rig).touches(clicked, times=2)
    assert rig.scene.match.lines == ["roll 1", "grab 6 5"]


def test_a_double_tap_on_a_name_or_a_card_plays_no_card_that_nobody_chose(serve, visit):
    rig = serve(KIWETIN, phones=True)
    table = visit(rig, PHONE, script=BY_HAND)
    table.presses("rune")
    table.pauses()
    assert table.touches("#options button", times=2)["prompt"].startswith("Which Rüne?")
    table.clicks("Cancel")
    assert not rig.scene.match.lines
    visit(rig, PHONE, rig.line().ask("invite", 1)["link"]).touches("#own-hand .cards button", times=2)
    assert rig.scene.match.lines == ["rune 1 tailwind"]


def test_the_winner_is_named_when_the_pawn_is_home_and_nothing_new_comes_under_the_pointer(serve, visit):
    rig = serve("game kiwetin\nplayer red tin\nplayer blue ki\nat red 38\n")
    ada = visit(rig, script=BY_HAND)
    pointer = ada.grip("#suggestion")
    assert ada.clicks("Roll")["prompt"] == "Move the red pawn to where the light blinks."
    expect(ada.page.locator("main")).not_to_contain_text(re.compile("wins|winner"))
    assert ada.clicks("Move it for me")["prompt"].startswith("Player 1 wins!")
    expect(ada.page.locator("#again")).to_be_visible()
    ada.pauses()
    ada.page.mouse.click(*pointer)
    assert ada.looks()["mode"] == "over"
    expect(ada.page.locator("#start")).to_be_hidden()


def test_a_card_that_is_dragged_off_its_track_lets_its_rider_step_off(serve, visit):
    ada = visit(serve(RIDERS))
    ada.drags("wagon", "d2")
    at = ada.drags("wagon", "c2")["at"]
    assert (at["wicket"], at["latara"], at["wagon"]) == ("c2", "d2", "d2")


def test_a_hint_after_a_step_goes_on_from_there_and_undo_brings_the_piece_back(serve, visit):
    ada = visit(serve(WICKET))
    ada.drags("wicket", "a1")
    ada.waits()
    seen = ada.presses("hint")
    assert (seen["cues"]["a1"], seen["prompt"][:10]) == ("hint", "Hint: move")
    ada.presses("undo")
    assert ada.waits(1500)["at"]["wicket"] == "b2"
    expect(ada.page.locator("#log")).to_contain_text("UNDO takes back Ada's turn and Wicket's berries.")
    ada.drags("wicket", "g7")
    assert ada.waits(3000)["prompt"].startswith("That move does not fit the rules.")
