"""Finds the saved board of a draft in the first format, which does not say whose it is."""

from contextlib import suppress
from dataclasses import replace
from math import dist
from pathlib import Path

from controller.design import opening
from controller.design.cell_names import counterparts
from controller.design.draft import Draft, in_mm
from controller.design.extending import ROUNDING_MM
from controller.design.history import History
from controller.design.linking import link_to, on_files
from controller.design.opening import Files
from controller.design.panels import answers, panel_of
from controller.design.saving import slug
from controller.design.steps import LAYOUT_FILE, steps_for
from controller.plugins.faults import blaming
from userfiles.errors import ReedlightError
from userfiles.tables import read_values


def upgrade(history: History, boards: Path, photo_folder: Path) -> None:
    """Every state stays. A draft whose board is gone, or cannot be read, stands alone."""
    states = history.states()[::-1]
    names = [history.first_format_folder, *(slug(state.name) for state in (history.draft, *states))]
    for name in filter(None, dict.fromkeys(names)):
        with suppress(ReedlightError):
            files = Files(boards / name)
            if any(_has_the_spaces_of(files, state) for state in states):
                _link(history, files, photo_folder)
                return
    history.relink(None, lambda state: _with_lamps(state, "kept") if state.panel else state)


def _link(history: History, files: Files, photo_folder: Path) -> None:
    theirs = opening.saved(files, photo_folder)

    def change(state: Draft) -> Draft:
        lamps = "kept" if theirs.build["lamps"] == "kept" else "strip"
        return _with_lamps(on_files(state, files, keeps_names=state.panel == files.panel), lamps)

    states = [history.draft, *history.states()[::-1]]
    written = next((state for state in states if _is_written_in(files, state, theirs)), None)
    saved = change(written) if written else theirs
    if slug(saved.name) != slug(theirs.name):
        saved = replace(saved, name=theirs.name)
    was_saved = bool(history.first_format_folder)
    is_behind = was_saved and written is not history.draft
    link = link_to(files, saved, may_be_older=not (was_saved or written))
    history.relink(link, change, then=saved if is_behind else None)


def _with_lamps(state: Draft, strip_means: str) -> Draft:
    """In the first format, a strip never grew on a panel that was kept."""
    is_a_strip = answers(state)["lamps"] == "strip"
    return replace(state, build=state.build | {"lamps": strip_means}) if is_a_strip else state


def _has_the_spaces_of(files: Files, state: Draft) -> bool:
    """Or nearly all of them: another board may just have the same name."""
    spaces = len(steps_for(files.layout).game.layout.cells)
    return (
        state.game == files.game and len(counterparts(state.sketch.at, panel_of(files.panel))) > 0.8 * spaces
    )


def _is_written_in(files: Files, state: Draft, theirs: Draft) -> bool:
    points, chosen = panel_of(files.panel).geometry.points, answers(state)
    if (state.size_mm, set(state.sketch.at)) != (theirs.size_mm, set(theirs.sketch.at)):
        return False
    if any(dist(in_mm(at, state.size), points[cell]) > ROUNDING_MM for cell, at in state.sketch.at.items()):
        return False
    if any(chosen[key] != theirs.build[key] for key in ("wiring", "host", "leds")):
        return False
    values = read_values(files.layout, LAYOUT_FILE)
    with suppress(ReedlightError), blaming(state.game):
        written = steps_for(state.layout).design.write(state.sketch)
        return state.sketch == theirs.sketch or all(values.get(key) == new for key, new in written.items())
    return False
