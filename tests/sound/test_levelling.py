"""What is kept of a recording, and how loud it is played."""

from math import exp, hypot, sqrt
from random import Random

import pytest

from controller.sound.audio_files import read_recording
from tests.sound.recordings import tone, wav

RATE = 22050
VOICE = tone(300, seconds=1, level=0.03)
PAUSE = [0] * (RATE // 4)


def hiss(level, seconds):
    random = Random(1)
    return [random.gauss(0, level) for _ in range(round(seconds * RATE))]


def dying(ms, seconds):
    return [x * exp(-n / RATE * 1000 / ms) for n, x in enumerate(tone(700, seconds, level=0.9))]


def loudness(clip):
    return hypot(*clip) / sqrt(len(clip)) / 32767


TAPS = {
    "a tap": tone(200, seconds=0.02, level=0.9),
    "a knock that rings": dying(30, seconds=0.2),
    "a click": [0.9],
    "a thump": [0.9] * 400,
}


@pytest.mark.parametrize("tap", TAPS)
@pytest.mark.parametrize("at_both_ends", [False, True])
def test_a_quiet_voice_is_kept_whole_and_made_loud_whatever_tapped_the_microphone(tap, at_both_ends):
    clip = read_recording(wav(TAPS[tap] + PAUSE + VOICE + (PAUSE + TAPS[tap]) * at_both_ends))
    start = len(TAPS[tap]) + len(PAUSE)
    assert loudness(clip[start + 1000 : start + len(VOICE) - 1000]) == pytest.approx(0.2, rel=0.2)
    assert len(clip) >= start + len(VOICE)


def test_the_short_vowel_of_a_word_is_no_tap():
    clip = read_recording(
        wav(tone(300, 0.2, level=0.1) + tone(300, 0.08, level=0.4) + tone(300, 0.2, level=0.1))
    )
    assert loudness(clip[4600:6000]) / loudness(clip[1000:4000]) == pytest.approx(4, rel=0.05)


def test_a_clap_in_a_noisy_room_is_the_sound_and_the_noise_is_trimmed():
    clap = [0] * RATE + dying(40, seconds=1)
    clip = read_recording(wav([x + noise for x, noise in zip(clap, hiss(0.003, 2), strict=True)]))
    assert len(clip) < 0.4 * RATE
    assert loudness(clip[1400:1800]) > 5 * loudness(clip[3600:4000]), "it dies away as it did"


@pytest.mark.parametrize(("bits", "rate"), [(8, 8000), (8, RATE), (8, 44100), (16, RATE)])
def test_silence_with_a_recorders_dither_is_silence(bits, rate):
    random, step = Random(1), 1 / (2 ** (bits - 1) - 1)
    dither = [(random.random() - random.random()) * step for _ in range(rate)]
    assert len(read_recording(wav(dither, rate, bits))) == 0


def test_the_dither_round_a_quiet_8_bit_voice_is_trimmed():
    dither = hiss(0.5 / 127, seconds=0.5)
    assert len(read_recording(wav(dither + VOICE + dither, bits=8))) == pytest.approx(1.19 * RATE, abs=441)


def test_a_voice_as_faint_as_that_dither_is_kept_in_16_bits():
    assert len(read_recording(wav(tone(level=0.004)))) == len(tone())
