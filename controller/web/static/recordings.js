// The Board screen's speaker, and the family's recordings. The browser decodes them, since phones record M4A.

import { askingButton, list, talkChoice } from "./controls.js";
import { el, fill } from "./dom.js";
import { ask, state } from "./link.js";
import { bytesOf, fileButton, refused, send } from "./transfers.js";
import { say } from "./words.js";

/** @import { Recordable } from "./link.js" */

const RATE = 22_050;
const LONGEST_S = 30;
const LARGEST_BYTES = 100 * 2 ** 20;
const HEADER_BYTES = 44;

/** @param {HTMLElement} place */
export async function drawSpeaker(place) {
  const { result } = await ask("speakers");
  if (!result) return;
  const cards = { ...result.cards, "": say("speaker.by-itself") };
  const card = list(say("speaker.card"), cards, result.chosen, (name) => ask("speaker", name));
  card.disabled = result.isFixed;
  const hasSpeaker = state.sound.boardPlays || state.sound.boardSpeaks;
  const volume = el("input", { type: "range", max: String(state.sound.maxVolume), step: "5" });
  Object.assign(volume, { value: state.sound.volume, onchange: () => ask("volume", volume.valueAsNumber) });
  fill(
    place,
    hasSpeaker && el("label.row.spread", {}, say("speaker.card"), card),
    hasSpeaker && !Object.keys(result.cards).some(Boolean) && el("small", {}, say("speaker.none")),
    el("label.row.spread", {}, say("sound.volume"), volume),
    el("label.row.spread", {}, say("menu.speak"), talkChoice()),
    el("button", { name: "try-speaker", onclick: () => ask("try-speaker") }, say("speaker.try")),
  );
}

/** One channel of 16 bits. @param {Float32Array} samples */
function asWav(samples) {
  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  const size = 2 * samples.length;
  // By offset: the chunks' names, their sizes, and "PCM, one channel", the rates, and "2 bytes of 16 bits".
  for (const [at, name] of Object.entries({ 0: "RIFF", 8: "WAVEfmt ", 36: "data" }))
    [...name].forEach((letter, n) => header.setUint8(Number(at) + n, letter.charCodeAt(0)));
  const numbers = { 4: size + 36, 16: 16, 20: 0x1_0001, 24: RATE, 28: 2 * RATE, 32: 0x10_0002, 40: size };
  for (const [at, number] of Object.entries(numbers)) header.setUint32(Number(at), number, true);
  return new Blob([header, Int16Array.from(samples, (sample) => Math.max(-1, Math.min(1, sample)) * 32_767)]);
}

/** Resolves to a WAV, or to why there is none. @param {File} file */
async function decoded(file) {
  if (file.size > LARGEST_BYTES) return say("recordings.long", { seconds: LONGEST_S });
  let sound;
  try {
    sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer());
  } catch {
    return say("recordings.no-sound");
  }
  if (sound.duration > LONGEST_S) return say("recordings.long", { seconds: LONGEST_S });
  const mono = new OfflineAudioContext(1, sound.length, RATE);
  const source = new AudioBufferSourceNode(mono, { buffer: sound });
  source.connect(mono.destination);
  source.start();
  return asWav((await mono.startRendering()).getChannelData(0));
}

/** @type {AudioContext | undefined} */
let audio;

/** On this screen, whether or not it plays the game's sounds. @param {string} name */
async function hear(name) {
  audio ??= new AudioContext();
  audio.resume();
  const { result } = await ask("hear", name);
  if (!result) return;
  const source = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(bytesOf(result).buffer) });
  source.connect(audio.destination);
  source.start();
}

/** With no capitals and no accents. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/** @type {(recordable: Recordable[], chosen: string, sought?: string) => HTMLElement[]} */
function choices(recordable, chosen, sought = "") {
  const found = recordable.filter(({ label }) => folded(label).includes(folded(sought.trim())));
  if (!found.length) return [el("option", { value: "" }, say("recordings.none-found"))];
  // The shortest line is the nearest to what was typed.
  if (sought) chosen = found.reduce((one, other) => (other.label.length < one.label.length ? other : one)).name;
  return ["names", "lines", "sounds"].flatMap((group) => {
    const options = found.filter((each) => each.group === group);
    const drawn = options.map(({ name, label }) => el("option", { value: name, selected: name === chosen }, label));
    return options.length > 0 ? [el("optgroup", { label: say(`recordings.${group}`) }, drawn)] : [];
  });
}

/**
 * @param {HTMLElement} place
 * @param {string} added The one that has just been recorded.
 */
export async function drawRecordings(place, added = "") {
  const { result } = await ask("recordings");
  if (!result) return;
  const what = el("select", { name: "recordable" }, choices(result.recordable, added));
  const progress = el("div", { role: "status" });
  const search = el("input", { type: "text", name: "search", autocomplete: "off" });
  search.oninput = () => {
    fill(what, choices(result.recordable, "", search.value));
    adder.hidden = !what.value;
  };
  const add = async (/** @type {File} */ file) => {
    const [name, wav] = [what.value, await decoded(file)];
    if (typeof wav === "string") fill(progress, refused(wav));
    else if (await send(progress, wav, "record", name)) drawRecordings(place, name);
  };
  // An iPhone offers its camera for this, and the sound is taken from the film.
  const adder = fileButton(say("recordings.add"), "audio/*,video/*", add);
  const row = (/** @type {string[]} */ [name, label]) =>
    el(
      "li.row",
      { "aria-current": name === added },
      el("bdi.who", {}, label),
      el("button", { onclick: () => hear(name) }, say("recordings.hear")),
      askingButton(say("recordings.remove"), say("recordings.sure"), () =>
        ask("unrecord", name).then(() => drawRecordings(place)),
      ),
    );
  fill(
    place,
    el("p", {}, say("recordings.about", { seconds: LONGEST_S })),
    el("label", {}, el("small", {}, say("recordings.search")), search),
    el("label", {}, el("small", {}, say("recordings.what")), what),
    adder,
    progress,
    el("ul.rows", {}, result.own.map(row)),
  );
}
