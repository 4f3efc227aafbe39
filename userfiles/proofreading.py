"""Holds a translation's keys and placeholders against the English."""

import re
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import NamedTuple

from userfiles.errors import nearest, quoted

OPTIONAL = re.compile(r"([^.]+\.)?((names|labels)\.[^.]+|game\.title)")
"""Where English can make a word from the thing's own name, a translation may still give one."""
NUMBERED = re.compile(r"-[0-9]+$")
"""`steps-2` is `steps` for a count of 2."""


class Slip(NamedTuple):
    """A mistake in one line of a translation."""

    key: str
    cause: str
    is_harmless: bool = False


def lacking(english: Mapping[str, str], translation: Mapping[str, str]) -> list[str]:
    return [key for key, text in english.items() if text and key not in translation]


def _fields(text: str) -> set[str]:
    """Each placeholder as it is typed."""
    return {
        "{" + name + f"!{conversion}" * bool(conversion) + f":{form}" * bool(form) + "}"
        for _, name, form, conversion in Formatter().parse(text)
        if name is not None
    }


def slips(english: Mapping[str, str], translation: Mapping[str, str]) -> Iterator[Slip]:
    for key, text in translation.items():
        model = english.get(key, english.get(NUMBERED.sub("", key)))
        if model is None and not OPTIONAL.fullmatch(key):
            close = nearest(key, english)
            advice = f"Did you mean {quoted(close)}?" if close else "Take it out."
            yield Slip(key, f"is not a line of the English. {advice}")
            continue
        try:
            used, given = _fields(text), _fields(model or "")
        except ValueError:
            yield Slip(key, "has a brace without its pair. Write each placeholder as {name}.")
            continue
        if wrong := sorted(used - given):
            advice = f"It may have {', '.join(sorted(given))}." if given else "It has no placeholders."
            yield Slip(key, f"has {quoted(wrong[0])}, which nothing fills in. {advice}")
        elif key in english and (left_out := sorted(given - used)):
            yield Slip(key, f"leaves out {', '.join(left_out)}.", is_harmless=True)
