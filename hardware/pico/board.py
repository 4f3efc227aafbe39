"""Keeps a Pico set up and lit, whatever happens to the cable."""

import os
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic, sleep

from serial import Serial, SerialTimeoutException

from hardware.debounce import DEBOUNCE_MS
from hardware.lapses import Lapse, Lapses
from hardware.leds import Painter, in_wire_order
from hardware.panel import Panel
from hardware.pico.playback import Playback
from hardware.pico.ports import Finder, Picos, close_port, find_picos, open_port
from hardware.pico.protocol import (
    CLOCK_PERIOD_MS,
    HEARTBEAT_MS,
    VERSION,
    LineReader,
    PicoState,
    Session,
    frame_line,
    line,
)
from hardware.signals import Frame
from userfiles.errors import ReedlightError, quoted

SILENCE_MS = 2000
RETRY_MS = 500
_PING, _STOP = line("ping"), line("stop")
_SOFT_RESET = b"\x04"
_UNPLUGGED = "the Pico is unplugged: put its USB cable back, and the game will go on."
_UPDATE = "run 'reedlight firmware'"


def _in_thread(job: Callable[[], None]) -> None:
    Thread(target=job, name="pico", daemon=True).start()


def _why_refused(panel: Panel, words: str) -> str:
    if "does not exist" in words:
        # The host has checked the pins, so this is another model, or firmware that knows only a Pico's.
        model = panel.pins("pico").title("pico")
        return f"lacks pins of the {model} that the panel is for: change its [pico] table, or {_UPDATE}"
    return f"has older firmware, which refused {quoted(words)}: {_UPDATE}"


class PicoBoard:
    def __init__(
        self,
        panel: Panel,
        port: str | None = None,
        *,
        find: Finder = find_picos,
        aside: Callable[[Callable[[], None]], None] = _in_thread,
    ) -> None:
        """Waits for a Pico to answer. Later, `aside` runs whatever can stall: closing and opening ports."""
        self.panel = panel
        self.trouble: str | None = None
        self._session = Session(panel, os.urandom(3).hex())
        self._painter, self._playback = Painter(panel), Playback()
        self._lapses = Lapses(panel)
        self._last_lapses: tuple[Lapse, ...] = ()
        self._buttons = sum(1 << bit for bit, switch in panel.switches.items() if switch.kind != "reed")
        self._picos, self._aside = Picos(port, find), aside
        self._port: Serial | None = None
        self._opened: SimpleQueue[Serial | None] = SimpleQueue()
        self._attempts = 0
        self._retry_at: int | None = None
        self._closed = self._live = self._woken = False
        self._reader = LineReader()
        self._pixels = bytes(3 * len(panel.leds))
        self._sent: bytes | None = None
        self._awaited: bytes | None = None
        self._shown: bytes | None = None
        """The last frame that the Pico has acknowledged, unless one has been lost since."""
        self._now = self._heard_at = self._spoke_at = self._pico_ms = 0
        self._first_contact()
        self._epoch: int | None = None

    def scan(self, now_ms: int) -> int:
        if self._epoch is None:
            self._epoch = now_ms - self._now
        self._now = now_ms - self._epoch
        if self._port is None and not self._closed:
            self._reconnect()
        if self._port is not None:
            self._converse(self._port)
        return self._playback.reading(now_ms)

    def show(self, frame: Frame, brightness: float) -> None:
        self._pixels = self._painter.pixels(frame, brightness)
        self._send_frame()

    def close(self) -> None:
        self._closed = True
        self._write(_STOP)
        close_port(self._port)
        self._port, self._live = None, False
        self._close_unwanted()

    def _first_contact(self) -> None:
        for name in self._picos.ports():
            try:
                self._adopt(open_port(name))
            except ReedlightError as error:
                self.trouble = error.cause
                continue
            start = monotonic() - self._now / 1000
            while self._port is not None and not self._live:
                sleep(0.002)
                self._now = int((monotonic() - start) * 1000)
                self._converse(self._port)
            if self._live and (absent := self._lapses.absent(self._last_lapses)):
                self.close()
                raise ReedlightError(absent)
            if self._live:
                return
        raise ReedlightError(self.trouble or _UNPLUGGED)

    def _adopt(self, port: Serial) -> None:
        self._port, self._reader, self._retry_at = port, LineReader(), None
        self._heard_at, self._woken = self._now, False
        self._write(self._session.setup)

    def _converse(self, port: Serial) -> None:
        try:
            data = port.read(4096)
        except OSError:
            self._lose(_UNPLUGGED)
            return
        for body in self._reader.feed(data) if data else ():
            if self._port is not None:
                self._hear(body, port)
        if self._port is not None and self._now - self._heard_at >= SILENCE_MS:
            self._lose(f"the Pico on {port.name} does not answer: replug it, or {_UPDATE}.")
        beat = self._now - self._spoke_at >= HEARTBEAT_MS
        if beat and self._awaited is not None:
            self._sent = self._awaited = self._shown = None  # The frame was lost on its way.
        if not self._send_frame() and beat:
            self._write(_PING if self._live else self._session.setup)

    def _hear(self, body: str, port: Serial) -> None:
        verb, _, rest = body.partition(" ")
        if state := self._session.state(body):
            self._accept(state)
        elif verb == "hello" and rest == VERSION:
            self._live, self._heard_at = False, self._now
            self._write(self._session.setup)
        elif verb == "hello":
            versions = f"speaks protocol {quoted(rest)}, not {VERSION}"
            self._lose(f"the Pico on {port.name} {versions}: {_UPDATE}.")
        elif verb == "refused" and rest.startswith("setup"):
            self._lose(f"the Pico on {port.name} {_why_refused(self.panel, rest)}.")
        elif verb == "refused":
            self._lose(f"the Pico on {port.name} {_why_refused(self.panel, rest)}, and start again.")
            self._retry_at = None  # It would take the set-up and refuse the next frame, without end.
        elif verb in ("setup", "ping", "leds", "patch") and not self._woken:
            # Only the Python prompt echoes. Some other program has interrupted the firmware.
            self._woken = True
            self._write(_SOFT_RESET)

    def _accept(self, state: PicoState) -> None:
        if not self._live:
            self._sent = self._awaited = self._shown = None
        if self._awaited is not None and state.lit == crc32(self._awaited):
            self._shown, self._awaited = self._awaited, None
        self._live, self._heard_at, self._last_lapses = True, self._now, state.lapses
        self._pico_ms += (state.clock_ms - self._pico_ms) % CLOCK_PERIOD_MS
        self._playback.record(self._lapses.steady(state.closed, state.lapses, self._pico_ms), self._pico_ms)
        self.trouble = self._lapses.trouble

    def _send_frame(self) -> bool:
        """One frame travels at a time and the newest wins, so the lights never fall behind."""
        if not self._live or self._awaited is not None or self._pixels == self._sent:
            return False
        wire = in_wire_order(self._pixels, self.panel.order)
        self._sent, self._awaited = self._pixels, wire
        self._write(frame_line(wire, self._shown))
        return True

    def _write(self, data: bytes) -> None:
        if self._port is not None:
            self._spoke_at = self._now
            try:
                # What did not get through is sent again at the next heartbeat.
                with suppress(SerialTimeoutException):
                    self._port.write(data)
            except OSError:
                self._lose(_UNPLUGGED)

    def _lose(self, why: str) -> None:
        self.trouble, self._retry_at = why, self._now + RETRY_MS
        # Pieces stay where they were last seen, but a tap must not turn into a long press.
        self._pico_ms += DEBOUNCE_MS + 1
        self._playback.let_go(self._buttons, self._pico_ms)
        port, self._port, self._live = self._port, None, False
        self._aside(lambda: close_port(port))

    def _reconnect(self) -> None:
        if self._retry_at is not None and self._now >= self._retry_at:
            self._retry_at = None
            self._aside(self._search)
        if not self._opened.empty():
            if port := self._opened.get():
                self._adopt(port)
            else:
                self._retry_at = self._now + RETRY_MS

    def _search(self) -> None:
        port = None
        self._attempts += 1
        # A port is often busy or forbidden for a moment after it appears: the next try will do.
        with suppress(ReedlightError):
            names = self._picos.ports()
            port = open_port(names[self._attempts % len(names)])
        self._opened.put(port)
        if self._closed:
            self._close_unwanted()

    def _close_unwanted(self) -> None:
        with suppress(Empty):
            close_port(self._opened.get_nowait())
