"""Lines of `#WORDS*CRC32` over the USB serial port."""

import select
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

LONGEST_LINE = 1700
BYTES_AT_ONCE = 32
"""A frame takes several scans to read, so reading stops this often for the clock to be looked at."""


def checksum(data: bytes) -> bytes:
    return f"{crc32(data):08x}".encode()


class Link:
    def __init__(self, source: "Any", sink: "BinaryIO") -> None:
        self._source, self._sink = source, sink
        self._poll = select.poll()
        self._poll.register(source, select.POLLIN)
        self._byte = bytearray(1)
        self._line = bytearray(LONGEST_LINE)
        self._length = -1  # Outside a line.
        self.busy = False
        """Whether more may be waiting."""

    def send(self, *words: bytes) -> None:
        body = b" ".join(words)
        self._sink.write(b"#" + body + b"*" + checksum(body) + b"\r\n")

    def receive(self) -> list[bytes] | None:
        """The words of the next sound line, once all of it has come."""
        # The port cannot say how much is waiting, and a longer read would hang on half a line.
        poll, read, byte, line = self._poll.ipoll, self._source.readinto, self._byte, self._line
        for _ in range(BYTES_AT_ONCE):
            self.busy = False
            for _port in poll(0):
                self.busy = bool(read(byte))
            if not self.busy:
                break
            code, length = byte[0], self._length
            if code == 35:  # "#"
                self._length = 0
            elif code == 13 or code == 10:
                self._length = -1
                if length > 0:
                    return _checked(bytes(line[:length]))
            elif 0 <= length < LONGEST_LINE:
                line[length] = code
                self._length = length + 1
            else:
                self._length = -1
        return None


def _checked(line: bytes) -> list[bytes] | None:
    body = line[:-9]
    return body.split(b" ") if line[-9:] == b"*" + checksum(body) else None
