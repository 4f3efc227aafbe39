"""The kit in another language."""

import csv
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

from controller.kit import contents as kit
from controller.kit import files
from hardware.kit.lettering import _face
from hardware.kit.sheets import PAGE
from hardware.kit.shopping import parts_list, spreadsheet
from hardware.kit.svg import paragraph
from hardware.kit.words import speaking
from hardware.panel import load_panel
from tests.kit.looking import words_in
from userfiles.languages import Language

LITE = load_panel("forest-lite")
ENGLISH = re.compile(r"\b(the|and|of|with|to|pin|wire|ground|NEXT|UNDO|HINT)\b", re.I)


def lines_of_text(element, origin=0j, turned=1 + 0j):
    """Each one's words and its box on the page, by the typeface's own widths."""
    for move, given in re.findall(r"(\w+)\((.*?)\)", element.get("transform", "")):
        first, *rest = map(float, given.split())
        if move == "translate":
            origin += turned * complex(first, *rest)
        else:
            turned *= 1j ** (first / 90) if move == "rotate" else abs(first)
    if element.tag == "text" and element.text:
        face, size = _face(element.get("font-weight", "normal")), float(element.get("font-size"))
        glyphs = [face.glyph(letter) for letter in element.text]
        assert ".notdef" not in glyphs, element.text
        width = sum(map(face.width, glyphs)) * size / face.em
        left = (
            float(element.get("x")) - width * ("start", "middle", "end").index(element.get("text-anchor")) / 2
        )
        start = complex(left, float(element.get("y")))
        ends = [origin + turned * point for point in (start, start + complex(width, -0.7 * size))]
        yield element.text, sorted(end.real for end in ends), sorted(end.imag for end in ends)
    for child in element:
        yield from lines_of_text(child, origin, turned)


@pytest.mark.parametrize("name", ["forest", "starter", "forest-mcp23017", "open-chess"])
def test_the_french_sheets_have_no_english_and_no_words_that_collide_or_run_off(name):
    panel = load_panel(name)
    with speaking("fr"):
        games = kit.games_for(panel, [], "fr")[0] if name in ("forest", "starter") else {}
        items = kit.contents(panel, games).values()
    for page in (page for item in items if isinstance(item, list) for page in item):
        lines = list(lines_of_text(ElementTree.fromstring(f"<svg>{page}</svg>")))
        lines = [line for line in lines if not line[0].isdigit()]
        assert [words for words, _, _ in lines if ENGLISH.search(words)] == []
        assert [words for words, x, y in lines if x[0] < -0.5 or x[1] > PAGE[0] + 0.5 or y[1] > PAGE[1]] == []
        for (one, x, y), (other, u, v) in combinations(lines, 2):
            assert x[1] < u[0] or u[1] < x[0] or y[1] < v[0] or v[1] < y[0], (one, other)


def test_a_translation_that_is_too_long_is_set_smaller_and_none_of_it_is_lost():
    words = "mot " * 60
    drawn = paragraph(0, 0, words, 4, 100, lines=2)
    assert " ".join(words_in(drawn)) == words.strip()
    assert max(map(float, re.findall(r' y="([\d.]+)"', drawn))) < 2 * 4 * 1.3


def test_the_french_spreadsheet_is_as_a_french_excel_expects():
    with speaking("fr"):
        rows = list(csv.reader(spreadsheet(LITE, 15).decode("utf-8-sig").splitlines(), delimiter=";"))
    assert ["matériel", "2", "m", "Fil d’alimentation", "0,5\xa0mm², rouge et noir.", "3"] in rows


def test_an_owners_words_stay_text(tmp_path):
    (tmp_path / "words.de.toml").write_text('[kit.parts]\nbases = "=1+<b>&\\u0007"\n')
    with speaking(Language("de", tmp_path)):
        assert "=1+<b>&?" in words_in(parts_list(LITE, 15)[0])
        assert b",'=1+<b>&?," in spreadsheet(LITE, 15)


@pytest.mark.parametrize(
    ("settings", "flags", "heading", "complaint"),
    [
        ('language = "fr"', [], "quantité", ""),
        ('language = "fr"', ["--language", "en"], "quantity", ""),
        ("", ["--language", "FR"], "quantité", ""),
        ('language = "tlh"', [], "quantity", "The kit is in English: there is no words.tlh.toml."),
    ],
)
def test_the_kit_follows_the_flag_or_else_the_settings(
    cli, tmp_path, monkeypatch, settings, flags, heading, complaint
):
    monkeypatch.setattr(files, "files", lambda name, item: ())  # The PDFs take seconds.
    (tmp_path / "settings.toml").write_text(settings)
    status, _, error = cli(
        "kit", "--panel", "starter", "--data-dir", tmp_path, "--out", tmp_path / "kit", *flags
    )
    assert (status, error.partition(" Add")[0]) == (0, complaint)
    assert heading in (tmp_path / "kit" / "parts.csv").read_text(encoding="utf-8")


def test_a_language_with_no_file_is_refused_before_anything_is_written(cli, tmp_path):
    status, _, error = cli("kit", "--out", tmp_path / "kit", "--language", "tlh")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "there is no words.tlh.toml" in error
