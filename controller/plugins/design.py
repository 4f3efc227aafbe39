"""What `reedlight design` asks about a game, and how the answers become the keys of a layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from controller.plugins.appearance import Appearance
from engine.layout import MAX_SPACES
from userfiles.errors import ReedlightError


@dataclass(frozen=True)
class _Part:
    """One thing that the editor asks for."""

    key: str
    """Its name in a `Sketch`. Mistakes under this key of the layout, such as `doors.wicket`, are its own."""
    label: str
    help: str = ""


@dataclass(frozen=True, kw_only=True)
class Spaces(_Part):
    """Spaces of one kind, which are clicked onto the picture and joined by paths to any others."""

    prefix: str
    """Their cells are named by this and a number."""
    token: str = ""
    """What the game's art draws on them."""
    in_order: bool = False
    """They are one track, and have no other paths."""
    most: int = MAX_SPACES


@dataclass(frozen=True, kw_only=True)
class Mark(_Part):
    """Something that lies on spaces, such as a tile. A space has one mark at most."""

    token: str = ""
    once: bool = False


@dataclass(frozen=True, kw_only=True)
class Rows(_Part):
    """A table to fill in."""

    columns: Mapping[str, str | Mapping[str, str]]
    """By heading: an example of the text to type, or else the choices and their labels."""
    names: Sequence[str] = ()
    """What to call each row. There can be no more rows than names, if there are any."""
    least: int = 0
    """Rows can be removed down to this many."""


@dataclass
class Sketch:
    """All that has been clicked and typed. It may be unfinished, or wrong."""

    cells: dict[str, list[str]] = field(default_factory=dict)
    """For each `Spaces` and `Mark`, in the order of the clicks."""
    paths: list[tuple[str, str]] = field(default_factory=list)
    rows: dict[str, list[list[str]]] = field(default_factory=dict)
    """For each `Rows`."""
    at: dict[str, tuple[float, float]] = field(default_factory=dict)
    """How far across and down the board each cell lies, from 0 to 1. The editor fills this in."""

    def beside(self, cell: str) -> list[str]:
        """The cells that a path joins to this one."""
        return [one if other == cell else other for one, other in self.paths if cell in (one, other)]


class Design:
    """By default it asks for a `track`, and offers each of the layout's plain tables as a list."""

    def __init__(self, game: Appearance) -> None:
        """`game` is on the layout that the owner starts from."""
        self.game, self.layout = game, game.layout

    def steps(self) -> Mapping[str, Sequence[Spaces | Mark | Rows]]:
        """What to ask, under the title of each step. Ask in the order in which the rules read a layout."""
        if self.layout.data.words("track", []) != list(self.layout.cells.values()):
            raise ReedlightError(
                "its board is more than a track, and its plug-in does not say how to draw it."
            )
        how = "Click the middle of each space in order, from the start to the finish."
        steps: dict[str, Sequence[Spaces | Mark | Rows]] = {
            "Track": [Spaces("track", "Track", how, prefix="s", in_order=True)]
        }
        for key in self._lists():
            label = self.game.words.label(key)
            how = "These came with the game. Change them to match your board."
            steps[label] = [Rows(key, label, how, columns={"For": "", "Value": ""})]
        return steps

    def read(self) -> Sketch:
        """The layout as if it had been drawn. A new board starts with its rows, and nothing else."""
        data = self.layout.data
        tables = {key: data.table(key) for key in self._lists()}
        rows = {key: [[name, table.text(name)] for name in table] for key, table in tables.items()}
        return Sketch({"track": list(self.layout.cells.values())}, rows=rows)

    def write(self, sketch: Sketch) -> Mapping[str, object]:
        """The layout's keys, right or wrong: the rules check them. None drops one; the rest stay.

        Raise only for what a layout has no words for. Name the cells, or give the part's key as the source.
        """
        lists = {key: _table(key, sketch.rows[key]) for key in self._lists()}
        return {"track": " ".join(sketch.cells["track"]), **lists}

    def lamps(self, sketch: Sketch, usual: Sequence[str]) -> Sequence[str]:
        """Those of a strip beside the board. `usual` are the lamps of the game's first layout."""
        return usual

    def _lists(self) -> list[str]:
        data = self.layout.data
        tables = {key: data.raw(key) for key in self.game.rules.layout_keys if key in data}
        return [
            key
            for key, table in tables.items()
            if isinstance(table, dict) and all(type(value) in (str, int) for value in table.values())
        ]


def _table(key: str, rows: Sequence[Sequence[str]]) -> dict[str, str | int]:
    """From rows of a name and a value. Empty rows are passed over."""
    table: dict[str, str | int] = {}
    for name, value in (map(str.strip, row) for row in rows if "".join(row).strip()):
        if name in table:
            raise ReedlightError(f"{name} is listed twice. Keep one.", key)
        table[name] = int(value) if value.isdecimal() else value
    return table
