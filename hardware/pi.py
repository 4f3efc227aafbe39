"""A board on a Raspberry Pi's own pins, and what can stand in its way."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, chdir
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from gpiozero import Factory

from hardware.gpio import GpioBoard
from hardware.leds import Strip
from hardware.panel import Panel
from hardware.pins import SPI_DATA
from hardware.scanner import Scanner
from hardware.strips import SpiStrip, UnknownPiError, Ws281xStrip
from userfiles.errors import ReedlightError

ROOT = Path("/")
OVERLAY = "dtoverlay=spi0-0cs,no_miso"
BCM2837, BCM2711, BCM2712 = 2, 3, 4
"""The chips of the Pi 3 and Zero 2, the Pi 4 and the Pi 5, as a revision code numbers them."""

_CONFIG = "/boot/firmware/config.txt"
_USE_SPI = "wire them to GPIO 10 and put led = 10 in the panel file"
_OTHER_SPI_PINS = (7, 8, 9)
_FIXED_CLOCK = {BCM2837: ("core_freq=250",), BCM2711: ("core_freq=500", "core_freq_min=500")}
_INSTALL = {
    "lgpio": "run 'sudo apt install python3-lgpio', and use a venv made with --system-site-packages",
    "rpi_ws281x": "run 'pip install rpi-ws281x' in reedlight's environment",
    "spidev": "run 'pip install spidev' in reedlight's environment",
}


def open_pi(panel: Panel) -> GpioBoard:
    if obstacle := next(obstacles(panel), None):
        raise ReedlightError(obstacle)
    with ExitStack() as undo:
        factory = _lgpio_factory()
        undo.callback(factory.close)
        # Pins before LEDs: if another reedlight has the board, this one stops without disturbing it.
        _claim(factory, panel)
        scanner = Scanner(panel.pins("pi"), panel.diodes, panel.settle_us, factory)
        undo.callback(scanner.close)
        board = GpioBoard(panel, scanner, _strip(panel), factory.close)
        undo.pop_all()
    return board


def obstacles(panel: Panel) -> Iterator[str]:
    """One sentence, with its fix, for each thing that would keep the board from starting."""
    if _chip() is None:
        yield "this is not a Raspberry Pi: add --pico for a board on USB, or play with 'reedlight sim'."
        return
    led, over_spidev = panel.pins("pi").led, _needs_spidev(panel)
    for library in ("lgpio", "spidev" if over_spidev else "rpi_ws281x"):
        if library not in sys.modules and find_spec(library) is None:
            yield _missing(library)
    devices = {"gpiochip0": "gpio"}
    if led == SPI_DATA:
        devices |= {"spidev0.0": "spi"} if over_spidev else {"spidev0.0": "spi", "gpiomem": "gpio"}
    elif over_spidev:
        yield f"spidev cannot drive LEDs on GPIO {led}: {_USE_SPI}."
    elif os.geteuid():
        yield f"LEDs on GPIO {led} need root: use sudo, or {_USE_SPI}."
    for device, group in devices.items():
        path = ROOT / "dev" / device
        if not path.exists() and group == "spi":
            yield f"SPI is switched off: add {OVERLAY} to {_CONFIG} and reboot."
        elif not path.exists():
            yield f"/dev/{device} is missing: use Raspberry Pi OS, and in a container pass the device in."
        elif not os.access(path, os.R_OK | os.W_OK):
            yield f"no permission for /dev/{device}: run 'sudo adduser $USER {group}' and log in again."


def flicker_risks(panel: Panel) -> Iterator[str]:
    """What lets the board start, but garbles its LEDs."""
    led = panel.pins("pi").led
    config = re.sub(r"#.*| ", "", (_read(_CONFIG) or _read("/boot/config.txt")).decode(errors="replace"))
    lacking = [line for line in _FIXED_CLOCK.get(_chip() or 0, ()) if line not in config.split()]
    if led == SPI_DATA and lacking:
        yield f"the core clock is not fixed, so LEDs may flicker: add {' and '.join(lacking)} to {_CONFIG}."
    if led in (12, 18) and re.findall(r"\baudio=(\w+)", config)[-1:] == ["on"]:
        yield f"the audio jack garbles LEDs on GPIO {led}: put dtparam=audio=off in {_CONFIG} and reboot."


def _read(path: str) -> bytes:
    try:
        return (ROOT / path.lstrip("/")).read_bytes()
    except OSError:
        return b""


def _chip() -> int | None:
    revision = int.from_bytes(_read("/proc/device-tree/system/linux,revision"))
    return revision >> 12 & 0xF if revision else None


def _needs_spidev(panel: Panel) -> bool:
    return panel.led_driver == "spidev" or (panel.led_driver == "auto" and (_chip() or 0) >= BCM2712)


def _missing(library: str) -> str:
    return f"the {library} library is missing: {_INSTALL[library]}."


def _lgpio_factory() -> Factory:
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
        from gpiozero.pins.lgpio import LGPIOFactory

        return LGPIOFactory()
    except Exception as error:  # lgpio's own class may be what could not be imported.
        raise ReedlightError(f"lgpio did not start ({error}): {_INSTALL['lgpio']}.") from None


def _claim(factory: Factory, panel: Panel) -> None:
    """Lines that are only read come first: a running board never lets go of those, even for a moment."""
    rows, columns, _ = panel.pins("pi")
    for pin in (*columns, *rows) if panel.diodes == "to-rows" else (*rows, *columns):
        try:
            factory.pin(pin)
        except Exception as error:
            fix = "stop what is using it ('sudo systemctl stop reedlight'), or see 'gpioinfo' for its owner"
            if pin in _OTHER_SPI_PINS and (ROOT / "dev/spidev0.1").exists():
                fix = f"SPI holds it, so replace dtparam=spi=on with {OVERLAY} in {_CONFIG} and reboot"
            raise ReedlightError(f"GPIO {pin} cannot be used ({error}): {fix}.") from None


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
