"""The flight recorder: raw readings, kept as a table script that replays them on any computer."""

import threading
from contextlib import suppress
from pathlib import Path

from controller.storage.journal import layout_file
from controller.storage.settings import format_settings
from controller.storage.worker import Worker
from controller.table.core import Core
from engine.record import as_text, format_record
from hardware.debounce import SCAN_MS, bits
from hardware.panel import BUILT_IN_PANELS, Panel, load_panel

STRETCH_CHARACTERS = 256 * 1024
"""A new stretch starts at the first calm moment after this, and at twice this whatever is going on."""
FLUSH_MS = 500
LATEST, EARLIER = "flight-latest.txt", "flight-earlier.txt"


class FlightRecorder:
    """Keeps two stretches. Each starts with all that is needed to set a board up as it then was."""

    def __init__(self, folder: Path, panel: Panel, core: Core, worker: Worker) -> None:
        self._folder, self._panel, self._core, self._worker = folder, panel, core, worker
        self.deadline: int | None = None
        self._size = self._at_ms = 0
        self._lock = threading.Lock()
        self._unwritten: list[str] = []
        self._is_new = self._is_broken = False

    def is_full(self, *, switches_at_rest: bool) -> bool:
        """Starting afresh drops what is under way, so it waits for as calm a moment as it can get."""
        quiet = switches_at_rest and not self._core.buttons.any_down
        return self._size > STRETCH_CHARACTERS * (2 if not quiet else 1 if self._core.is_calm else 1.5)

    def begin(self, readings: int) -> None:
        core = self._core
        seed = core.restart_point()
        lines = [
            "# reedlight's latest readings. Replay them with: reedlight sim --script FILE",
            f"with seed {seed}",
        ]
        lines += ["with screen"] * core.has_screen + ["with menu"] * (core.modes.state == "menu")
        lines += [f"with overruled {cell}" for cell in core.reeds.cells(core.reeds.overruled)]
        lines += [
            f"with unsure {cell}" for cell in core.reeds.cells(core.play.referee.unsure if core.play else 0)
        ]
        for name, text in self._files().items():
            lines += [f"with file {name} {row}" for row in text.splitlines() if row.strip()]
        if self._panel.name in BUILT_IN_PANELS and self._panel == load_panel(self._panel.name):
            lines.append(f"with panel {self._panel.name}")
        lines += self._switch_lines(0, readings) + ["wait 50"] * (core.now_ms > 0)
        with self._lock:
            self._unwritten, self._is_new = lines, True
        self._size, self._at_ms = 0, core.now_ms
        self.flush()

    def _files(self) -> dict[str, str]:
        core, files, layouts = self._core, {}, {}
        if self._panel.name not in BUILT_IN_PANELS or self._panel != load_panel(self._panel.name):
            from hardware.panel_text import panel_text

            files["panel.toml"] = panel_text(self._panel)
        for game in core.menu.games:
            own = layout_file(game.layout)
            files |= [own] if own else []
            layouts[game.rules.name] = own[0] if own else game.layout.name
        files["settings.toml"] = format_settings(core.settings._replace(layouts=layouts))
        if core.play:
            own = layout_file(core.play.game.layout)
            files |= [own] if own else []
            files["record.txt"] = format_record(core.play.match, own[0] if own else None)
        return files

    def _switch_lines(self, before: int, after: int) -> list[str]:
        lines = []
        for bit in bits(before ^ after):
            if switch := self._panel.switches.get(bit):
                closed = after >> bit & 1
                reed = f"stuck {switch.name} {'closed' if closed else 'open'}"
                lines.append(reed if switch.kind == "reed" else f"{'down' if closed else 'up'} {switch.name}")
        return lines

    def readings(self, before: int, after: int, now_ms: int) -> None:
        """A script's hands move just before the scan that sees them."""
        self.note(self._switch_lines(before, after), now_ms - SCAN_MS)

    def note(self, lines: list[str], at_ms: int) -> None:
        if at_ms > self._at_ms:
            lines, self._at_ms = [f"wait {at_ms - self._at_ms}", *lines], at_ms
        self._size += sum(map(len, lines)) + len(lines)
        with self._lock:
            self._unwritten += lines
        self.deadline = self.deadline or at_ms + FLUSH_MS

    def flush(self) -> None:
        self.deadline = None
        self._worker.post("flight", self._write)

    def _write(self) -> None:
        with self._lock:
            lines, is_new = self._unwritten, self._is_new
            self._unwritten, self._is_new = [], False
        latest = self._folder / LATEST
        try:
            if is_new:
                self._is_broken = False
                with suppress(FileNotFoundError):
                    latest.replace(self._folder / EARLIER)
            if not self._is_broken:
                with latest.open("a", encoding="utf-8") as file:
                    file.write(as_text(lines))
        except OSError:
            # A stretch with a gap would replay wrongly. The journal warns about the disk.
            self._is_broken = True
