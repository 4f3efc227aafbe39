"""A stream of mono, 16-bit samples to a sound card, through ALSA's `aplay`."""

import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress

from hardware.sound import SoundOutput, how_to_choose
from userfiles.errors import ReedlightError

BUFFER_US = 80_000
"""What the card holds. aplay reads a quarter of it at a time."""
PATIENCE_SECONDS = 5
ONE_PAGE = 4096


def find_aplay() -> str | None:
    return shutil.which("aplay") if sys.platform == "linux" else None


class Stream:
    """Each method raises ReedlightError if the card is not there, is in use or has gone."""

    def __init__(self, program: str, output: SoundOutput, rate: int) -> None:
        import fcntl

        self.output = output
        command = [program, "--quiet", "--file-type=raw", "--format=S16_LE", "--channels=1", f"--rate={rate}"]
        command += [f"--buffer-time={BUFFER_US}", *([f"--device={output.device}"] if output.device else [])]
        try:
            # Not a pipe, which its lines about underruns would fill in the end.
            self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
            self._aplay = subprocess.Popen(
                command, 0, stdin=subprocess.PIPE, stderr=self._complaints, env=os.environ | {"LC_ALL": "C"}
            )
        except OSError as error:
            raise self._silence(str(error.strerror)) from None
        assert self._aplay.stdin
        self._pipe = self._aplay.stdin
        # A pipe of one page counts as writable only when it is empty, so the card sets the pace, and one
        # block waits at most. At its usual size it would hold a second and a half.
        with suppress(OSError):
            fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, ONE_PAGE)

    def _silence(self, reason: str) -> ReedlightError:
        return ReedlightError(f"no sound comes from {self.output.title} ({reason}): {how_to_choose()}.")

    def write(self, block: bytes) -> None:
        """Returns when the card is ready for another. If it raises, the stream is closed."""
        with suppress(BrokenPipeError):
            self._pipe.write(block)
            if select.select([], [self._pipe], [], PATIENCE_SECONDS)[1] and self._aplay.poll() is None:
                return
        self.close()
        raise self._silence("it has stopped playing")

    def close(self) -> None:
        """Lets the card play what it has been given."""
        with self._complaints, self._aplay:
            self._pipe.close()
            try:
                self._aplay.wait(PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                self._aplay.kill()
                raise self._silence("it has stopped playing") from None
            if status := self._aplay.returncode:
                self._complaints.seek(0)
                said = re.findall(
                    r"(?m)^aplay: \w+:\d+: (.+)", self._complaints.read().decode(errors="replace")
                )
                raise self._silence(said[-1] if said else f"aplay ended with {status}")
