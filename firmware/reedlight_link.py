"""Lines of `#WORDS*CRC32` over the USB serial port."""

import select
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

LONGEST_LINE = 1700
BYTES_AT_ONCE = 64
"""A whole frame takes several scans to read, so reading stops this often for the clock to be looked at."""


def checksum(data: "bytes | bytearray") -> bytes:
    return f"{crc32(data):08x}".encode()


class Link:
    def __init__(self, source: "Any", sink: "BinaryIO") -> None:
        self._source, self._sink = source, sink
        self._poll = select.poll()
        self._poll.register(source, select.POLLIN)
        self._chunk = memoryview(bytearray(BYTES_AT_ONCE))
        self._slots = [self._chunk[at : at + 1] for at in range(BYTES_AT_ONCE)]
        self._line: bytes | None = None  # None outside a line.
        self._ready: list[list[bytes]] = []
        self.busy = False
        """Whether more may be waiting."""

    def send(self, *words: bytes) -> None:
        body = b" ".join(words)
        self._sink.write(b"#" + body + b"*" + checksum(body) + b"\r\n")

    def receive(self) -> list[bytes] | None:
        """The words of the next sound line, once all of it has come."""
        if not self._ready:
            count = self._read()
            self.busy = count > 0
            if count:
                self._take(bytes(self._chunk[:count]))
        return self._ready.pop(0) if self._ready else None

    def _read(self) -> int:
        # The port cannot say how much is waiting, and a longer read would hang on half a line.
        # So this loop runs for each byte, and leaves all else to methods that are written in C.
        poll, read, count = self._poll.ipoll, self._source.readinto, 0
        for slot in self._slots:
            for _ in poll(0):
                count += read(slot)
                break
            else:
                break
        return count

    def _take(self, chunk: bytes) -> None:
        pieces = chunk.replace(b"\r", b"\n").split(b"\n")
        for piece in pieces[:-1]:
            self._extend(piece)
            words = self._line and _checked(self._line)
            self._line = None
            if words:
                self._ready.append(words)
        self._extend(pieces[-1])

    def _extend(self, piece: bytes) -> None:
        start = piece.rfind(b"#")
        if start >= 0:
            self._line = piece[start + 1 :]
        elif self._line is not None:
            self._line = self._line + piece if len(self._line) + len(piece) <= LONGEST_LINE else None


def _checked(line: bytes) -> list[bytes] | None:
    body = line[:-9]
    return body.split(b" ") if line[-9:] == b"*" + checksum(body) else None
