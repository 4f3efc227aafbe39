"""A whole game on the starter's page, in a real browser."""

from tests.needs import program
from tests.web.people import CHROMIUM_FLAGS, Person
from tests.web.rig import served


def test_from_the_menu_to_a_winner_by_pointer(tmp_path):
    from playwright.sync_api import sync_playwright

    chromium = program("chromium", "chromium-browser", "google-chrome")
    with served(tmp_path, panel="starter") as rig, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        ada = Person(browser, rig, rig.on_loopback()).arrives()
        ada.presses("ok")
        for piece, cell in (("red", "b1"), ("blue", "c1")):
            ada.drags(piece, cell)
        seen = ada.presses("ok")
        for _ in range(60):
            if seen["mode"] == "over" and not seen["wanted"]:
                break
            seen = ada.follows_the_lights() if seen["wanted"] else ada.presses("ok")
        winner = rig.state["players"][rig.state["winner"] - 1]["piece"]
        assert (seen["mode"], seen["at"][winner], ada.faults, rig.scene.notices) == ("over", "h1", [], [])
