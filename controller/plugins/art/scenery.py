"""Curves and greenery, scattered the same way every time."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, degrees, dist, radians, sin, tau
from random import Random

from hardware.kit.svg import Point, at, box, circle, mix, shape, stroke


def between(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def on_the_way(one: Point, other: Point, *parts: str) -> str:
    """`parts`, which face right, half way from `one` to `other` and facing along."""
    return at(*between(one, other), *parts, turn=degrees(atan2(other[1] - one[1], other[0] - one[0])))


def wavy(one: Point, other: Point, height: float = 12, wavelength: float = 110) -> list[Point]:
    """Points for `line` that wind from `one` to `other`."""
    length = dist(one, other) or 1
    across = (other[1] - one[1]) / length, (one[0] - other[0]) / length
    steps = 12 * max(1, round(length / wavelength))
    straight = ((between(one, other, n / steps), height * sin(tau * n / 12)) for n in range(steps + 1))
    return [(x + across[0] * off, y + across[1] * off) for (x, y), off in straight]


def rounded(corners: Sequence[Point]) -> str:
    """Path data for a closed curve that cuts each corner."""
    middles = [between(corner, corners[(n + 1) % len(corners)]) for n, corner in enumerate(corners)]
    curves = (f"Q{x:.0f} {y:.0f} {u:.0f} {v:.0f}" for (x, y), (u, v) in zip(corners, middles, strict=True))
    return f"M{middles[-1][0]:.0f} {middles[-1][1]:.0f}{''.join(curves)}Z"


def puff(r: float, bumps: int) -> str:
    """Path data for a scalloped round: a bush, or a cloud."""
    ends = [(r * cos(tau * n / bumps), r * sin(tau * n / bumps)) for n in range(bumps + 1)]
    size = dist(ends[0], ends[1]) * 0.6
    return f"M{r:.0f} 0" + "".join(f"A{size:.0f} {size:.0f} 0 0 1 {x:.0f} {y:.0f}" for x, y in ends[1:]) + "Z"


def scatter(width: float, height: float, gap: float, random: Random) -> Iterator[Point]:
    """Evenly but not in rows, from the back to the front."""
    for row in range(int(height / gap) + 1):
        for column in range(int(width / gap) + 1):
            x, y = column + row % 2 / 2 + random.uniform(-0.3, 0.3), row + random.uniform(0.1, 0.7)
            yield round(x * gap), round(y * gap)


def fir(green: str) -> str:
    half = "M0 -46L14 -24H8L21 -4H13L28 18H0Z"
    whole = "M0 -46L14 -24H8L21 -4H13L28 18H-28L-13 -4H-21L-8 -24H-14Z"
    return box(-4, 16, 8, 13, "#4a3220") + shape(whole, green) + shape(half, mix(green, "#06231c", 0.28))


def bush(green: str, shine: float = 0.13) -> str:
    return shape(puff(27, 8), green) + at(-4, -6, shape(puff(16, 6), mix(green, "#e4f0a0", shine)))


def sprig(green: str) -> str:
    leaves = "M0 0Q-14 -16 0 -36Q14 -16 0 0Q6 -21 29 -21Q22 2 0 0Q-22 2 -29 -21Q-6 -21 0 0Z"
    return shape(leaves, green)


def blossom(petal: str, heart: str = "#f5c451") -> str:
    spokes = "".join(f"M0 0L{5 * sin(radians(a)):.1f} {5 * cos(radians(a)):.1f}" for a in range(0, 360, 72))
    return stroke(spokes, petal, 5) + circle(0, 0, 2.4, heart)
