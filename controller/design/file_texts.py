"""The text of a board's two files. Those that it was opened from keep their comments and their spelling."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit

from controller.design import opening
from controller.design.draft import Draft
from controller.design.panels import PANEL_FILE, keeps_wiring, lamps_for, panel_of
from controller.design.steps import LAYOUT_FILE, DesignSteps, steps_for
from controller.plugins.faults import blaming
from engine.layout_file import FORMAT
from hardware.panel import Panel
from hardware.panel_text import panel_text
from userfiles.errors import ReedlightError
from userfiles.rewriting import with_values_of
from userfiles.tables import key_of, read_values

PICTURE_FILE = "picture.jpg"


def layout_file(plan: DesignSteps, draft: Draft) -> str:
    """Raises if what is drawn cannot be written down at all."""
    carried = {key_of(key): value for key, value in read_values(draft.layout, LAYOUT_FILE).items()}
    keys = {"format": FORMAT, "game": draft.game, "picture": PICTURE_FILE if draft.photo else None}
    lamps = lamps_for(plan, draft)
    with blaming(draft.game):
        written = plan.design.write(draft.sketch)
        values = keys | dict(written) | {"lamps": lamps or None}
        values |= {key: value for key, value in carried.items() if key not in values}
        return tomlkit.dumps({key: value for key, value in values.items() if value is not None})


def panel_to_save(draft: Draft, panel: Panel) -> str:
    if not draft.panel or draft.panel == (was := panel_text(old := panel_of(draft.panel))):
        return panel_text(panel)
    if panel == old:
        return draft.panel
    in_order = [] if keeps_wiring(draft) else ["cells"]
    return with_values_of(draft.panel, PANEL_FILE, panel_text(panel), was=was, in_order=in_order)


def layout_to_save(draft: Draft) -> str:
    plan = steps_for(draft.layout)
    plain = layout_file(plan, draft)
    if not draft.panel:
        return plain
    new, was = read_values(plain, LAYOUT_FILE), dict[str, Any]()
    with suppress(ReedlightError):
        was = read_values(layout_file(plan, opening.on_panel(draft.layout, draft.panel, "")), LAYOUT_FILE)
    in_order = [key for key in new if _keys(new[key]) != _keys(was.get(key))]
    spelt = tomlkit.dumps(_as_spelt(new, was, read_values(draft.layout, LAYOUT_FILE)))
    with suppress(ReedlightError):
        text = with_values_of(draft.layout, LAYOUT_FILE, spelt, in_order=in_order)
        # Keys can depend on each other, as rings and paths do. Then the owner's spelling of one will not do.
        if _meaning(text) == _meaning(plain):
            return text
    return with_values_of(draft.layout, LAYOUT_FILE, plain, in_order=list(new))


def _as_spelt(new: Mapping[str, Any], was: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """The `new` values, but those that the editor has not changed are as in the owner's file."""
    typed, spelt = {key_of(key): value for key, value in own.items()}, {}
    for key, value in new.items():
        before, owners = was.get(key), typed.get(key_of(key))
        if value == before and _keys(value) == _keys(before):
            if owners is not None:
                spelt[key] = owners
        elif isinstance(value, Mapping) and isinstance(before, Mapping) and isinstance(owners, Mapping):
            inner = _as_spelt(value, before, owners)
            spelt[key] = {name: inner.get(name, value[name]) for name in value}
        else:
            spelt[key] = value
    return spelt


def _keys(value: object) -> list[str]:
    return list(value) if isinstance(value, Mapping) else []


def _meaning(layout_text: str) -> object:
    plan = steps_for(layout_text)
    sketch = opening.drawn(plan)
    tracks = [part.key for part in plan.spaces if part.in_order]
    cells = {key: cells if key in tracks else set(cells) for key, cells in sketch.cells.items()}
    return cells, set(map(frozenset, sketch.paths)), sketch.rows
