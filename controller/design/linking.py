"""Keeps a draft in step with its saved board. The files are the truth: `calibrate` and people change them."""

from copy import deepcopy
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from controller.design import opening
from controller.design.cell_names import name_after, settle
from controller.design.draft import Draft
from controller.design.extending import ROUNDING_MM
from controller.design.history import History, SavedAs
from controller.design.opening import Files
from controller.design.panels import answers, keeps_wiring, panel_of
from controller.design.steps import steps_for
from controller.plugins.design import Sketch

Parts = dict[tuple[str, str], Any]
"""What can be changed apart from the rest of a board, each by its kind and its key."""

NAME, SIZE, SPACES, PHOTO = (("board", label) for label in ("Name", "Size", "Spaces", "Photo"))


def link_to(files: Files, saved: Draft, *, may_be_older: bool = False) -> SavedAs:
    return SavedAs(files.folder.name, saved, sha256(files.picture).hexdigest(), may_be_older)


def on_files(draft: Draft, files: Files, *, keeps_names: bool) -> Draft:
    """The same drawing, with the wiring and the comments of these files."""
    draft, panel = deepcopy(draft), panel_of(files.panel)
    draft.build = answers(draft) | {"keep": "yes"}
    draft.layout, draft.panel = files.layout, files.panel
    if not keeps_names:
        name_after(panel, steps_for(files.layout), draft, list(draft.sketch.at))
    settle(panel, draft, draft.sketch.at, ROUNDING_MM)
    return draft


def note_saved(history: History, saved: Draft, files: Files) -> None:
    """`saved` has just been written. The draft may have gone on meanwhile."""

    def change(state: Draft) -> Draft:
        return on_files(state, files, keeps_names=keeps_wiring(state) and keeps_wiring(saved))

    history.relink(link_to(files, on_files(saved, files, keeps_names=True)), change)


def catch_up(history: History, files: Files, photo_folder: Path) -> None:
    """Takes in what has changed in the files. Where the draft has changed the same thing, the files win."""
    link = history.link
    assert link is not None
    saved, now = link.saved, link_to(files, link.saved, may_be_older=link.may_be_older)
    if (saved.layout, saved.panel, link.picture) == (files.layout, files.panel, now.picture):
        return
    if saved.game != files.game:
        history.relink(None, lambda state: state)
        return
    # Both are read from text, so they differ only in what was really changed.
    name = opening.name_of(panel_of(saved.panel), files.folder)
    before = parts_of(opening.on_panel(saved.layout, saved.panel, name))
    after = parts_of(opening.saved(files, photo_folder if link.picture != now.picture else None))
    news = {part: value for part, value in after.items() if value != before.get(part)}
    if link.picture != now.picture:
        news[PHOTO] = after[PHOTO]
    was = parts_of(saved)

    def change(state: Draft) -> Draft:
        own = parts_of(state)
        return _with(
            state, {part: new for part, new in news.items() if own.get(part) == was.get(part)}, files
        )

    mine, theirs = change(history.draft), _with(history.draft, news, files)
    if clashes := differences(mine, theirs):
        history.news = (
            f"The saved files were changed elsewhere, and they win over your unsaved changes to: "
            f"{', '.join(clashes)}. Undo brings yours back."
        )
    history.relink(now._replace(saved=change(saved)), change, then=theirs if clashes else None)


def parts_of(draft: Draft) -> Parts:
    sketch = draft.sketch
    return {
        NAME: draft.name,
        SIZE: draft.size_mm,
        SPACES: (sketch.cells, sketch.paths, sketch.at),
        PHOTO: (draft.photo, draft.corners, draft.turns),
        **{("rows", key): rows for key, rows in sketch.rows.items()},
        **{("build", key): answer for key, answer in answers(draft).items()},
    }


def differences(one: Draft, other: Draft) -> list[str]:
    """The labels of the parts in which they differ."""
    asked, others = steps_for(one.layout).parts, parts_of(other)
    labels = (
        asked[key].label if kind == "rows" and key in asked else "Wiring" if kind == "build" else key
        for (kind, key), value in parts_of(one).items()
        if value != others.get((kind, key))
    )
    return list(dict.fromkeys(labels))


def _with(state: Draft, news: Parts, files: Files) -> Draft:
    parts = deepcopy(parts_of(state) | news)
    rows, build = ({key: parts[kind, key] for kind, key in parts if kind == of} for of in ("rows", "build"))
    (cells, paths, at), (photo, corners, turns) = parts[SPACES], parts[PHOTO]
    plan, panel = steps_for(files.layout), panel_of(files.panel)
    draft = replace(
        state,
        name=parts[NAME],
        size_mm=parts[SIZE],
        sketch=Sketch(cells, paths, rows, at),
        photo=photo,
        corners=corners,
        turns=turns,
        build=build,
        layout=files.layout,
        panel=files.panel,
        chosen=state.chosen if state.chosen in at else "",
        step=min(state.step, len(plan.steps) - 1),
    )
    if keeps_wiring(draft) and SPACES not in news and panel.cells != panel_of(state.panel).cells:
        name_after(panel, plan, draft, list(at))
    return draft
