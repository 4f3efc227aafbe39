"""A plug-in is another package's code, and can fail in any way. That must cost no other game."""

from collections.abc import Iterator
from contextlib import contextmanager

from userfiles.errors import ReedlightError

ANY_FAILURE = (Exception, SystemExit)
LONGEST_REASON = 200


class GameFault(ReedlightError):
    """The game's own code has failed. Nothing that the user typed or stored is to blame."""

    def __init__(self, game: str, error: BaseException) -> None:
        reason = str(error) if isinstance(error, ReedlightError) else f"{type(error).__name__}: {error}"
        self.game, self.reason = game, reason[:LONGEST_REASON].rstrip(". :")
        super().__init__(f"the plug-in {game} has a fault ({self.reason}). Update or remove its package.")


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """Turn whatever is raised inside, and is not meant for the user, into a GameFault."""
    try:
        yield
    except ReedlightError:
        raise
    except ANY_FAILURE as error:
        raise GameFault(game, error) from error
