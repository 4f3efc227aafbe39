"""A plug-in is another package's code, and can fail in any way. That must cost no other game."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from userfiles.errors import ReedlightError

ANY_FAILURE = (Exception, SystemExit)
LONGEST_REASON = 200
OUR_ROOT = Path(__file__).parents[2]


def reason_for(error: BaseException) -> str:
    """What went wrong, and the last place outside Python and reedlight where it did."""
    if isinstance(error, ReedlightError):
        return str(error)[:LONGEST_REASON].rstrip(".")
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    what = str(error)
    if isinstance(error, SyntaxError):
        places, what = [(error.filename or "", error.lineno)], error.msg
    foreign = [f", at {file}:{line}" for file, line in places if _is_foreign(Path(file))]
    return f"{type(error).__name__}: {what[:LONGEST_REASON]}".rstrip(". :") + "".join(foreign[-1:])


def _is_foreign(file: Path) -> bool:
    is_ours = any(file.is_relative_to(OUR_ROOT / room) for room in ("controller", "engine", "userfiles"))
    is_pythons = file.is_relative_to(Path(os.__file__).parent) and "site-packages" not in file.parts
    return file.is_absolute() and not (is_ours or is_pythons)


class GameFault(ReedlightError):
    """The game's own code has failed. Nothing that the user typed or stored is to blame."""

    def __init__(self, game: str, error: BaseException) -> None:
        self.game, self.reason = game, reason_for(error)
        super().__init__(f"the plug-in {game} has a fault ({self.reason}). Mend, update or remove it.")


@contextmanager
def blaming(game: str, *, may_refuse: bool = True) -> Iterator[None]:
    """Turn whatever is raised inside into a GameFault. If it `may_refuse`, errors meant for the user pass."""
    try:
        yield
    except ANY_FAILURE as error:
        if may_refuse and isinstance(error, ReedlightError):
            raise
        raise GameFault(game, error) from error
