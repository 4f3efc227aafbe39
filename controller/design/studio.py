"""The editor's two folders: `drafts`, which it keeps by itself, and `boards`, which the owner saves to."""

from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from controller.design import first_format, linking, opening, saving, trial
from controller.design.asking import Consequences, Question
from controller.design.draft import Draft
from controller.design.history import History
from controller.design.mistakes import Checked
from controller.design.opening import Files
from controller.design.saver import Saver
from controller.design.steps import LAYOUT_FILE, steps_for
from controller.runtime.startup import sole_use_of
from userfiles.errors import ReedlightError


class Studio(ExitStack):
    """All the drafts and saved boards of one data folder."""

    def __init__(self, data_dir: Path) -> None:
        super().__init__()
        self.drafts, self.boards = data_dir.absolute() / "drafts", data_dir.absolute() / "boards"
        for folder in (self.drafts, self.boards):
            folder.mkdir(parents=True, exist_ok=True)
        self.enter_context(sole_use_of(self.drafts))
        self._trial = self.enter_context(ExitStack())
        self.turns = Lock()
        """Held by whoever reads or changes a draft."""
        self.savers: dict[str, Saver] = {}
        """The latest of each draft."""
        self._tidy()

    def history(self, name: str) -> History:
        """In step with its board's files. Raises if those have a mistake in them."""
        history = History.named(self.drafts, name)
        try:
            self._catch_up(history)
        except ReedlightError as error:
            raise ReedlightError(str(error)) from None  # With the file and the line.
        return history

    def histories(self) -> list[History]:
        """The one that was opened last comes first. A damaged one is left where it is."""
        found = []
        for file in sorted(self.drafts.glob("*.draft")):
            with suppress(ReedlightError, OSError):
                found.append(History(file))
                self._catch_up(found[-1])
        return sorted(found, key=lambda history: -history.rank)

    def _catch_up(self, history: History) -> None:
        if history.is_first_format:
            first_format.upgrade(history, self.boards, self.drafts)
        elif board := self.board_of(history):
            linking.catch_up(history, Files(self.boards / board), self.drafts)

    def saved_boards(self) -> list[str]:
        return sorted(file.parent.name for file in self.boards.glob(f"*/{LAYOUT_FILE}"))

    def board_of(self, history: History) -> str:
        """The folder that it is saved in, if that is there."""
        link = history.link
        return link.board if link and (self.boards / link.board / LAYOUT_FILE).exists() else ""

    def draft_of(self, board: str, histories: list[History]) -> History | None:
        """The one that opens a saved board. Any others come from the first format."""
        own = [
            each
            for each in histories
            if each.link and each.link.board == board and not each.link.may_be_older
        ]
        return min(own, key=lambda history: history.is_saved, default=None)

    def bring_forward(self, history: History) -> None:
        highest = max(other.rank for other in self.histories())
        if not history.rank or history.rank < highest:
            history.rank = highest + 1
            history.amend(history.draft)

    def begin(self, draft: Draft) -> History:
        """Opening a board only to look at it leaves one draft behind, however often."""
        for history in self.histories():
            if history.link is None and history.draft.work == draft.work:
                history.amend(draft)
                return history
        return History.begin(self.drafts, draft)

    def open_saved(self, board: str) -> History:
        files = Files(self.boards / board)
        if history := self.draft_of(board, self.histories()):
            return history
        draft = opening.saved(files, self.drafts)
        return History.begin(self.drafts, draft, linking.link_to(files, draft))

    def discard(self, name: str) -> None:
        """A saved board's own draft goes back to what is saved. Any other is deleted, with its doubles."""
        history, histories = History.named(self.drafts, name), self.histories()
        own = self.draft_of(self.board_of(history), histories)
        for other in histories:
            if self.board_of(other) == self.board_of(history) and other.draft.work == history.draft.work:
                if own and own.link and other.id == own.id == name:
                    other.add(own.link.saved)
                else:
                    other.file.unlink()

    def play(self, draft: Draft) -> str:
        """Returns the address of the virtual board. The one before it stops."""
        checked = Checked(steps_for(draft.layout), draft)
        self._trial.close()
        folder = Path(self._trial.enter_context(TemporaryDirectory()))
        saving.write_board(folder, draft, checked, self.drafts)
        return self._trial.enter_context(trial.virtual_board(folder))

    def save(self, history: History, agreed_to: str) -> Question | None:
        """Begins to; or writes nothing, and returns a question whose token is not `agreed_to`."""
        if any(saver.is_alive() for saver in self.savers.values()):
            raise ReedlightError("a kit is still being drawn. Wait until it is saved.")
        draft, name = history.draft, saving.folder_name(history.draft.name)
        if history.link and not self.board_of(history):
            history.relink(None, lambda state: state)
        folder = self.boards / (self.board_of(history) or name)
        checked, seen = Checked(steps_for(draft.layout), draft), saving.fingerprint(folder)
        consequences = Consequences(history, checked, folder)
        if (question := consequences.question()) and question.token != agreed_to:
            return question

        def move_in(made: Path) -> None:
            with self.turns:
                if saving.fingerprint(folder) != seen:
                    raise ReedlightError(
                        "the board's files were changed while its kit was drawn. Save it again."
                    )
                others = [] if history.link else self.histories()
                saving.move_in(made, folder, draft, consequences.unplayable)
                for other in others:
                    self._part_from(folder.name, other, consequences.replaces_another)
                if history.file.exists():
                    linking.note_saved(History(history.file), draft, Files(folder))

        saver = self.savers[history.id] = Saver(draft, checked, self.drafts, folder, move_in)
        saver.start()
        self.callback(saver.give_up)
        return None

    def _part_from(self, board: str, history: History, has_files: bool) -> None:
        """Another board has taken that folder. Work that no files hold stays, as a draft."""
        if history.link and history.link.board == board:
            if has_files and history.is_saved:
                history.file.unlink()
            else:
                history.relink(None, lambda state: state)

    def _tidy(self) -> None:
        """Drops the photos that no draft can come back to."""
        texts = [file.read_bytes() for file in self.drafts.glob("*.draft")]
        for photo in self.drafts.glob("[0-9a-f]" * 16 + ".jpg"):
            if not any(photo.name.encode() in text for text in texts):
                photo.unlink()
