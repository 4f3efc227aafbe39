"""Two chips, as their data sheets describe them. This imports nothing, so it runs on MicroPython too."""

IODIR, IPOL, IOCON, GPPU, INTF, INTCAP, GPIO, OLAT = 0, 1, 5, 6, 7, 8, 9, 10
"""An MCP23017's kinds of register. Each port has one of each, but both share IOCON."""
KINDS = 11
BANK, SEQOP = 0x80, 0x20
"""Bits of IOCON."""


class Mcp23017:
    """The registers of an expander."""

    def __init__(self) -> None:
        self.is_connected = True
        self.reset()

    def reset(self) -> None:
        """As at power-on: all pins are inputs, with no pull-ups."""
        self.ports = [[0xFF] + [0] * (KINDS - 1) for _ in "AB"]
        self._pointer = 0

    def write(self, data: bytes) -> None:
        """One I2C write. Its first byte sets the address pointer."""
        self._pointer = data[0]
        for byte in data[1:]:
            port, kind = self._next()
            if kind == IOCON:
                self.ports[0][kind] = self.ports[1][kind] = byte & 0xFE
            elif kind not in (INTF, INTCAP) and kind < KINDS:
                self.ports[port][OLAT if kind == GPIO else kind] = byte

    def read(self, count: int, grounded: int) -> list[int]:
        """One I2C read, while switches hold the pins of the mask `grounded` low. GPA0 is its lowest bit."""
        data = []
        for _ in range(count):
            port, kind = self._next()
            registers = self.ports[port]
            if kind == GPIO:
                # A floating input may read either way. This takes the worse: low, like a magnet.
                inputs = (registers[GPPU] & ~(grounded >> 8 * port)) ^ registers[IPOL]
                data.append(inputs & registers[IODIR] | registers[OLAT] & ~registers[IODIR])
            else:
                data.append(registers[kind] if kind < KINDS else 0)
        return data

    def _next(self) -> tuple[int, int]:
        """The port and the kind of register at the pointer, which then moves on."""
        at, iocon = self._pointer, self.ports[0][IOCON]
        if iocon & BANK:
            self._pointer = at if iocon & SEQOP else {0x0A: 0x10, 0x1A: 0}.get(at, at + 1)
            return at >> 4 & 1, at & 0x0F
        self._pointer = at ^ 1 if iocon & SEQOP else (at + 1) % (2 * KINDS)
        return at & 1, at >> 1


class ShiftRegister:
    """A chain of 74HC594s or 74HC595s. Bit 0 is the first chip's QA."""

    def __init__(self, chips: int) -> None:
        self._all = (1 << 8 * chips) - 1
        self._stages = self.outputs = self._all  # Undefined at power-on.
        self._data = self._clock = self._latch = False

    def drive(self, data: bool, clock: bool, latch: bool) -> None:
        """A rising edge takes what was there before it, and not what changes along with it."""
        if latch and not self._latch:
            self.outputs = self._stages
        if clock and not self._clock:
            self._stages = (self._stages << 1 | self._data) & self._all
        self._data, self._clock, self._latch = data, clock, latch
