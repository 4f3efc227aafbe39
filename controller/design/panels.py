"""From a draft to its panel: the cells, a strip of lamps, the pins and the way of the LED string."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from controller.design.draft import Draft, in_mm
from controller.design.extending import extended, strip_budget
from controller.design.route import short_route
from controller.design.steps import DesignSteps
from controller.plugins.design import Sketch
from controller.plugins.faults import blaming
from controller.plugins.registry import built_in_layout
from hardware.geometry import Grid, Point, lamp_strip, parse_geometry
from hardware.panel import Panel, load_panel, parse_panel
from hardware.panel_text import panel_text
from hardware.signals import BUTTONS, Switch
from hardware.wiring.assign import KINDS, assign, closed_like
from userfiles.tables import Table, parse_toml

PANEL_FILE = "panel.toml"
MODEL = "forest-lite"
"""The built-in panel whose LED settings a new one takes."""
QUESTIONS: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "keep": (
        "The holes and wires that this board has",
        {"yes": "Keep them, and add to them", "no": "Wire it afresh: it is not built yet"},
    ),
    "wiring": ("How are the spaces wired?", {name: kind.summary for name, kind in KINDS.items()}),
    "host": ("What do the wires go to?", {"pi": "A Raspberry Pi", "pico": "A Pico, on any computer's USB"}),
    "leds": (
        "Where does each space's light sit?",
        {"beside": "Beside it", "centre": "Under its centre", "corner": "In its corner"},
    ),
    "lamps": (
        "Lamps, such as for dice and turns",
        {"strip": "In a strip beside the board", "kept": "Only those that it has", "none": "Left out"},
    ),
}
"""Each with its answers, of which the first is the default."""


def keeps_wiring(draft: Draft) -> bool:
    return bool(draft.panel) and draft.build.get("keep") != "no"


def answers(draft: Draft) -> dict[str, str]:
    chosen = {key: next(iter(choices)) for key, (_, choices) in QUESTIONS.items()} | draft.build
    return chosen | ({"lamps": "strip"} if chosen["lamps"] == "kept" and not keeps_wiring(draft) else {})


def answers_of(plan: DesignSteps, sketch: Sketch, panel: Panel) -> dict[str, str]:
    """Those that leave the panel and the plan's layout as they are."""
    has = plan.game.layout.lamps
    lamps = "none" if not has else "strip" if set(wanted_lamps(plan, sketch)) <= set(has) else "kept"
    return {
        "wiring": panel.wiring.TABLE,
        "host": panel.host,
        "leds": panel.geometry.led_position,
        "lamps": lamps,
    }


def wanted_lamps(plan: DesignSteps, sketch: Sketch) -> Sequence[str]:
    game = plan.game.layout.game
    usual = list(built_in_layout(game, next(iter(plan.game.layouts()))).lamps)
    with blaming(game):
        return plan.design.lamps(sketch, usual)


def lamps_for(plan: DesignSteps, draft: Draft) -> dict[str, str]:
    """Lamp to cell. On a panel that is kept, each stays where it is."""
    if (answer := answers(draft)["lamps"]) == "none":
        return {}
    in_a_strip = {lamp: f"{lamp}-lamp" for lamp in wanted_lamps(plan, draft.sketch)}
    if not keeps_wiring(draft):
        return in_a_strip
    known = set(in_a_strip).union(*(built_in_layout(draft.game, name).lamps for name in plan.game.layouts()))
    had = plan.game.layout.lamps
    kept = {lamp: had[lamp] for lamp in had if lamp in known or re.fullmatch(r"ok|(seat|die)[0-9]+", lamp)}
    drilled = panel_of(draft.panel).cells
    return kept | {
        lamp: cell
        for lamp, cell in in_a_strip.items()
        if lamp not in kept and cell not in kept.values() and (answer == "strip" or cell in drilled)
    }


def panel_for(plan: DesignSteps, draft: Draft) -> Panel:
    """As it reads back from its file. Raises if the spaces cannot lie or be wired like that."""
    in_order = (cell for part in plan.spaces for cell in draft.sketch.cells[part.key])
    spaces = {cell: in_mm(draft.sketch.at[cell], draft.size) for cell in in_order}
    if keeps_wiring(draft):
        panel = extended(panel_of(draft.panel), draft.size, spaces, _lamp_groups(plan, draft), answers(draft))
    else:
        panel = _afresh(draft, spaces, _lamp_groups(plan, draft))
    return panel_of(panel_text(replace(panel, name=draft.name)))


@lru_cache(maxsize=8)
def panel_of(text: str, source: str = PANEL_FILE) -> Panel:
    return parse_panel(parse_toml(text, source))


def _afresh(draft: Draft, spaces: Mapping[str, Point], lamps: Sequence[Sequence[str]]) -> Panel:
    """What the owner has set for their kind of LEDs and switches still holds."""
    chosen, model = answers(draft), panel_of(draft.panel) if draft.panel else None
    if model is None or isinstance(model.geometry, Grid):
        model = load_panel(MODEL)
    cells = {**spaces, **lamp_strip(draft.size[0], lamps)}
    values = {"size-mm": list(draft.size), "cells": {cell: list(at) for cell, at in cells.items()}}
    table = Table(dict(values), PANEL_FILE)
    geometry = replace(parse_geometry(table).with_spaces(spaces, table), led_position=chosen["leds"])
    string = short_route({cell: geometry.led_at(cell) for cell in geometry.points})
    reeds = short_route(spaces)
    switches = [*(Switch("reed", cell) for cell in reeds), *(Switch("button", name) for name in BUTTONS)]
    wiring, pins = assign(switches, chosen["wiring"], chosen["host"])
    return replace(
        model,
        geometry=geometry,
        wiring=closed_like(model.wiring, wiring),
        leds=tuple(string),
        budget_ma=strip_budget(model, len(string)),
        button_cells={},
        host=chosen["host"],
        hosts={chosen["host"]: pins},
    )


def _lamp_groups(plan: DesignSteps, draft: Draft) -> Sequence[Sequence[str]]:
    groups: dict[str, list[str]] = {}
    for lamp, cell in lamps_for(plan, draft).items():
        with blaming(draft.game):
            groups.setdefault(plan.game.art.lamp_group(lamp), []).append(cell)
    return list(groups.values())
