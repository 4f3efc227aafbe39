"""Panels to make kits for."""

from dataclasses import replace

from hardware.panel import parse_panel
from userfiles.tables import parse_toml

WOODEN = ("forest", "forest-lite", "forest-buttons", "chessboard")
DIRECT = """
size = "3x2"
[direct]
switches = "a1 b1 c2 *b1 ok"
[leds]
cells = "a1 b1 c1 c2 b2 a2"
[pi]
pins = [5, 6, 13, 17, 27]
led = 10
"""


def panel_from(text):
    return parse_panel(parse_toml(text, "own.toml"))


def with_pitch(panel, pitch_mm):
    return replace(panel, geometry=replace(panel.geometry, pitch_mm=pitch_mm))
