"""Whoever adds an English line adds its French."""

import re
from functools import cache
from pathlib import Path

import pytest

from controller.plugins.words import Words
from controller.web.words import PageWords
from hardware.kit.words import say, speaking
from hardware.signals import BUTTONS
from userfiles.languages import catalogue, placeholders

ROOT = Path(__file__).parents[2]
ENGLISH = sorted(file for room in ("controller", "hardware") for file in (ROOT / room).rglob("words.toml"))
each_catalogue = pytest.mark.parametrize("file", ENGLISH, ids=lambda file: file.parent.name)


@cache
def source(folder, *patterns):
    files = (file for pattern in patterns for file in (ROOT / folder).rglob(pattern))
    return "".join(file.read_text(encoding="utf-8") for file in files)


@each_catalogue
def test_each_translation_has_the_keys_and_the_placeholders_of_the_english(file):
    def shape(path):
        return {key: placeholders(text) for key, text in catalogue(path).items()}

    for translation in {file.with_name("words.fr.toml"), *file.parent.glob("words.*.toml")}:
        assert shape(translation) == shape(file), f"{translation} does not match the English beside it"


@each_catalogue
def test_the_french_is_typed_as_french_is(file):
    slip = re.compile(r"'|[^\xa0][!?;»]|[^\xa0]:( |$)|«[^\xa0]|  |\b(NEXT|UNDO|HINT)\b")
    texts = catalogue(file.with_name("words.fr.toml"))
    assert {key: text for key, text in texts.items() if slip.search(text)} == {}


@each_catalogue
def test_the_french_names_a_button_wherever_the_english_does(file):
    english, french = catalogue(file), catalogue(file.with_name("words.fr.toml"))
    names = [(Words().button(button), Words(language="fr").button(button)) for button in BUTTONS]
    unnamed = [
        (key, name)
        for key, text in english.items()
        for name, translated in names
        if re.search(rf"\b{name}\b", text)
        and translated not in french[key]
        and "On annule" not in french[key]
    ]
    assert unnamed == []


def test_the_woodwork_calls_the_buttons_what_the_board_does():
    names = [Words(language="fr").button(button) for button in BUTTONS]
    with speaking("fr"):
        assert [say(f"buttons.{button}") for button in BUTTONS] == names
    assert len({name[0] for name in names}) == len(BUTTONS), "on the page, each first letter is a key"


def test_each_word_that_the_page_asks_for_is_in_its_catalogue():
    scripts = source("controller/web/static", "*.js", "*.html")
    asked = set(re.findall(r'(?:say\(|sayWithKeys\(|data-say=|data-label=)"([\w.-]+)"', scripts))
    assert len(asked) > 100
    assert asked - set(PageWords("en")) == set()


def test_the_refusals_in_the_catalogue_are_those_that_the_code_makes():
    code = source("controller", "*.py") + source("engine", "*.py")
    made = {f"refusals.{reason}" for reason in re.findall(r'(?:\brefusal\("|"refusals\.)([\w-]+)', code)}
    assert made == {key for key in PageWords("en") if key.startswith("refusals.")}
