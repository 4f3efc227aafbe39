"""Files with the slips that people really make."""

from dataclasses import asdict
from pathlib import Path

import pytest

import reedlight
from controller.cli import main
from controller.plugins.registry import built_in_layout, parse_match, read_layout
from engine.kiwetin.box import read_box
from hardware.panel import load_panel
from userfiles import kinds
from userfiles.disk import read_text
from userfiles.errors import MalformedError

ROOT = Path(__file__).parents[2]
WICKET = (ROOT / "engine/wicket/forest.toml").read_text(encoding="utf-8")
KIWETIN = (ROOT / "engine/kiwetin/forest.toml").read_text(encoding="utf-8")
PANEL = (ROOT / "hardware/panels/forest-lite.toml").read_text(encoding="utf-8")
RECORD = "# Sunday\ngame wicket\nplayer wicket\nplayer latara\n"
SAMPLES = {
    kinds.RECORD: RECORD,
    kinds.SCRIPT: "lift b2\nwait 300\n",
    kinds.LAYOUT: KIWETIN,
    kinds.PANEL: PANEL,
    kinds.SETTINGS: "format = 1\nbrightness = 60\n",
}


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        Path("mine.toml").write_text(text, encoding="utf-8")
        status = main(["check", "mine.toml", *options])
        out, err = capsys.readouterr()
        assert (status, bool(out), bool(err)) in ((0, True, False), (2, False, True))
        return (out or err).removesuffix("\n")

    return run


SLIPS = [
    (WICKET, "wicket-nuts =", "wicket-nut =", "unknown lamp 'wicket-nut'. Did you mean 'wicket-nuts'?"),
    (KIWETIN, "seat1 =", "seet1 =", "unknown lamp 'seet1'. Did you mean 'seat1'?"),
    (KIWETIN, "game =", "gaem =", "game is missing. Is 'gaem' a slip for it?"),
    (KIWETIN, 'ok = "e4"', "ok = e4", 'this is not valid TOML: write ok = "e4"'),
    (KIWETIN, 'move = "1 2 3"', "move = 1 2 3", 'this is not valid TOML: write move = "1 2 3"'),
    (KIWETIN, "web = 2", "web: 2", "this is not valid TOML: write web = 2"),
    (KIWETIN, "mush = 2", "web = 3", "this is not valid TOML: 'web' is given twice. Keep one."),
    (KIWETIN, "[runes]", "[dice] ", "this is not valid TOML: '[dice]' is given twice. Keep one."),
    ("brightness = 60", "60", "6,5", "brightness must be a whole number from 5 to 100, not '6,5'."),
    ("brightness = 60", "brightness", "brightnes", "unknown key 'brightnes'. Did you mean 'brightness'?"),
    ('[layouts]\nwicket = "forest"', "forest", "forrest", "unknown layout 'forrest'. Did you mean 'forest'?"),
]


@pytest.mark.parametrize(("text", "right", "wrong", "message"), SLIPS, ids=[slip[2] for slip in SLIPS])
def test_a_slip_is_named_with_its_line_and_its_cure(check, text, right, wrong, message):
    line = text[: text.index(right)].count("\n") + 1
    assert check(text.replace(right, wrong, 1)) == f"mine.toml:{line}: {message}"


def test_a_sound_key_is_not_taken_for_a_slip_of_a_missing_one(check):
    assert check(KIWETIN.replace("grab2 =", "# ")).endswith("dice.grab2 is missing. Add it.")


def test_a_larger_die_may_have_more_lamps(check):
    assert "a sound layout" in check(f'{KIWETIN}die4 = "b2"\n')


def test_a_lamp_beyond_the_panel_is_pointed_out(check):
    verdict = check(KIWETIN.replace('ok = "e4"', 'ok = "p16"'), "--panel", "forest")
    assert verdict.endswith("fits forest (with no LED for ok)")


def test_a_record_that_does_not_fit_is_blamed_itself(check):
    assert check(RECORD, "--panel", "chessboard").startswith(
        "mine.toml: the wicket layout forest does not fit"
    )


@pytest.mark.parametrize("text", ['dice = "real"', '[rules.wicket]\nhoney = "mover-only"'])
def test_the_shortest_settings_are_known_under_any_name(check, text):
    assert check(text) == "mine.toml: sound settings"


def test_check_says_what_it_cannot_check(check):
    assert check("") == "mine.toml:1: this file has nothing in it. Save it again."
    assert "looks like a table script" in check(SAMPLES[kinds.SCRIPT])
    assert "not a layout, a panel or settings" in check("[project]\nversion = 1")


@pytest.mark.parametrize("given", SAMPLES)
def test_each_kind_of_file_is_refused_by_name_where_another_is_wanted(tmp_path, given):
    file = tmp_path / "mine"
    file.write_text(SAMPLES[given], encoding="utf-8")
    assert read_text(file, 9999, given) == SAMPLES[given]
    for wanted in set(SAMPLES) - {given}:
        with pytest.raises(MalformedError, match=f"mine:1: this looks like {given}, not {wanted}"):
            read_text(file, 9999, wanted)


@pytest.mark.parametrize("start", ["{\\rtf1\\ansi ", "PK\x03\x04", "%PDF-1.7\n"])
def test_a_word_processors_file_is_called_that(check, start):
    assert check(start + RECORD).endswith("Save it as plain text.")


def test_a_number_may_be_written_as_the_messages_write_it(tmp_path):
    file = tmp_path / "panel.toml"
    file.write_text(PANEL.replace("budget-ma = 1500", 'budget-ma = "2,500"'), encoding="utf-8")
    assert load_panel(str(file)).budget_ma == 2500


@pytest.mark.parametrize(
    ("command", "given", "wanted"),
    [
        ("replay", kinds.LAYOUT, kinds.RECORD),
        ("sim --script", kinds.RECORD, kinds.SCRIPT),
        ("doctor --virtual --panel", kinds.LAYOUT, kinds.PANEL),
        ("balance", kinds.PANEL, kinds.LAYOUT),
    ],
)
def test_a_command_says_what_it_was_given_instead(tmp_path, capsys, command, given, wanted):
    file = tmp_path / "mine.toml"
    file.write_text(SAMPLES[given], encoding="utf-8")
    assert main([*command.split(), str(file)]) == 2
    assert capsys.readouterr().err.startswith(f"{file}:1: this looks like {given}, not {wanted}.")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('breeze = "4 30"', "breeze = 4,30"),
        ('breeze = "4 30"', "breeze = 4, 30  # two of them"),
        ('move = "1 2 3"', "move = 1,2,3"),
        ("web = 2", "Spider Web = 2"),
        ("mush = 2", "bouncy_mush = 2"),
        ('game = "kiwetin"', 'game = "Kiwetin"'),
    ],
)
def test_a_layout_as_people_type_it_reads_like_a_clean_one(tmp_path, clean, typed):
    assert clean in KIWETIN
    (tmp_path / "box.toml").write_text(KIWETIN.replace(clean, typed, 1), encoding="utf-8")
    boxes = (
        read_box(layout.data) for layout in (read_layout(tmp_path / "box.toml"), built_in_layout("kiwetin"))
    )
    assert asdict(next(boxes)) == asdict(next(boxes))


def test_a_decimal_comma_is_a_decimal_point(tmp_path):
    (tmp_path / "p.toml").write_text(PANEL.replace("pitch-mm = 50", "pitch-mm = 47,5"), encoding="utf-8")
    assert load_panel(str(tmp_path / "p.toml")).pitch_mm == 47.5


def test_a_game_may_go_by_its_title(check):
    assert check(WICKET.replace('game = "wicket"', 'game = "Wicket the Ewok"')).startswith(
        "mine.toml: a sound"
    )
    assert reedlight.replay(RECORD.replace("game wicket", "Game Wicket the Ewok")) == reedlight.replay(RECORD)
    with pytest.raises(MalformedError, match="unknown game 'wicket the wookie'"):
        reedlight.replay(RECORD.replace("game wicket", "game Wicket the Wookie"))


@pytest.mark.parametrize("name", ["Spider Web", "Bouncy Mush", "strong branch", "ROTTEN-BRANCH", "Rüne"])
def test_a_tile_may_go_by_the_rulebooks_name(name):
    match = parse_match(f"game kiwetin\nplayer red we Spider Web\nplayer blue ki\ntile 5 {name}")
    assert match.state.tiles[5] in name.lower().replace("ü", "u")
    assert match.names[0] == "Spider Web"


def test_sim_says_that_it_does_not_use_the_folders_panel(cli, tmp_path):
    (tmp_path / "panel.toml").write_text(PANEL, encoding="utf-8")
    (script := tmp_path / "script.txt").write_text("wait 100")
    status, _, err = cli("sim", "--data-dir", tmp_path, "--script", script)
    assert (status, f"add --panel {tmp_path / 'panel.toml'}" in err) == (0, True)
    assert not cli("sim", "--data-dir", tmp_path, "--script", script, "--panel", tmp_path / "panel.toml")[2]
