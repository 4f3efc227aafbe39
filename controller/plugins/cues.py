"""What a light looks like. Each meaning has a rhythm of its own, so that none rests on colour alone."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from hardware.signals import Frame, Rgb

BEAT_MS = 50
"""Lights change only on these beats."""

WHITE: Rgb = (255, 255, 255)
RED: Rgb = (255, 30, 20)
GREEN: Rgb = (0, 230, 110)
TEAL: Rgb = (0, 200, 220)
BLUE: Rgb = (60, 110, 255)
YELLOW: Rgb = (255, 220, 0)
AMBER: Rgb = (255, 150, 0)
VIOLET: Rgb = (200, 90, 255)
DIM = 0.45
"""The faintest share of a colour that still shows after gamma."""
SEAT = 0.65
"""For a player whose turn it is not. Any fainter, and colour-blind eyes confuse some of their colours."""


class Look(NamedTuple):
    """Colours shown in turn, over and over."""

    colours: tuple[Rgb, ...]
    step_ms: int = BEAT_MS

    def at(self, now_ms: int) -> Rgb:
        return self.colours[now_ms // self.step_ms % len(self.colours)]


class Cue(NamedTuple):
    """What a light means, and how it looks."""

    meaning: str
    look: Look


Cues = dict[str, Cue]
"""By cell."""


class Animation(NamedTuple):
    """Painted over the cues, as a function of the time since it began, so that nothing waits for it."""

    duration_ms: int
    paint: Callable[[int], Frame]


def scaled(colour: Rgb, share: float) -> Rgb:
    return round(colour[0] * share), round(colour[1] * share), round(colour[2] * share)


@lru_cache(maxsize=512)
def rhythm(colour: Rgb, shares: tuple[float, ...], step_ms: int) -> Look:
    return Look(tuple(scaled(colour, share) for share in shares), step_ms)


def steady(colour: Rgb, share: float = 1.0) -> Look:
    return rhythm(colour, (share,), BEAT_MS)


def breathe(colour: Rgb) -> Look:
    return rhythm(colour, (1, 0.97, 0.9, 0.8, 0.7, 0.6, 0.53, 0.5, 0.53, 0.6, 0.7, 0.8, 0.9, 0.97), 100)


def blink(*colours: Rgb) -> Look:
    """Evenly on and off; each colour in turn."""
    return Look(tuple(step for colour in colours for step in (colour, scaled(colour, 0.3))), 300)


def blink_in_turn(colour: Rgb, number: int) -> Look:
    """A blink that runs along a row of lights, so that no two of six are alike."""
    return _later(rhythm(colour, (1, 1, 1, 0.3, 0.3, 0.3), 100), number)


@lru_cache(maxsize=256)
def ripple(number: int) -> Look:
    """For one light of a path, along which a brighter spot keeps running."""
    return _later(rhythm(WHITE, (0.8, DIM, DIM, DIM, DIM), 100), number)


def wave(colour: Rgb, number: int) -> Look:
    return _later(breathe(colour), number)


def _later(look: Look, steps: int) -> Look:
    cut = -steps % len(look.colours)
    return Look(look.colours[cut:] + look.colours[:cut], look.step_ms)


def double_flash(colour: Rgb) -> Look:
    return rhythm(colour, (1, 0.3, 1, 0.3, 0.3, 0.3, 0.3, 0.3), 100)


def counted_flashes(colour: Rgb, count: int) -> Look:
    return rhythm(colour, (1, 0.3) * count + (0.3,) * 4, 200)


def swell(colour: Rgb) -> Look:
    return rhythm(colour, (0.4, 0.55, 0.7, 0.85, 1, 1), 100)


def twinkle(colour: Rgb) -> Look:
    return rhythm(colour, (0.65, 0.65, 0.65, 0.65, 0.65, 0.65, 1), 200)


def smoulder(colour: Rgb) -> Look:
    return rhythm(colour, (DIM, 0.35), 600)


def sparkle(colour: Rgb) -> Look:
    """A twinkle that shows on a light of full brightness."""
    return Look((*[colour] * 6, WHITE), 200)


def see_saw(one: Rgb, other: Rgb) -> Look:
    return Look((one, other), 500)


LEGAL = Cue("legal", steady(GREEN))
LEGAL_ON_THE_WAY = Cue("legal", steady(GREEN, 0.6))
LEGAL_FOR_OTHER_PIECE = Cue("legal", steady(TEAL, DIM))
LEGAL_FOR_PIECE_IN_HAND = Cue("legal", steady(TEAL))
TAKE = Cue("take", double_flash(RED))
MAY_TAKE = Cue("legal", swell(RED))
ASK = Cue("ask", see_saw(YELLOW, WHITE))
ASK_OTHER = Cue("ask", see_saw(scaled(YELLOW, DIM), scaled(YELLOW, 0.3)))
HINT = Cue("hint", swell(VIOLET))
HINT_LATER = Cue("hint", swell(scaled(VIOLET, DIM)))
HINT_PIECE = Cue("hint", swell(WHITE))
MAY_PLAY = Cue("may-play", steady(VIOLET, DIM))
STEPS_DUE = Cue("steps-due", blink(WHITE))
GOAL = Cue("goal", twinkle(YELLOW))
PRESS_OK = Cue("ok", blink(GREEN))
MAY_PRESS_OK = Cue("may-ok", steady(GREEN, DIM))
NOT_SAVING = Cue("warning", counted_flashes(AMBER, 3))
LOSS = Cue("warning", counted_flashes(AMBER, 2))
WARNING_PRESS_OK = Cue("ok", blink(GREEN, AMBER))
REPAIR = Cue("repair", rhythm(AMBER, (1, *[0.3] * 9), 200))


def frames(*steps: Frame, step_ms: int = 150) -> Animation:
    return Animation(len(steps) * step_ms, lambda elapsed_ms: steps[elapsed_ms // step_ms])


def run_along(cells: Sequence[str], colour: Rgb, step_ms: int = 100) -> Animation:
    """A spark with a tail."""

    def paint(elapsed_ms: int) -> Frame:
        head = elapsed_ms // step_ms
        return dict.fromkeys(cells[max(head - 1, 0) : head], scaled(colour, 0.6)) | {cells[head]: colour}

    return Animation(len(cells) * step_ms, paint)


def flash(cells: Sequence[str], colour: Rgb, times: int = 2, step_ms: int = 150) -> Animation:
    on, off = dict.fromkeys(cells, colour), dict.fromkeys(cells, (0, 0, 0))
    return frames(*[on, off] * times, step_ms=step_ms)
