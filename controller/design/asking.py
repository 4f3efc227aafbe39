"""What the owner is told, and must agree to, before a save changes what they may have built or played."""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from controller.design import opening
from controller.design.changes import Changes
from controller.design.history import History
from controller.design.linking import differences
from controller.design.mistakes import Checked
from controller.design.panels import keeps_wiring, panel_of
from controller.plugins.fitting import require_fit
from controller.storage.saves import Saves, recover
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


class Consequences:
    """Of saving a draft into a folder."""

    def __init__(self, history: History, checked: Checked, folder: Path) -> None:
        self._history, self._folder, draft = history, folder, history.draft
        _, self._panel = checked.require_sound()
        self.replaces_another = history.link is None and folder.exists()
        own = panel_of(draft.panel) if draft.panel else None
        self._old = opening.panel_in(folder) if self.replaces_another else own
        keeps_names = keeps_wiring(draft) and not self.replaces_another
        self._changes = self._old and Changes(self._old, self._panel, draft, keeps_names=keeps_names)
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
            name = opening.name_of(self._old, self._folder)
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
