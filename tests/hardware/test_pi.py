import os
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from hardware import pi
from hardware.panel import BUILT_IN_PANELS, MAX_LEDS, ORDERS, load_panel
from hardware.signals import Switch
from hardware.virtual import Model
from tests.hardware.rigs import (
    DEVICES,
    PI_4,
    PI_5,
    UNLISTED_PI_4,
    ZERO_2,
    PiRig,
    Ws281x,
    fake_pi,
    need_ws281x,
)
from userfiles.errors import ReedlightError

LITE = load_panel("forest-lite")
ON_18 = replace(LITE, hosts={"pi": LITE.pins("pi")._replace(led=18)})
PLAIN_SPI = {"busy": {7: "spi0 CS1", 8: "spi0 CS0"}, "devices": [*DEVICES, "spidev0.1"]}


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60, **options)


@pytest.mark.parametrize("name", BUILT_IN_PANELS)
def test_every_switch_is_read_through_lgpio(name):
    with closing(PiRig(load_panel(name))) as rig:
        for bit, switch in rig.panel.switches.items():
            rig.hold(switch, True)
            assert rig.scan(0) == 1 << bit
            rig.hold(switch, False)


@pytest.mark.parametrize("revision", [ZERO_2, PI_5, UNLISTED_PI_4], ids=hex)
@pytest.mark.parametrize("order", ["GRB", "RGB", "BRG", "GRBW", "RGBW"])
def test_each_kind_of_strip_shows_true_colours_on_each_kind_of_pi(revision, order):
    with closing(PiRig(replace(LITE, order=order, gamma=1), revision)) as rig:
        frame = {"a1": (255, 128, 1), "e5": (0, 7, 0), "i9": (0, 0, 200)}
        rig.show(frame, 1)
        assert rig.lights() == frame
        assert (rig.parts.ws281x.device is None) == (rig.parts.spi.path is not None) == (revision != ZERO_2)


@pytest.mark.parametrize(
    ("order", "count", "pulses_ns"),
    [("GRB", MAX_LEDS, {312, 625}), ("GRBW", 248, {312, 625}), ("GRBW", MAX_LEDS, {416, 833})],
)
def test_the_longest_strips_fit_one_spi_transfer_with_what_margin_they_can(order, count, pulses_ns):
    with closing(PiRig(replace(LITE, order=order, leds=(*[None] * (count - 1), "a1")), PI_5)) as rig:
        rig.show({"a1": (255, 0, 0)}, 1)
        assert (rig.lights(), rig.parts.spi.pulses_ns) == ({"a1": (255, 0, 0)}, pulses_ns)


@pytest.mark.parametrize("revision", [ZERO_2, PI_5], ids=hex)
def test_closing_twice_leaves_the_leds_dark_and_everything_released(revision):
    rig = PiRig(LITE, revision)
    rig.place("a1")
    rig.show({"a1": (255, 255, 255)}, 1)
    assert rig.scan(0) and rig.lights()
    rig.close()
    rig.close()
    assert rig.lights() == {}
    assert not (rig.parts.lgpio.is_open or rig.parts.ws281x.device or rig.parts.spi.path)


def test_the_pins_are_released_even_if_the_last_frame_fails():
    rig = PiRig(LITE)
    rig.parts.ws281x.ws2811_render = lambda strip: -13
    with pytest.raises(RuntimeError):
        rig.close()
    assert not rig.parts.lgpio.is_open


def test_root_may_use_gpio_18(monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    with fake_pi(Model(ON_18), devices=[]) as parts, closing(pi.open_pi(ON_18)):
        assert parts.ws281x.device.gpionum == 18


@pytest.mark.parametrize(
    ("panel", "machine", "user", "message"),
    [
        (LITE, {"revision": 0}, 1000, "not a Raspberry Pi: add --pico"),
        (LITE, {"devices": ["gpiomem"]}, 1000, "SPI is switched off: add dtoverlay=spi0-0cs"),
        (LITE, {"devices": ["spidev0.0"]}, 1000, "/dev/gpiomem is missing"),
        (LITE, {"chips": {0: "raspberrypi-exp-gpio"}}, 1000, "no /dev/gpiochip has the header's pins"),
        (LITE, {"busy": {8: "spi0 CS0"}, "config": pi.OVERLAY}, 1000, "GPIO 8 .*January 2024.*full-upgrade"),
        (LITE, {"busy": {8: "spi0 CS0"}, "config": "dtoverlay=spi0-1cs"}, 1000, "GPIO 8 .* replace dtparam"),
        (LITE, {"busy": {8: "lg"}, "config": pi.OVERLAY}, 1000, r"GPIO 8 .*\(lg has it\): stop what"),
        (LITE, {**PLAIN_SPI, "config": pi.OVERLAY}, 1000, "GPIO 7 .* last line about SPI"),
        (
            LITE,
            PLAIN_SPI,
            1000,
            "GPIO 7 .* replace dtparam=spi=on",
        ),
        (LITE, {"busy": dict.fromkeys(range(28), "lg")}, 1000, "GPIO 13 .*systemctl stop reedlight"),
        (LITE, {"init_result": -13}, 1000, "LEDs did not start .*Unable to initialize SPI"),
        (ON_18, {}, 1000, "GPIO 18 need root: use sudo"),
        (ON_18, {"revision": PI_5}, 0, "wire them to GPIO 10"),
        (ON_18, {"revision": UNLISTED_PI_4}, 0, "does not know this Pi: wire the LEDs to GPIO 10"),
        (replace(LITE, led_driver="ws281x"), {"revision": PI_5}, 0, 'driver = "auto"'),
    ],
)
def test_each_obstacle_gets_one_sentence_and_leaves_nothing_open(monkeypatch, panel, machine, user, message):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    model = Model(panel)
    with fake_pi(model, **machine) as parts, pytest.raises(ReedlightError, match=message) as refusal:
        pi.open_pi(panel)
    assert not re.search(r"\. |\n", str(refusal.value))
    assert not parts.lgpio.is_open
    assert model.frames_sent == 0


@pytest.mark.parametrize(("name", "calls"), [("forest", 17), ("starter", 1)])
def test_a_scan_enters_the_kernel_twice_a_row_and_once_more(name, calls):
    with closing(PiRig(load_panel(name))) as rig:
        rig.scan(0)
        assert (rig.parts.lgpio.calls, rig.circuit.pulled) == (calls, 0)


def test_the_header_is_found_among_chips_that_may_not_be_opened(monkeypatch):
    with fake_pi(Model(LITE), PI_5) as parts:
        monkeypatch.setattr(os, "access", lambda path, mode: "gpiochip" not in path.name)
        assert "no permission for /dev/gpiochip*: run 'sudo adduser $USER gpio'" in next(pi.obstacles(LITE))
        monkeypatch.setattr(os, "access", lambda path, mode: path.name not in ("gpiochip0", "gpiochip4"))
        with closing(pi.open_pi(LITE)):
            assert parts.lgpio.is_open


def test_a_missing_permission_names_the_group(monkeypatch):
    with fake_pi(Model(LITE)):
        monkeypatch.setattr(os, "access", lambda path, mode: "spidev" not in path.name)
        assert list(pi.obstacles(LITE)) == [
            "no permission for /dev/spidev0.0: run 'sudo adduser $USER spi' and log in again."
        ]


@pytest.mark.parametrize(
    ("library", "revision", "fix"),
    [
        ("lgpio", ZERO_2, "apt install python3-lgpio"),
        ("rpi_ws281x", ZERO_2, "pip install rpi-ws281x"),
        ("spidev", UNLISTED_PI_4, "pip install spidev"),
    ],
)
def test_a_missing_library_is_never_replaced_by_mock_pins(monkeypatch, library, revision, fix):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    with fake_pi(Model(LITE), revision), pytest.raises(ReedlightError, match=fix):
        sys.modules[library] = None
        pi.open_pi(LITE)


@pytest.mark.parametrize(
    ("panel", "revision", "config", "advice"),
    [
        (LITE, ZERO_2, "#core_freq=250", ["add core_freq=250 to"]),
        (LITE, PI_4, "core_freq=500", ["add core_freq_min=500 to"]),
        (LITE, PI_4, "core_freq = 500\r\ncore_freq_min=500 # LEDs", []),
        (LITE, PI_5, "dtparam=audio=on", []),
        (ON_18, PI_4, "dtparam=audio=on", ["dtparam=audio=off"]),
        (ON_18, PI_4, "dtparam=audio=on\ndtparam=audio=off", []),
    ],
)
def test_settings_that_garble_the_leds_are_pointed_out(panel, revision, config, advice):
    with fake_pi(Model(panel), revision, config=config):
        for risk, words in zip(pi.flicker_risks(panel), advice, strict=True):
            assert words in risk


def test_lgpios_pipe_goes_to_a_folder_of_its_own_and_the_working_directory_stays(tmp_path, monkeypatch):
    # What the real module does on import: see lguGetWorkDir in lgUtil.c.
    (tmp_path / "lgpio.py").write_text(
        "import os\nos.chdir(os.environ['LG_WD'])\nopen('.lgd-nfy0', 'w').close()\nfolder = os.getcwd()\n"
        "gpiochip_open = gpiochip_close = lambda number: 0\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LG_WD", raising=False)
    with fake_pi(Model(LITE)):
        del sys.modules["lgpio"]
        pi._lgpio_factory(0).close()
        assert not os.path.lexists(sys.modules["lgpio"].folder)
    assert tmp_path.samefile(".")


def test_the_real_c_library_refuses_an_unknown_machine_without_crashing():
    need_ws281x()
    if pi._processor() is not None:
        pytest.skip("this is a Pi")
    done = python(
        "from hardware import panel, strips\n"
        "try: strips.Ws281xStrip(panel.load_panel('forest'))\n"
        "except strips.UnknownPiError: print('unknown')"
    )
    assert (done.returncode, done.stdout) == (0, "unknown\n")


def test_the_stand_in_has_the_real_librarys_constants():
    need_ws281x()
    stand_in = Ws281x(None, 0)
    names = [name for name in stand_in.__all__ if name.isupper()]
    assert len(names) == len(ORDERS) + 1
    done = python(f"import rpi_ws281x as ws; print([getattr(ws, name) for name in {names}])")
    assert done.stdout.strip() == str([getattr(stand_in, name) for name in names])


def test_a_rig_has_the_hands_of_a_virtual_board():
    with closing(PiRig(LITE)) as rig:
        rig.place("e5")
        rig.hold(Switch("button", "ok"), True)
        closed = {switch.name for bit, switch in LITE.switches.items() if rig.scan(0) >> bit & 1}
        assert closed == {"e5", "ok"}
