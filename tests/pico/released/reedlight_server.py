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
        self._tag = self._lit = b""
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
        if self._wiring and (answer or ticks_diff(now, self._scanned) >= SCAN_MS):
            masks, self._scanned = self._wiring.scan(), now
            if answer or masks != self._masks or ticks_diff(now, self._reported) >= HEARTBEAT_MS:
                self._masks, self._reported = masks, now
                reading = ",".join([f"{mask:x}" for mask in masks]).encode()
                self._link.send(b"state", self._tag, f"{now & 0xFFFF:04x}".encode(), self._lit, reading)
        return self._link.busy

    def release(self) -> None:
        if self._wiring:
            self._wiring.show(self._wiring.dark)
        self._wiring = None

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
        elif verb != b"ping":
            raise ValueError("unknown message")
        return verb != b"ping"

    def _set_up(self, words: list[bytes]) -> None:
        tag, pulled, read, settle_us, led, count, size = words
        if self._wiring and tag == self._tag:
            return  # The host asked twice: the lights must not blink.
        self.release()
        wiring = Wiring(_numbers(pulled), _numbers(read), int(settle_us), int(led), int(count), int(size))
        self._wiring, self._tag = wiring, tag
        self._show(wiring, wiring.dark)

    def _show(self, wiring: Wiring, wire: bytes) -> None:
        wiring.show(wire)
        self._lit = checksum(wire)


def _numbers(word: bytes) -> list[int]:
    return [int(number) for number in word.split(b",")]
