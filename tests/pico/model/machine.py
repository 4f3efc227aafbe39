import world


class Pin:
    """As on the rp2 port. An input without a pull-up reads low, as a floating pin may."""

    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP = 1

    def __init__(self, number, mode=None, pull=None, *, value=None):
        if not 0 <= number < world.GROUND:
            raise ValueError("invalid pin")
        self.number, self._mode, self._pull = number, mode, pull
        if value is not None:
            self(value)

    def __call__(self, value=None):
        if value is None:
            return int(self._pull == Pin.PULL_UP and self.number not in world.low)
        assert self._mode == Pin.OPEN_DRAIN, "a line that is driven high can be shorted"
        (world.grounded.discard if value else world.grounded.add)(self.number)
        return world.solve()
