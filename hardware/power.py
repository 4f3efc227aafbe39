"""Switching the computer off from the panel."""

import os
from pathlib import Path

from userfiles.errors import ReedlightError


def shut_down() -> None:
    """The service needs no privilege for this: it makes a file that reedlight-power-off.path waits for."""
    request = os.environ.get("REEDLIGHT_POWER_OFF")
    if not request:
        raise ReedlightError(
            "only the installed service can switch the computer off: see 'reedlight install'."
        )
    try:
        Path(request).touch()
    except OSError as error:
        raise ReedlightError(f"cannot ask for a power-off: {error.strerror}.", request) from None
