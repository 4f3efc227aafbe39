import world


class NeoPixel:
    def __init__(self, pin, n, bpp=3):
        self._pin, self.buf = pin, bytearray(n * bpp)

    def write(self):
        world.replies.write(f"{self._pin.number} {self.buf.hex()}\n")
