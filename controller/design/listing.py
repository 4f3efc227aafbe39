"""The owner's boards, as the first screen lists them: one entry each."""

from typing import NamedTuple

from controller.design import opening
from controller.design.history import History
from controller.design.studio import Studio


class Entry(NamedTuple):
    """A saved board, a draft, or both."""

    name: str
    state: str
    """`saved`, `changed` since then, `unsaved`, or `apart`: unsaved work beside a board's own entry."""
    board: str = ""
    """Its folder, once it is saved."""
    draft: str = ""
    spaces: int | None = None


def entries(studio: Studio) -> list[Entry]:
    """The one that was opened last comes first."""
    histories = studio.histories()
    own = {board: studio.draft_of(board, histories) for board in studio.saved_boards()}
    listed: list[History] = [history for history in own.values() if history]
    found = []
    for history in histories:
        board, draft = studio.board_of(history), history.draft
        if history is own.get(board):
            state = "saved" if history.is_saved else "changed"
        elif _holds_work(history, board) and not any(
            studio.board_of(other) == board and other.draft.work == draft.work for other in listed
        ):
            state = "apart" if board else "unsaved"
            listed.append(history)
        else:
            continue
        found.append(Entry(draft.name, state, board, history.id, len(draft.sketch.at)))
    for folder in (studio.boards / board for board in own if not own[board]):
        found.append(Entry(opening.name_of(opening.panel_in(folder), folder), "saved", folder.name))
    return found


def _holds_work(history: History, board: str) -> bool:
    return not history.is_saved if board else history.can_undo or history.can_redo
