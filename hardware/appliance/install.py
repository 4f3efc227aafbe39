"""Makes a computer boot into the game, and undoes that. The service's panel file decides the wiring."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path

import hardware
from hardware.appliance.boot import boot_lines, set_boot_lines
from hardware.appliance.program import VENV, install_program, install_text_reader, remove_outdated_packages
from hardware.appliance.system import System
from hardware.bundled import bundled
from hardware.panel import BUILT_IN_PANELS, Panel, load_panel, parse_panel
from hardware.pins import SPI_DATA
from hardware.wiring import ExpanderWiring
from userfiles import kinds
from userfiles.disk import read_text
from userfiles.errors import ReedlightError
from userfiles.tables import MAX_TOML_BYTES, parse_toml
from userfiles.text import fold

STATE = "/var/lib/reedlight"
PANEL = f"{STATE}/panel.toml"
OPTIONS = "/etc/default/reedlight"
UNIT = "/etc/systemd/system/reedlight.service"
AS_ROOT = f"{UNIT}.d/as-root.conf"
WITH_I2C = f"{UNIT}.d/i2c.conf"
USERS = "/etc/sysusers.d/reedlight.conf"
RULES = "/etc/udev/rules.d/70-reedlight.rules"
COMMAND = "/usr/local/bin/reedlight"
FILES = {
    UNIT: "reedlight.service",
    "/etc/systemd/system/reedlight-power-off.path": "reedlight-power-off.path",
    "/etc/systemd/system/reedlight-power-off.service": "reedlight-power-off.service",
    USERS: "sysusers.conf",
    RULES: "70-reedlight.rules",
    COMMAND: "reedlight",
}


def install(
    system: System, panel_name: str | None = None, pico: bool = False, source: str | None = None
) -> None:
    if not system.path("/run/systemd/system").is_dir():
        raise ReedlightError("systemd is not running this computer. Start the board with 'reedlight run'.")
    model = (system.read("/proc/device-tree/model") or b"").decode(errors="replace")
    on_pi = model.startswith("Raspberry Pi")
    install_text_reader(system)
    text, panel = _panel_file(system, panel_name, pico or not on_pi)
    pins = panel.pins(panel.host)
    as_root = panel.host == "pi" and pins.led != SPI_DATA
    over_i2c = panel.host == "pi" and isinstance(panel.wiring, ExpanderWiring)
    if as_root and re.search(r"(Pi|Module) 5", model):
        raise ReedlightError(
            f"a Pi 5 drives LEDs from GPIO 10 only: set led = 10 under [pi] in {panel_name or PANEL}."
        )

    install_program(system, source, on_pi=on_pi)
    _keep_panel(system, text)
    _install_service(system, as_root, over_i2c)
    reboot = on_pi and set_boot_lines(system, boot_lines(pins, over_i2c) if panel.host == "pi" else ())
    remove_outdated_packages(system)
    system.run("systemctl", "daemon-reload")
    if system.ask("systemctl", "is-enabled", "reedlight") != "enabled":
        system.run("systemctl", "enable", "reedlight")
        system.changed("Enabled the service")
    if reboot:
        system.say("Restart the Pi with 'sudo reboot', and it boots into the game.")
    elif system.changes:
        system.run("systemctl", "--no-block", "restart", "reedlight")
        system.say("Started the service. See how it fares with 'systemctl status reedlight'.")
    else:
        system.run("systemctl", "--no-block", "start", "reedlight")
        system.say("Nothing needed changing.")


def uninstall(system: System) -> None:
    if system.path(UNIT).exists():
        system.run("systemctl", "disable", "--now", "reedlight")
        system.ask("systemctl", "stop", "reedlight-power-off.path")
    reboot = set_boot_lines(system, ())
    if system.read(OPTIONS) == _bundled("options"):
        system.remove(OPTIONS)
    for name in (*FILES, AS_ROOT, WITH_I2C, VENV):
        system.remove(name)
    with suppress(OSError):
        system.path(AS_ROOT).parent.rmdir()
    if not system.changes:
        system.say("reedlight is not installed here.")
        return
    system.run("systemctl", "daemon-reload")
    system.run("udevadm", "control", "--reload")
    system.say(f"Kept the saved games and the panel file in {STATE}, their owner, and the system packages.")
    if reboot:
        system.say("The pins are as they were once the Pi has been restarted.")


def _bundled(name: str) -> bytes:
    return (bundled("systemd") / name).read_bytes()


def _panel_file(system: System, name: str | None, pico: bool) -> tuple[str | None, Panel]:
    """The new text of the service's panel file, unless it is to stay as it is, and what it will say."""
    own = path = system.path(PANEL)
    if name is not None and fold(name) not in BUILT_IN_PANELS:
        load_panel(name)
        path = Path(name)
    elif not own.exists() or (name is not None and _name_in(own) != fold(name)):
        # Otherwise it is this very panel, perhaps calibrated since.
        path = Path(hardware.__file__).with_name("panels") / f"{fold(name or BUILT_IN_PANELS[0])}.toml"
    text = read_text(path, MAX_TOML_BYTES, kinds.PANEL)
    panel = parse_panel(parse_toml(text, str(path)))
    if pico and panel.host != "pico":
        panel.pins("pico")
        text, found = re.subn(r"(?im)^([ \t]*host[ \t]*[=:][ \t]*)\S+", r'\1"pico"', text, count=1)
        text = text if found else f'host = "pico"\n{text}'
        return text, parse_panel(parse_toml(text, str(path)))
    return None if path == own else text, panel


def _name_in(path: Path) -> str | None:
    with suppress(ReedlightError):
        return load_panel(str(path)).name
    return None


def _keep_panel(system: System, text: str | None) -> None:
    old = system.read(PANEL)
    if text is not None and old != text.encode():
        if old is not None:
            names = (f"{PANEL}.old{number}" for number in count(1))
            system.write(next(name for name in names if system.read(name) in (None, old)), old)
        system.write(PANEL, text.encode())


def _install_service(system: System, as_root: bool, over_i2c: bool) -> None:
    for name, source in FILES.items():
        system.write(name, _bundled(source), program=name == COMMAND)
    if not system.path(OPTIONS).exists():
        system.write(OPTIONS, _bundled("options"))
    for name, is_wanted in ((AS_ROOT, as_root), (WITH_I2C, over_i2c)):
        if is_wanted:
            system.write(name, _bundled(Path(name).name))
        else:
            system.remove(name)
    accounts = system.read("/etc/passwd"), system.read("/etc/group")
    system.run("systemd-sysusers", system.path(USERS))
    if accounts != (system.read("/etc/passwd"), system.read("/etc/group")):
        system.changed("Set up the user reedlight, in the groups gpio, spi, i2c, dialout and audio")
    system.run("chown", "-R", "root:" if as_root else "reedlight:", system.path(STATE))
    system.run("udevadm", "control", "--reload")
    subsystems = ("tty", "*gpio*", "spidev", "i2c-dev")
    system.run("udevadm", "trigger", *(f"--subsystem-match={name}" for name in subsystems))
