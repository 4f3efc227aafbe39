"""Choosing a language in a real browser."""

from playwright.sync_api import expect

from testkit.table import KIWETIN
from tests.web.people import DESKTOP, PHONE

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_start_screen_changes_at_once_keeps_what_was_typed_and_shows_markup_as_text(
    serve, visit, tmp_path
):
    (tmp_path / "words.de.toml").write_text(
        f'[page.start]\nstart = "{MARKUP}"\n[page.menu]\nguide = "{MARKUP}"'
    )
    page = visit(serve(), DESKTOP | {"locale": "fr-CA"}).sees_the_start_screen().page
    page.fill("#start [name=name1]", "Élise")
    page.get_by_role("button", name="Français").click()
    expect(page.locator("#start [name=start]")).to_have_text("Commencer")
    expect(page.locator("#start [name=wicket]")).to_contain_text("Wicket l’Ewok")
    expect(page.locator("#start [name=name1]")).to_have_value("Élise")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.select_option("#start [name=language]", "de")
    for selector in ("#start [name=start]", "#open-guide"):
        expect(page.locator(selector)).to_have_text(MARKUP)
    expect(page.locator("#new-game")).to_have_text("New game")


def test_a_long_line_is_set_smaller_and_no_button_is_overrun(serve, visit):
    rig = serve(f"{KIWETIN}hand 1 grip\nroll 1\n")
    rig.line().ask("language", "fr")
    person = visit(rig, PHONE)
    overflowing = """[...document.querySelectorAll("#prompt, #panel button")].filter(
        (e) => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth).map((e) => e.textContent)"""
    assert "t’accrocher" in person.looks()["prompt"]
    assert person.page.evaluate(overflowing) == []
    person.page.set_viewport_size({"width": 900, "height": 640})
    assert person.page.evaluate(overflowing) == []
