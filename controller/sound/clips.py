"""A clip is mono, 16-bit sound at one rate: what the synthesiser, a WAV file and espeak-ng all come to."""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import mul
from typing import TYPE_CHECKING

RATE = 22_050
"""espeak-ng's own, so that speech needs no resampling."""
FULL = 32_767
LOUDEST = 0.8
"""No clip peaks above this share of the full scale."""

if TYPE_CHECKING:
    Clip = array[int]
else:
    Clip = array  # It takes no subscript before Python 3.12.


def samples_in(ms: float) -> int:
    return round(ms * RATE / 1000)


def in_pieces(wave: Sequence[float]) -> Iterator[float]:
    """For `map` and `max`, which are fast, but would not give the scan loop a turn until the end."""
    return chain.from_iterable(wave[at : at + 1024] for at in range(0, len(wave), 1024))


def peak_of(wave: Sequence[float]) -> float:
    return max(map(abs, in_pieces(wave)), default=0.0)


def as_clip(wave: Sequence[float], gain: float) -> Clip:
    """The full scale of `wave` is 1. It gets less than `gain` if that would make it too loud."""
    scale = FULL * float(min(gain, LOUDEST / (peak_of(wave) or 1)))
    return array("h", map(int, map(scale.__mul__, in_pieces(wave))))


@lru_cache(maxsize=8)
def _easing(length: int) -> list[float]:
    return [(n / length) ** 2 * (3 - 2 * n / length) for n in range(length)]


def fade(wave: list[float], rise: int, fall: int) -> None:
    """Ease in and out over so many samples, since a sound that starts or stops at once clicks."""
    rise, fall = min(rise, len(wave)), min(fall, len(wave))
    wave[:rise] = map(mul, in_pieces(wave[:rise]), _easing(rise))
    wave[len(wave) - fall :] = map(mul, in_pieces(wave[len(wave) - fall :]), reversed(_easing(fall)))
