"""All that the page may ask for. A request's name is that of a method here, or in `Editor`."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress

from controller.design import opening, photos, saving, views
from controller.design.draft import Draft
from controller.design.editing import Editor
from controller.design.history import History
from controller.design.steps import steps_for
from controller.design.studio import Studio
from controller.web.hosting import call_checked
from userfiles.errors import MalformedError, ReedlightError, unknown
from userfiles.text import one_of

BY_DEGREES = {"name": 0, "size": 1, "move": 1, "move_corner": 1, "set": 3}
"""Edits that come a letter or a nudge at a time, and how many of their arguments say what is edited."""


def _call(target: object, name: str, arguments: list[object]) -> object:
    method: Callable[..., object] | None = getattr(target, f"do_{name}", None)
    if method is None:
        raise unknown("request", name, [])
    return call_checked(name, method, arguments)


class Requests:
    """Those of one page, which shows the draft called `name`, or else the list of boards."""

    def __init__(self, studio: Studio, name: str) -> None:
        self._studio, self._name = studio, name
        self._last: object = None
        self._is_new = True

    def sections(self) -> views.Json:
        if not self._name:
            return {"home": views.home(self._studio)}
        try:
            history = self._history()
            if self._is_new:
                self._is_new = False
                with suppress(OSError):  # A full disk is no reason not to look.
                    self._studio.bring_forward(history)
            return {"home": None} | views.sections(self._studio, history)
        except ReedlightError as error:
            return {"home": views.home(self._studio) | {"trouble": f"It cannot be opened: {error.cause}"}}

    def carry_out(self, name: str, arguments: list[object]) -> object:
        if hasattr(self, f"do_{name}"):
            self._last = None
            return _call(self, name, arguments)
        edit = name in BY_DEGREES and (name, arguments[: BY_DEGREES[name]])
        self._edit(lambda editor: _call(editor, name, arguments), edit)
        return None

    def _history(self) -> History:
        return self._studio.history(self._name)

    def _edit(self, change: Callable[[Editor], object], edit: object = None) -> None:
        history = self._history()
        editor = Editor(steps_for(history.draft.layout), Draft.from_text(history.draft.as_text()))
        change(editor)
        if (draft := editor.finish()).work == history.draft.work:
            history.amend(draft)
        else:
            history.add(draft, goes_on=bool(edit) and edit == self._last)
            self._last = edit

    def do_ping(self) -> None:
        """Like every answer, this one brings the page up to date."""

    def do_new(self, game: str) -> str:
        return self._studio.begin(opening.blank(game)).id

    def do_open_built_in(self, game: str, layout: str) -> str:
        return self._studio.begin(opening.built_in(game, layout)).id

    def do_open_saved(self, name: str) -> str:
        studio = self._studio
        folder = studio.boards / one_of("board", name, studio.saved_boards())
        try:
            return studio.open_saved(folder.name).id
        except ReedlightError as error:
            raise ReedlightError(f"it cannot be opened. {error.at(str(folder))}") from None

    def do_discard(self, name: str) -> None:
        self._studio.discard(name)

    def do_photo(self, base64: str) -> None:
        try:
            data = b64decode(base64)
        except ValueError:
            raise MalformedError("the photo did not arrive whole. Choose it again.") from None
        self._edit(lambda editor: editor.use_photo(photos.keep(self._studio.drafts, data)))

    def do_undo(self) -> None:
        self._history().go(-1)

    def do_redo(self) -> None:
        self._history().go(1)

    def do_play(self) -> str:
        return self._studio.play(self._history().draft)

    def do_save(self, agreed_to: str) -> views.Json | None:
        question = self._studio.save(self._history(), agreed_to)
        return None if question is None else question._asdict() | {"token": question.token}

    def do_download(self) -> views.Json:
        studio = self._studio
        name = one_of("board", studio.board_of(self._history()), studio.saved_boards())
        return {"name": f"{name}.zip", "base64": b64encode(saving.zipped(studio.boards / name)).decode()}
