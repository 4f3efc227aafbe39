"""Changing values in a TOML file that is its owner's: comments, order and spelling stay.

Import this only to write: tomlkit is slow to load on a Pi Zero.
"""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from userfiles.errors import MalformedError
from userfiles.tables import Keys, key_of, valid_toml


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((typed for typed in table if key_of(typed) == key_of(key)), key)


def _put(table: MutableMapping[str, Any], keys: Keys, value: object) -> None:
    key, inner = _spelling(table, keys[0]), keys[1:]
    if inner and isinstance(table.get(key), Mapping):
        _put(table[key], inner, value)
    elif value is None:
        table.pop(key, None)
    else:
        # A new table goes in whole: tomlkit forgets later additions to one whose parent is in two parts.
        for name in reversed(inner):
            value = {name: value}
        table[key] = value


def with_values(text: str, source: str, values: Mapping[Keys, object]) -> str:
    """A value of None removes its key."""
    text = valid_toml(text, source)
    for keys, value in values.items():
        try:
            _put(document := tomlkit.parse(text), keys, value)
        except (TOMLKitError, ValueError) as error:
            raise MalformedError(f"{'.'.join(keys)} cannot be changed here: {error}.", source) from None
        text = tomlkit.dumps(document)
    return text


def _leaves(table: Mapping[str, Any], path: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    for key, value in table.items():
        keys = (*path, key_of(key))
        yield from _leaves(value, keys) if isinstance(value, Mapping) else [(keys, value)]


def with_values_of(text: str, source: str, other: str) -> str:
    """`text`, made to say just what the file `other` says."""
    old, new = tomlkit.parse(valid_toml(text, source)), tomlkit.parse(other)
    had, wanted = dict(_leaves(old)), dict(_leaves(new))
    gone = [keys if keys[0] in new else keys[:1] for keys in had if keys not in wanted]
    changed = {keys: value for keys, value in wanted.items() if had.get(keys) != value}
    return with_values(text, source, dict.fromkeys(gone) | changed)
