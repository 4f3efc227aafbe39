"""Renders a tune. An instrument is a few sine waves, a little filtered noise, and how they swell and die."""

import re
from cmath import rect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, repeat
from math import exp, log, sin, sqrt, tau
from operator import add, attrgetter, mul
from random import Random
from typing import NamedTuple

from controller.plugins.sounds import Notes, Tune
from controller.sound.clips import RATE, Clip, as_clip, fade, in_pieces, samples_in
from userfiles.errors import MalformedError, quoted
from userfiles.text import one_of

LONGEST_TUNE_MS = 5000
MOST_NOTES = 64
GAIN = 0.42
"""Of one note at level 1, which leaves room for a chord."""
DIES_AWAY = 4.5
"""A struck note falls by this power of e, about 40 dB, while it rings."""
INAUDIBLE = 6
"""An overtone that has fallen by this power of e is worked out no further."""
TICK = 48
"""The pitch changes once in so many samples."""
HIGHEST_HZ = 0.45 * RATE
"""An overtone above this is left out, or it would come back as a wrong note."""
_PITCH = re.compile(r"([A-G])([#b]?)([1-7])")


class Instrument(NamedTuple):
    """How a note sounds, whatever its pitch."""

    overtones: Sequence[tuple[float, float]]
    """Each one's multiple of the pitch, and its strength."""
    is_struck: bool = False
    """A struck note dies away, its high overtones first. Any other is held."""
    rise: float = 0.15
    fall: float = 0.45
    """The shares of a held note in which it swells and fades."""
    wobble_hz: float = 0.0
    wobble: float = 0.0
    """By what share of itself the pitch swings."""
    breath: float = 0.0
    """The strength of the noise round the pitch."""


INSTRUMENTS = {
    "bell": Instrument([(1, 0.85), (2, 0.22), (3.01, 0.1), (4.2, 0.06)], is_struck=True),
    "wood": Instrument([(1, 0.95), (2, 0.2), (3.93, 0.35), (9.2, 0.08)], is_struck=True),
    "pluck": Instrument([(1, 0.7), (2, 0.45), (3, 0.28), (4, 0.15), (5, 0.08)], is_struck=True),
    "click": Instrument([(1, 0.6), (1.59, 0.45), (2.3, 0.3)], is_struck=True, breath=0.5),
    "flute": Instrument([(1, 0.62), (2, 0.16), (3, 0.06)], wobble_hz=5.5, wobble=0.004, breath=0.05),
    "horn": Instrument([(1, 0.5), (2, 0.3), (3, 0.17), (4, 0.08)], rise=0.1, wobble_hz=5, wobble=0.002),
    "bubble": Instrument([(1, 0.8), (2, 0.08)], rise=0.1, fall=0.7),
    "spring": Instrument([(1, 0.55), (2, 0.35), (3, 0.2)], rise=0.05, fall=0.8, wobble_hz=22, wobble=0.07),
    "buzz": Instrument([(n, 0.5 / n**0.8) for n in range(1, 8)], rise=0.3, wobble_hz=13, wobble=0.02),
    "creak": Instrument([(n, 0.2) for n in range(7, 13)], rise=0.3, fall=0.2, wobble_hz=9, wobble=0.06),
    "wind": Instrument([], rise=0.45, fall=0.55, breath=0.7),
}


class _Note(NamedTuple):
    """One note of a tune, ready to be rendered."""

    instrument: str
    level: float
    first_hz: float
    last_hz: float
    start: int
    length: int
    """Both in samples."""


def _hertz(pitch: str) -> float:
    if not (found := _PITCH.fullmatch(pitch)):
        raise MalformedError(f"{quoted(pitch)} is not a note. Write one from C1 to B7, such as C5 or F#4.")
    semitones = "C D EF G A B".index(found[1]) + {"#": 1, "b": -1, "": 0}[found[2]] + 12 * int(found[3])
    return 440 * exp(log(2) * (semitones - 57) / 12)


def _noise(pitches: Sequence[float], strength: float, decay: float) -> Iterator[float]:
    """A band of it that follows the pitch, through a state-variable filter. It is the same each time."""
    random, low, band, smooth = Random(round(pitches[0])).random, 0.0, 0.0, 0.0
    for tick, hertz in enumerate(pitches):
        tuning = min(tau * hertz / RATE, 1)
        gain = strength * exp(decay * tick * TICK) * 2 / sqrt(tuning)  # A low band is narrower, so quieter.
        for _ in range(TICK):
            low += tuning * band
            band += tuning * (random() - 0.5 - low - 0.25 * band)
            smooth += tuning * (band - smooth)  # Takes the hiss off.
            yield smooth * gain


def _sine(pitches: Sequence[float], multiple: float, strength: float, decay: float) -> Iterator[float]:
    """The height of a point that circles, and spirals in. That is one multiplication a sample, in C."""
    turns = (repeat(rect(exp(decay), tau * multiple * hertz / RATE), TICK) for hertz in pitches)
    return map(attrgetter("imag"), accumulate(chain.from_iterable(turns), mul, initial=complex(strength)))


def _played(note: _Note) -> list[float]:
    name, level, first_hz, last_hz, _, length = note
    instrument = INSTRUMENTS[name]
    slide, swing = log(last_hz / first_hz) / length, tau * instrument.wobble_hz / RATE
    ticks = range(0, length, TICK)
    pitches = [first_hz * exp(slide * n) * (1 + instrument.wobble * sin(swing * n)) for n in ticks]
    decay, wave = -DIES_AWAY / length * instrument.is_struck, [0.0] * length
    for multiple, strength in instrument.overtones:
        if multiple * max(first_hz, last_hz) < HIGHEST_HZ:
            dying = decay * (1 + multiple) / 2
            heard = min(round(-INAUDIBLE / dying), length) if dying else length
            wave[:heard] = map(add, wave[:heard], _sine(pitches, multiple, level * strength, dying))
    if instrument.breath:
        wave[:] = map(add, wave, _noise(pitches, level * instrument.breath, 2 * decay))
    if instrument.is_struck:
        fade(wave, samples_in(3), length // 5)
    else:
        fade(wave, round(length * instrument.rise), round(length * instrument.fall))
    return wave


def score_of(tune: Tune) -> tuple[_Note, ...]:
    """Raises MalformedError for a tune that cannot be played."""
    if not isinstance(tune, list | tuple) or not all(isinstance(part, Notes) for part in tune):
        raise MalformedError('a tune is a list of Notes, such as [Notes("bell", "C5 E5")].')
    score = []
    for part in tune:
        instrument = one_of("instrument", part.instrument, INSTRUMENTS)
        for beat, chord in enumerate(part.pitches.split()):
            start, length = samples_in(part.at_ms + beat * part.step_ms), samples_in(part.ring_ms)
            for note in chord.split("+") if chord != "-" else ():
                first, _, last = note.partition(">")
                score.append(
                    _Note(instrument, part.level, _hertz(first), _hertz(last or first), start, length)
                )
    if any(note.start < 0 or note.length < samples_in(10) for note in score):
        raise MalformedError("a note begins at 0 ms or later, and rings for 10 ms at least.")
    if len(score) > MOST_NOTES or any(n.start + n.length > samples_in(LONGEST_TUNE_MS) + 1 for n in score):
        raise MalformedError(f"the limits of a tune are {LONGEST_TUNE_MS:,} ms and {MOST_NOTES} notes.")
    return tuple(score)


def render(tune: Tune) -> Clip:
    """The clip is kept for the next call: do not change it."""
    return _render(score_of(tune))


@lru_cache(maxsize=256)
def _render(score: tuple[_Note, ...]) -> Clip:
    wave = [0.0] * max((note.start + note.length for note in score), default=0)
    for note in score:
        place = slice(note.start, note.start + note.length)
        wave[place] = map(add, wave[place], in_pieces(_played(note)))
    return as_clip(wave, GAIN)
