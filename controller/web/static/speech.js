// The browser's own voice reads what has just happened, and then what to do.

import { $, isOn, toggle } from "./dom.js";
import { state, watch } from "./link.js";
import { piecesAreMoving } from "./next.js";

/** @typedef {{text: string, lesson?: boolean, prompt?: boolean}} Line */

const voice = window.speechSynthesis;
/** @type {Line[]} */
let queue = [];
/** @type {Line | undefined} */
let speaking;
let heard = { line: Infinity, hint: "", ownHint: "", prompt: "" };

function speakNext() {
  const line = (speaking = queue.shift());
  if (!line) return;
  const utterance = new SpeechSynthesisUtterance(line.text);
  utterance.lang = state.now.language;
  // Some of a browser's voices send the text to a server.
  const local = voice.getVoices().find((v) => v.localService && v.lang.toLowerCase().startsWith(utterance.lang));
  if (local) utterance.voice = local;
  utterance.onend = utterance.onerror = () => speaking === line && speakNext();
  voice.speak(utterance);
}

function hush() {
  speaking = undefined;
  voice.cancel();
}

/**
 * Newer news makes the old stale, and a newer prompt the old prompt. A lesson comes once, so it waits.
 * @type {(news: Line[], prompt: string) => void}
 */
function say(news, prompt) {
  queue = [...queue.filter((line) => line.lesson || !(line.prompt || news.length)), ...news];
  if (prompt) queue.push({ text: prompt, prompt: true });
  if (speaking?.prompt) hush();
  if (!speaking) speakNext();
}

/** The spoken form of the line names no secret card. */
const whatToDo = () => (piecesAreMoving(state) ? "" : (state.now.spoken ?? state.now.prompt));

watch("log now hand suggestion", ({ log, now: { hint = "" }, hand, you }) => {
  // A private hint is spoken on its owner's phone, and never by the screen that everyone shares.
  const [ownHint, prompt] = [(you.seat && hand?.hint) || "", whatToDo()];
  /** @type {Line[]} */
  const news = log.filter(([number]) => number > heard.line).map(([, text, lesson]) => ({ text, lesson }));
  if (hint && hint !== heard.hint) news.push({ text: hint });
  if (ownHint && ownHint !== heard.ownHint) news.push({ text: ownHint });
  if (isOn($("#speak")) && (news.length || prompt !== heard.prompt)) say(news, prompt);
  heard = { line: log.at(-1)?.[0] ?? -1, hint, ownHint, prompt };
});

$("#speak").hidden = !voice;
toggle($("#speak"), (on) => {
  queue = [];
  hush();
  if (on && state.now) say([], whatToDo());
});
