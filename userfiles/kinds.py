"""Which kind of file a text is, so that one given to the wrong command is called by its name."""

import re

from userfiles.errors import MalformedError, nearest

RECORD, SCRIPT, LAYOUT, PANEL, SETTINGS = "a record", "a table script", "a layout", "a panel", "settings"

_USES = {
    RECORD: "It goes with 'reedlight replay', or after --record.",
    SCRIPT: "Play it with 'reedlight sim --script'.",
    LAYOUT: "Name it in the settings, or in a record's layout line.",
    PANEL: "It goes after --panel.",
    SETTINGS: "They go in the data folder, as settings.toml.",
}
_FIRST_WORDS = {
    RECORD: ("game",),
    SCRIPT: ("lift", "place", "push", "press", "wait", "show", "stuck", "with"),
}
_KEYS = {
    LAYOUT: ("game", "lamps"),
    PANEL: ("matrix", "leds", "size"),
    SETTINGS: ("brightness", "language", "names", "bots", "rules", "layouts"),
}
_ENTRY = re.compile(r"""\[\s*([\w-]+)|["']?([\w-]+)["']?\s*=""")
_ENOUGH_TO_TELL = 64 * 1024


def _lines(text: str) -> list[str]:
    stripped = map(str.strip, text[:_ENOUGH_TO_TELL].lower().splitlines())
    return [line for line in stripped if line[:1] not in "#`"]


def _keys(lines: list[str]) -> list[str]:
    """Those of the file itself, not of its tables."""
    keys, in_table = [], False
    for found in filter(None, map(_ENTRY.match, lines)):
        in_table = in_table or bool(found[1])
        if found[1] or not in_table:
            keys.append(found[1] or found[2])
    return keys


def kind_of(text: str, *, despite_typos: bool = False) -> str | None:
    """None if nothing in it tells."""
    lines = _lines(text)
    if lines and _ENTRY.match(lines[0]):
        signs, found = _KEYS, _keys(lines)
    else:
        signs, found = _FIRST_WORDS, [line.split()[0] for line in lines[:1]]
    exact = (kind for kind, words in signs.items() if any(word in found for word in words))
    near = (kind for kind, words in signs.items() if despite_typos and any(nearest(w, words) for w in found))
    return next(exact, None) or next(near, None)


def require_kind(text: str, wanted: str) -> None:
    """Refuse only what is plainly something else. Lesser mistakes are for its own reader to name."""
    kind = kind_of(text)
    if kind not in (wanted, None):
        raise MalformedError(f"this looks like {kind}, not {wanted}. {_USES[kind]}", line=1)
