"""The page's sounds, as the browser's own audio is handed them."""

from hashlib import sha256

import pytest
from playwright.sync_api import expect

from controller.plugins.sounds import COMMON_TUNES
from controller.sound.audio_files import as_wav
from controller.sound.synthesiser import render
from tests.sound.recordings import drop_in, tone, wav
from tests.web.people import BY_HAND, PHONE
from tests.web.records import KIWETIN
from tests.web.test_views import VOICE

EARS = """
window.played = [];
window.gains = [];
const { decodeAudioData } = AudioContext.prototype, { start } = AudioBufferSourceNode.prototype;
AudioContext.prototype.decodeAudioData = async function (wav) {
  const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", wav))];
  return Object.assign(await decodeAudioData.call(this, wav), { hash });
};
AudioBufferSourceNode.prototype.start = function () { played.push(this.buffer); start.call(this); };
const { setTargetAtTime } = AudioParam.prototype;
AudioParam.prototype.setTargetAtTime = function (...to) {
  gains.push(to[0]);
  setTargetAtTime.apply(this, to);
};
"""
IOS = """
window.said = [];
window.finish = () => { while (utterances.length) utterances.shift().onend?.(); };
navigator.audioSession = { type: "auto" };
const utterances = [];
let maySpeak = false;
const inTap = () => window.event?.isTrusted && ["pointerup", "click"].includes(event.type);
Object.defineProperty(speechSynthesis, "speaking", { get: () => utterances.length > 0 });
speechSynthesis.cancel = () => utterances.splice(0);
speechSynthesis.speak = (utterance) => {
  if (!(maySpeak ||= inTap()) || !utterance.text) return;
  said.push(utterance.text);
  utterances.push(utterance);
  utterance.onstart?.();
};
AudioContext = class extends AudioContext {
  #isAwake = false;
  get state() { return this.#isAwake ? super.state : "suspended"; }
  async resume() {
    if (!inTap()) return new Promise(() => {});
    await super.resume();
    await import("./link.js").then(({ ask }) => ask("ping"));
    this.#isAwake = true;
    this.onstatechange();
  }
};
const { start: startAloud } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  startAloud.call(this);
  if (navigator.audioSession.type !== "playback") played.pop();
};
"""
"""An iPhone whose silent switch is on. It goes after EARS.

Until speak() is called inside a tap, it is ignored without an event. Sound wakes only inside a tap, more
slowly than the board answers, and is not heard unless it is declared to be playback.
"""


def hears(person, count):
    person.page.wait_for_function(f"() => played.length >= {count}")
    return person.page.evaluate("played.map(({ hash, duration }) => ({ hash, duration }))")[count - 1]


def is_listening(person):
    expect(person.page.locator("#open-sound")).not_to_have_class("silent")
    person.looks()


def test_the_shared_screen_plays_the_boards_own_bytes_and_a_phone_sets_the_volume(serve, visit):
    rig = serve(KIWETIN, phones=True)
    table = visit(rig, script=EARS + BY_HAND)
    phone = visit(rig, PHONE, rig.line().ask("invite", 2)["link"], EARS)
    expect(table.page.locator("#open-sound")).to_have_class("silent")  # Until it has been touched.
    table.touches("#prompt")
    is_listening(table)
    phone.touches("#open-sound")
    table.presses("ok")
    assert bytes(hears(table, 1)["hash"]) == sha256(as_wav(render(COMMON_TUNES["dice"]))).digest()
    phone.touches("#volume")
    table.looks()
    assert (rig.scene.settings.volume, table.page.evaluate("gains.at(-1)")) == (50, 0.25)
    phone.touches("#mute")
    table.looks()
    assert (rig.scene.settings.mute, table.page.evaluate("gains.includes(0)")) == (True, True)
    assert not any('"effect"' in message for message in phone.heard)
    phone.touches("#sound-here")
    phone.touches("#mute")
    is_listening(phone)
    phone.touches("#mute", times=2)
    assert hears(phone, 1)["duration"] == pytest.approx(0.26, abs=0.01)


def test_a_recorded_sentence_takes_the_voices_place_and_effects_duck_under_it(serve, visit, tmp_path):
    drop_in(tmp_path, "Ada, press OK to roll for the red pawn.WAV", wav(tone(seconds=0.3)))
    ada = visit(serve(KIWETIN), script=EARS + VOICE + BY_HAND)
    assert ada.touches("#prompt")["prompt"] == "Ada, press OK to roll for the red pawn."
    ada.page.wait_for_function("() => said.at(-1)?.text === 'Your turn, Ada!'")
    ada.page.evaluate("finish()")
    assert hears(ada, 1)["duration"] == pytest.approx(0.3, abs=0.01)
    ada.page.wait_for_function("() => gains.at(-1) === 1 && gains.includes(0.45)")
    ada.presses("ok")
    first = ada.page.wait_for_function("() => said.filter(({ text }) => text)[1]?.text")
    assert first.json_value().endswith("forward!")


def test_an_iphone_plays_a_recording_at_the_first_tap_and_then_reads_what_is_not_recorded(
    serve, visit, tmp_path
):
    drop_in(tmp_path, "Ada, press OK to roll for the red pawn.WAV", wav(tone(seconds=0.3)))
    drop_in(tmp_path, "Your turn, Ada.wav", wav(tone(seconds=0.2)))
    rig = serve(KIWETIN)
    ada = visit(rig, PHONE, script=EARS + IOS + BY_HAND)
    ada.touches("#prompt")
    assert hears(ada, 1)["duration"] == pytest.approx(0.2, abs=0.01)
    assert hears(ada, 2)["duration"] == pytest.approx(0.3, abs=0.01)
    rig.line().press("ok")
    assert ada.page.wait_for_function("() => said[0]").json_value().endswith("forward!")


def test_an_iphone_that_reloads_with_speech_on_speaks_again_from_its_first_tap(serve, visit):
    (rig := serve(KIWETIN)).line().ask("voice", "full")
    ada = visit(rig, PHONE, script=EARS + IOS + BY_HAND)
    prompt = ada.touches("#prompt")["prompt"]
    ada.page.reload()
    ada.arrives().looks()
    assert ada.page.evaluate("said") == []
    ada.touches("#prompt")
    ada.page.wait_for_function("() => said.length")
    assert ada.page.evaluate("said") == [prompt]
    is_listening(ada)
    prompt = ada.presses("ok")["prompt"]
    ada.page.wait_for_function("(prompt) => (finish(), said.at(-1) === prompt)", arg=prompt)
    assert hears(ada, 1)["duration"] > 0
