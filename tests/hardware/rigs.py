"""A Raspberry Pi made of stand-ins, cut as close to the metal as a PC allows.

`open_pi`, its gpiozero factory and rpi_ws281x's PixelStrip are the real ones. Only what talks to the
kernel is replaced: `lgpio` (by the wiring model), `_rpi_ws281x`, `spidev` and smbus2's `ioctl`.
"""

import importlib.util
import os
import struct
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from hardware import pi, sound
from hardware.virtual import Model
from hardware.virtual.circuit import MockBus

ZERO_2, PI_4, PI_5, UNLISTED_PI_4 = 0x902120, 0xC03114, 0xD04170, 0xC03116
DEVICES = ("gpiomem", "spidev0.0", "i2c-1")
CHIPS = {0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}
PI_5_CHIPS = {0: "gpio-brcmstb@107d508500", 4: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}


def need_ws281x():
    if importlib.util.find_spec("rpi_ws281x") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("rpi-ws281x is missing: install the pi extra")


class Lgpio:
    """The calls on groups of lines, after lgGpio.c. `calls` counts those that enter the kernel in a scan."""

    SET_OPEN_DRAIN, SET_PULL_UP = 8, 32

    class error(Exception):
        pass

    def __init__(self, circuit, busy, chip, register):
        """`busy` maps a line to the name of whoever has it."""
        self.circuit, self.busy, self.chip, self.register = circuit, busy, chip, register
        self.groups, self.is_open, self.calls = {}, False, 0

    def gpiochip_open(self, chip):
        assert chip == self.chip, "these are not the header's pins"
        self.is_open = True
        return 0

    def gpiochip_close(self, handle):
        assert not self.groups
        self.is_open = False

    def gpio_get_line_info(self, handle, gpio):
        return [0, gpio, int(gpio in self.busy), f"GPIO{gpio}", self.busy.get(gpio, "")]

    def _claim(self, gpios, pulls):
        assert self.is_open
        if any(gpio in self.busy for gpio in gpios):
            raise self.error("'GPIO busy'")
        self.groups[gpios[0]] = gpios, pulls

    def group_claim_input(self, handle, gpios, flags=0):
        assert flags & self.SET_PULL_UP, "a line with no pull-up floats"
        self._claim(gpios, False)

    def group_claim_output(self, handle, gpios, levels, flags=0):
        if tuple(gpios) == self.register:
            assert (flags, levels) == (0, [0, 0, 0]), "a weak pull-up makes too slow an edge for a clock"
        else:
            assert flags & self.SET_OPEN_DRAIN, (
                "a line that is driven high can be shorted by one missing diode"
            )
            assert flags & self.SET_PULL_UP and levels == [1] * len(gpios)
        self._claim(gpios, True)

    def group_free(self, handle, leader):
        del self.groups[leader]

    def group_read(self, handle, leader):
        self.calls += 1
        (gpios, _), low = self.groups[leader], self.circuit.low()
        return [len(gpios), sum(1 << place for place, gpio in enumerate(gpios) if not low >> gpio & 1)]

    def group_write(self, handle, leader, bits, mask):
        self.calls += 1
        gpios, pulls = self.groups[leader]
        assert pulls and mask == (1 << len(gpios)) - 1
        high = sum(1 << gpio for place, gpio in enumerate(gpios) if bits >> place & 1)
        if tuple(gpios) == self.register:
            self.circuit.drive(high)
        else:
            self.circuit.pulled = sum(1 << gpio for gpio in gpios) - high


class I2cDev:
    """The ioctls of /dev/i2c-1, after linux/i2c-dev.h. `before` runs at each transfer, and may spoil it."""

    SLAVE, FUNCS, SMBUS, I2C_BLOCK_DATA = 0x0703, 0x0705, 0x0720, 8

    def __init__(self, circuit):
        self.bus, self.address, self.transfers = MockBus(circuit), None, 0
        self.before = lambda: None

    def __call__(self, fd, request, argument):
        if request == self.SLAVE:
            self.address = argument
        elif request != self.FUNCS:
            assert (request, argument.size) == (self.SMBUS, self.I2C_BLOCK_DATA)
            self.transfers += 1
            self.before()
            block = argument.data.contents.block
            data = slice(1, 1 + block[0])
            if argument.read_write:
                block[data] = self.bus.read_i2c_block_data(self.address, argument.command, block[0])
            else:
                self.bus.write_i2c_block_data(self.address, argument.command, block[data])


def chip_info(chip, request, buffer):
    """The kernel's answer to GPIO_GET_CHIPINFO_IOCTL. A fake chip's file holds its label."""
    assert (request, len(buffer)) == (2 << 30 | 68 << 16 | 0xB4 << 8 | 1, 68)
    return struct.pack("32s32sI", b"gpiochip", chip.read(), 54)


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


@lru_cache(maxsize=1024)
def _decoded(data, speed_hz):
    """The lengths of the pulses in ns, and the bytes that an LED would take them for."""
    symbols = f"{int.from_bytes(data):b}".replace("01", "0 1").split()
    assert {len(symbol) / speed_hz for symbol in set(symbols[:-1])} == {1.25e-6}
    highs = {symbol: symbol.count("1") * 10**9 // speed_hz for symbol in set(symbols)}
    bit_of = {symbol: "1" if high > 500 else "0" for symbol, high in highs.items()}
    return set(highs.values()), int("".join(map(bit_of.get, symbols)), 2).to_bytes(len(symbols) // 8)


class SpiDev:
    def __init__(self, latch):
        self.latch, self.path = latch, None

    def open(self, bus, device):
        self.path = f"/dev/spidev{bus}.{device}"

    def writebytes2(self, data):
        assert (self.path, self.mode, data[0]) == ("/dev/spidev0.0", 0, 0)
        assert len(data) <= 4096, "a longer transfer is split, and the pause latches half a frame"
        assert (len(data) - len(data.rstrip(b"\0"))) * 8 / self.max_speed_hz >= 280e-6
        self.pulses_ns, wire = _decoded(bytes(data), self.max_speed_hz)
        self.latch(wire)

    def close(self):
        self.path = None


@contextmanager
def fake_pi(
    model, revision=ZERO_2, *, devices=DEVICES, chips=None, busy=(), config="core_freq=250", init_result=None
):
    """Inside, this computer is a Pi that is wired to `model`."""
    need_ws281x()
    if init_result is None:
        init_result = 0 if revision in (ZERO_2, PI_4) else Ws281x.WS2811_ERROR_HW_NOT_SUPPORTED
    if chips is None:
        chips = PI_5_CHIPS if revision == PI_5 else CHIPS
    header = next((number for number, label in chips.items() if label.startswith("pinctrl")), None)
    parts = SimpleNamespace(
        lgpio=Lgpio(model.circuit, dict(busy), header, model.built.plan(model.built.host).chips),
        i2c=I2cDev(model.circuit),
        ws281x=Ws281x(model.latch, init_result),
        spi=SpiDev(model.latch),
    )
    files = {f"dev/{name}": b"" for name in devices}
    files |= {f"dev/gpiochip{number}": label.encode() for number, label in chips.items()}
    files["proc/device-tree/system/linux,revision"] = revision.to_bytes(4)
    files["boot/firmware/config.txt"] = config.encode()
    modules = {
        "lgpio": parts.lgpio,
        "_rpi_ws281x": parts.ws281x,
        "spidev": SimpleNamespace(SpiDev=lambda: parts.spi),
    }
    import_module("smbus2")  # Before ioctl is replaced, since it keeps its own reference.
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        for module in (pi, sound):
            stack.enter_context(mock.patch.object(module, "ROOT", root))
        stack.enter_context(mock.patch("gpiozero.pins.local.get_pi_revision", lambda: revision))
        stack.enter_context(mock.patch("fcntl.ioctl", chip_info))
        stack.enter_context(mock.patch("smbus2.smbus2.ioctl", parts.i2c))
        # The libraries bind their lower halves on import, so each fake Pi imports them afresh.
        for name in (*modules, "hardware.lgpio_banks", "rpi_ws281x", "rpi_ws281x.rpi_ws281x"):
            if name in sys.modules:
                stack.callback(sys.modules.__setitem__, name, sys.modules.pop(name))
            stack.callback(sys.modules.pop, name, None)
        sys.modules.update(modules)
        yield parts


class PiRig(Model):
    """A Board on a fake Pi, with the hands and eyes of a VirtualBoard. Close it before making another."""

    def __init__(self, panel, revision=ZERO_2, built=None):
        super().__init__(replace(built or panel, host="pi"))
        with ExitStack() as stack:
            self.parts = stack.enter_context(fake_pi(self, revision))
            board = pi.open_pi(panel)
            stack.callback(board.close)
            self.close = stack.pop_all().close
        self.board, self.panel, self.scan, self.show = board, board.panel, board.scan, board.show

    @property
    def trouble(self):
        return self.board.trouble
