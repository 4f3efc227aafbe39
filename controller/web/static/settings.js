// Names, computer players, dice and house rules: those of the game in play, or else of the next.

import { confirmedList, dialog, languageChoice, list, mayChange, redraw, talkChoice, whoPlays } from "./controls.js";
import { $, el, labelled } from "./dom.js";
import { selfMovingChoice } from "./habits.js";
import { ask, state, watch } from "./link.js";
import { say } from "./words.js";

/** @import { Question, State } from "./link.js" */

const VOLUME_STEPS = [20, 40, 60, 80, 100];

const box = dialog("#settings");
/** Names that are being typed, by seat. Nothing that the board sends may overwrite them. @type {Map<number, string>} */
const typing = new Map();
let opened = 0;

/**
 * A refused change is shown back as it was.
 * @param {string} name
 * @param {unknown[]} given
 */
async function change(name, ...given) {
  if (!(await ask(name, ...given)).error) $("#toast").hidePopover();
  showValues(state);
}

/** @param {number} seat */
function saveName(seat) {
  const name = typing.get(seat);
  if (!typing.delete(seat)) return;
  change("name", state.settings.thisGame ? seat : state.settings.seats[seat - 1].piece, name);
}

/** @param {number} seat */
function seatRow(seat) {
  const { settings, board } = state;
  const { piece, level } = settings.seats[seat - 1];
  const field = el("input", {
    type: "text",
    name: `name${seat}`,
    "aria-label": say("players.name", { number: seat }),
    autocomplete: "off",
  });
  field.maxLength = settings.longestName;
  field.oninput = () => typing.set(seat, field.value);
  field.onchange = field.onblur = () => saveName(seat);
  // Who is a computer in the next game is said when it starts. One that settings.toml names can be freed here.
  const hasChoice = settings.thisGame ? mayChange(seat) : level !== settings.levels[0];
  const who = confirmedList(say("players.who", { number: seat }), whoPlays(settings.levels), level, (to) =>
    change("level", seat, to),
  );
  return el("div.row.seat", {}, labelled(board.pieces[piece], board.unit), field, hasChoice && who);
}

/** @param {Question} rule */
function ruleRow({ topic, label, values, value }) {
  const shown = state.settings.thisGame
    ? el("b", {}, values[value])
    : list(label, values, value, (v) => change("rule", topic, v));
  return el("label.row.spread", {}, label, shown);
}

function loudestChoice() {
  const { maxVolume } = state.sound;
  const steps = Object.fromEntries([...VOLUME_STEPS, maxVolume].map((step) => [step, `${step} %`]));
  const select = list(say("settings.max-volume"), steps, String(maxVolume), (most) => change("max-volume", most));
  return Object.assign(select, { name: "max-volume" });
}

function form() {
  const { thisGame, seats, realDice, rules } = state.settings;
  const dice = el("input", { type: "checkbox", name: "dice" });
  dice.onchange = () => change("dice", dice.checked ? "real" : "board");
  return [
    el("h2", {}, say(thisGame ? "settings.this-game" : "settings.next-game")),
    el("small", {}, say(thisGame ? "settings.players" : "settings.pieces")),
    ...seats.map(({ left }, index) => !left && seatRow(index + 1)),
    realDice !== null && el("label.row", {}, dice, say("settings.real-dice")),
    state.you.switches && selfMovingChoice(),
    el("label.row.spread", {}, say("language.choice"), languageChoice()),
    el("label.row.spread", {}, say("menu.speak"), talkChoice()),
    el("label.row.spread.screen", {}, say("settings.max-volume"), loudestChoice()),
    rules.length > 0 && el("h2", {}, say("settings.rules", { game: state.board.title })),
    rules.length > 0 && thisGame && el("small", {}, say("settings.rules-fixed")),
    ...rules.map(ruleRow),
  ];
}

/**
 * The controls stay, and only their values change: replacing one would lose a click, or a half-typed name.
 * @param {State} state
 */
function showValues({ settings, sound }) {
  const control = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement | undefined} */ (
      [...box.querySelectorAll("[name]")].find((element) => element.getAttribute("name") === name)
    );
  /** @type {(name: string, values: Partial<HTMLInputElement>) => void} */
  const set = (name, values) => {
    const element = control(name);
    // Setting a value, even the same one, moves the caret and shuts an open list.
    const changed = Object.entries(values).filter(([key, value]) => element && Reflect.get(element, key) !== value);
    Object.assign(element ?? {}, Object.fromEntries(changed));
  };
  settings.seats.forEach(({ name, called }, index) => {
    const seat = index + 1;
    set(`name${seat}`, { value: typing.get(seat) ?? name, placeholder: called });
  });
  set("dice", { checked: Boolean(settings.realDice) });
  set("voice", { value: sound.voice });
  set("max-volume", { value: String(sound.maxVolume) });
  for (const { label, value } of settings.rules) set(label, { value });
}

function draw() {
  const { settings, board } = state;
  const pieces = settings.seats.map(({ piece, left, level }) => [piece, left, level]);
  redraw($("#settings > div"), [opened, board.title, pieces, settings.thisGame && settings.rules], form);
  showValues(state);
}

watch("settings board position sound", () => box.open && draw());
box.addEventListener("close", () => [...typing.keys()].forEach(saveName));
$("#open-settings").onclick = () => {
  opened++;
  draw();
  box.showModal();
};
