"""What the page is told. `static/view.d.ts` describes each section."""

from functools import lru_cache
from itertools import pairwise
from math import dist
from pathlib import Path

from controller.design import listing, opening, photos, saving
from controller.design.changes import Changes
from controller.design.draft import Draft, Point, as_share, in_mm
from controller.design.editing import LONGEST_TEXT, SMALLEST_BOARD_MM, UNITS, most_rows
from controller.design.extending import ROUNDING_MM
from controller.design.history import History
from controller.design.mistakes import Checked, space_name
from controller.design.panels import QUESTIONS, answers, keeps_wiring, panel_of
from controller.design.perspective import outline
from controller.design.steps import DesignSteps, Part, steps_for
from controller.design.studio import Studio
from controller.plugins.design import Mark, Rows
from controller.plugins.faults import blaming
from controller.plugins.registry import find_game, game_names
from hardware.geometry.points import LONGEST_SIDE_MM
from hardware.panel import Panel
from hardware.pins import pin_name
from hardware.signals import BUTTONS
from hardware.wiring.assign import most_switches
from userfiles.errors import ReedlightError
from userfiles.pictures import as_data_url

Json = dict[str, object]


def home(studio: Studio) -> Json:
    games, left_out = [], []
    for name in game_names():
        try:
            games.append(_game(name))
        except ReedlightError as error:
            left_out.append(f"{name.capitalize()} cannot be designed here: {error.cause}")
    boards = [entry._asdict() for entry in listing.entries(studio)]
    return {"games": games, "leftOut": left_out, "boards": boards}


def _game(name: str) -> Json:
    game = steps_for(opening.blank(name).layout).game
    with blaming(name):
        pieces = [game.art.piece(piece) for piece in game.rules.pieces[:4]]
    return {
        "name": name,
        "title": game.display_title,
        "pieces": pieces,
        "boards": [*find_game(name).layouts()],
    }


def sections(studio: Studio, history: History) -> Json:
    draft = history.draft
    plan = steps_for(draft.layout)
    checked, kind = Checked(plan, draft), plan.steps[draft.step].kind
    board, saver = studio.board_of(history), studio.savers.get(history.id)
    folder, is_busy = studio.boards / board, saver is not None and saver.is_alive()
    return {
        "plan": _plan(plan),
        "draft": _draft(draft) | {"canUndo": history.can_undo, "canRedo": history.can_redo},
        "picture": _picture(studio.drafts, draft, is_whole=kind == "photo"),
        "spaces": _spaces(plan, draft),
        "lines": [{"ends": ends, "isPath": ends in draft.sketch.paths} for ends in plan.lines(draft.sketch)],
        "problems": [problem._asdict() for problem in checked.problems],
        "news": history.news,
        "changes": _changes(draft, checked.panel),
        "wiring": _wiring(draft, checked.panel) if kind == "wiring" else None,
        "saving": saver and {"isBusy": is_busy, "failure": saver.failure},
        "filesMade": saver.files_made if saver else 0,
        "saved": {"folder": str(folder), "steps": saving.how_to_play(folder, draft)}
        if board and history.is_saved and not is_busy and not (saver and saver.failure)
        else None,
    }


@lru_cache(maxsize=8)
def _plan(plan: DesignSteps) -> Json:
    steps = [
        {"kind": step.kind, "title": step.title, "parts": [_part(plan, part) for part in step.parts]}
        for step in plan.steps
    ]
    limits = {"side": [SMALLEST_BOARD_MM, LONGEST_SIDE_MM], "text": LONGEST_TEXT}
    return {"title": plan.game.display_title, "steps": steps, "units": UNITS, "limits": limits}


def _part(plan: DesignSteps, part: Part) -> Json:
    told: Json = {"key": part.key, "label": part.label, "help": part.help}
    if isinstance(part, Rows):
        columns = [
            {"heading": heading, "example": kind}
            if isinstance(kind, str)
            else {"heading": heading, "choices": list(kind.items())}
            for heading, kind in part.columns.items()
        ]
        sizes = {"least": part.least, "most": most_rows(part)}
        return told | sizes | {"kind": "rows", "columns": columns, "names": list(part.names)}
    with blaming(plan.game.rules.name):
        token = part.token and plan.game.art.token(part.token)
    kind = "mark" if isinstance(part, Mark) else "track" if part.in_order else "paths"
    return told | {"kind": kind, "token": token}


def _draft(draft: Draft) -> Json:
    told = {key: getattr(draft, key) for key in ("name", "step", "tool", "chosen", "corners", "unit")}
    counts = {key: len(cells) for key, cells in draft.sketch.cells.items()}
    return told | {"size": draft.size_mm, "rows": draft.sketch.rows, "counts": counts}


def _picture(folder: Path, draft: Draft, is_whole: bool) -> Json | None:
    """With its photo gone, the rest of a draft is still worth having."""
    try:
        return _shown(folder / draft.photo, None if is_whole else outline(draft)) if draft.photo else None
    except ReedlightError:
        return None


@lru_cache(maxsize=4)
def _shown(file: Path, corners: tuple[Point, ...] | None) -> Json:
    image = photos.straightened(file, corners) if corners else photos.photo(file)
    return {"url": as_data_url(image), "size": image.size}


def _spaces(plan: DesignSteps, draft: Draft) -> list[Json]:
    cells = draft.sketch.cells
    marks = {cell: mark.key for mark in plan.marks for cell in cells[mark.key]}
    return [
        {
            "cell": cell,
            "name": space_name(plan, draft, cell),
            "text": str(number) if part.in_order else cell,
            "at": draft.sketch.at[cell],
            "part": part.key,
            "mark": marks.get(cell),
        }
        for part in plan.spaces
        for number, cell in enumerate(cells[part.key])
    ]


def _changes(draft: Draft, panel: Panel | None) -> Json | None:
    """What saving would ask of somebody who has built the panel that is kept."""
    if not (panel and keeps_wiring(draft)):
        return None
    old = panel_of(draft.panel)
    changes, points = Changes(old, panel, draft, keeps_names=True), old.geometry.points
    placed = {cell: in_mm(at, draft.size) for cell, at in draft.sketch.at.items() if cell in points}
    told: Json = {
        "lists": changes.lists,
        "holes": len(changes.holes),
        "needsWood": bool(changes.wood),
        "moved": [cell for cell, mm in placed.items() if dist(mm, points[cell]) > ROUNDING_MM],
        "hasNewLamps": bool(panel.cells - old.cells - set(draft.sketch.at)),
    }
    return told if changes.lists else None


def _wiring(draft: Draft, panel: Panel | None) -> Json:
    chosen = answers(draft)

    def why_not(question: str, answer: str) -> str:
        most = most_switches(answer, chosen["host"]) - len(BUTTONS) if question == "wiring" else None
        return f"For {most} spaces at most" if most is not None and len(draft.sketch.at) > most else ""

    questions = [
        {
            "key": key,
            "text": text,
            "chosen": chosen[key],
            "answers": [
                {"key": answer, "text": said, "whyNot": why_not(key, answer)}
                for answer, said in choices.items()
                if answer != "kept" or keeps_wiring(draft)
            ],
        }
        for key, (text, choices) in QUESTIONS.items()
        if key != "keep" or draft.panel
    ]
    return {"questions": questions, "isKept": keeps_wiring(draft), "result": panel and _wired(panel)}


def _wired(panel: Panel) -> Json:
    geometry, pins = panel.geometry, panel.pins(panel.host)
    leds = [geometry.led_at(cell) for cell in panel.leds if cell]
    wires = zip([*panel.wires.names, "LED data"], [*pins.lines, pins.led], strict=True)
    left, bottom, right, top = geometry.bounds
    return {
        "leds": [as_share(led, geometry.size_mm) for led in leds],
        "bounds": [as_share(corner, geometry.size_mm) for corner in ((left, top), (right, bottom))],
        "metres": round(sum(dist(*pair) for pair in pairwise(leds)) / 1000, 1),
        "switches": len(panel.switches),
        "pins": [[wire, pin_name(panel.host, pin)] for wire, pin in wires],
    }
