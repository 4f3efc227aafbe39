"""Small screens, and what axe-core makes of each view."""

import pytest
from playwright.sync_api import expect

from tests.needs import node_module
from tests.tiers import usually
from tests.web.people import DESKTOP, PHONE
from tests.web.records import KIWETIN

SMALL = [(360, 640), (740, 340), (320, 570)]
LONG_NAMES = KIWETIN.replace("Ada", "W" * 40).replace("Ben", "Maximiliane Wilhelmina Schwarzenberger")
OVERFLOW = "all => all.map(element => element.scrollWidth - element.clientWidth)"
VIEWS = ("Cards of", "How to play", "Settings", "Phones", "Saved games", "New game")


def sized(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def expect_on_the_screen(person, selector):
    assert person.page.evaluate("scrollY") == 0
    found = person.page.locator(selector).all()
    assert found
    for element in found:
        expect(element).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("width", "height"), SMALL[:2])
def test_all_that_a_turn_needs_is_on_a_small_screen(serve, visit, width, height):
    ada = visit(serve(KIWETIN.replace("tailwind tailwind", "tailwind join trade")), sized(width, height))
    expect_on_the_screen(ada, "#prompt, #board, #panel button, #suggestion, .die")
    ada.presses("hint", "hint")
    expect_on_the_screen(ada, "#hint, #suggestion")
    assert "Which Rüne?" in ada.presses("hint", "rune", "ok")["prompt"]
    expect_on_the_screen(ada, "#prompt, #options button")


@pytest.mark.parametrize(("width", "height"), SMALL[1:])
def test_long_names_make_nothing_wider_than_the_screen(serve, visit, width, height):
    rig = serve(LONG_NAMES, phones=True)
    ada, ben = (
        visit(rig, sized(width, height), link) for link in (None, rig.line().ask("invite", 2)["link"])
    )
    boxes = "html, dialog > div, #prompt, #next, #seats, #own-hand"
    assert not any(ben.page.locator(boxes).evaluate_all(OVERFLOW))
    ada.clicks("Developer")
    ada.presses("rune")
    for view in VIEWS:
        ada.clicks(view)
        expect(ada.page.locator("dialog[open]")).to_be_visible()
        assert not any(ada.page.locator(boxes).evaluate_all(OVERFLOW)), view
        ada.clicks("Close")
    assert ada.page.evaluate("innerWidth") == width


def serious_faults(person, within="html"):
    options = {"preload": False, "resultTypes": ["violations"]}
    found = person.page.evaluate(
        "what => axe.run(...what).then((result) => result.violations)", [within, options]
    )
    return [
        (f["id"], [node["html"] for node in f["nodes"]])
        for f in found
        if f["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_axe_core_finds_nothing_serious(serve, visit, device):
    axe = node_module("axe-core/axe.min.js").read_text(encoding="utf-8")
    rig = serve(KIWETIN, phones=True)
    ada = visit(rig, device, script=axe, painted=True)
    ben = visit(rig, device, rig.line().ask("invite", 2)["link"], axe, painted=True)
    assert serious_faults(ben) == []
    ada.clicks("Developer")
    ada.presses("rune")
    assert serious_faults(ada) == []
    for view in VIEWS if device is PHONE else usually((), long=VIEWS):  # They are the same at any size.
        ada.clicks(view)
        expect(ada.page.locator("dialog[open]")).to_be_visible()
        assert serious_faults(ada, "dialog[open]") == [], view
        ada.clicks("Close")
    ada.page.evaluate("document.body.append(document.createElement('button'))")
    assert [name for name, _ in serious_faults(ada)] == ["button-name"], (
        "the check itself must be able to fail"
    )
