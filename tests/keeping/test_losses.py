"""A board with no screen shows that something was lost, and one mistake in the settings costs only itself."""

import pytest

from controller.plugins import cues
from controller.storage.settings import salvage_settings
from testkit.table import KIWETIN

GAME, TURN = "games/0001-kiwetin.txt", "roll 1\ngrab 6 5\n"
TRACK = " ".join(f"s{n}" for n in range(12))
PANEL = (
    "size-mm = [700, 100]\n[cells]\n"
    + "".join(f"s{n} = [{40 + 55 * n}, 50]\n" for n in range(12))
    + f'[direct]\nswitches = "{TRACK} ok next undo"\n[leds]\ncells = "{TRACK}"\n'
    + "[pi]\npins = [4, 5, 6, 12, 13, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26]\nled = 10\n"
)
LAYOUT = (
    f'game = "kiwetin"\ntrack = "{TRACK}"\n'
    '[dice]\nmove = "1 2 3"\ngrab1 = "2 3 4 5 6 X"\ngrab2 = "2 3 4 5 6 X"\n[tiles]\n[runes]\n'
)


def write(folder, files):
    (folder / "games").mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("files", "is_hurt"),
    [
        ({GAME: KIWETIN + TURN}, False),
        ({GAME: KIWETIN + TURN + "roll 9\n" + TURN}, True),
        ({GAME: KIWETIN.replace("red we", "red wg")}, True),
        ({GAME: KIWETIN, "settings.toml": "volume = 800\n"}, True),
        ({GAME: KIWETIN, "settings.toml": '[layouts]\nwicket = "gone.toml"\n'}, True),
    ],
    ids=["whole", "cut back", "unreadable", "a bad setting", "a lost layout"],
)
def test_a_loss_has_a_light_and_a_sound(sit, tmp_path, files, is_hurt):
    write(tmp_path, files)
    table = sit(folder=tmp_path)
    table.wait(500)
    lamp = table.scene.cues[table.scene.game.layout.lamps["ok"]]
    assert (cues.AMBER in lamp.look.colours, "warning" in table.show()["sounds"]) == (is_hurt, is_hurt)


@pytest.mark.parametrize(
    "mistake",
    [
        "volume = 120",
        "volume = loud",
        'volume = "80',
        "volum = 80",
        "[bots]\n2 = 'clever'",
        "[bots\n2 = 'easy'",
    ],
)
def test_a_mistake_in_the_settings_costs_only_itself(tmp_path, mistake):
    (file := tmp_path / "settings.toml").write_text(
        f'brightness = 60\nmute = maybe\n{mistake}\n[names]\n1 = "Ada"\n[layouts]\nkiwetin = "box.toml"\n'
    )
    settings, error = salvage_settings(file)
    assert (settings.brightness, settings.seat_names, settings.layouts) == (
        60,
        {1: "Ada"},
        {"kiwetin": "box.toml"},
    )
    assert (settings.volume, settings.bots, error.line in (2, 3)) == (100, {}, True)


def test_settings_of_a_later_format_are_not_guessed_at(tmp_path):
    (file := tmp_path / "settings.toml").write_text("format = 2\nbrightness = 60\n")
    settings, error = salvage_settings(file)
    assert (settings.brightness, "Upgrade" in error.cause) == (100, True)


def test_a_board_with_its_own_cells_starts_despite_a_bad_setting_and_shows_it_on_a_space(sit, tmp_path):
    settings = 'volume = 120\n[layouts]\nkiwetin = "box.toml"\n'
    write(tmp_path, {"own.toml": PANEL, "box.toml": LAYOUT, "settings.toml": settings})
    table = sit(panel=str(tmp_path / "own.toml"), folder=tmp_path)
    assert ("volume" in table.scene.notices[0], table.lit("warning")) == (True, {"s11"})


def test_if_the_mistake_is_in_its_layouts_name_the_error_names_that_line(cli, tmp_path):
    write(
        tmp_path,
        {"own.toml": PANEL, "box.toml": LAYOUT, "settings.toml": '[layouts]\nkiwetin = "box\n', "s": ""},
    )
    status, _, err = cli(
        "sim", "--data-dir", tmp_path, "--panel", tmp_path / "own.toml", "--script", tmp_path / "s"
    )
    assert (status, "settings.toml:2" in err) == (2, True)
