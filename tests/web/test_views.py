"""What the page shows, in a real browser."""

import json
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.web.people import PHONE, Person
from tests.web.records import KIWETIN, WICKET
from tests.web.rig import PATIENCE_S

NOSY_NAME = "<img src=x onerror=alert(1)> & $'{0}"

VOICE = """
window.said = [];
speechSynthesis.speak = (utterance) => said.push(utterance);
window.finish = () => { let last; while (last !== said.at(-1)) (last = said.at(-1)).onend(); };
"""
KEEP_LINES = """
window.lines = [];
WebSocket = class extends WebSocket { constructor(url) { super(url); lines.push(this); } };
"""
OVERFLOW = "all => all.map(element => element.scrollWidth - element.clientWidth)"


def test_the_leds_show_the_drivers_frame_and_lights_only_hides_all_else(serve, visit):
    rig = serve(KIWETIN)
    ada = visit(rig)
    ada.presses("ok")
    told = ada.page.locator("#prompt, #seats, #story, #fetch, .ghost, .led > i").locator("visible=true")
    assert told.count() > 5
    ada.clicks("Lights only")
    ada.page.reload()
    ada.arrives().waits(5000)
    assert told.count() == 0
    expect(ada.page.locator("#board .piece:visible")).to_have_count(3)
    lit = ada.page.locator("#board .led.lit").evaluate_all(
        "leds => leds.map(led => [led.dataset.led, +led.style.getPropertyValue('--level')])"
    )
    assert dict(lit) == {cell: round(max(colour) / 255, 2) for cell, colour in rig.board.glow().items()}


def test_the_developer_sees_raw_reeds_and_can_stick_one(serve, visit):
    ada = visit(serve(WICKET))
    ada.clicks("Developer")
    ada.page.get_by_label("Reed").select_option("i1")
    ada.clicks("Stick closed")
    assert ada.waits(2500)["cues"]["i1"] == "take"
    closed = ada.page.locator("#matrix .closed").all_inner_texts()
    assert sorted(closed) == ["b2", "b5", "b8", "e2", "e5", "e8", "h5", "i1"]
    expect(ada.page.locator("#machine")).to_contain_text("fixing")
    ada.holds("ok", 1100)
    expect(ada.page.locator("#notices")).to_contain_text("i1 needs repair")


def test_settings_reach_the_game_and_a_name_stays_text(serve, visit):
    rig = serve(KIWETIN)
    ada = visit(rig)
    ada.clicks("Settings")
    name = ada.page.get_by_label("Name of player 1")
    name.fill("C# minor")
    name.press("Tab")
    expect(ada.page.locator("#toast")).to_contain_text("can hold # only")
    expect(name).to_have_value("Ada")
    name.fill(NOSY_NAME)
    name.press("Enter")
    ada.page.get_by_label("Who plays seat 2").select_option("Computer, easy")
    ada.page.get_by_label("We roll real dice").check()
    ada.page.get_by_label(re.compile("flower", re.IGNORECASE)).select_option("on")
    assert ada.clicks("Close")["prompt"].startswith(NOSY_NAME)
    expect(ada.page.locator("#players bdi").first).to_have_text(NOSY_NAME)
    match = rig.scene.match
    assert (match.names[0], match.bots, match.dice) == (NOSY_NAME, {2: "easy"}, "real")
    assert rig.scene.settings.rules == {"kiwetin": {"flower-grab": "on"}}
    expect(ada.page.get_by_role("button", name="Look at")).to_have_count(2)


def test_a_saved_game_is_stepped_through_and_resumed(serve, visit, tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/0001-wicket.txt").write_text(
        f"{WICKET}step wicket b1\nstep wicket a1\nstep wicket a2\n"
    )
    rig = serve(KIWETIN)
    ada = visit(rig)
    ada.clicks("Games")
    saved = ada.page.locator("#saved li", has_text="Wicket the Ewok: Ada, Ben")
    saved.get_by_role("button", name="Step through").click()
    ewok = ada.page.locator("#review [data-piece=wicket]")
    expect(ewok).to_have_attribute("data-at", "b2")
    ada.clicks("Step forward")
    ada.clicks("Step forward")
    expect(ewok).to_have_attribute("data-at", "a1")
    expect(ada.page.locator("#said")).to_contain_text("takes berries")
    assert rig.state["game"] == "kiwetin"
    ada.page.keyboard.press("Escape")
    saved.get_by_role("button", name="Resume").click()
    seen = ada.waits()
    assert (seen["mode"], seen["at"]["wicket"], rig.state["turn"]) == ("playing", "a2", 2)
    assert "red" not in seen["at"]


def test_the_voice_reads_news_and_the_prompt_and_drops_what_is_stale(serve, visit):
    rig = serve(KIWETIN)
    ada = visit(rig, script=VOICE)
    opening = ada.clicks("Speak")["prompt"]
    stale = ada.presses("ok")["prompt"]
    roll = rig.scene.log[-3:]
    ada.follows_the_lights()
    prompt = ada.presses("ok")["prompt"]
    ada.page.evaluate("finish()")
    said = ada.page.evaluate("said.map(utterance => utterance.text)")
    assert (said[0], said[-1]) == (opening, prompt)
    assert [line.text in said for line in roll] == [True, False, True]
    assert roll[2].lesson
    assert any(text.startswith("The dice show") for text in said)
    assert stale not in said[:-1]


def test_nothing_is_wider_than_a_small_phone(serve, visit):
    rig = serve(KIWETIN.replace("Ada", "W" * 40), phones=True)
    ada = visit(rig, PHONE | {"viewport": {"width": 320, "height": 570}})
    ada.clicks("Developer")
    for view in ("Look at", "Settings", "Phones", "Games"):
        ada.clicks(view)
        expect(ada.page.locator("dialog[open]")).to_be_visible()
        assert not any(ada.page.locator("html, dialog").evaluate_all(OVERFLOW)), view
        ada.clicks("Close")
    assert ada.page.evaluate("innerWidth") == 320


def test_a_live_view_follows_the_real_board_and_has_no_hands(serve, visit):
    rig = serve(WICKET, hands=False)
    for cell in rig.state["pieces"].values():
        rig.board.place(cell)
    ada = visit(rig)
    assert ada.waits()["cues"]["b2"] == "mover"
    expect(ada.page.locator("#panel, #tray, #fetch").locator("visible=true")).to_have_count(0)
    rig.board.lift("b2")
    rig.wait(200)
    rig.board.place("a2")
    assert ada.waits()["at"]["wicket"] == "a2"
    expect(ada.page.locator("#board [data-led=b8]")).to_have_class("led lit")


def test_a_phone_that_slept_comes_back_to_its_seat(serve, visit):
    rig = serve(KIWETIN, phones=True)
    table = rig.line()
    ben = visit(rig, PHONE, table.ask("invite", 2)["link"], KEEP_LINES)
    ben.page.evaluate("lines[0].close()")
    expect(ben.page.locator("#offline")).to_be_visible()
    table.ask("look", 1)
    table.ask("play", "rune 1 tailwind")
    ben.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(ben.page.locator("#log")).to_contain_text("Ada plays Tailwind.")
    ben.clicks("Play on Cy")
    assert rig.state["pieces"]["green"] == "6"
    table.ask("menu")
    expect(ben.page.locator("#offline")).to_contain_text("not for the game on the board")
    expect(ben.page.locator("#own-hand")).to_be_hidden()


def test_the_real_command_serves_a_page_on_the_real_clock(browser, tmp_path):
    command = [
        sys.executable,
        "-m",
        "reedlight",
        "sim",
        "--port",
        "0",
        "--no-browser",
        "--data-dir",
        tmp_path,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as sim:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", sim.stdout.readline())[0]
            ada = Person(browser, None, url).arrives()
            assert ada.clicks("Kiwetin")["mode"] == "setup"
            ada.drags("red", "b9")
            assert "The red pawn and the blue pawn will play" in ada.drags("blue", "c9")["prompt"]
            assert any("lights" in json.loads(message) for message in ada.heard[1:])
            assert ada.faults == []
            ada.picks_up("red")
            sim.terminate()
            assert (sim.communicate(timeout=PATIENCE_S)[1], sim.returncode) == ("", 0)
        finally:
            sim.kill()
    ada.context.close()


def test_spaces_that_the_log_calls_by_their_cells_are_labelled(serve, visit):
    ada = visit(serve(WICKET))
    assert set(ada.page.locator("#board .names div").all_inner_texts()) == set(
        ada.rig.scene.game.layout.cells
    )
    ada.clicks("Lights only")
    expect(ada.page.locator("#board .names")).to_be_hidden()


def test_the_log_shows_its_newest_line_after_lights_only(serve, visit):
    ada = visit(serve(KIWETIN))
    ada.clicks("Lights only")
    for _ in range(12):
        ada.presses("ok")
        ada.follows_the_lights()
    ada.clicks("Lights only")
    expect(ada.page.locator("#log li").last).to_be_in_viewport()
    expect(ada.page.locator("#log li").first).not_to_be_in_viewport()


def test_nobody_hunts_for_chips_that_the_page_does_not_have(serve, visit):
    ada = visit(serve())
    ada.presses("ok")
    ada.drags("wicket", "b2")
    ada.drags("paploo", "h8")
    for _ in range(8):
        expect(ada.page.locator("#laid")).to_be_visible(visible="chips" in ada.looks()["prompt"])
        ada.presses("ok")


def test_a_narrow_screen_shows_the_roll_without_scrolling(serve, visit):
    ada = visit(serve(KIWETIN), device=PHONE)
    ada.presses("ok")
    expect(ada.page.locator(".die")).to_be_in_viewport(ratio=1)
