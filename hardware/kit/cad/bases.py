"""The pieces' bases, as discs to glue together round a magnet."""

from hardware.kit import woodwork
from hardware.kit.cad.flat import Circle, Flat, Sheet, nested
from hardware.kit.woodwork import BASE_FLOOR, MAGNET
from hardware.panel import Panel

MAGNET_HOLE = MAGNET[0] + 0.2


def bases(panel: Panel, count: int) -> list[Sheet]:
    across = woodwork.base_across(panel)
    disc = Flat((across, across), Circle(across / 2, across / 2, across))
    pocket = [Circle(across / 2, across / 2, MAGNET_HOLE)] if woodwork.reed_cells(panel) else []
    layers = [disc._replace(holes=pocket)] * count + [disc] * count
    return [
        nested("bases", f"The middle layers and lids of {count} bases, Ø {across} mm.", layers),
        nested("base-floors", "Their floors, which are thinner.", [disc] * count, BASE_FLOOR),
    ]
