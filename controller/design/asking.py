"""What the owner is told, and must agree to, before a save changes what they may have built or played."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from controller.design import opening
from controller.design.changes import Changes
from controller.design.draft import Draft
from controller.design.history import History
from controller.design.linking import differences
from controller.design.mistakes import Checked, cell_name
from controller.design.panels import PANEL_FILE, keeps_wiring, panel_of
from controller.design.steps import steps_for
from controller.plugins.fitting import require_fit
from controller.storage.saves import Saves, recover
from hardware.panel import Panel, load_panel
from userfiles.errors import ReedlightError


class Question(NamedTuple):
    """What a save would change, and the labels of its two answers."""

    text: str
    lists: Mapping[str, list[str]]
    """By heading."""
    yes: str
    no: str

    @property
    def token(self) -> str:
        """The page sends it back with a yes, which therefore holds only for what was shown."""
        return sha256(repr(self).encode()).hexdigest()


def changes_to(old: Panel, draft: Draft, new: Panel, *, keeps_names: bool) -> Changes:
    plan = steps_for(draft.layout)
    return Changes(old, new, lambda cell: cell_name(plan, draft, cell), keeps_names=keeps_names)


class Consequences:
    """Of saving a draft into a folder."""

    def __init__(self, history: History, checked: Checked, folder: Path) -> None:
        self._history, self._folder, draft = history, folder, history.draft
        _, self._panel = checked.require_sound()
        self.replaces_another = history.link is None and folder.exists()
        self._old = (
            _panel_in(folder) if self.replaces_another else panel_of(draft.panel) if draft.panel else None
        )
        keeps_names = keeps_wiring(draft) and not self.replaces_another
        self._changes = self._old and changes_to(self._old, draft, self._panel, keeps_names=keeps_names)
        games = [] if keeps_names else Saves(folder).listed()
        self.unplayable = [saved.path for saved in games if not self._still_plays(saved.path)]
        """The saved games whose spaces the new board lacks, or has elsewhere."""

    def _still_plays(self, record: Path) -> bool:
        try:
            layout = recover(record).match.rules.layout
        except ReedlightError:
            return True  # It is no worse off than before.
        with suppress(ReedlightError):
            require_fit(layout, self._panel)
            return not self._changes or all(self._changes.former.get(c) == c for c in layout.cells.values())
        return False

    def question(self) -> Question | None:
        draft, link = self._history.draft, self._history.link
        lists = dict(self._changes.lists) if self._changes else {}
        if self.unplayable:
            heading = "Saved games that do not fit, and move with the old files"
            lists[heading] = [record.stem for record in self.unplayable]
        kept = "The old files are kept inside its folder, as “earlier”."
        if self.replaces_another:
            name = opening.name_of(self._old, self._folder) if self._old else self._folder.name
            text = f"Another board, “{name}”, is saved as {self._folder.name}. Replace it? {kept}"
            return Question(text, lists, "Replace it", "Choose another name")
        if link and link.may_be_older and (parts := differences(draft, link.saved)):
            text = f"The saved board may be newer than this draft. Replace it? {kept}"
            return Question(text, {"What differs": parts} | lists, "Replace it", "Go back")
        if not lists:
            return None
        board = "this board" if link else "the board that you started from"
        text = f"If you have built {board}, you will have to change it as follows."
        if keeps_wiring(draft):
            text += " If not, you can also wire it afresh, under Wiring."
        return Question(text, lists, "Save with these changes", "Go back")


def _panel_in(folder: Path) -> Panel | None:
    with suppress(ReedlightError):
        return load_panel(str(folder / PANEL_FILE))
    return None
