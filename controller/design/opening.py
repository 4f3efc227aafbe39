"""Where a draft begins: with nothing drawn, with a built-in board, or with one that was saved."""

from pathlib import Path

import tomlkit

from controller.design import photos
from controller.design.draft import Draft, as_share
from controller.design.panels import PANEL_FILE, answers_of, panel_of
from controller.design.perspective import WHOLE
from controller.design.steps import LAYOUT_FILE, DesignSteps, steps_for
from controller.plugins.box_picture import picture_file
from controller.plugins.design import Rows, Sketch
from controller.plugins.faults import blaming
from controller.plugins.fitting import require_fit
from controller.plugins.registry import built_in_layout, find_game, read_layout
from hardware.panel import BUILT_IN_PANELS, Panel, load_panel
from hardware.panel_text import panel_text
from userfiles.disk import read_bytes, read_text
from userfiles.errors import ReedlightError
from userfiles.pictures import MAX_PICTURE_BYTES
from userfiles.tables import MAX_TOML_BYTES, read_values
from userfiles.text import one_of


class Files:
    """A saved board as it is on disk, with whatever was changed by hand or by `calibrate`."""

    def __init__(self, folder: Path) -> None:
        layout = read_layout(folder / LAYOUT_FILE)
        self.folder, self.game, self.layout = folder, layout.game, layout.data.file_text()
        self.panel = read_text(folder / PANEL_FILE, MAX_TOML_BYTES)
        require_fit(layout, panel_of(self.panel, str(folder / PANEL_FILE)))
        self.picture = read_bytes(picture_file(layout), MAX_PICTURE_BYTES) if layout.picture else b""


def blank(game: str) -> Draft:
    """Raises if the game cannot be designed."""
    layout = built_in_layout(game)
    plan = steps_for(text := layout.data.file_text())
    sketch = drawn(plan)
    sketch = Sketch({key: [] for key in sketch.cells}, rows=sketch.rows)
    return Draft(layout.game, f"Our {plan.game.display_title}", text, sketch)


def built_in(game: str, name: str) -> Draft:
    layout = built_in_layout(game, one_of("layout", name, find_game(game).layouts()))
    for panel in map(load_panel, sorted(BUILT_IN_PANELS, key=lambda panel: panel != name)):
        try:
            require_fit(layout, panel)
        except ReedlightError:
            continue
        # Its comments tell of the built-in board, and would be kept as if they were the owner's.
        text = tomlkit.dumps(read_values(layout.data.file_text(), LAYOUT_FILE))
        return on_panel(text, panel_text(panel), f"{blank(game).name}, {name}")
    raise ReedlightError(f"{name} fits no built-in panel, so nothing says where its spaces lie.")


def saved(files: Files, photo_folder: Path | None) -> Draft:
    """With no `photo_folder` it has no photo, which takes a while to read."""
    draft = on_panel(files.layout, files.panel, name_of(panel_of(files.panel), files.folder))
    draft.build["keep"] = "yes"
    if files.picture and photo_folder:
        draft.photo, draft.corners, draft.on_photo = photos.keep(photo_folder, files.picture), [*WHOLE], True
    return draft


def panel_in(folder: Path) -> Panel | None:
    try:
        return load_panel(str(folder / PANEL_FILE))
    except ReedlightError:
        return None


def name_of(panel: Panel | None, folder: Path) -> str:
    """A board whose panel has no name of its own, or cannot be read, goes by its folder's."""
    no_names = (*BUILT_IN_PANELS, Path(PANEL_FILE).stem)
    return folder.name if panel is None or panel.name in no_names else panel.name


def on_panel(layout_text: str, panel_file: str, name: str) -> Draft:
    plan, panel = steps_for(layout_text), panel_of(panel_file)
    layout, geometry, sketch = plan.game.layout, panel.geometry, drawn(plan)
    sketch.at = {cell: as_share(geometry.points[cell], geometry.size_mm) for cell in layout.cells.values()}
    size, build = list(geometry.size_mm), answers_of(plan, sketch, panel)
    draft = Draft(layout.game, name, layout_text, sketch, panel_file, size_mm=size, build=build)
    draft.step = plan.step_of("game")
    draft.tool = next((tool.key for tool in plan.steps[draft.step].tools), "")
    return draft


def drawn(plan: DesignSteps) -> Sketch:
    """The plan's layout, but for where its cells lie."""
    layout = plan.game.layout
    with blaming(layout.game):
        sketch = plan.design.read()
        for key, part in plan.parts.items():
            (sketch.rows if isinstance(part, Rows) else sketch.cells).setdefault(key, [])
        asked = {cell for part in plan.spaces for cell in sketch.cells[part.key]}
    if asked != set(layout.cells.values()):
        raise ReedlightError("its plug-in does not ask for all of its spaces.")
    return sketch
