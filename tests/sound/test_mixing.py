"""One stream for the effects and the voice, and its way to the card."""

import sys
from array import array
from itertools import pairwise
from queue import SimpleQueue
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from controller.plugins.sounds import COMMON_TUNES
from controller.runtime.audio import library_of, sounding
from controller.runtime.sound_effects import MOST_WAITING, SoundEffects
from controller.sound.mixer import BLOCK, MOST_EFFECTS, Mixer
from controller.sound.synthesiser import render
from testkit.table import WICKET

PATIENCE_S = 30


def level(height, blocks=4):
    return array("h", [height] * blocks * BLOCK)


def drained(mixer):
    stream = array("h")
    while mixer.is_busy:
        stream.frombytes(mixer.next_block())
    return stream


def test_one_sound_passes_untouched_and_a_second_is_added_at_once():
    mixer = Mixer()
    mixer.play(level(1000))
    assert mixer.next_block() == level(1000, 1).tobytes()
    mixer.play(level(-300, 1))
    assert drained(mixer) == level(700, 1) + level(1000, 2)


def test_effects_duck_under_speech_and_the_volume_holds_for_both():
    mixer = Mixer()
    mixer.volume = 50
    speaking = Thread(target=mixer.speak, args=[level(8000)])
    speaking.start()
    mixer.wait_for_sound()
    mixer.play(level(4000, 20))
    stream = drained(mixer)
    speaking.join()
    assert (stream[2 * BLOCK], stream[-1]) == ((8000 + 0.45 * 4000) / 4, 4000 / 4)


def test_a_din_is_limited_and_bounded():
    mixer = Mixer()
    for height in (-30_000, *[26_000] * MOST_EFFECTS):
        mixer.play(level(height, 9 if height < 0 else 2))
    stream = drained(mixer)
    assert (len(stream), set(stream)) == (2 * BLOCK, {round(0.95 * 32767)})


def test_mute_fades_a_sound_out_with_no_click():
    mixer = Mixer()
    mixer.play(level(20_000))
    stream = array("h", mixer.next_block())
    mixer.volume = 0
    stream += drained(mixer)
    assert max(abs(one - other) for one, other in pairwise(stream)) < 50
    assert not any(stream[2 * BLOCK :])


def test_a_sound_that_will_not_come_holds_up_no_scan_and_few_pile_up(sit):
    table, asked, free = sit(WICKET), SimpleQueue(), Event()

    def stalls(game, name):
        asked.put(name)
        free.wait(PATIENCE_S)

    effects = SoundEffects(SimpleNamespace(effect=stalls), print, table.scene)
    table.shell.observers.append(lambda: effects.follow(table.scene))
    table.do("page volume 50")
    while asked.get(timeout=PATIENCE_S) != "volume":
        pass
    table.do("page volume 50;" * 20)
    table.move("b2", "c2")
    assert (table.turn, len(effects._waiting)) == (2, MOST_WAITING)
    free.set()
    effects.close()


def test_closing_waits_for_a_sound_that_is_being_rendered(sit):
    table, begun, written = sit(WICKET), Event(), []

    def renders(game, name):
        begun.set()
        with effects._wake:
            effects._wake.wait_for(lambda: effects._closing, PATIENCE_S)
        written.append(name)

    effects = SoundEffects(SimpleNamespace(effect=renders), print, table.scene)
    assert begun.wait(PATIENCE_S)
    effects.close()
    assert len(written) == 1
    assert not any(thread.is_alive() for thread in effects._threads)


@pytest.fixture
def card(tmp_path, monkeypatch):
    """A stand-in for aplay, which plays into a file, and is unplugged after its first 12 blocks."""
    if sys.platform != "linux":
        pytest.skip("ALSA is Linux only")
    played, gone = tmp_path / "played", "aplay: pcm_write:2127: write error: No such device"
    (aplay := tmp_path / "aplay").write_text(
        f"#!/bin/sh\nhead -c {24 * BLOCK} >{played}\necho '{gone}' >&2\nexit 1\n"
    )
    aplay.chmod(0o755)
    monkeypatch.setattr("controller.runtime.audio.find_aplay", lambda: str(aplay))
    return played


@pytest.mark.parametrize(("named", "is_told"), [("plughw:1,0", True), (None, False)])
def test_a_step_reaches_the_card_and_only_a_speaker_is_missed(
    sit, card, tmp_path, monkeypatch, named, is_told
):
    monkeypatch.setattr("hardware.sound.ROOT", tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/settings.toml").write_text('voice = "off"')
    table, troubles = sit(WICKET, folder=tmp_path / "data"), SimpleQueue()
    monkeypatch.setattr("controller.runtime.audio._noticing", lambda shell, topic: troubles.put)
    with sounding(table.shell, library_of(table.shell), named, effects=True, insists=False) as plays:
        table.move("b2", "b1", rest_ms=100)
        assert (plays.effects, troubles.get(timeout=PATIENCE_S)) == (True, None)
        trouble = troubles.get(timeout=PATIENCE_S)
    assert card.read_bytes().startswith(render(COMMON_TUNES["step"]).tobytes())
    assert ("from plughw:1,0 (write error: No such device)" in trouble) if is_told else trouble is None
