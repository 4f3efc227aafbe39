"""Holds a draft's files against the checks of `reedlight check`, and finds each fault on the picture."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from controller.design.draft import Draft
from controller.design.file_texts import layout_file
from controller.design.opening import drawn
from controller.design.panels import answers, lamps_for, panel_for, wanted_lamps
from controller.design.perspective import WHOLE
from controller.design.steps import DesignSteps, Part, layout_of
from controller.plugins.design import Rows, Spaces
from controller.plugins.fitting import require_fit
from engine.layout import Layout
from hardware.kit import breadboard, woodwork
from hardware.panel import Panel
from hardware.spacing import crowded
from userfiles.errors import ReedlightError

MOST_WARNINGS = 20
_DOTTED_KEY = re.compile(r"[a-z][\w-]*(?:\.[\w-]+)+")
_WORD = re.compile(r"[\w-]+")


class Problem(NamedTuple):
    """A fault or a warning, with the step and the cells to which it leads the owner."""

    level: str
    """`todo` for what is only unfinished, `mistake`, or `warning`, which does not stop a game."""
    text: str
    step: int
    cells: Sequence[str] = ()
    tool: str = ""
    """The key of the part to mend it with."""


def space_name(plan: DesignSteps, draft: Draft, cell: str) -> str:
    """A track's spaces go by their numbers, as they do in a game."""
    tracks = (draft.sketch.cells[part.key] for part in plan.spaces if part.in_order)
    return next((f"space {track.index(cell)}" for track in tracks if cell in track), cell)


class Checked:
    """The layout and the panel are None where they are at fault."""

    def __init__(self, plan: DesignSteps, draft: Draft) -> None:
        self._plan, self._draft = plan, draft
        self.problems: list[Problem] = []
        self.layout_text = ""
        self.layout: Layout | None = None
        self.panel: Panel | None = None
        if 0 < len(draft.corners) < len(WHOLE):
            self.problems.append(Problem("todo", "Click all four corners.", plan.step_of("photo")))
        if not all(draft.size_mm):
            self.problems.append(Problem("todo", "Give the board's size.", plan.step_of("size")))
        self._check_layout()
        if draft.sketch.at:
            self._check_panel()
        if self.layout and answers(draft)["lamps"] == "kept":
            self._check_lamps()

    def require_sound(self) -> tuple[Layout, Panel]:
        faults = [problem.text for problem in self.problems if problem.level != "warning"]
        if faults or not (self.layout and self.panel):
            raise ReedlightError(" ".join(["the board is not ready.", *faults[:1]]))
        return self.layout, self.panel

    def _check_layout(self) -> None:
        try:
            self.layout_text = layout_file(self._plan, self._draft)
            self.layout = layout_of(self.layout_text)
        except ReedlightError as error:
            self.problems.append(self._of_layout(error))

    def _check_panel(self) -> None:
        try:
            self.panel = panel_for(self._plan, self._draft)
            if self.layout:
                require_fit(self.layout, self.panel)
        except ReedlightError as error:
            found = self._problem("mistake", error.cause, "wiring")
            if all(found.text != known.text for known in self.problems):  # The lamps follow from the layout.
                self.problems.append(found)
        if self.panel and all(self._draft.size_mm):
            crowds = [str(pair) for pair in crowded(self.panel, self._draft.sketch.at)]
            warnings = (crowds or _overlapping_holes(self.panel))[:MOST_WARNINGS]
            self.problems += (self._problem("warning", warning, "wiring") for warning in warnings)

    def _check_lamps(self) -> None:
        """Those that the board has always done without are not missed."""
        plan, draft = self._plan, self._draft
        known = {*lamps_for(plan, draft), *wanted_lamps(plan, drawn(plan))}
        if missed := len(set(wanted_lamps(plan, draft.sketch)) - known):
            lamps = "a lamp" if missed == 1 else f"{missed} lamps"
            text = f"The board lacks {lamps} for this change, and leaves it to the page and the voice."
            self.problems.append(Problem("warning", text, plan.step_of("wiring")))

    def _of_layout(self, error: ReedlightError) -> Problem:
        draft, part = self._draft, self._part_at_fault(error)
        if part is None or isinstance(part, Rows):
            return self._problem("mistake", error.cause, part or "game")
        own, step = draft.sketch.cells[part.key], self._plan.step_of(part)
        if not own:
            return Problem("todo", f"Next to place: {part.label}.", step, tool=part.key)
        found = self._problem("mistake", error.cause, part)
        is_in_hand = isinstance(part, Spaces) and draft.tool == part.key and (part.in_order or draft.chosen)
        if is_in_hand:
            return found._replace(level="todo", cells=())
        numbers = {f"space {number}" for number in re.findall(r"'([0-9]+)'", error.cause)}
        quoted = [cell for cell in own if space_name(self._plan, draft, cell) in numbers]
        return found._replace(cells=found.cells or quoted or own)

    def _part_at_fault(self, error: ReedlightError) -> Part | None:
        """By the key that the error names, or else by that on its line. With nothing drawn, the first."""
        plan = self._plan
        if plan.spaces and not self._draft.sketch.at:
            return plan.spaces[0]
        on_line = _key_on_line(self.layout_text, error.line or 0)
        keys = [error.source or "", *_DOTTED_KEY.findall(error.cause), on_line]
        return next(filter(None, map(self._part_for, keys)), None)

    def _part_for(self, key: str) -> Part | None:
        parts = self._plan.parts
        return parts.get(max((known for known in parts if key.startswith(known)), key=len, default=""))

    def _problem(self, level: str, cause: str, blamed: str | Part) -> Problem:
        """It is mended in the step of the first space that it names, unless a part is blamed."""
        plan, draft = self._plan, self._draft
        cells = [word for word in _WORD.findall(cause) if word in draft.sketch.at]
        if cells and isinstance(blamed, str):
            blamed = next(part for part in plan.spaces if cells[0] in draft.sketch.cells[part.key])
        text = _WORD.sub(lambda word: space_name(plan, draft, word[0]), _DOTTED_KEY.sub(self._label, cause))
        start = text[:1] if cells and text.startswith(cells[0]) else text[:1].upper()
        tool = "" if isinstance(blamed, str | Rows) else blamed.key
        return Problem(level, start + text[1:], plan.step_of(blamed), cells, tool)

    def _label(self, key: re.Match[str]) -> str:
        """The owner has never seen the file, or its keys."""
        if (part := self._part_for(key[0])) is None:
            return key[0]
        row = key[0].removeprefix(part.key).strip(".")
        if not (row and isinstance(part, Rows)):
            return part.label
        return f"{part.label} ({row})" if row.isdigit() else row


def _overlapping_holes(panel: Panel) -> list[str]:
    advice = "Move a space, or put the lights elsewhere under Wiring."
    return [
        f"the holes for the {one.kind} at {one.name} and the {other.kind} at {other.name} overlap. {advice}"
        for one, other in ([] if breadboard.suits(panel) else woodwork.clashes(panel))
    ]


def _key_on_line(text: str, line: int) -> str:
    """With the name of its table, in a file as the editor writes it."""
    key = table = ""
    for row in text.splitlines()[:line]:
        if row.startswith("["):
            key = table = row.strip("[]")
        elif row:
            key = f"{table}.{row.partition(' = ')[0]}".lstrip(".")
    return key
