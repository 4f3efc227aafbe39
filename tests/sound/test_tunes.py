"""The rendered audio of every built-in sound, and what a plug-in may write."""

import io
import wave
from cmath import rect
from functools import cache
from itertools import combinations, pairwise
from math import dist, hypot, log10, sqrt, tau
from operator import mul

import pytest

import reedlight
from controller.plugins.registry import find_game
from controller.sound.audio_files import as_wav
from controller.sound.synthesiser import render
from reedlight import Notes
from tests.games.noughts import Noughts
from tests.sound.recordings import pitch_of

TUNES = find_game("wicket").all_tunes() | find_game("kiwetin").all_tunes()
FULL, TENTH = 32767, 2205
LEAST_DIFFERENCE = 0.5
"""Between two sounds' pictures, where 0 is the same and 1.41 is nothing in common."""


@pytest.mark.parametrize("name", TUNES)
def test_a_sound_is_short_and_audible_and_neither_clips_nor_clicks(name):
    clip = render(TUNES[name])
    assert 0.1 <= len(clip) / 22050 <= (2.5 if name == "win" else 1.25)
    loudest = max(hypot(*clip[at : at + TENTH]) for at in range(0, len(clip), TENTH // 2)) / sqrt(TENTH)
    assert -25 < 20 * log10(loudest / FULL) < -11
    assert max(max(clip), -min(clip)) <= 0.8 * FULL
    assert max(map(abs, clip[:3] + clip[-3:])) < FULL / 500
    assert abs(sum(clip) / len(clip)) < FULL / 500


@cache
def _probes():
    """For each third of an octave from 200 Hz, a few cycles of it."""
    pitches = [200 * 2 ** (band / 3) for band in range(13)]
    return [[rect(1, tau * hz * n / 22050) for n in range(round(4 * 22050 / hz))] for hz in pitches]


def picture_of(clip):
    """Which pitches sound in each 40 ms of its first second, whatever the volume."""
    picture = [
        abs(sum(map(mul, clip[at : at + len(probe)], probe))) / len(probe)
        for at in range(220, 22050, 882)
        for probe in _probes()
    ]
    size = hypot(*picture)
    return [strength / size for strength in picture]


def test_no_two_sounds_are_alike():
    pictures = {name: picture_of(render(tune)) for name, tune in TUNES.items()}
    pairs = sorted(
        (dist(pictures[one], pictures[other]), one, other) for one, other in combinations(TUNES, 2)
    )
    assert [pair for pair in pairs if pair[0] < LEAST_DIFFERENCE] == []


@pytest.mark.parametrize("change", [{"level": 0.3}, {"instrument": "bell"}, {"pitches": "C5 E5 A#5"}])
def test_a_near_copy_would_be_noticed(change):
    (part,) = TUNES["join"]
    pictures = [picture_of(render([notes])) for notes in (part, part._replace(**change))]
    assert dist(*pictures) < LEAST_DIFFERENCE


def test_the_two_games_never_give_one_name_to_two_tunes():
    assert not find_game("wicket").tunes.keys() & find_game("kiwetin").tunes.keys()


@pytest.mark.parametrize(("pitch", "hertz"), [("A4", 440), ("C#6", 1109), ("Bb3", 233), ("A3>A5", 449)])
def test_a_note_is_in_tune(pitch, hertz):
    assert pitch_of(render([Notes("bubble", pitch, ring_ms=500)])) == pytest.approx(hertz, abs=6)


def test_a_tune_that_is_too_loud_is_turned_down_and_not_clipped():
    clip = render([Notes("bubble", "A4", ring_ms=100, level=50)])
    assert max(map(abs, clip)) == pytest.approx(0.8 * FULL, abs=2)
    assert not any(one == other and abs(one) > FULL / 2 for one, other in pairwise(clip))


def test_another_reader_opens_the_wav():
    clip = render(TUNES["step"])
    with wave.open(io.BytesIO(as_wav(clip))) as file:
        assert (file.getparams()[:4], file.readframes(10**6)) == ((1, 2, 22050, len(clip)), clip.tobytes())


@pytest.mark.parametrize(
    ("spoilt", "why"),
    [
        (
            {"tunes": {"x": [Notes("bel", "C5")]}},
            "in the tune x: unknown instrument 'bel'. Did you mean 'bell'",
        ),
        ({"tunes": {"x": [Notes("bell", "C5 H5")]}}, "'H5' is not a note"),
        ({"tunes": {"x": Notes("bell", "C5")}}, "a tune is a list of Notes"),
        ({"tunes": {"x": [Notes("bell", "C5", ring_ms=10**9)]}}, "limits of a tune are 5,000 ms"),
        ({"tunes": {"x": [Notes("bell", "C5", ring_ms=0)]}}, "rings for 10 ms"),
        ({"sound_of": lambda game, event: "dise"}, "unknown sound 'dise'. Did you mean 'dice'"),
    ],
)
def test_check_game_names_a_mistake_in_the_sounds(spoilt, why):
    with pytest.raises(AssertionError, match=why):
        reedlight.check_game(
            type("Spoilt", (Noughts,), {"__module__": Noughts.__module__, **spoilt}), games=1
        )
