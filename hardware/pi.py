"""A board on a Raspberry Pi's own pins, and what can stand in its way."""

import os
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir, closing, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware.banks import BankFactory, PinBusyError
from hardware.board import Switches
from hardware.gpio import GpioBoard
from hardware.leds import Strip
from hardware.mcp23017 import ExpanderScanner, I2c
from hardware.panel import Panel
from hardware.pins import SPI_DATA
from hardware.scanner import Scanner
from hardware.strips import SpiStrip, UnknownPiError, Ws281xStrip
from hardware.wiring import Bus, ExpanderWiring
from userfiles.errors import ReedlightError

ROOT = Path("/")
OVERLAY = "dtoverlay=spi0-0cs,no_miso"
I2C_ON = "dtparam=i2c_arm=on"
BCM2837, BCM2711, BCM2712 = 2, 3, 4
"""The chips of the Pi 3 and Zero 2, the Pi 4 and the Pi 5, as a revision code numbers them."""

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""What the kernel calls the GPIO chip of the 40-pin header. Its number changes from kernel to kernel."""

_CHIP_INFO = struct.Struct("32s32sI")
_GET_CHIP_INFO = 0x8044B401
"""GPIO_GET_CHIPINFO_IOCTL of linux/gpio.h, which gives a name, a label and the number of lines."""
_CONFIG = "/boot/firmware/config.txt"
_USE_SPI = "wire them to GPIO 10 and put led = 10 in the panel file"
_PASS_IT_IN = "use Raspberry Pi OS, and in a container pass the device in"
_STOP_IT = "stop what is using it ('sudo systemctl stop reedlight')"
_I2C = "i2c-1"
_OTHER_SPI_PINS = (7, 8, 9)
_FIXED_CLOCK = {BCM2837: ("core_freq=250",), BCM2711: ("core_freq=500", "core_freq_min=500")}
_INSTALL = {
    "lgpio": "run 'sudo apt install python3-lgpio', and use a venv made with --system-site-packages",
    "rpi_ws281x": "run 'pip install rpi-ws281x' in reedlight's environment",
    "smbus2": "run 'pip install smbus2' in reedlight's environment",
    "spidev": "run 'pip install spidev' in reedlight's environment",
}


def open_pi(panel: Panel) -> GpioBoard:
    if obstacle := next(obstacles(panel), None):
        raise ReedlightError(obstacle)
    with ExitStack() as undo:
        # Switches before LEDs: if another reedlight has the board, this one stops without disturbing it.
        scanner = _scanner(panel, undo)
        strip = _strip(panel)
        return GpioBoard(panel, scanner, strip, undo.pop_all().close)


def _scanner(panel: Panel, undo: ExitStack) -> Switches:
    plan = panel.plan("pi")
    if isinstance(plan.chips, Bus):
        return ExpanderScanner(panel, plan, plan.chips, undo.enter_context(closing(_i2c_bus())))
    factory = undo.enter_context(closing(_lgpio_factory(_header_chip())))
    try:
        return undo.enter_context(closing(Scanner(plan, factory)))
    except PinBusyError as busy:
        raise ReedlightError(f"GPIO {busy.pin} cannot be used ({busy}): {_how_to_free(busy)}.") from None


def obstacles(panel: Panel) -> Iterator[str]:
    """One sentence, with its fix, for each thing that would keep the board from starting."""
    if _processor() is None:
        yield "this is not a Raspberry Pi: add --pico for a board on USB, or play with 'reedlight sim'."
        return
    led, over_spidev = panel.pins("pi").led, _needs_spidev(panel)
    over_i2c = isinstance(panel.wiring, ExpanderWiring)
    for library in ("smbus2" if over_i2c else "lgpio", "spidev" if over_spidev else "rpi_ws281x"):
        if library not in sys.modules and find_spec(library) is None:
            yield _missing(library)
    try:
        (_require_i2c if over_i2c else _header_chip)()
    except ReedlightError as error:
        yield error.cause
    devices: dict[str, str] = {}
    if led == SPI_DATA:
        devices = {"spidev0.0": "spi"} if over_spidev else {"spidev0.0": "spi", "gpiomem": "gpio"}
    elif over_spidev:
        yield f"spidev cannot drive LEDs on GPIO {led}: {_USE_SPI}."
    elif os.geteuid():
        yield f"LEDs on GPIO {led} need root: use sudo, or {_USE_SPI}."
    for device, group in devices.items():
        path = ROOT / "dev" / device
        if not path.exists() and group == "spi":
            yield f"SPI is switched off: add {OVERLAY} to {_CONFIG} and reboot."
        elif not path.exists():
            yield f"/dev/{device} is missing: {_PASS_IT_IN}."
        elif not os.access(path, os.R_OK | os.W_OK):
            yield _forbidden(device, group)


def flicker_risks(panel: Panel) -> Iterator[str]:
    """What lets the board start, but garbles its LEDs."""
    led = panel.pins("pi").led
    config = _config()
    lacking = [line for line in _FIXED_CLOCK.get(_processor() or 0, ()) if line not in config.split()]
    if led == SPI_DATA and lacking:
        yield f"the core clock is not fixed, so LEDs may flicker: add {' and '.join(lacking)} to {_CONFIG}."
    if led in (12, 18) and re.findall(r"\baudio=(\w+)", config)[-1:] == ["on"]:
        yield f"the audio jack garbles LEDs on GPIO {led}: put dtparam=audio=off in {_CONFIG} and reboot."


def _read(path: str) -> bytes:
    try:
        return (ROOT / path.lstrip("/")).read_bytes()
    except OSError:
        return b""


def _config() -> str:
    """config.txt with no comments and no spaces."""
    return re.sub(r"#.*| ", "", (_read(_CONFIG) or _read("/boot/config.txt")).decode(errors="replace"))


def _processor() -> int | None:
    revision = int.from_bytes(_read("/proc/device-tree/system/linux,revision"))
    return revision >> 12 & 0xF if revision else None


def _header_chip() -> int:
    """The N of the header's /dev/gpiochipN. Not through lgpio, which takes 100 ms to close each wrong one."""
    from fcntl import ioctl

    forbidden = []
    for path in sorted((ROOT / "dev").glob("gpiochip[0-9]*")):
        if not os.access(path, os.R_OK | os.W_OK):
            forbidden.append(path.name)
            continue
        with suppress(OSError), path.open("rb", buffering=0) as chip:
            _, label, _ = _CHIP_INFO.unpack(ioctl(chip, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
            if label.rstrip(b"\0").decode(errors="replace") in HEADER_LABELS:
                return int(path.name.removeprefix("gpiochip"))
    if forbidden:
        raise ReedlightError(_forbidden(forbidden[0] if len(forbidden) == 1 else "gpiochip*", "gpio"))
    raise ReedlightError(f"no /dev/gpiochip has the header's pins: {_PASS_IT_IN}.")


def _require_i2c() -> None:
    device = ROOT / "dev" / _I2C
    if device.exists():
        if not os.access(device, os.R_OK | os.W_OK):
            raise ReedlightError(_forbidden(_I2C, "i2c"))
    elif (ROOT / "sys/bus/i2c/devices" / _I2C).exists():
        fix = "run 'sudo modprobe i2c-dev', and add the line i2c-dev to /etc/modules"
        raise ReedlightError(f"I2C is on, but /dev/{_I2C} is missing: {fix}.")
    else:
        fix = f"add {I2C_ON} to {_CONFIG} and the line i2c-dev to /etc/modules, and reboot"
        raise ReedlightError(f"I2C is switched off: {fix}.")


def _i2c_bus() -> I2c:
    from fcntl import LOCK_EX, LOCK_NB, flock

    from smbus2 import SMBus

    bus = SMBus()
    try:
        bus.open(str(ROOT / "dev" / _I2C))
        assert bus.fd is not None
        # The kernel shares a bus among programs. This keeps off only another reedlight.
        flock(bus.fd, LOCK_EX | LOCK_NB)
    except OSError as error:
        bus.close()
        if isinstance(error, BlockingIOError):
            raise ReedlightError(f"another program has the board on /dev/{_I2C}: {_STOP_IT}.") from None
        fix = "if this is the service, run the installer again with this panel"
        raise ReedlightError(f"/dev/{_I2C} cannot be opened ({error.strerror}): {fix}.") from None
    return bus


def _forbidden(device: str, group: str) -> str:
    return f"no permission for /dev/{device}: run 'sudo adduser $USER {group}' and log in again."


def _needs_spidev(panel: Panel) -> bool:
    return panel.led_driver == "spidev" or (panel.led_driver == "auto" and (_processor() or 0) >= BCM2712)


def _missing(library: str) -> str:
    return f"the {library} library is missing: {_INSTALL[library]}."


def _lgpio_factory(chip: int) -> BankFactory:
    """By name: left to itself, gpiozero only warns when lgpio fails, and tries something else."""
    try:
        if "lgpio" not in sys.modules:
            # Importing lgpio moves this process into LG_WD and opens a pipe there. Neither has to last.
            with ExitStack() as briefly:
                if "LG_WD" not in os.environ:
                    os.environ["LG_WD"] = briefly.enter_context(TemporaryDirectory(prefix="reedlight-"))
                    briefly.callback(os.environ.pop, "LG_WD")
                with chdir(os.environ["LG_WD"]):
                    import_module("lgpio")
        from hardware.lgpio_banks import LgpioFactory

        return LgpioFactory(chip)
    except Exception as error:  # lgpio's own class may be what could not be imported.
        raise ReedlightError(f"lgpio did not start ({error}): {_INSTALL['lgpio']}.") from None


def _how_to_free(busy: PinBusyError) -> str:
    if busy.pin not in _OTHER_SPI_PINS or (busy.owner and not busy.owner.lower().startswith("spi")):
        return f"{_STOP_IT}, or see 'gpioinfo' for its owner"
    if "dtoverlay=spi0-0cs" not in _config():
        return f"SPI holds it, so replace dtparam=spi=on with {OVERLAY} in {_CONFIG} and reboot"
    if busy.pin == 8 and not (ROOT / "dev/spidev0.1").exists():
        fix = "run 'sudo apt update && sudo apt full-upgrade' and reboot"
        return f"kernels from before January 2024 keep it in spite of the overlay, so {fix}"
    return f"SPI holds it, so see that {OVERLAY} is the last line about SPI in {_CONFIG}, and reboot"


def _strip(panel: Panel) -> Strip:
    library = "rpi_ws281x"
    try:
        if not _needs_spidev(panel):
            try:
                return Ws281xStrip(panel)
            except UnknownPiError:
                if panel.led_driver != "auto" or panel.pins("pi").led != SPI_DATA:
                    raise
        library = "spidev"
        return SpiStrip(panel)
    except ImportError:
        raise ReedlightError(_missing(library)) from None
