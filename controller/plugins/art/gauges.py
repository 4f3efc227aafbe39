"""Lamps are small, dim signs beside their LEDs, so that nobody stands on one or presses it."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import dist

from controller.plugins.art.signs import NIGHT
from controller.plugins.art.spaces import LED
from hardware.kit.grid import CELL
from hardware.kit.svg import Point, at, box, circle, tag

SIGN_AT, SIGN_SCALE, SIGN_OPACITY = (5, -27), 0.46, 0.85
SOCKET_R = 11
GROUND, GROUND_BOX = "#0a181d", (-24, -54, 78, 52)


def gauge(sign: str, colour: str) -> str:
    """Round the point where a piece would stand, if its cell were a space."""
    small = tag("g", at(*SIGN_AT, sign, scale=SIGN_SCALE), opacity=SIGN_OPACITY)
    return small + circle(*LED, SOCKET_R + 2, colour)


def quiet_ground(lamps: Sequence[Point]) -> str:
    """A dark patch under each lamp, which runs on to those beside, above and below it."""
    left, top, width, height = GROUND_BOX

    def patch(one: Point, other: Point) -> str:
        (x, far_x), (y, far_y) = sorted((one[0], other[0])), sorted((one[1], other[1]))
        return box(x + left, y + top, far_x - x + width, far_y - y + height, GROUND, r=height / 2)

    def is_block(one: Point, other: Point) -> bool:
        return dist(one, other) < 1.5 * CELL and (one[0], other[1]) in lamps and (other[0], one[1]) in lamps

    return "".join(patch(*pair) for pair in combinations_with_replacement(lamps, 2) if is_block(*pair))


def socket(*, is_spare: bool) -> str:
    """A dark surround makes the faintest glow show. A spare LED is lit only by animations."""
    return circle(*LED, SOCKET_R - 3 * is_spare, NIGHT)
