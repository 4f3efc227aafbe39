// What the page's forms and dialogs share.

import { $, el, fill } from "./dom.js";
import { ask, state } from "./link.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { ByName } from "./link.js" */

/** @param {string} selector */
export const dialog = (selector) => /** @type {HTMLDialogElement} */ ($(selector));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fill `parent` only if `facts` or the language have changed. A control that is replaced loses a click that is landing.
 * @param {Element} parent
 * @param {unknown} facts
 * @param {() => Child} draw
 */
export function redraw(parent, facts, draw) {
  const key = JSON.stringify([facts, state.words.language]);
  if (drawnFrom.get(parent) === key) return;
  drawnFrom.set(parent, key);
  fill(parent, [draw()].flat(1));
}

/**
 * A screen reader repeats a live line whenever it is written, changed or not.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} name
 * @param {ByName<string>} values Each value, and its words.
 * @param {string} value
 * @param {(value: string) => void} chosen
 */
export function list(name, values, value, chosen) {
  const options = Object.entries(values).map(([each, text]) => el("option", { value: each }, text));
  const select = el("select", { name, "aria-label": name, value }, options);
  select.onchange = () => chosen(select.value);
  return select;
}

/**
 * The first level is a person's.
 * @param {string[]} levels
 * @returns {ByName<string>}
 */
export const whoPlays = (levels) =>
  Object.fromEntries(
    levels.map((level, n) => [
      level,
      n ? say("players.computer", { level: say(`levels.${level}`) }) : say("players.person"),
    ]),
  );

/**
 * A list whose choice waits for a button beside it. An arrow key changes a list, and must not hand a seat over.
 * @param {string} name
 * @param {ByName<string>} values
 * @param {string} value
 * @param {(value: string) => void} confirmed
 */
export function confirmedList(name, values, value, confirmed) {
  const button = el("button.main", { name: `confirm ${name}`, hidden: true }, say("company.change"));
  const select = list(name, values, value, (chosen) => (button.hidden = chosen === value));
  button.onclick = () => confirmed(select.value);
  return [select, button];
}

/** A phone speaks for its own seat alone. @param {number} seat */
export const mayChange = (seat) => !state.you.seat || state.you.seat === seat;

/** Each language is listed in its own words, for whoever cannot read the present one. */
export function languageChoice() {
  const { language, languages } = state.words;
  const select = list(say("language.choice"), languages, language, (code) => ask("language", code));
  select.name = "language";
  for (const option of select.options) option.lang = option.value;
  return select;
}

export function talkChoice() {
  const ways = Object.fromEntries(["brief", "full", "off"].map((way) => [way, say(`sound.${way}`)]));
  const select = list(say("menu.speak"), ways, state.sound.voice, (way) => ask("voice", way));
  return Object.assign(select, { name: "voice", disabled: state.sound.voiceIsFixed });
}

/** A button for the browser's own language, if the board has it and still speaks English. */
export function ownLanguage() {
  const { language, languages } = state.words;
  const [own] = navigator.language.toLowerCase().split("-");
  if (language !== "en" || own === "en" || !Object.hasOwn(languages, own)) return null;
  return el("button.main", { name: "own-language", lang: own, onclick: () => ask("language", own) }, languages[own]);
}

/** @param {HTMLDialogElement} box */
function makeClosable(box) {
  box.append(el("button.close", { "data-label": "menu.close", onclick: () => box.close() }, "×"));
  // Its scrollbar has the same target as the backdrop, so it is the place that counts.
  const isOutside = (/** @type {MouseEvent} */ { target, clientX, clientY }) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    return target === box && (clientX < left || clientX > right || clientY < top || clientY > bottom);
  };
  let beganOutside = false;
  box.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
  // The second half of the double click that opened it is no wish to close it.
  box.addEventListener("click", (event) => beganOutside && isOutside(event) && event.detail < 2 && box.close());
}

/** One of these is in use, so nothing may open by itself. */
export const isLookingAfterTheBoard = () => Boolean($("#upkeep[open], #consent[open]"));

// The question of consent has a button of its own, which withdraws it too.
document.querySelectorAll("dialog").forEach((box) => box.id === "consent" || makeClosable(box));

/** @type {(label: string, sure: string, act: () => unknown) => HTMLElement} The second tap does it. */
export function askingButton(label, sure, act) {
  const button = el("button", {}, label);
  button.onclick = ({ detail }) => {
    if (button.classList.contains("main")) return detail < 2 && act();
    button.classList.add("main");
    return (button.textContent = sure);
  };
  return button;
}
