"""Boards that are no grid: a 49-space spiral for Kiwetin, and a bent forest for Wicket."""

import re
from itertools import groupby
from math import cos, dist, sin

from controller.plugins.registry import built_in_layout, game_on
from hardware.geometry import lamp_strip
from testkit.table import KIWETIN, WICKET
from userfiles.cells import coordinates

SIZE_MM = 600, 480
TRACK = ["start", *(f"s{n}" for n in range(1, 47)), "constructor", "flower"]
"""One name is what every object in JavaScript has."""
BUTTONS = ["ok", "next", "undo", "hint", "rune", "menu"]


def spiral():
    """Inward from the left, 50 mm a step."""
    points, angle = [], 0.0
    while len(points) < len(TRACK):
        far = 225 - 10.4 * angle
        point = round(318 - 1.22 * far * cos(angle), 1), round(224 + far * sin(angle), 1)
        if not points or dist(point, points[-1]) >= 50:
            points.append(point)
        angle += 0.005
    return dict(zip(TRACK, points, strict=True))


def bent(cell):
    column, row = coordinates(cell)
    x, y = 52 + 62 * column + 14 * sin(row * 0.9), 40 + 50 * row + 9 * sin(column * 1.1)
    return round(x, 1), round(y, 1)


def panel_text(spaces, lamps=(), position="beside"):
    cells, switches = {**spaces, **dict(lamps)}, [*spaces, *BUTTONS]
    switches += ["."] * (64 - len(switches))
    rows = "\n".join(" ".join(switches[n : n + 8]) for n in range(0, 64, 8))
    listed = "\n".join(f"{cell} = {list(point)}" for cell, point in cells.items())
    return f'''size-mm = {list(SIZE_MM)}
[cells]
{listed}
[matrix]
grid = """
{rows}
"""
[leds]
budget-ma = 1500
position = "{position}"
cells = """
{chr(10).join(cells)}
"""
[pi]
rows = [4, 5, 6, 12, 13, 16, 17, 19]
columns = [20, 21, 22, 23, 24, 25, 26, 27]
led = 10
'''


def write_box(folder, game="kiwetin", *, lamps=True, picture=None, position="beside"):
    """Writes panel.toml and box.toml, and returns their paths."""
    forest = built_in_layout(game)
    text = forest.data.file_text().partition("[lamps]")[0]
    if game == "kiwetin":
        spaces, text = spiral(), re.sub(r'(?s)""".*"""', f'"{" ".join(TRACK)}"', text)
    else:
        names = {cell: f"rock{n}" for n, cell in enumerate(forest.cells.values(), 1)}
        spaces = {name: bent(cell) for cell, name in names.items()}
        text = re.sub(r"\b[a-i][1-9]\b", lambda found: names[found[0]], text)
    lit = list(forest.lamps) if lamps else []
    groups = [[f"{lamp}-lamp" for lamp in group] for _, group in groupby(lit, game_on(forest).art.lamp_group)]
    text += "[lamps]\n" + "".join(f'{lamp} = "{lamp}-lamp"\n' for lamp in lit)
    panel, layout = folder / "panel.toml", folder / "box.toml"
    panel.write_text(panel_text(spaces, lamp_strip(SIZE_MM[0], groups), position), encoding="utf-8")
    layout.write_text(f'picture = "{picture}"\n' * bool(picture) + text, encoding="utf-8")
    return panel, layout


def write_game(folder, game="kiwetin", **options):
    """Also a record of two players. Returns the panel's path as text, and the record's."""
    panel, _ = write_box(folder, game, **options)
    record = folder / "record.txt"
    record.write_text({"kiwetin": KIWETIN, "wicket": WICKET}[game].replace("\n", "\nlayout box\n", 1))
    return str(panel), record
