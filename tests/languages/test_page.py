"""Choosing a language in a real browser."""

from playwright.sync_api import expect

from tests.web.conftest import *  # noqa: F403 - the browser's fixtures

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_start_screen_changes_at_once_keeps_what_was_typed_and_shows_markup_as_text(
    serve, visit, tmp_path
):
    (tmp_path / "words.de.toml").write_text(
        f'[page.start]\nstart = "{MARKUP}"\n[page.menu]\nguide = "{MARKUP}"'
    )
    page = visit(serve()).sees_the_start_screen().page
    page.fill("#start [name=name1]", "Élise")
    page.select_option("#start [name=language]", label="Français")
    expect(page.locator("#start [name=start]")).to_have_text("Commencer")
    expect(page.locator("#start [name=wicket]")).to_contain_text("Wicket l’Ewok")
    expect(page.locator("#start [name=name1]")).to_have_value("Élise")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.select_option("#start [name=language]", "de")
    for selector in ("#start [name=start]", "#open-guide"):
        expect(page.locator(selector)).to_have_text(MARKUP)
    expect(page.locator("#new-game")).to_have_text("New game")
