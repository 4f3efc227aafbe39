// The six buttons. Each is down for as long as a finger or a key is, so holding works as on the real board.

import { $, el, fill, picture } from "./dom.js";
import { ask, state, watch } from "./link.js";

const down = new Set();

function set(name, isDown) {
  if (down.has(name) === isDown) return;
  down[isDown ? "add" : "delete"](name);
  $(`#panel [name=${name}]`).classList.toggle("down", isDown);
  ask("press", "button", name, isDown);
}

function tap(name) {
  set(name, true);
  set(name, false);
}

const releaseAll = () => [...down].forEach((name) => set(name, false));

function button([name, { label, svg }]) {
  const key = (isDown) => (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    set(name, isDown);
  };
  const properties = {
    name,
    "aria-keyshortcuts": name[0].toUpperCase(),
    onpointerdown: ({ button, target, pointerId }) => {
      if (button) return;
      target.setPointerCapture(pointerId);
      set(name, true);
    },
    onpointerup: () => set(name, false),
    onpointercancel: () => set(name, false),
    onkeydown: key(true),
    onkeyup: key(false),
    // A screen reader clicks with neither a pointer nor a key.
    onclick: ({ detail, pointerType }) => detail || pointerType || tap(name),
    oncontextmenu: (event) => event.preventDefault(),
  };
  return el("button", properties, picture(svg, state.board.unit), label);
}

const named = ({ key }) => Object.keys(state.you?.switches?.buttons ?? {}).find((name) => name[0] === key?.toLowerCase());

addEventListener("keydown", (event) => {
  const busy = event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, select");
  if (named(event) && !busy) set(named(event), true);
});
addEventListener("keyup", (event) => (named(event) ? set(named(event), false) : event.key === "Tab" && releaseAll()));
addEventListener("blur", releaseAll);

watch("you", ({ you }) => {
  down.clear();
  fill($("#panel"), Object.entries(you.switches?.buttons ?? {}).map(button));
});

// Picking a choice presses NEXT until it is shown, and then OK.
let choosing = false;

watch("now", ({ now: { options = [], chosen } }) => {
  const choice = (text, number) => {
    const onclick = async () => {
      if (choosing) return;
      choosing = true;
      for (let at = chosen; at !== number; at = (at + 1) % options.length) tap("next");
      tap("ok");
      await ask("ping");
      choosing = false;
    };
    return el("button", { name: `choice${number}`, "aria-current": number === chosen, onclick }, text);
  };
  fill($("#options"), options.map(choice));
});
