// Says the lines that the board gives: in the family's voice or a made one, or else in the browser's.

import { $ } from "./dom.js";
import { ask, state, watch } from "./link.js";
import { piecesAreMoving } from "./next.js";
import { duck, isHeardHere, loudness, play } from "./sound.js";

/** @import { Spoken } from "./link.js" */

/** A prompt changes as pieces are lifted, so it is said only once it has stood this long. */
const PROMPT_PAUSE_MS = 600;

const voice = window.speechSynthesis;
/** @type {Spoken | undefined} */
let speaking;
/** @type {AudioBufferSourceNode | undefined} */
let recording;
/** @type {SpeechSynthesisUtterance | undefined} The one that the browser was given, until it ends. */
let reading;
let hasSpoken = false;
/** A browser lets a page speak only once somebody has touched it. */
let isTouched = false;
let lastSaid = 0;
let ownHint = "";

/** Where the board's speaker has the voice and this page has the sounds, the page does not echo it. */
const isOn = () => isTouched && isHeardHere() && (state.sound.boardPlays || !state.sound.boardSpeaks);

/** @type {(text: string, done: () => void) => void} */
function read(text, done) {
  if (!voice || !text) return done();
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = state.now.language;
  utterance.volume = loudness();
  // Some of a browser's voices send the text to a server.
  const local = voice.getVoices().find((v) => v.localService && v.lang.toLowerCase().startsWith(utterance.lang));
  if (local) utterance.voice = local;
  utterance.onstart = () => (hasSpoken = true);
  utterance.onend = utterance.onerror = () => {
    if (reading === utterance) reading = undefined;
    done();
  };
  return voice.speak((reading = utterance));
}

/**
 * Until speak() has been called inside a tap, iOS drops each utterance, and sends no event to say so.
 * So a tap gives it the one that it dropped, or else an empty one.
 */
function unlock() {
  if (hasSpoken || !voice || !isOn() || voice.speaking || voice.pending) return;
  voice.speak(reading ?? new SpeechSynthesisUtterance(""));
}

/**
 * Recordings where there are some, and the browser's voice between them.
 * @type {(line: Spoken, done: () => void) => Promise<void>}
 */
async function recite(line, done) {
  const { result: parts = [{ text: line.text }] } = await ask("recital", line.text, line.full);
  for (const { text, wav } of parts) {
    const source = wav && speaking === line ? await play(wav, "all") : undefined;
    if (speaking !== line) return source?.stop();
    if ((recording = source)) await new Promise((ended) => source.addEventListener("ended", ended));
    else if (text) await new Promise((ended) => read(text, () => ended(null)));
  }
  done();
}

/**
 * Nobody is told to move a piece that is moving by itself, or to press a button that a dialog covers.
 * @param {Spoken} line
 */
const isWorthSaying = ({ number, kind }) =>
  kind !== "prompt" ||
  (state.speech.some((line) => line.number === number) && !piecesAreMoving(state) && !$("dialog[open]"));

/** @param {Spoken} line */
function begin(line) {
  const done = () => speaking === line && speakNext();
  const say = () => speaking === line && (state.sound.hasClips ? recite(line, done) : read(line.text, done));
  speaking = line;
  duck(true);
  if (line.kind === "prompt") setTimeout(say, PROMPT_PAUSE_MS);
  else say();
}

function speakNext() {
  const line = state.speech.find((each) => each.number > lastSaid && isWorthSaying(each));
  speaking = undefined;
  if (!line) return duck(false);
  lastSaid = line.number;
  return begin(line);
}

function hush() {
  if (!speaking) return;
  speaking = reading = undefined;
  duck(false);
  recording?.stop();
  voice?.cancel();
}

/** News that nobody heard is old by the time that somebody listens, but who is to do what is not. */
const lastNews = () => state.speech.findLast(({ kind }) => kind === "news" || kind === "lesson")?.number ?? 0;

function follow() {
  if (!state.speech) return;
  if (!isOn()) {
    lastSaid = Math.max(lastSaid, lastNews());
    hush();
    return;
  }
  if (speaking && !isWorthSaying(speaking)) hush();
  if (!speaking) speakNext();
}

// This section comes only with a fresh line, and the board may have started its count anew.
watch("you", () => {
  hush();
  lastSaid = lastNews();
});
watch("speech sound suggestion you", follow);

// A private hint is spoken on its owner's phone, and never by the screen that everyone shares.
watch("hand", ({ hand, you, sound }) => {
  const hint = (you.seat && hand?.hint) || "";
  if (hint && hint !== ownHint && isOn() && sound.voice !== "off") {
    hush();
    begin({ number: lastSaid, kind: "news", text: hint, full: "" });
  }
  ownHint = hint;
});

// A tap on the board may bring no click, and a click may be what turns the sound on.
for (const touch of ["pointerup", "keydown", "click", "change"])
  addEventListener(touch, () => {
    isTouched = true;
    follow();
    if (state.sound) unlock();
  });
document.addEventListener("visibilitychange", follow);
