"""Writes a panel as a file that is fit to be edited by hand."""

import json
from collections.abc import Iterable

from hardware.panel import FORMAT, Panel


def panel_text(panel: Panel) -> str:
    columns, rows = panel.size
    grid = _block([panel.word(switch) if switch else "." for switch in row] for row in panel.matrix)
    leds = [cell or "." for cell in panel.leds]
    strip = _block(leds[start : start + columns] for start in range(0, len(leds), columns))
    squares = "".join(f'{button} = "{cell}"\n' for button, cell in panel.button_cells.items())
    tables = [f"# Squares that stand in for panel buttons.\n[button-squares]\n{squares}"] if squares else []
    tables += (
        f"[{host}]\nrows = {list(pins.rows)}\ncolumns = {list(pins.columns)}\nled = {pins.led}\n"
        for host, pins in panel.wiring.items()
    )
    return f"""\
format = {FORMAT}
name = {json.dumps(panel.name, ensure_ascii=False)}
size = "{columns}x{rows}"
pitch-mm = {panel.pitch_mm}
host = "{panel.host}"

[matrix]
diodes = "{panel.diodes}"
settle-us = {panel.settle_us}
# A line for each row wire, an entry for each column wire.
# a1 is the reed at a1, *a1 the button under it, ok a panel button, and a dot is nothing.
grid = {grid}

[leds]
order = "{panel.order}"
driver = "{panel.led_driver}"
gamma = {panel.gamma}
brightness = {panel.brightness}
budget-ma = {panel.budget_ma}
# The cell of each LED, from the end where the data goes in. A dot is an LED that is not used.
cells = {strip}

""" + "\n".join(tables)


def _block(rows: Iterable[list[str]]) -> str:
    lines = ("  " + " ".join(f"{word:<4}" for word in row).rstrip() for row in rows)
    return "\n".join(('"""', *lines, '"""'))
