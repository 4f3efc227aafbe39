"""The pictures in docs/build.md. `python -m tests.kit.pictures` draws them again."""

from pathlib import Path

from controller.kit import contents as kit
from hardware.kit.breadboard_picture import breadboard_picture
from hardware.kit.cad.contents import sheets
from hardware.kit.cad.instructions import instructions
from hardware.panel import load_panel

FOLDER = Path(__file__).parents[2] / "docs" / "images"
SHOWN = ("parts", "section", "drill-template", "wiring-pi", "wicket-overlay", "kiwetin-overlay")


def pictures():
    panel = load_panel("forest-lite")
    games = {
        name: game for name, game in kit.games_for(panel, [])[0].items() if name in ("wicket", "kiwetin")
    }
    items = kit.contents(panel, games)
    shown = {name: items[name] for name in SHOWN}
    bases = kit.piece_count(games)
    shown["machine-work"] = instructions(panel, sheets(panel, bases), bases)
    shown |= {f"starter-{host}": [breadboard_picture(load_panel("starter"), host)] for host in ("pi", "pico")}
    return {
        FOLDER / f"kit-{file}": svg for name, item in shown.items() for file, svg in kit.svg_files(name, item)
    }


if __name__ == "__main__":
    for file, svg in pictures().items():
        file.write_text(svg, encoding="utf-8", newline="\n")
