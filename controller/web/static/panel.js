// The six buttons. Each is down for as long as a finger or a key is, so holding works as on the real board.

import { $, el, fill, picture, toast } from "./dom.js";
import { ask, state, watch } from "./link.js";
import { say } from "./words.js";

/** @type {Set<string>} */
const down = new Set();
const HOLD_MENU_MS = 2000;
/** When MENU went down, unless another button has been pressed since. */
let menuAloneSince = 0;
let wasTouchedLast = false;

/** Whether the last thing that was touched on this page is one of the six buttons. */
export const isAtThePanel = () => wasTouchedLast;

/** Whoever taps MENU is most likely looking for the menu, which takes a hold. @type {typeof set} */
function explainMenu(name, isDown) {
  const isATap = name === "menu" && !isDown && Date.now() < menuAloneSince + HOLD_MENU_MS;
  if (isATap && state.now.mode !== "menu") toast(say("guide.menu"));
  menuAloneSince = name === "menu" && isDown && down.size === 1 ? Date.now() : 0;
}

/** @type {(name: string, isDown: boolean) => void} */
function set(name, isDown) {
  if (down.has(name) === isDown) return;
  down[isDown ? "add" : "delete"](name);
  $(`#panel [name=${name}]`).classList.toggle("down", isDown);
  ask("press", "button", name, isDown);
  explainMenu(name, isDown);
  wasTouchedLast = true;
}

const releaseAll = () => [...down].forEach((name) => set(name, false));

/** @param {[string, {label: string, svg: string}]} entry */
function button([name, { label, svg }]) {
  const element = el(
    "button",
    { name, "aria-keyshortcuts": label.charAt(0).toUpperCase() },
    picture(svg, state.board.unit),
    label,
  );
  element.onpointerdown = (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    set(name, true);
  };
  element.onpointerup = element.onpointercancel = () => set(name, false);
  element.onkeydown = element.onkeyup = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    set(name, event.type === "keydown");
  };
  element.onclick = ({ detail, pointerType }) => {
    // A screen reader clicks with neither a pointer nor a key.
    if (detail || pointerType) return;
    set(name, true);
    set(name, false);
  };
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

/**
 * The button whose label starts with this key; failing that, whose English name does.
 * @param {KeyboardEvent} event
 */
function named({ key }) {
  const buttons = state.you?.switches?.buttons ?? {};
  const starts = (/** @type {string} */ word) => word.charAt(0).toLowerCase() === key?.toLowerCase();
  return Object.keys(buttons).find((name) => starts(buttons[name].label)) ?? Object.keys(buttons).find(starts);
}

addEventListener("keydown", (event) => {
  const name = named(event);
  const isTyping = event.target instanceof Element && event.target.closest("dialog, select");
  if (name && !(event.ctrlKey || event.metaKey || event.altKey || isTyping)) set(name, true);
});
addEventListener("keyup", (event) => {
  const name = named(event);
  if (name) set(name, false);
  else if (event.key === "Tab") releaseAll();
});
addEventListener("blur", releaseAll);
for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, () => (wasTouchedLast = down.size > 0), true);

watch("you", ({ you }) => {
  down.clear();
  fill($("#panel"), Object.entries(you.switches?.buttons ?? {}).map(button));
});
