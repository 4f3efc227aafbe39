from contextlib import ExitStack

import pytest

from controller.web import hosting
from tests.needs import chromium
from tests.web.people import CHROMIUM_FLAGS, DESKTOP, UNPAINTED, Person, Tabs
from tests.web.rig import served


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda *record, **options: stack.enter_context(served(tmp_path, *record, **options))


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium(), args=CHROMIUM_FLAGS, ignore_default_args=["--hide-scrollbars"]
        )


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def visit(browser, tabs, serve, monkeypatch):
    """Opens the page. At the end, no page may have logged an error or loaded anything from elsewhere.

    It must be `painted` for a screenshot, for axe-core, and where a finger or a scrollbar may scroll it.
    """
    monkeypatch.setattr(hosting, "REQUESTS_A_SECOND", 10_000)  # An evening's play takes seconds here.
    people = []

    def visit(rig, device=DESKTOP, link=None, script="", *, painted=False):
        script += "" if painted else f"\n{UNPAINTED}"
        people.append(Person(browser, rig, rig.on_loopback(link), device, script, tabs))
        return people[-1].arrives()

    yield visit
    for person in people:
        person.leaves()
    assert [fault for person in people for fault in person.faults] == []
