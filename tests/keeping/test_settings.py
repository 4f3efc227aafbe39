"""The settings file is its owner's."""

import subprocess
import sys
import tomllib

import pytest

from controller.plugins import words
from testkit.table import WICKET, open_table

OWNERS = """\
# The kitchen board
Brightness = 100   # the lamp is bright here

[names]  # oldest first
1 = "Ada"

[rules."Wicket the Ewok"]
honey = "mover-only"  # Ben insists

[layouts]
ludo = "box.toml"
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def test_a_change_leaves_every_other_character_as_it_was(sit, file):
    file.write_text(OWNERS)
    table = sit(WICKET, folder=file.parent)
    assert table.scene.settings.rules == {"wicket": {"honey": "mover-only"}}
    table.do("press menu; page rule wicket honey riders; page name 1 Zoë")
    changed = OWNERS.replace("= 100", "= 60").replace("mover-only", "riders")
    changed = changed.replace('1 = "Ada"', '1 = "Zoë"\nwicket = "Zoë"')
    assert file.read_text(encoding="utf-8") == changed


@pytest.mark.parametrize(
    "text",
    [
        '[rules.wicket the ewok]\nhoney = "mover-only"',
        "rules.Wicket.honey = “mover-only”",
        'rules = { "wicket-the-ewok" = { honey = "mover-only" } }',
        '[rules.wicket]\nhoney = "mover-only"\n[names]\n2 = "Ben"\n[rules.ludo]\nsix = "again"',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_however_it_was_typed_it_counts_and_can_be_added_to(sit, file, text, encoding):
    file.write_text(text, encoding=encoding)
    with open_table(WICKET, folder=file.parent) as table:
        table.do("press menu; page rule kiwetin runes off; page name 1 Ada; page dice real")
    assert table.scene.settings.rules["wicket"] == {"honey": "mover-only"}
    assert (table.scene.notices, "rules" in tomllib.loads(file.read_text(encoding="utf-8"))) == ([], True)
    assert sit(folder=file.parent).scene.settings == table.scene.settings


@pytest.mark.parametrize(
    "last", ['[layouts]\nkiwetin = "forest"', "[names]", "[bots]", "[rules.wicket]", "[rules]"]
)
def test_a_setting_typed_at_the_end_counts_and_is_changed_where_it_stands(sit, file, last):
    file.write_text(f'brightness = 100\n{last}\nbrightness = 60  # evening\ndice = "real"\n')
    table = sit(folder=file.parent)
    assert (table.scene.settings.brightness, table.scene.settings.dice) == (60, "real")
    table.press("menu")
    assert file.read_text() == f'brightness = 30\n{last}\nbrightness = 30  # evening\ndice = "real"\n'


def test_a_house_rule_called_dice_stays_a_house_rule(sit, file, snakes):
    file.write_text('[rules."Snakes and Ladders"]\ndice = "two"')
    settings = sit(folder=file.parent).scene.settings
    assert (settings.dice, settings.rules) == ("board", {"snakes": {"dice": "two"}})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '[layouts]\nhoney = "riders"',
            ":2: honey does not belong under [layouts]. Put it under [rules.wicket].",
        ),
        ('[layouts]\n2 = "Ben"', ":2: 2 does not belong under [layouts]. Put it under [names] or [bots]."),
        ("[layouts]\nbrightnes = 30", ":2: unknown key 'brightnes'. Did you mean 'brightness'?"),
        ('[rules.wicket]\n[rules."Wicket the Ewok"]', ":2: rules.wicket is given twice. Keep one."),
        ('\nlanguage = "tlh"', ":2: there is no words.tlh.toml. Add that translation"),
    ],
)
def test_check_names_what_would_be_ignored(cli, file, text, message):
    file.write_text(text)
    status, _, err = cli("check", file)
    assert (status, message in err) == (2, True), err


def test_check_says_which_settings_wait_for_a_game(cli, file):
    file.write_text(OWNERS)
    assert cli("check", file)[1].endswith("sound settings; no game called ludo is installed\n")


def test_an_unknown_language_is_told_of_and_costs_no_other_setting(sit, file):
    file.write_text('language = "tlh"\nbrightness = 30')
    scene = sit(folder=file.parent).scene
    assert (scene.settings.brightness, "speaks English" in scene.notices[0]) == (30, True)


@pytest.mark.parametrize(
    ("translation", "prompt", "notices"),
    [('[menu]\nchoose = "Que jogo?"', "Que jogo?", 0), ("[menu", "Which game?", 1)],
)
def test_a_translation_serves_its_dialects_and_a_broken_one_stops_no_game(
    sit, file, monkeypatch, translation, prompt, notices
):
    monkeypatch.setattr(words, "COMMON", (*words.COMMON, file.parent))
    (file.parent / "words.pt.toml").write_text(translation)
    file.write_text('language = "pt_BR"')
    scene = sit(folder=file.parent).scene
    assert (scene.prompt().startswith(prompt), len(scene.notices)) == (True, notices)


def test_what_the_owner_edits_while_the_board_runs_is_kept(sit, file):
    table = sit(folder=file.parent)
    file.write_text('dice = "real"\n')
    table.press("menu")
    assert tomllib.loads(file.read_text()) == {"dice": "real", "brightness": 60}
    file.write_text("dice = = 3\n")
    table.press("menu")
    assert (file.read_text(), "That change was not saved" in table.scene.notices[0]) == ("dice = = 3\n", True)


def test_changes_made_while_the_file_was_broken_are_saved_once_it_is_mended(sit, file):
    file.write_text('language = "german"\n')
    table = sit(folder=file.parent)
    table.do("page name 1 Bob; wait 100")
    assert "That change was not saved" in table.scene.notices[0]
    file.write_text('language = "en"\n')
    table.do("page name 2 Cy; wait 100")
    assert (tomllib.loads(file.read_text())["names"], table.scene.notices) == ({"1": "Bob", "2": "Cy"}, [])


def test_tomlkit_is_loaded_only_to_write(file):
    file.write_text(OWNERS)
    program = (
        "import sys; from controller.cli import main; main(sys.argv[1:]); print('tomlkit' in sys.modules)"
    )
    command = [sys.executable, "-c", program, "sim", "--data-dir", file.parent, "--script", "-"]
    for script, is_loaded in (("wait 100", "False"), ("press menu", "True")):
        done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
        assert done.stdout.split()[-1] == is_loaded
