"""`./run-tests long` runs the same tests as `./run-tests`, with more games in those that play many."""

import os


def usually(usual, *, long):
    return long if os.environ.get("TIER") == "long" else usual
