// The browser's own voice reads what has just happened, and then what to do.

import { $, isOn, toggle } from "./dom.js";
import { state, watch } from "./link.js";

const voice = window.speechSynthesis;
let queue = [];
let speaking = null;
let heard = { line: null, hint: "", prompt: "" };

function speakNext() {
  speaking = queue.shift();
  if (!speaking) return;
  const line = speaking;
  const utterance = new SpeechSynthesisUtterance(line.text);
  utterance.lang = state.now.language;
  // Some of a browser's voices send the text to a server.
  const local = voice.getVoices().find((v) => v.localService && v.lang.toLowerCase().startsWith(utterance.lang));
  if (local) utterance.voice = local;
  utterance.onend = utterance.onerror = () => speaking === line && speakNext();
  voice.speak(utterance);
}

function hush() {
  speaking = null;
  voice.cancel();
}

/** Newer news makes the old stale, and a newer prompt the old prompt. A lesson comes once, so it waits. */
function say(news, prompts) {
  queue = [...queue.filter((line) => line.lesson || !(line.prompt || news.length)), ...news, ...prompts];
  if (speaking?.prompt) hush();
  if (!speaking) speakNext();
}

watch("log now", ({ log, now: { prompt, hint = "" } }) => {
  const fresh = log.filter(([number]) => heard.line !== null && number > heard.line);
  const news = fresh.map(([, text, lesson]) => ({ text, lesson }));
  if (hint && hint !== heard.hint) news.push({ text: hint });
  if (isOn($("#speak")) && (news.length || prompt !== heard.prompt)) say(news, [{ text: prompt, prompt: true }]);
  heard = { line: log.at(-1)?.[0] ?? -1, hint, prompt };
});

$("#speak").hidden = !voice;
toggle($("#speak"), (on) => {
  queue = [];
  hush();
  if (on && state.now) say([], [{ text: state.now.prompt, prompt: true }]);
});
