"""Which games and layouts a panel can play."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from controller.plugins.box_picture import is_kept_copy, picture_fault
from controller.plugins.game import Game
from controller.plugins.registry import (
    built_in_layout,
    find_game,
    find_layout,
    game_names,
    game_on,
    is_built_in,
    read_layout,
)
from controller.plugins.settings import Settings
from engine.layout import Layout, line_naming
from hardware.geometry import Grid
from hardware.panel import BUILT_IN_PANELS, Panel, load_panel
from userfiles.cells import MOST_SLIPS, is_on_a_grid
from userfiles.errors import MOST_LISTED, IllegalError, ReedlightError, located
from userfiles.messages import Message, message

MOST_DARK = 5
OPENING_BYTES = 4096
"""A record names its layout within these."""


class TooSmallError(IllegalError):
    """Each layout of a game is for another panel, so there is nothing to mend."""


def dark_spaces(layout: Layout, panel: Panel) -> list[str]:
    return [cell for cell in layout.cells.values() if cell in panel.dark]


def _refuse_slips(layout: Layout, panel: Panel) -> None:
    """A cell or two that the panel could not have are mistyped, and are refused at their line."""
    lamps = layout.lamps.values() if isinstance(panel.geometry, Grid) else ()
    named = (cell for cell in (*layout.cells.values(), *lamps) if not is_on_a_grid(cell))
    slips = [cell for cell in named if cell not in panel.cells]
    if 1 <= len(slips) <= MOST_SLIPS:
        with located(layout.data.source, line_naming(layout.data, slips[0])):
            panel.geometry.cell_named(slips[0])


def require_fit(layout: Layout, panel: Panel) -> None:
    """Each space needs a switch, and all but a few an LED. A lamp with no LED is only missed."""
    _refuse_slips(layout, panel)
    sensed, dark = panel.reeds | panel.pushes, dark_spaces(layout, panel)
    missing = [cell for cell in layout.cells.values() if cell not in sensed]
    if missing or len(dark) > MOST_DARK:
        missing += dark
        cells = " ".join(missing[: MOST_LISTED * 2]) + " …" * (len(missing) > MOST_LISTED * 2)
        cause = f"the {layout.game} layout {layout.name} does not fit the panel {panel.name}, which lacks"
        raise IllegalError(
            f"{cause} a switch or an LED at {cells}. Choose another layout or panel.", layout.data.source
        )


def layout_for(game: str, panel: Panel) -> Layout:
    """The first of a game's own layouts that fits."""
    refusals, has_room = [], False
    for name in find_game(game).layouts():
        layout = built_in_layout(game, name)
        try:
            require_fit(layout, panel)
        except IllegalError as refusal:
            refusals.append(refusal)
            cells = set(layout.cells.values())
            has_room = has_room or (
                cells <= panel.cells and len(cells - panel.reeds - panel.pushes) <= MOST_DARK
            )
        else:
            return layout
    raise refusals[0] if has_room else TooSmallError(refusals[0].cause, refusals[0].source)


def _kept_layouts(game: str, games: Path) -> Iterator[Path]:
    """That of the latest record first, by its number: a Pi's clock jumps. Those that none names come last."""
    left = {file.name: file for file in sorted(games.glob("layout-*.toml"))}
    records = [file for file in games.glob(f"*-{game}.txt") if file.name.partition("-")[0].isdecimal()]
    for record in sorted(records, key=lambda file: int(file.name.partition("-")[0]), reverse=True):
        if (name := _layout_named_in(record)) in left:
            yield left.pop(name)
    yield from left.values()


def _layout_named_in(record: Path) -> str:
    """Whatever else is wrong with the record, or lies behind it."""
    with suppress(OSError), record.open("rb") as file:
        opening = file.read(OPENING_BYTES).replace(b"\0", b"").lower()  # In UTF-16, every other byte is 0.
        if found := re.search(rb"^\s*layout\s+(layout-\w+)", opening, re.MULTILINE):
            return f"{found[1].decode()}.toml"
    return ""


def _unchosen(game: str, panel: Panel, folder: Path | None) -> Layout:
    """Where no built-in layout has room, the owner's own that a game was last saved on."""
    try:
        return layout_for(game, panel)
    except TooSmallError:
        for file in _kept_layouts(game, folder / "games") if folder else ():
            with suppress(ReedlightError):
                if (layout := read_layout(file)).game == game:
                    require_fit(layout, panel)
                    return layout
        raise


def _where_it_plays(game: str, panel: Panel) -> Message:
    others = []
    for name in BUILT_IN_PANELS:
        with suppress(IllegalError):
            layout_for(game, load_panel(name))
            others.append(name)
    title = game_on(built_in_layout(game)).display_title
    key = "reasons.plays-elsewhere" if others else "reasons.does-not-fit"
    return message(key, game=title, panel=panel.name, others=", ".join(others))


class Playable(NamedTuple):
    """The games for a panel's menu, and why the others are not on it."""

    games: list[Game[Any]]
    faults: list[str]
    """Why a game or a picture is left out that the owner would expect."""
    misfits: list[Message]
    """Of each plug-in that is for another panel."""


def playable_games(panel: Panel, settings: Settings, folder: Path | None, in_play: Layout | None) -> Playable:
    games: list[Game[Any]] = []
    faults: list[ReedlightError] = []
    misfits: dict[str, ReedlightError] = {}
    for name in game_names():
        try:
            chosen = settings.layouts.get(name)
            layout = find_layout(name, chosen, folder) if chosen else _unchosen(name, panel, folder)
            require_fit(layout, panel)
            games.append(game_on(layout, settings.language, panel.geometry))
            if not is_kept_copy(layout) and (fault := picture_fault(layout, decodes=False)):
                faults.append(fault)
        except ReedlightError as refusal:
            if in_play and in_play.game == name:
                games.append(game_on(in_play, settings.language, panel.geometry))
            elif isinstance(refusal, TooSmallError):
                misfits[name] = refusal
            else:
                faults.append(refusal)
    if not games and not faults and not isinstance(panel.geometry, Grid):
        raise ReedlightError(
            f"no built-in layout fits the panel {panel.name}, whose cells are its own. Put your layout in "
            'the data folder, and name it in settings.toml: [layouts] kiwetin = "box.toml".'
        )
    if not games:
        reasons = [*faults, *misfits.values()]
        raise reasons[0] if reasons else ReedlightError("no game is installed. Install reedlight again.")
    # Nobody chose to install our own games, so nobody wonders why a small panel does not offer one.
    elsewhere = [_where_it_plays(name, panel) for name in misfits if not is_built_in(name)]
    return Playable(games, list(map(str, faults)), elsewhere)
