"""What a draft's cells are called. On a panel that is kept, a name stands for a reed, and must not change."""

from collections.abc import Collection, Mapping
from itertools import count
from math import dist

from controller.design.draft import Draft, Point, as_share, in_mm
from controller.design.steps import DesignSteps
from hardware.kit import woodwork
from hardware.panel import Panel


def number_cells(plan: DesignSteps, draft: Draft) -> None:
    """In the order of the spaces, for a board that is wired afresh."""
    names = {
        cell: f"{part.prefix}{number}"
        for part in plan.spaces
        for number, cell in enumerate(draft.sketch.cells[part.key], 0 if part.in_order else 1)
    }
    _rename(draft, names)


def name_after(panel: Panel, plan: DesignSteps, draft: Draft, cells: Collection[str]) -> dict[str, str]:
    """Each of these takes the name of the panel's free space that it lies at, or else one that is new."""
    sketch = draft.sketch
    staying = set(sketch.at).difference(cells)
    names = counterparts({cell: sketch.at[cell] for cell in cells}, panel, but=staying)
    for part in plan.spaces:
        for cell in sketch.cells[part.key]:
            if cell in cells and cell not in names:
                taken = {*panel.cells, *staying, *names.values()}
                numbered = (f"{part.prefix}{number}" for number in count(0 if part.in_order else 1))
                names[cell] = next(name for name in numbered if name not in taken)
    _rename(draft, names)
    return names


def counterparts(at: Mapping[str, Point], panel: Panel, but: Collection[str] = ()) -> dict[str, str]:
    """For each of these shares of a board, the space of the panel that it lies in, if that is still free."""
    size, points = panel.geometry.size_mm, panel.geometry.points
    spaces = woodwork.spaces(panel).difference(but, panel.button_cells.values())
    placed = {cell: in_mm(share, size) for cell, share in at.items()}
    gaps = ((dist(mm, points[space]), cell, space) for cell, mm in placed.items() for space in spaces)
    found: dict[str, str] = {}
    for _, cell, space in sorted(gap for gap in gaps if gap[0] < panel.pitch_mm / 2):
        if cell not in found and space in spaces:
            found[cell] = space
            spaces.remove(space)
    return found


def settle(panel: Panel, draft: Draft, cells: Collection[str], within_mm: float) -> None:
    """Those of these cells that lie so near their holes go exactly onto them."""
    size, points = panel.geometry.size_mm, panel.geometry.points
    for cell in panel.cells.intersection(cells):
        if dist(in_mm(draft.sketch.at[cell], size), points[cell]) < within_mm:
            draft.sketch.at[cell] = as_share(points[cell], size)


def _rename(draft: Draft, changed: Mapping[str, str]) -> None:
    sketch = draft.sketch
    names = {cell: changed.get(cell, cell) for cell in sketch.at}
    sketch.cells = {key: [names[cell] for cell in cells] for key, cells in sketch.cells.items()}
    sketch.paths = [(names[one], names[other]) for one, other in sketch.paths]
    sketch.at = {names[cell]: at for cell, at in sketch.at.items()}
    draft.chosen = names.get(draft.chosen, "")
