"""The real mpremote, against real MicroPython whose flash is a temporary folder."""

import subprocess
from pathlib import Path

import pytest

from controller.cli import main
from hardware.bundled import bundled
from hardware.pico.flash import install_firmware
from tests.needs import program
from tests.pico.rig import Cable
from userfiles.errors import ReedlightError

pytestmark = pytest.mark.slow


@pytest.fixture
def port(tmp_path):
    cable = Cable()
    command = [program("micropython"), Path(__file__).with_name("model") / "raw_prompt.py"]
    with subprocess.Popen(command, stdin=cable.pico_end, stdout=cable.pico_end, cwd=tmp_path) as pico:
        yield cable.name
        pico.kill()
    cable.close()


def test_one_command_installs_the_firmware_and_keeps_the_owners_program(port, tmp_path, capsys):
    (tmp_path / "main.py").write_text("blink()")
    (tmp_path / "main.py.old").write_text("older()")
    assert main(["firmware", "--pico", port]) == 0
    assert "Kept the Pico's own main.py as main.py.old.old." in capsys.readouterr().out
    assert len(install_firmware(None, lambda: {port: "e660"})) == 1
    firmware = {path.name: path.read_text() for path in bundled("firmware").glob("*.py")}
    others = {"main.py.old": "older()", "main.py.old.old": "blink()", "was-reset": ""}
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == firmware | others


def test_a_copy_that_fails_is_reported_and_starts_nothing(port, tmp_path):
    (tmp_path / "reedlight_server.py").symlink_to("no/folder")
    with pytest.raises(ReedlightError, match=r"could not write to the Pico on .*reedlight_server"):
        install_firmware(port)
    assert not (tmp_path / "main.py").exists()


@pytest.mark.parametrize(
    ("found", "advice"),
    [({}, "no Pico with MicroPython"), ({"COM3": "a", "COM4": "b"}, "COM3, COM4: name one")],
)
def test_it_never_guesses_which_pico(found, advice):
    with pytest.raises(ReedlightError, match=advice):
        install_firmware(None, lambda: found)
