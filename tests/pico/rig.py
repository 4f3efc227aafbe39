"""The real PicoBoard and the real firmware on real MicroPython, joined by a pty, on a virtual clock.

`PicoRig(panel)` has the hands and eyes of a VirtualBoard, and `pull()`, `plug()` and `reset()`.
"""

import os
import select
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from hardware.bundled import bundled
from hardware.debounce import SCAN_MS
from hardware.pico import PicoBoard
from hardware.pico.protocol import HEARTBEAT_MS
from hardware.virtual import Model, chips
from hardware.wiring import Bus, Register
from tests.needs import program

fcntl, termios, tty = (
    pytest.importorskip(name, reason="ptys are POSIX only") for name in ("fcntl", "termios", "tty")
)

TICKS_PERIOD = 1 << 30
MOST_READABLE = 1000
"""Any system's pty offers its reader this many bytes at once."""
_MODELS = Path(__file__).with_name("model"), Path(chips.__file__).parent
_LOCK_STEP = "import sys, lock_step; sys.modules['time'] = lock_step; import main"


class Cable:
    """A pty. The host opens `name`, and the Pico has `pico_end`."""

    def __init__(self):
        self.pico_end, self.host_end = os.openpty()
        tty.setraw(self.host_end)
        self.name = os.ttyname(self.host_end)

    def deliver(self):
        """Returns once the host's next read will get all that the Pico has written.

        The kernel carries bytes across in the background, and waits for them only if the reader has none
        yet. With an older line unread, a read can miss a newer one. So this takes all of them out, and
        counts them back in.
        """
        written = b""
        while select.select([self.host_end], [], [], 0)[0]:
            written += os.read(self.host_end, 4096)
        if written:
            os.write(self.pico_end, written)
            while self._readable() < min(len(written), MOST_READABLE):
                os.sched_yield()

    def _readable(self):
        return int.from_bytes(fcntl.ioctl(self.host_end, termios.FIONREAD, bytes(4)), sys.byteorder)

    def close(self):
        os.close(self.pico_end)
        os.close(self.host_end)


class Wires:
    """Takes the place of the virtual board's circuit, and tells the modelled `machine` what conducts."""

    def __init__(self):
        self._paths, self._loose = {}, set()
        self._making = True

    def connect(self, switch, paths, *, loose=False):
        self._paths[switch] = paths
        (self._loose.add if loose else self._loose.discard)(switch)

    def describe(self):
        self._making = not self._making
        closed = [paths for switch, paths in self._paths.items() if self._making or switch not in self._loose]
        return " ".join(f"{start} {end}" for paths in closed for start, end in paths)


def _parts(built):
    """Tells model/world.py which board it is, and which chips it has."""
    pins = built.pins("pico")
    parts = {"RIG_MACHINE": f"{'Arduino' if pins.model else 'Raspberry Pi'} {pins.title('pico')} with RP2040"}
    match built.plan("pico").chips:
        case Bus(sda, scl, addresses):
            parts["RIG_BUS"] = " ".join(map(str, (sda, scl, *addresses)))
        case Register() as lines:
            parts["RIG_REGISTER"] = " ".join(map(str, lines))
    return parts


class Pico(Model):
    """A board with the firmware on its Pico, and no host yet. Its clock wraps after three seconds."""

    def __init__(self, built, *, lock_step=True):
        self._parts = _parts(built)
        self._micropython = program("micropython")
        super().__init__(replace(built, host="pico"), Wires())
        self.cable = Cable()
        self.plugged = True
        self._lock_step = lock_step
        self._boot()

    def find(self):
        return {self.cable.name: "e660"} if self.plugged else {}

    def run(self, ms=0, *, hands=True):
        """Let time pass in one leap, and wait until the firmware has nothing left to do."""
        if not self.plugged:
            return
        wiring = self.circuit.describe() if hands else self._wiring
        # What hands have done is seen now, as on the virtual board, whatever the phase of the scan.
        self._ticks += ms if wiring == self._wiring else max(ms, SCAN_MS)
        self._command(wiring)
        while self.watch():
            pass
        self.cable.deliver()

    def watch(self):
        """Wait for the strip's next frame. False if the firmware takes a nap first."""
        reply = self._replies.readline()
        assert reply, "the firmware has crashed"
        if words := reply.split():
            assert int(words[0]) == self.built.pins("pico").led
            self.latch(bytes.fromhex(words[1]))
        return bool(words)

    def meddle(self, statement):
        """Run this in model/world.py before time next passes."""
        self._commands.write(f"! {statement}\n")

    def reset(self):
        self._power_off()
        self._boot()

    def pull(self):
        """The Pico loses its power. The strip has its own, and keeps its last frame."""
        self._power_off()
        old, self.cable, self.plugged = self.cable, Cable(), False
        old.close()

    def plug(self):
        """It comes back under another name."""
        self.plugged = True
        self._boot()

    def close(self):
        if self.cable:
            self._power_off()
            self.cable.close()
            self.cable, self.plugged = None, False

    def _boot(self):
        (commands, to_pico), (from_pico, replies) = os.pipe(), os.pipe()
        self.process = subprocess.Popen(
            [
                self._micropython,
                "-X",
                "heapsize=200k",
                "-c",
                _LOCK_STEP if self._lock_step else "import main",
            ],
            stdin=self.cable.pico_end,
            stdout=self.cable.pico_end,
            pass_fds=(commands, replies),
            env={
                "MICROPYPATH": ":".join(map(str, (bundled("firmware"), *_MODELS))),
                **self._parts,
                "RIG_COMMANDS": str(commands),
                "RIG_REPLIES": str(replies),
            },
        )
        os.close(commands)
        os.close(replies)
        self._commands, self._replies = os.fdopen(to_pico, "w", buffering=1), os.fdopen(from_pico)
        self._ticks, self._wiring = TICKS_PERIOD - 3000, None
        if self._lock_step:
            self.run()
        else:
            self._command(self.circuit.describe())

    def _command(self, wiring):
        self._commands.write(f"{self._ticks}\n" if wiring == self._wiring else f"{self._ticks} = {wiring}\n")
        self._wiring = wiring

    def _power_off(self):
        self.process.kill()
        self.process.wait()
        self._commands.close()
        self._replies.close()


class PicoRig(Pico):
    """A Board. The clock may leap any distance: the heartbeats in between are run."""

    def __init__(self, panel, built=None, *, named=False):
        super().__init__(built or panel)
        self._named, self._now = named, None
        self.connect(panel)

    def connect(self, panel):
        """Open a PicoBoard, whose wait for a first answer is the only thing here on the real clock."""
        self.panel = panel
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("hardware.pico.board.sleep", lambda _: self.run())
            port = self.cable.name if self._named else None
            self.board = PicoBoard(panel, port, find=self.find, aside=lambda job: job())

    @property
    def trouble(self):
        return self.board.trouble

    def scan(self, now_ms):
        if self._now is None:
            self._now = now_ms
        while now_ms - self._now > HEARTBEAT_MS:
            self._step(self._now + HEARTBEAT_MS, hands=False)
        return self._step(now_ms, hands=True)

    def show(self, frame, brightness):
        self.board.show(frame, brightness)
        self.run(hands=False)
        if self._now is not None:
            self.board.scan(self._now)
            self.run(hands=False)

    def close(self):
        self.board.close()
        self.run()
        super().close()

    def _step(self, now_ms, hands):
        self.run(now_ms - self._now, hands=hands)
        self._now = now_ms
        return self.board.scan(now_ms)
