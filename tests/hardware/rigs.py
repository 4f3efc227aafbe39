"""A Raspberry Pi made of stand-ins, cut as close to the metal as a PC allows.

`open_pi`, gpiozero's lgpio factory and rpi_ws281x's PixelStrip are the real ones. Only what talks to the
kernel is replaced: `lgpio` (by the mock pins of the wiring model), `_rpi_ws281x` and `spidev`.
"""

import importlib.util
import os
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from hardware import pi
from hardware.virtual import Model

ZERO_2, PI_4, PI_5, UNLISTED_PI_4 = 0x902120, 0xC03114, 0xD04170, 0xC03116
DEVICES = ("gpiochip0", "gpiomem", "spidev0.0")


def need_ws281x():
    if importlib.util.find_spec("rpi_ws281x") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("rpi-ws281x is missing: install the pi extra")


class Lgpio:
    """The calls that gpiozero makes. As in lgGpio.c, a claim without a pull flag leaves the pull as it is."""

    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):
        pass

    def __init__(self, circuit, busy):
        self.circuit, self.busy = circuit, busy
        self.claimed, self.modes, self.is_open = {}, {}, False

    def gpiochip_open(self, chip):
        self.is_open = True
        return 0

    def gpiochip_close(self, handle):
        self.is_open = False
        self.claimed.clear()

    def _claim(self, gpio, function, mode):
        assert self.is_open
        if gpio in self.busy:
            raise self.error("'GPIO busy'")
        pin = self.claimed[gpio] = self.claimed.get(gpio) or self.circuit.pin(gpio)
        pin.function, self.modes[gpio] = function, mode
        return pin

    def gpio_claim_input(self, handle, gpio, flags=0):
        pin = self._claim(gpio, "input", flags)
        if flags and not pin.info.pull:
            pin.pull = {self.SET_PULL_UP: "up", self.SET_PULL_DOWN: "down"}.get(flags, "floating")

    def gpio_claim_output(self, handle, gpio, level=0):
        self._claim(gpio, "output", 2).state = level

    def gpio_free(self, handle, gpio):
        del self.claimed[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self.modes[gpio]

    def gpio_read(self, handle, gpio):
        return self.claimed[gpio]._get_state()

    def gpio_write(self, handle, gpio, level):
        assert not level, "a line that is driven high can be shorted by one missing diode"
        self.claimed[gpio].state = level


class Ws281x:
    """`_rpi_ws281x`, after ws2811.c. Where the C code would crash, this fails an assertion."""

    WS2811_ERROR_HW_NOT_SUPPORTED = -3

    def __init__(self, latch, init_result):
        self.latch, self.init_result = latch, init_result
        self.device = None
        shifts = {"R": 16, "G": 8, "B": 0}
        for order in ("RGB", "RBG", "GRB", "GBR", "BRG", "BGR"):
            kind = int.from_bytes(bytes(shifts[letter] for letter in order))
            setattr(self, f"WS2811_STRIP_{order}", kind)
            setattr(self, f"SK6812_STRIP_{order}W", 24 << 24 | kind)
        self.__all__ = [name for name in dir(self) if name.startswith(("WS", "SK", "delete"))]

    def __getattr__(self, name):
        if not (name.startswith("ws2811_") and name.endswith("_set")):
            raise AttributeError(name)
        field = name.partition("_t_")[2].removesuffix("_set")
        return lambda struct, value: setattr(struct, field, value)

    def new_ws2811_t(self):
        return SimpleNamespace(channels=[SimpleNamespace(leds=None), SimpleNamespace(leds=None)])

    def ws2811_channel_get(self, strip, number):
        return strip.channels[number]

    def ws2811_init(self, strip):
        if self.init_result == 0:
            assert (strip.freq, strip.dmanum) == (800_000, 10)
            self.device = strip.channels[0]
            self.device.leds = [0] * self.device.count
        return self.init_result

    def ws2811_get_return_t_str(self, code):
        return {-3: "Hardware revision is not supported", -13: "Unable to initialize SPI"}[code]

    def ws2811_led_set(self, channel, index, colour):
        assert channel is self.device, "segmentation fault"
        channel.leds[index] = colour

    def ws2811_render(self, strip):
        channel = self.device
        white, *shifts = channel.strip_type.to_bytes(4)
        shifts += [white] if white else []
        scale, gamma = channel.brightness + 1, channel.gamma
        self.latch(bytes([gamma[(led >> by & 255) * scale >> 8] for led in channel.leds for by in shifts]))
        return 0

    def ws2811_fini(self, strip):
        assert strip.channels[0] is self.device, "segmentation fault"
        self.device = None

    def delete_ws2811_t(self, strip):
        pass


class SpiDev:
    """Decodes the pulses as an LED would."""

    def __init__(self, latch):
        self.latch, self.path = latch, None

    def open(self, bus, device):
        self.path = f"/dev/spidev{bus}.{device}"

    def writebytes2(self, data):
        assert (self.path, self.mode, self.max_speed_hz) == ("/dev/spidev0.0", 0, 2_400_000)
        assert len(data) <= 4096, "a longer transfer is split, and the pause latches half a frame"
        assert (len(data) - len(data.rstrip(b"\0"))) * 8 / self.max_speed_hz >= 280e-6
        line = "".join(f"{byte:08b}" for byte in data.strip(b"\0"))
        bits = "".join({"110": "1", "100": "0"}[line[at : at + 3]] for at in range(0, len(line), 3))
        self.latch(int(bits, 2).to_bytes(len(bits) // 8))

    def close(self):
        self.path = None


@contextmanager
def fake_pi(model, revision=ZERO_2, *, devices=DEVICES, busy=(), config="core_freq=250", init_result=None):
    """Inside, this computer is a Pi that is wired to `model`."""
    need_ws281x()
    if init_result is None:
        init_result = 0 if revision in (ZERO_2, PI_4) else Ws281x.WS2811_ERROR_HW_NOT_SUPPORTED
    parts = SimpleNamespace(
        lgpio=Lgpio(model.circuit, busy), ws281x=Ws281x(model.latch, init_result), spi=SpiDev(model.latch)
    )
    files = {f"dev/{name}": b"" for name in devices}
    files["proc/device-tree/system/linux,revision"] = revision.to_bytes(4)
    files["boot/firmware/config.txt"] = config.encode()
    modules = {
        "lgpio": parts.lgpio,
        "_rpi_ws281x": parts.ws281x,
        "spidev": SimpleNamespace(SpiDev=lambda: parts.spi),
    }
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        stack.enter_context(mock.patch.object(pi, "ROOT", root))
        stack.enter_context(mock.patch("gpiozero.pins.local.get_pi_revision", lambda: revision))
        # The libraries bind their lower halves on import, so each fake Pi imports them afresh.
        for name in (*modules, "gpiozero.pins.lgpio", "rpi_ws281x", "rpi_ws281x.rpi_ws281x"):
            if name in sys.modules:
                stack.callback(sys.modules.__setitem__, name, sys.modules.pop(name))
            stack.callback(sys.modules.pop, name, None)
        sys.modules.update(modules)
        yield parts


class PiRig(Model):
    """A Board on a fake Pi, with the hands and eyes of a VirtualBoard. Close it before making another."""

    def __init__(self, panel, revision=ZERO_2, built=None):
        super().__init__(built or panel)
        with ExitStack() as stack:
            self.parts = stack.enter_context(fake_pi(self, revision))
            board = pi.open_pi(panel)
            stack.callback(board.close)
            self.close = stack.pop_all().close
        self.panel, self.trouble, self.scan, self.show = board.panel, board.trouble, board.scan, board.show
