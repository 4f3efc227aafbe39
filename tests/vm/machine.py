"""A virtual Pi, seen from outside: its power, its console and the agent in it."""

import json
import socket
import subprocess
from contextlib import ExitStack, suppress
from typing import NamedTuple

CODE = "code.tar"
"""The machine has this file as /dev/vdb."""
PATIENCE_SECONDS = 1200
"""On the host's clock, for any one answer. It matters only when the machine has hung."""

QEMU = (
    *("qemu-system-x86_64", "-accel", "tcg", "-smp", "1", "-m", "512"),
    *("-nic", "none", "-nodefaults", "-display", "none", "-no-reboot"),
    *("-cpu", "Nehalem"),  # The oldest that lgpio's wheel runs on.
    # Time is 2 ns an instruction, and leaps when the machine is idle. So a busy host cannot make a frame
    # late or set off the watchdog, and a game takes less than its real time.
    *("-icount", "shift=1,sleep=off"),
)
KERNEL = (
    "root=/dev/vda rw console=ttyS0 quiet panic=-1 tsc=reliable "
    # An idle machine's clock leaps to its next timer. A steady tick keeps a wait for the host's disk short.
    "nohz=off systemd.default_timeout_start_sec=3600 "
    # These only cost time here. With random addresses, QEMU translates Python anew for each process.
    "norandmaps mitigations=off init_on_alloc=0 cryptomgr.notests audit=0 8250.nr_uarts=1 "
    "systemd.condition_needs_update=0 modprobe.blacklist=ata_piix,ata_generic,floppy,psmouse,pcspkr "
    # Nothing reaches the disk until a program syncs it, so a pulled plug shows whether it did.
    "rootflags=commit=100000 sysctl.vm.dirty_writeback_centisecs=0"
)


class Pi(NamedTuple):
    model: str
    revision: int
    label: str
    chip_number: int


ZERO_2 = Pi("Raspberry Pi Zero 2 W Rev 1.0", 0x902120, "pinctrl-bcm2835", 0)
PI_5 = Pi("Raspberry Pi 5 Model B Rev 1.0", 0xC04170, "pinctrl-rp1", 15)


class FailedError(Exception):
    """The machine did not do what it should."""


def expect(holds, otherwise):
    if not holds:
        raise FailedError(otherwise)


class Machine:
    def __init__(self, image, folder):
        """`folder` holds CODE, and gets a fresh disk and the logs."""
        self._image, self._folder = image, folder
        self._running = ExitStack()
        self.pi = None
        """What it is running as, if it is on."""
        self.recording = folder / "speaker.wav"
        over_the_image = ("-f", "qcow2", "-F", "raw", "-b", image / "disk")
        subprocess.run(["qemu-img", "create", "-q", *over_the_image, folder / "disk"], check=True)

    def switch_on(self, pi, *, paths="0", spi=True):
        self.pull_the_plug()
        wires = pi._asdict() | {"paths": paths, "spi": int(spi)}
        parameters = " ".join(f'wires.{name}="{value}"' for name, value in wires.items())
        ours, theirs = socket.socketpair()
        ours.settimeout(PATIENCE_SECONDS)
        options = [
            *("-kernel", self._image / "vmlinux", "-initrd", self._image / "initrd.img"),
            *("-append", f"{KERNEL} {parameters}"),
            *("-drive", "file=disk,if=virtio,cache=unsafe"),
            *("-drive", f"file={CODE},if=virtio,format=raw,readonly=on"),
            *("-chardev", "file,id=console,path=console.log,append=on", "-serial", "chardev:console"),
            *("-chardev", f"socket,id=agent,fd={theirs.fileno()}"),
            *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent,name=agent"),
            *("-audiodev", f"wav,id=room,path={self.recording.name}"),
            *("-device", "qemu-xhci,p2=1,p3=1", "-device", "usb-audio,audiodev=room"),
        ]
        with ours, theirs:
            self._qemu = subprocess.Popen(
                [*QEMU, *options], cwd=self._folder, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )
            self._port = self._running.enter_context(ours.makefile("rwb", buffering=0))
            self._answers = self._running.enter_context(ours.makefile("rb"))
        self._running.callback(self._qemu.wait)
        self._running.callback(self._qemu.kill)
        self.pi = pi
        self.shell("true")

    def pull_the_plug(self):
        """What the machine's kernel has not yet written to its disk is lost."""
        self._running.close()
        self.pi = None

    def wait_until_off(self):
        with suppress(subprocess.TimeoutExpired):
            self._qemu.wait(PATIENCE_SECONDS / 4)
        is_off = self._qemu.poll() == 0
        self.pull_the_plug()
        expect(is_off, "the machine stayed on")
        expect(self.console.rstrip().endswith("Power down"), "the machine stopped, but not by powering off")

    @property
    def console(self):
        return (self._folder / "console.log").read_text(errors="replace")

    def ask(self, verb, argument):
        try:
            self._port.write(json.dumps([verb, argument]).encode() + b"\n")
            return json.loads(self._answers.readline())
        except (OSError, ValueError) as error:
            self.pi = None
            raise FailedError(f"the machine does not answer ({error})") from None

    def attempt(self, command):
        """The exit status, and all that was printed."""
        return self.ask("shell", command)

    def shell(self, command):
        status, output = self.attempt(command)
        expect(status == 0, f"'{command}' failed: {output[-1500:].strip()}")
        return output.strip()
