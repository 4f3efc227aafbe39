"""The kit's words. A kit is drawn in one language throughout, so that is set once, round all the drawing."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from hardware.panel import Panel
from hardware.pins import Pins, pin_name
from hardware.signals import Switch
from userfiles.languages import KIT, Phrases

PARTS = {KIT: [Path(__file__).parent]}

_chosen: ContextVar[Phrases | None] = ContextVar("kit words", default=None)
_english = cache(lambda: Phrases(PARTS))


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Outside this, and on any other thread, the kit is English."""
    token = _chosen.set(Phrases(PARTS, language))
    try:
        yield
    finally:
        _chosen.reset(token)


def _phrases() -> Phrases:
    return _chosen.get() or _english()


def language_spoken() -> str:
    return _phrases().language


def figure(value: object) -> str:
    """With the language's own decimal mark, if it is a number."""
    whole, _, part = str(value).partition(".")
    is_decimal = isinstance(value, float) or re.fullmatch(r"\d+\.\d+", str(value))
    return whole + _phrases().phrase("common.decimal-mark") + part if is_decimal else str(value)


def say(key: str, /, **fields: object) -> str:
    return _phrases().phrase(key, **{name: figure(value) for name, value in fields.items()})


def named(name: str, what: str) -> str:
    """`R1: GPIO 2`"""
    return say("common.named", name=name, what=what)


def pin_label(pins: Pins, host: str, pin: int) -> str:
    return say("common.pin-of", name=pin_name(host, pin), pin=pins.mark(host, pin))


def switch_word(panel: Panel, switch: Switch) -> str:
    """As the panel file names it, except that a button goes by its label."""
    word = panel.word(switch)
    return say(f"buttons.{word}").lower() if switch == Switch("button", word) else word
