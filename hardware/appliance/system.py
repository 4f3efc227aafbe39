"""The computer being set up. Whatever changes it, says so."""

import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from userfiles.disk import sync_folder
from userfiles.errors import ReedlightError


class System:
    def __init__(self, root: Path, say: Callable[[str], None]) -> None:
        self._root, self.say = root, say
        self.changes = 0

    def path(self, name: str) -> Path:
        return self._root / name.lstrip("/")

    def read(self, name: str) -> bytes | None:
        return self.path(name).read_bytes() if self.path(name).is_file() else None

    def changed(self, sentence: str) -> None:
        self.changes += 1
        self.say(sentence)

    def write(self, name: str, content: bytes, *, program: bool = False) -> None:
        """A power cut leaves the old file or the new."""
        path, old = self.path(name), self.read(name)
        if old == content:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.new")
        # The mode is given here since the boot partition, being FAT, refuses chmod.
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        draft.unlink(missing_ok=True)
        with os.fdopen(os.open(draft, flags, 0o755 if program else 0o644), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
        self.changed(f"{'Wrote' if old is None else 'Changed'} {name}")

    def remove(self, name: str) -> None:
        path = self.path(name)
        if path.exists():
            (shutil.rmtree if path.is_dir() else os.unlink)(path)
            self.changed(f"Removed {name}")

    def ask(self, *command: str | Path) -> str:
        """What a command prints, whatever its exit status."""
        return self._start(command).stdout.strip()

    def run(self, *command: str | Path) -> None:
        done = self._start(command)
        if done.returncode:
            for line in (done.stdout + done.stderr).splitlines()[-15:]:
                self.say(f"  {line}")
            words = " ".join(map(str, command))
            raise ReedlightError(f"'{words}' failed. Put right what it says above, and run this again.")

    def _start(self, command: tuple[str | Path, ...]) -> subprocess.CompletedProcess[str]:
        if shutil.which(command[0]) is None:
            raise ReedlightError(f"{command[0]} is missing. The installer needs Linux with systemd and udev.")
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
        )
