"""The parts for a 3D printer. Each stands on z = 0 as it is printed, and needs no supports."""

from manifold3d import Manifold

from hardware.kit import woodwork
from hardware.kit.woodwork import BASE_FLOOR, BASE_HEIGHT, MAGNET, PLYWOOD, REED, REED_HOLE, REED_SUNK
from hardware.panel import Panel

SIDES = 96
CHAMFER = 0.6
"""So that a base slides over the overlay's joins."""
POCKET = MAGNET[0] + 0.4, MAGNET[1] + 0.3
PAUSE_AT = BASE_FLOOR + POCKET[1]
"""The height at which the magnet goes in, before the printer roofs it over."""

HOLDER_BODY = 5.6, 9
"""The part below the wood. It is narrow from left to right, where a space's button may be."""
HOLDER_PLUG, HOLDER_BORE = REED_HOLE - 0.2, REED[0] + 0.6
HOLDER_SEAT, HOLDER_SUNK = 1.2, 0.6
"""The floor that the glass stands on, and how far the plug stops short of the top of the wood."""
SHOULDER = HOLDER_SEAT + REED[1] + REED_SUNK - PLYWOOD
HOLDER_HEIGHT = SHOULDER + PLYWOOD - HOLDER_SUNK
LEAD_HOLE, WIRE_SLOT = 1.2, 1.4
SEAT_EDGE = LEAD_HOLE / 2 + 1
"""Beyond this, the slot goes through the seat too."""


def _rod(across: float, bottom: float, top: float) -> Manifold:
    return Manifold.cylinder(top - bottom, across / 2, across / 2, SIDES).translate((0, 0, bottom))


def _bar(width: float, front: float, back: float, bottom: float, top: float) -> Manifold:
    return Manifold.cube((width, back - front, top - bottom)).translate((-width / 2, front, bottom))


def base(panel: Panel) -> Manifold:
    """One piece with a closed pocket: there is no lid to come off."""
    across = woodwork.base_across(panel)
    body = (_rod(across - 2 * CHAMFER, 0, BASE_HEIGHT) + _rod(across, CHAMFER, BASE_HEIGHT - CHAMFER)).hull()
    return body - _rod(POCKET[0], BASE_FLOOR, PAUSE_AT) if woodwork.reed_cells(panel) else body


def reed_holder() -> Manifold:
    """Stands a reed in its hole at the section's depth. A wire from its upper lead returns down the slot."""
    width, length = HOLDER_BODY
    body = _bar(width, -length / 2, length / 2, 0, SHOULDER) + _rod(HOLDER_PLUG, 0, HOLDER_HEIGHT)
    bore = _rod(HOLDER_BORE, HOLDER_SEAT, HOLDER_HEIGHT) + _rod(LEAD_HOLE, 0, HOLDER_HEIGHT)
    slot = _bar(WIRE_SLOT, 0, length, HOLDER_SEAT, HOLDER_HEIGHT)
    slot += _bar(WIRE_SLOT, SEAT_EDGE, length, 0, HOLDER_HEIGHT)
    return (body - bore - slot).simplify(0.001)
