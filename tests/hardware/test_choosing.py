from argparse import ArgumentParser
from contextlib import closing

import pytest

from controller.cli.boards import add_board_options, chosen_panel, open_board
from controller.cli.options import add_data_dir
from hardware.panel import load_panel
from hardware.panel_text import panel_text
from hardware.virtual import Model
from tests.hardware.rigs import fake_pi
from userfiles.errors import ReedlightError


@pytest.fixture
def options(tmp_path):
    parser = ArgumentParser()
    add_board_options(parser)
    add_data_dir(parser)
    return lambda *words: parser.parse_args(["--data-dir", str(tmp_path), *words])


def test_the_flag_beats_the_data_folders_panel_which_beats_forest(options, tmp_path):
    assert chosen_panel(options()).name == "forest"
    (tmp_path / "panel.toml").write_text(panel_text(load_panel("chessboard")))
    assert chosen_panel(options()).name == "chessboard"
    assert chosen_panel(options("--panel", "Forest-Lite")).name == "forest-lite"


def test_the_pis_own_pins_are_used_unless_a_pico_is_asked_for(options, tmp_path):
    with fake_pi(Model(load_panel("forest"))) as parts:
        with pytest.raises(ReedlightError, match="no-such-port"):
            open_board(options("--pico", str(tmp_path / "no-such-port")))
        assert not parts.lgpio.is_open
        with closing(open_board(options())):
            assert sum(len(gpios) for gpios, _ in parts.lgpio.groups.values()) == 22
