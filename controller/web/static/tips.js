// A tip for each lamp, tile and special space: under the mouse, after a tap, or with the keyboard's focus.

import { $ } from "./dom.js";
import { board } from "./table.js";

const AFTER_A_TAP_MS = 5000;
const tip = $("#tip");
let timer = 0;

/** @param {string | null | undefined} cell */
function show(cell) {
  clearTimeout(timer);
  const element = cell ? board.cells[cell] : null;
  tip.textContent = element?.dataset.tip ?? "";
  tip.hidden = !tip.textContent || document.body.classList.contains("holding");
  if (tip.hidden || !element) return;
  const { left, top, bottom, width } = element.getBoundingClientRect();
  const above = top - tip.offsetHeight - 4;
  tip.style.left = `${Math.max(4, Math.min(left + (width - tip.offsetWidth) / 2, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${above > 0 ? above : bottom + 4}px`;
}

const root = $("#board");
root.addEventListener(
  "pointermove",
  (event) => event.pointerType === "mouse" && show(event.buttons ? null : board.cellUnder(event)),
);
root.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && show(null));
root.addEventListener("pointerup", (event) => {
  show(board.cellUnder(event));
  if (event.pointerType !== "mouse") timer = setTimeout(show, AFTER_A_TAP_MS, null);
});
root.addEventListener(
  "keyup",
  ({ key, target }) => key.startsWith("Arrow") && show(/** @type {HTMLElement} */ (target).dataset.cell),
);
for (const kind of ["pointerdown", "keydown", "scroll"]) addEventListener(kind, () => show(null), true);
