"""Spaces that lie too close for their magnets."""

from collections.abc import Iterable
from itertools import combinations
from math import dist
from typing import NamedTuple

from hardware.panel import Panel

MAGNET_ROOM_MM = 30
"""A 10 × 2 mm magnet can close a keen reed (1 mT) from 25 mm, and no piece stands dead centre."""


class Crowded(NamedTuple):
    """Two spaces, and the distance between them."""

    mm: float
    one: str
    other: str

    def __str__(self) -> str:
        return (
            f"{self.one} and {self.other} are {int(self.mm)} mm apart, too close for their magnets: one may "
            f"close both reeds. Keep reeds {MAGNET_ROOM_MM} mm apart, or try a magnet on these two first."
        )


def crowded(panel: Panel, cells: Iterable[str]) -> list[Crowded]:
    """Among the reeds of these cells, the closest pair first."""
    points, reeds = panel.geometry.points, {*panel.reeds, *panel.button_cells.values()}.intersection(cells)
    pairs = combinations((cell for cell in points if cell in reeds), 2)
    gaps = (Crowded(round(dist(points[one], points[other]), 1), one, other) for one, other in pairs)
    return sorted(gap for gap in gaps if gap.mm < MAGNET_ROOM_MM)
