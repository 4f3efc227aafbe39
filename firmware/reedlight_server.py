"""Does what the host asks, tells it what the switches do, and goes dark without it."""

from binascii import a2b_base64
from time import ticks_diff, ticks_ms

from reedlight_link import Link, checksum
from reedlight_wiring import Wiring

VERSION = b"1"
SCAN_MS = 5
HEARTBEAT_MS = 250
SILENCE_MS = 2000


class Server:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._wiring: Wiring | None = None
        self._tag = self._lit = self._reading = b""
        self._masks: list[int] = []
        self._heard = self._scanned = self._reported = ticks_ms()
        link.send(b"hello", VERSION)

    def step(self) -> bool:
        """Do what is due. True if there may be more to do at once."""
        words = self._link.receive()
        now = ticks_ms()
        answer = False
        if words:
            self._heard = now
            try:
                answer = self._obey(words[0], words[1:])
            except ValueError as error:
                self._link.send(b"refused", words[0][:8], str(error).encode())
        if self._wiring and ticks_diff(now, self._heard) >= SILENCE_MS:
            self.release()
            self._link.send(b"hello", VERSION)
        if self._wiring:
            if not self._masks or ticks_diff(now, self._scanned) >= SCAN_MS:
                self._scanned = now
                answer = self._scan(self._wiring) or answer
            if answer or ticks_diff(now, self._reported) >= HEARTBEAT_MS:
                self._reported = now
                clock = now & 0xFFFF  # type: ignore[operator]  # The stubs hide that ticks are ints.
                self._link.send(b"state", self._tag, f"{clock:04x}".encode(), self._lit, self._reading)
        return self._link.busy

    def release(self) -> None:
        if self._wiring:
            self._wiring.show(self._wiring.dark)
        self._wiring = None

    def _scan(self, wiring: Wiring) -> bool:
        """True if a switch has changed."""
        masks = wiring.scan()
        if masks == self._masks:
            return False
        self._masks, self._reading = masks, ",".join([f"{mask:x}" for mask in masks]).encode()
        return True

    def _obey(self, verb: bytes, words: list[bytes]) -> bool:
        """True if the host is owed a `state` line."""
        if verb == b"stop":
            self.release()
        elif verb == b"setup" and words[:1] == [VERSION]:
            self._set_up(words[1:])
        elif verb == b"setup" or not self._wiring:
            self.release()
            self._link.send(b"hello", VERSION)
        elif verb == b"leds" and len(words) == 1:
            self._show(self._wiring, a2b_base64(words[0]))
        elif verb == b"patch" and len(words) == 1:
            self._show(self._wiring, _patched(self._wiring.shown(), a2b_base64(words[0])))
        elif verb != b"ping":
            raise ValueError("unknown message")
        return verb != b"ping"

    def _set_up(self, words: list[bytes]) -> None:
        if self._wiring and words[:1] == [self._tag]:
            return  # The host asked twice: the lights must not blink.
        self.release()
        wiring = Wiring(words[1:])
        self._wiring, self._tag, self._masks = wiring, words[0], []
        self._show(wiring, wiring.dark)

    def _show(self, wiring: Wiring, wire: "bytes | bytearray") -> None:
        wiring.show(wire)
        self._lit = checksum(wire)


def _patched(wire: bytearray, runs: bytes) -> bytearray:
    """Each run is the number of bytes to skip, the number to replace, and those."""
    at = place = 0
    while at + 1 < len(runs):
        start = place + runs[at]
        count = runs[at + 1]
        place, at = start + count, at + 2 + count
        if place > len(wire):
            raise ValueError("the patch does not fit the strip")
        wire[start:place] = runs[at - count : at]
    if at != len(runs):
        raise ValueError("the patch is cut short")
    return wire
