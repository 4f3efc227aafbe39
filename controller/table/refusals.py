"""Why a command or a page's request is not carried out. The words are in `words.toml` beside this file."""

from pathlib import Path

from userfiles.errors import IllegalError
from userfiles.languages import PAGE, Phrases

FOLDER = Path(__file__).parent
_ENGLISH = Phrases({PAGE: [FOLDER]})


def refusal(reason: str, /, **fields: object) -> IllegalError:
    """A terminal shows it in English, and a page in the board's language."""
    key = f"refusals.{reason}"
    return IllegalError(_ENGLISH.phrase(key, **fields)).known_as(key, **fields)
