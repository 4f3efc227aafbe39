"""The steps of designing one game's board: the editor's own, round those that its plug-in asks for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from controller.plugins.design import Mark, Rows, Sketch, Spaces
from controller.plugins.faults import blaming
from controller.plugins.registry import game_on, read_layout
from engine.layout import Layout

LAYOUT_FILE = "layout.toml"
Part = Spaces | Mark | Rows


class DesignStep(NamedTuple):
    """One screen of the editor."""

    kind: str
    """The page has a screen for each: photo, size, game, wiring and finish."""
    title: str
    parts: Sequence[Part] = ()

    @property
    def tools(self) -> list[Spaces | Mark]:
        return [part for part in self.parts if not isinstance(part, Rows)]


def layout_of(text: str) -> Layout:
    """Through the reader that `reedlight check` uses, which takes a file."""
    with TemporaryDirectory() as folder:
        (file := Path(folder, LAYOUT_FILE)).write_text(text, encoding="utf-8")
        return read_layout(file)


class DesignSteps:
    """The editor's screens for one game, in order."""

    def __init__(self, layout: Layout) -> None:
        self.game = game_on(layout)
        with blaming(layout.game):
            self.design = self.game.design(self.game)
            asked = [DesignStep("game", title, list(parts)) for title, parts in self.design.steps().items()]
            self.parts = {part.key: part for step in asked for part in step.parts}
        first = [DesignStep("photo", "Photo"), DesignStep("size", "Size")]
        last = [DesignStep("wiring", "Wiring"), DesignStep("finish", "Play and save")]
        self.steps = [*first, *asked, *last]
        self.spaces = [part for part in self.parts.values() if isinstance(part, Spaces)]
        self.marks = [part for part in self.parts.values() if isinstance(part, Mark)]

    def step_of(self, kind_or_part: str | Part) -> int:
        return next(
            number for number, step in enumerate(self.steps) if kind_or_part in (step.kind, *step.parts)
        )

    def lines(self, sketch: Sketch) -> list[tuple[str, str]]:
        """The steps of each track, and then the paths."""
        tracks = (sketch.cells[part.key] for part in self.spaces if part.in_order)
        return [*(ends for track in tracks for ends in pairwise(track)), *sketch.paths]


@lru_cache(maxsize=8)
def steps_for(layout_text: str) -> DesignSteps:
    return DesignSteps(layout_of(layout_text))
