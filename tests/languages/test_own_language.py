"""A language that is one file in the data folder."""

import re

import pytest

from controller.plugins.registry import built_in_layout, game_on
from controller.web.words import PageWords
from hardware.kit.words import say, speaking
from testkit.table import WICKET
from userfiles.language_file import LanguageFile
from userfiles.languages import Language

GERMAN = """\
[menu]
choose = "Welches Spiel wählst du?"

[wicket.prompts]
move = "{player}, geh drei Schritte: „los“, c’est ça."

[wicket.names]
wagon = "der Wagen"

[page.language]
name = "Deutsch"

[kit.parts]
magnets = "Magnete"
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "settings.toml").write_text('language = "de"\n')
    (tmp_path / "words.de.toml").write_text(GERMAN, encoding="utf-8")
    return tmp_path / "words.de.toml"


def add(file, text):
    file.write_text(GERMAN + text, encoding="utf-8")


def words_of(game, language):
    return game_on(built_in_layout(game), language).words


def test_it_covers_the_board_each_game_the_page_and_the_kit_with_english_for_the_rest(sit, file, snakes):
    add(file, '[snakes.game]\ntitle = "Leiterspiel"\n')
    table = sit(WICKET, folder=file.parent)
    language = table.scene.settings.language
    assert table.scene.prompt() == "Wicket, geh drei Schritte: „los“, c’est ça."
    assert not table.scene.notices
    assert words_of("wicket", language).listed(["wagon", "pony"]) == "der Wagen and the pony"
    assert words_of("kiwetin", language).say("menu.choose") == "Welches Spiel wählst du?"
    assert words_of("kiwetin", language).name("wagon") == "Wagon"
    assert game_on(built_in_layout("snakes"), language).display_title == "Leiterspiel"
    assert PageWords(language).section()["languages"]["de"] == "Deutsch"
    with speaking(language):
        assert (say("parts.magnets"), say("parts.bases")) == ("Magnete", "Bases")


def test_a_family_may_change_a_few_lines_of_the_french(tmp_path):
    (tmp_path / "words.fr-ca.toml").write_text('[wicket.names]\nberries = "les bleuets"')
    words = words_of("wicket", Language("fr-ca", tmp_path))
    assert words.listed(["berries", "honey"]) == "les bleuets et le miel"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("words.de.toml", GERMAN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("words.de.toml", GERMAN.encode("utf-16")),
        ("words.de.toml", GERMAN.encode("cp1252")),
        ("Words.DE.toml.txt", f"```toml\n{GERMAN}```\n".encode()),
        ("words.de.toml", re.sub(r'"(.*)"', r"“\1”", GERMAN).encode()),
        ("words.de.toml", GERMAN.replace("[wicket.names]\nwagon", "[Wicket.Names]\nWagon").encode()),
        ("words.de.toml", GERMAN.replace("der Wagen", " der\xa0Wagen ").encode()),
        ("words.de.toml", (GERMAN + f"# {'ы' * 400}\n" * 400).encode()),
    ],
    ids=["notepad", "utf-16", "ansi", "pasted", "curly", "capitals", "spaces", "long"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(file, name, data):
    clean = LanguageFile(file).texts
    file.unlink()
    file.with_name(name).write_bytes(data)
    assert Language("de", file.parent).own == {"de": clean}


def test_quotes_inside_a_text_need_no_backslash(file):
    add(file, '[buttons]\nno = "Sag "nein"" # kurz\n')
    assert LanguageFile(file).texts["buttons.no"] == 'Sag "nein"'


@pytest.mark.parametrize(
    "text", ["{spieler}", "{player", "{0} {}", "{player:d}", "{player.x}", "{player[9]}"]
)
def test_a_wrong_placeholder_stops_no_game_and_check_names_its_line(sit, cli, file, text):
    file.write_text(f'[wicket.prompts]\n\nmove = "Los {text}"\n')
    assert sit(WICKET, folder=file.parent).scene.prompt() == f"Los {text}"
    status, _, error = cli("check", file)
    assert status == 2
    assert error.startswith(f"{file}:3: wicket.prompts.move has ")


@pytest.mark.parametrize(("text", "line"), [("[menu]\nchoose = Was\n", 2), ("\n[menu]\nchoose = 3\n", 3)])
def test_a_broken_file_is_told_of_at_its_line_and_the_board_speaks_english(sit, file, text, line):
    file.write_text(text)
    table = sit(WICKET, folder=file.parent)
    assert f"The board speaks English: {file}:{line}: " in table.scene.notices[0]
    assert "take three steps" in table.scene.prompt()


def test_check_lists_what_it_lacks(cli, file):
    status, said, error = cli("check", file)
    assert (status, error) == (0, "")
    assert "[menu] lacks back, " in said
    assert "[wicket.names] lacks pony, vine," in said
    assert all(f"[{part}." in said for part in ("kiwetin", "page", "kit"))
    count = re.search(r"5 of its lines filled in; it lacks ([\d,]+), which stay in English", said)[1]
    assert f"the language lacks {count} lines" in cli("check", file.with_name("settings.toml"))[1]


def test_check_tells_a_mistyped_key_from_one_that_a_game_may_add(cli, file):
    add(file, '[kiwetin.menu]\nback = "Zurück"\n[wicket.labels]\nlatara = "Lara"\n[hints]\nover = "Aus"\n')
    status, _, error = cli("check", file)
    assert (status, error) == (0, f"{file}:20: warning: hints.over leaves out {{player}}.\n")
    add(file, '[prompts]\nthinkng = "Hm"\n')
    status, _, error = cli("check", file)
    assert status == 2
    assert (
        f"{file}:16: prompts.thinkng is not a line of the English. Did you mean 'prompts.thinking'?" in error
    )


def test_a_plug_ins_own_translation_is_held_against_the_english_beside_it(cli, tmp_path):
    (tmp_path / "words.toml").write_text('[events]\nhop = "{piece} hops."\nskip = "It skips."\n')
    (tmp_path / "words.de.toml").write_text('[events]\nhop = "{piece} springt."\n')
    status, said, _ = cli("check", tmp_path / "words.de.toml")
    assert (status, said.splitlines()[0]) == (0, "[events] lacks skip")


def test_translate_writes_every_line_and_once_they_are_filled_in_nothing_is_lacking(cli, tmp_path):
    assert cli("translate", "pt_BR", "--from", "fr", "--data-dir", tmp_path)[0] == 0
    file = tmp_path / "words.pt-br.toml"
    assert words_of("wicket", Language("pt-br", tmp_path)).name("wagon") == "the wagon"
    filled = re.sub(r'^# (.*)\n(\S+) = ""', r'\2 = "\1"', file.read_text(encoding="utf-8"), flags=re.M)
    file.write_text(filled, encoding="utf-8")
    status, said, error = cli("check", file)
    assert (status, error) == (0, "")
    assert said.endswith("it lacks none\n")
    assert words_of("wicket", Language("pt-br", tmp_path)).name("wagon") == "le chariot"


def test_translate_overwrites_nothing_and_a_fresh_copy_keeps_what_is_done(cli, file):
    status, _, error = cli("translate", "de", "--data-dir", file.parent)
    assert (status, file.read_text(encoding="utf-8")) == (2, GERMAN)
    assert "give --out" in error
    cli("translate", "de", "--data-dir", file.parent, "--out", file.with_name("fresh.toml"))
    assert LanguageFile(file.with_name("fresh.toml")).texts == LanguageFile(file).texts
