"""The edits that a page may ask for. Each is a method here, and changes the draft that it was given."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, inf
from statistics import median

from controller.design.cell_names import name_after, number_cells, settle
from controller.design.draft import Draft, Point, in_mm
from controller.design.panels import QUESTIONS, keeps_wiring, panel_of
from controller.design.perspective import WHOLE, Perspective, clockwise, is_a_board, outline
from controller.design.steps import DesignSteps
from controller.plugins.design import Mark, Rows, Spaces
from engine.layout import MAX_SPACES
from hardware.geometry.points import LONGEST_SIDE_MM
from userfiles.errors import MalformedError, ReedlightError
from userfiles.text import one_of

Number = int | float

SAME_SPACE_MM = 6
"""A click this near a space is meant for it."""
ON_A_LINE_MM = 4
"""A click that would make a line no more than this much longer is a space that was missed."""
SAME_CORNER = 0.03
"""As a share of the photo."""
SMALLEST_BOARD_MM = 100
MOST_PATHS = 2 * MAX_SPACES
MOST_ROWS = 100
LONGEST_TEXT = 60
UNITS = ("cm", "mm", "inches")
_NEW = "+"
"""Stands for a new space's cell, until it is named."""
_GONE = "that is not there any more."


class Editor:
    """Makes one edit to a draft."""

    def __init__(self, plan: DesignSteps, draft: Draft) -> None:
        self.plan, self.draft, self.sketch = plan, draft, draft.sketch
        self._placed, self._kept = self._what_is_placed(), keeps_wiring(draft)

    def finish(self) -> Draft:
        """Gives the cells the names that they need now."""
        plan, draft = self.plan, self.draft
        has_moved = self._what_is_placed() != self._placed
        if has_moved and draft.panel:
            # A saved board has this answer already. A built-in one is only a place to start from.
            draft.build.setdefault("keep", "no")
        if not keeps_wiring(draft):
            if has_moved or self._kept:
                number_cells(plan, draft)
        elif not self._kept:
            name_after(panel_of(draft.panel), plan, draft, list(self.sketch.at))
        elif _NEW in self.sketch.at:
            names = name_after(panel := panel_of(draft.panel), plan, draft, [_NEW])
            settle(panel, draft, names.values(), SAME_SPACE_MM)
        return draft

    def _what_is_placed(self) -> object:
        return dict(self.sketch.at), list(self.draft.size_mm)

    def do_step(self, number: int) -> None:
        self.draft.step = _index(number, self.plan.steps)
        tools = self.plan.steps[number].tools
        self.draft.tool, self.draft.chosen = tools[0].key if tools else "", ""
        self._take_next_tool()

    def do_tool(self, key: str) -> None:
        known = [tool.key for tool in self.plan.steps[self.draft.step].tools]
        self.draft.tool, self.draft.chosen = one_of("tool", key, known), ""

    def do_name(self, name: str) -> None:
        self.draft.name = _text(name)

    def do_build(self, question: str, answer: str) -> None:
        question = one_of("question", question, QUESTIONS)
        self.draft.build[question] = one_of("answer", answer, QUESTIONS[question][1])

    # The photo and the size.

    def use_photo(self, name: str) -> None:
        self.draft.photo, self.draft.corners, self.draft.turns, self.draft.on_photo = name, [], 0, False

    def do_corner(self, x: Number, y: Number) -> None:
        """Once there are four, or if it is on one of them, a click moves the nearest."""
        corners, point = self.draft.corners, _point(x, y)
        if len(corners) == len(WHOLE) or any(dist(old, point) < SAME_CORNER for old in corners):
            self.do_move_corner(corners.index(min(corners, key=lambda old: dist(old, point))), x, y)
        else:
            self._frame(clockwise([*corners, point]), self.draft.turns)

    def do_move_corner(self, number: int, x: Number, y: Number) -> None:
        corners = list(self.draft.corners)
        corners[_index(number, corners)] = _point(x, y)
        self._frame(corners, self.draft.turns)

    def do_turn(self) -> None:
        self._frame(self.draft.corners, (self.draft.turns + 1) % 4)
        self.draft.size_mm.reverse()

    def _frame(self, corners: list[Point], turns: int) -> None:
        if len(corners) == len(WHOLE) and not is_a_board(corners):
            raise ReedlightError(
                "those four cannot be the corners of a board. Drag any that is out of place."
            )
        before = outline(self.draft)
        self.draft.corners, self.draft.turns = corners, turns
        if self.draft.on_photo and outline(self.draft) != before:
            old, new = Perspective.onto(before), Perspective.onto(outline(self.draft))
            self.sketch.at = {cell: new.to_board(*old.to_photo(*at)) for cell, at in self.sketch.at.items()}

    def do_size(self, side: int, mm: Number) -> None:
        if mm and not SMALLEST_BOARD_MM <= mm <= LONGEST_SIDE_MM:
            raise MalformedError(f"a board's side is from {SMALLEST_BOARD_MM} to {LONGEST_SIDE_MM} mm.")
        self.draft.size_mm[_index(side, self.draft.size_mm)] = round(mm, 1)

    def do_unit(self, unit: str) -> None:
        self.draft.unit = one_of("unit", unit, UNITS)

    # The spaces.

    def do_click(self, x: Number, y: Number) -> None:
        """On the picture: a new space, in the line that it lies on or else after the last."""
        point, tool = _point(x, y), self._tool
        own = self.sketch.cells[tool.key]
        if near := [cell for cell, at in self.sketch.at.items() if self._mm(at, point) < SAME_SPACE_MM]:
            self.do_touch(near[0])
        elif isinstance(tool, Mark):
            raise ReedlightError("click one of the spaces.")
        elif own and tool.most == 1:
            self.do_move(own[0], x, y)
        elif (tool.in_order or not self.draft.chosen) and (line := self._line_through(point, own)):
            self._split(tool, line, point)
        elif tool.in_order and (bend := self._bend_round(point, own)):
            self._split(tool, bend, point)
        else:
            self._add(tool, len(own), point)
            self._go_on(tool)

    def do_touch(self, cell: str) -> None:
        """On a space: mark it, end a path on it, or choose it."""
        draft, tool = self.draft, self._tool
        self._require(cell)
        if isinstance(tool, Mark):
            self._mark(tool, cell)
        elif cell == draft.chosen:
            draft.chosen = ""
        elif self._would_join(tool, cell):
            self._end_path(cell)
        else:
            draft.chosen = cell
            if (part := self._part_of(cell)) in self.plan.steps[draft.step].tools:
                draft.tool = part.key

    def do_let_go(self) -> None:
        self.draft.chosen = ""

    def do_move(self, cell: str, x: Number, y: Number) -> None:
        self.sketch.at[self._require(cell)] = _point(x, y)
        self.draft.on_photo = True

    def do_put_back(self) -> None:
        """Every space onto the hole that it has."""
        if not keeps_wiring(self.draft):
            raise ReedlightError(_GONE)
        panel = panel_of(self.draft.panel)
        self.draft.size_mm = list(panel.geometry.size_mm)
        settle(panel, self.draft, self.sketch.at, inf)

    def do_delete(self, cell: str) -> None:
        """A path that only led through it closes up."""
        sketch, beside = self.sketch, self.sketch.beside(self._require(cell))
        own = sketch.cells[self._part_of(cell).key]
        sketch.paths = [path for path in sketch.paths if cell not in path]
        if len(beside) == 2 and any(other in own for other in beside):
            self._join(*beside)
        del sketch.at[cell]
        sketch.cells = {key: [c for c in cells if c != cell] for key, cells in sketch.cells.items()}
        self.draft.chosen = ""

    def do_insert(self, one: str, other: str) -> None:
        """Halfway from one space to the next."""
        if (one, other) not in self.plan.lines(self.sketch):
            raise ReedlightError(_GONE)
        (x0, y0), (x1, y1) = self.sketch.at[one], self.sketch.at[other]
        self._split(self._part_of(one), (one, other), ((x0 + x1) / 2, (y0 + y1) / 2))

    def do_cut(self, one: str, other: str) -> None:
        self.sketch.paths = [path for path in self.sketch.paths if set(path) != {one, other}]
        self.draft.chosen = ""

    @property
    def _tool(self) -> Spaces | Mark:
        if not isinstance(tool := self.plan.parts.get(self.draft.tool), Spaces | Mark):
            raise ReedlightError("nothing is placed in this step.")
        return tool

    def _require(self, cell: str) -> str:
        if cell not in self.sketch.at:
            raise ReedlightError(_GONE)
        return cell

    def _part_of(self, cell: str) -> Spaces:
        return next(part for part in self.plan.spaces if cell in self.sketch.cells[part.key])

    def _add(self, part: Spaces, place: int, point: Point) -> None:
        if len(self.sketch.at) >= MAX_SPACES:
            raise ReedlightError(f"the limit is {MAX_SPACES} spaces.")
        if len(self.sketch.cells[part.key]) >= part.most:
            raise ReedlightError(f"{part.label}: the limit is {part.most}.")
        self.sketch.cells[part.key].insert(place, _NEW)
        self.sketch.at[_NEW] = point
        self.draft.on_photo = True

    def _mm(self, one: Point, other: Point) -> float:
        return dist(in_mm(one, self.draft.size), in_mm(other, self.draft.size))

    def _line_through(self, point: Point, own: Sequence[str]) -> tuple[str, str] | None:
        for ends in self.plan.lines(self.sketch):
            one, other = (self.sketch.at[cell] for cell in ends)
            detour = self._mm(one, point) + self._mm(point, other) - self._mm(one, other)
            if detour < ON_A_LINE_MM and any(cell in own for cell in ends):
                return ends
        return None

    def _bend_round(self, point: Point, track: Sequence[str]) -> tuple[str, str] | None:
        """Far from the track's end, a point in a long step is a space that was missed there."""
        at = self.sketch.at
        steps = {(one, other): self._mm(at[one], at[other]) for one, other in pairwise(track)}
        usual = median(steps.values() or [0])
        gaps = (ends for ends, mm in steps.items() if 1.2 * usual < mm < 2.5 * usual)
        around = (gap for gap in gaps if all(self._mm(at[cell], point) < 0.9 * steps[gap] for cell in gap))
        return next(around, None) if steps and self._mm(at[track[-1]], point) > 2 * usual else None

    def _split(self, part: Spaces, ends: tuple[str, str], point: Point) -> None:
        own = self.sketch.cells[part.key]
        self._add(part, min(own.index(cell) for cell in ends if cell in own) + 1, point)
        self.do_cut(*ends)
        if not part.in_order:
            self._join(ends[0], _NEW)
            self._join(_NEW, ends[1])

    def _would_join(self, tool: Spaces, cell: str) -> bool:
        chosen, own = self.draft.chosen, self.sketch.cells[tool.key]
        is_new = chosen and not tool.in_order and cell not in self.sketch.beside(chosen)
        return bool(is_new) and (cell in own or chosen in own)

    def _join(self, one: str, other: str) -> None:
        if len(self.sketch.paths) >= MOST_PATHS:
            raise ReedlightError(f"the limit is {MOST_PATHS} paths.")
        if one and other not in self.sketch.beside(one):
            self.sketch.paths.append((one, other))

    def _go_on(self, tool: Spaces) -> None:
        """From the chosen space to the new one."""
        draft = self.draft
        if tool.in_order:
            draft.chosen = ""
        elif draft.chosen and len(self.sketch.cells[tool.key]) == tool.most:
            self._end_path(_NEW)
        else:
            self._join(draft.chosen, _NEW)
            draft.chosen = _NEW

    def _end_path(self, cell: str) -> None:
        self._join(self.draft.chosen, cell)
        self.draft.chosen = ""
        self._take_next_tool()

    def _mark(self, mark: Mark, cell: str) -> None:
        """A second click takes it off again."""
        cells = self.sketch.cells
        was_on = cell in cells[mark.key]
        for other in self.plan.marks:
            cells[other.key] = [marked for marked in cells[other.key] if marked != cell]
        if not was_on:
            cells[mark.key] = [cell] if mark.once else [*cells[mark.key], cell]
            if mark.once:
                self._take_next_tool()

    def _take_next_tool(self) -> None:
        tools = self.plan.steps[self.draft.step].tools
        unused = (tool.key for tool in tools if not self.sketch.cells[tool.key])
        self.draft.tool = next(unused, self.draft.tool)

    # The tables.

    def do_set(self, key: str, row: int, column: int, value: str) -> None:
        table, rows = self._table(key)
        kinds = list(table.columns.values())
        if not isinstance(kind := kinds[_index(column, kinds)], str):
            value = one_of("choice", value, kind)
        rows[_index(row, rows)][column] = _text(value)

    def do_add_row(self, key: str) -> None:
        """Among numbered rows, such as dice, the next is most likely the same as the last."""
        table, rows = self._table(key)
        if len(rows) >= most_rows(table):
            raise ReedlightError(f"{table.label}: the limit is {most_rows(table)}.")
        blank = ["" if isinstance(kind, str) else next(iter(kind)) for kind in table.columns.values()]
        rows.append(list(rows[-1]) if table.names and rows else blank)

    def do_remove_row(self, key: str, row: int) -> None:
        table, rows = self._table(key)
        if len(rows) <= table.least:
            raise ReedlightError(f"{table.label}: there must be {table.least} at least.")
        del rows[_index(row, rows)]

    def _table(self, key: str) -> tuple[Rows, list[list[str]]]:
        if not isinstance(table := self.plan.parts.get(key), Rows):
            raise ReedlightError(_GONE)
        return table, self.sketch.rows[key]


def most_rows(table: Rows) -> int:
    return len(table.names) or MOST_ROWS


def _index(number: int, among: Sequence[object]) -> int:
    if not 0 <= number < len(among):
        raise ReedlightError(_GONE)
    return number


def _point(x: Number, y: Number) -> Point:
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise MalformedError("that is off the picture.")
    return round(x, 5), round(y, 5)


def _text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise MalformedError(f"the limit is {LONGEST_TEXT} characters.")
    return "".join(letter if letter.isprintable() else " " for letter in text)
