"""The pieces' bases, as discs to glue together round a magnet."""

from hardware.kit import woodwork
from hardware.kit.cad.flat import Circle, Flat, Sheet, nested
from hardware.kit.woodwork import BASE_FLOOR, MAGNET
from hardware.kit.words import say
from hardware.panel import Panel

MAGNET_HOLE = MAGNET[0] + 0.2


def bases(panel: Panel, count: int) -> list[Sheet]:
    across = woodwork.base_across(panel)
    disc = Flat((across, across), Circle(across / 2, across / 2, across))
    pocket = [Circle(across / 2, across / 2, MAGNET_HOLE)] if woodwork.reed_cells(panel) else []
    layers = [disc._replace(holes=pocket)] * count + [disc] * count
    return [
        nested("bases", say("laser.bases", count=count, across=across), layers),
        nested("base-floors", say("laser.floors"), [disc] * count, BASE_FLOOR),
    ]
