"""Expanders and shift registers, through the real firmware."""

from contextlib import closing
from dataclasses import replace

import pytest

from hardware.lapses import TOLD_MS
from hardware.panel import load_panel
from hardware.pico import PicoBoard
from hardware.pico.ports import find_picos
from hardware.pico.protocol import Session
from hardware.virtual.faults import scrambled
from hardware.workshop.calibrate import calibrate
from hardware.workshop.probe import Probe
from tests.hardware import test_expanders, test_registers
from tests.hardware.workshop import Maker, PicoSocket
from tests.pico.rig import Pico, PicoRig
from tests.pico.test_board import Bench
from userfiles.errors import ReedlightError

EXPANDERS, OPEN_CHESS = test_expanders.SMALL, load_panel("open-chess")


@pytest.fixture
def rig():
    with closing(Bench(EXPANDERS)) as rig:
        rig.place("a2")
        assert rig.wait() == {"a2"}
        yield rig


def test_the_set_up_lines_are_as_documented():
    assert Session(EXPANDERS, "t").setup.startswith(b"#setup 1 t 4,5 32,39 0 22 6 3 mcp23017*")
    assert Session(OPEN_CHESS, "t").setup.startswith(
        b"#setup 1 t 25,15,16 18,19,20,21,5,7,4,6 100 17 64 4 register 8*"
    )


@pytest.mark.parametrize("masks", ["0", "0,0,0", "4000,0", "-3,0"])
def test_a_state_that_does_not_fit_the_chips_is_not_believed(masks):
    assert Session(EXPANDERS, "t").state(f"state t 0000 00000000 {masks}") is None


def test_a_chip_that_goes_and_comes_back_is_named_and_moves_nothing(rig):
    rig.meddle("expanders[0x27].is_connected = False")
    rig.place("a1")
    assert (rig.wait(), rig.trouble[:37]) == ({"a2"}, "the MCP23017 at 0x27 missed an answer")
    assert (rig.wait(500), rig.trouble[:36]) == ({"a2"}, "the MCP23017 at 0x27 does not answer")
    rig.meddle("expanders[0x27].is_connected = True")
    assert rig.wait() == {"a1", "a2"}
    assert (rig.wait(TOLD_MS + 250), rig.trouble) == ({"a1", "a2"}, None)


def test_a_chip_that_is_reset_gets_its_pull_ups_back(rig):
    rig.meddle("expanders[0x20].reset()")
    assert [rig.wait() for _ in range(3)] == [{"a2"}] * 3
    rig.place("c1")
    assert (rig.wait(), rig.trouble[:30]) == ({"a2", "c1"}, "the MCP23017 at 0x20 was reset")


def test_a_chip_that_holds_the_bus_is_clocked_free(rig):
    rig.meddle("bits_held = 8")
    rig.place("c1")
    assert [rig.wait(20) for _ in range(2)] == [{"a2"}, {"a2", "c1"}]


def test_a_chip_that_is_missing_at_the_start_is_named(rig):
    rig.board.close()
    rig.meddle("expanders[0x20].is_connected = False")
    with pytest.raises(ReedlightError, match="the MCP23017 at 0x20 does not answer"):
        rig.connect(EXPANDERS)


def refusal_of(pico, panel):
    with closing(pico), pytest.raises(ReedlightError) as refusal:
        PicoBoard(panel, find=pico.find)
    return str(refusal.value)


def test_a_pico_does_not_drive_the_pins_of_a_nano():
    pico = Pico(EXPANDERS, lock_step=False)
    assert "lacks pins of the Nano RP2040 Connect" in refusal_of(pico, OPEN_CHESS)


def test_a_nano_is_found_by_its_usb_identity(monkeypatch):
    class Port:
        device, serial_number, vid, pid = "/dev/ttyACM0", "50", 0x2341, 0x025E

    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [Port])
    assert find_picos() == {"/dev/ttyACM0": "50"}


@pytest.mark.parametrize("panel", [EXPANDERS, test_registers.SMALL], ids=["mcp23017", "shift-register"])
def test_calibrate_through_the_firmware(panel):
    panel = replace(panel, host="pico")
    built = scrambled(panel, 5)
    with closing(PicoRig(panel, built)) as rig:
        rig.board.close()
        with Probe(panel, "pico", lambda bare: PicoSocket(rig, bare), Maker(rig)) as probe:
            assert calibrate(probe) == (built, [])
