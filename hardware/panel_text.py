"""Writes a panel as a file that is fit to be edited by hand."""

import json

from hardware.blocks import block
from hardware.panel import FORMAT, Panel
from userfiles.cells import MAX_SIDE


def panel_text(panel: Panel) -> str:
    strip = block([cell or "." for cell in panel.leds], min(panel.size[0], MAX_SIDE))
    squares = "".join(f'{button} = "{cell}"\n' for button, cell in panel.button_cells.items())
    tables = [f"# Squares that stand in for panel buttons.\n[button-squares]\n{squares}"] if squares else []
    tables += (f"[{host}]\n{panel.wires.text(pins)}\n" for host, pins in panel.hosts.items())
    switches = [panel.wiring.text(panel.names)]
    if panel.wiring.normally_closed:
        switches.append(normally_closed_line(panel))
    wiring = "\n".join(switches)
    return f"""\
format = {FORMAT}
name = {json.dumps(panel.name, ensure_ascii=False)}
host = "{panel.host}"
{panel.geometry.text()}

[{panel.wiring.TABLE}]
{wiring}

[leds]
order = "{panel.order}"
driver = "{panel.led_driver}"
position = "{panel.geometry.led_position}"
gamma = {panel.gamma}
brightness = {panel.brightness}
budget-ma = {panel.budget_ma}
# The cell of each LED, from the end where the data goes in. A dot is an LED that is not used.
cells = {strip}

""" + "\n".join(tables)


def normally_closed_line(panel: Panel) -> str:
    return f'normally-closed = "{panel.names.choice(panel.wiring.normally_closed, panel.switches.values())}"'
