// The mouse, a finger and the keyboard, on the virtual board and its tray.

import { $, el, fill, picture } from "./dom.js";
import { buttonOn, held, lift, mayPush, place, press, push, putBack, tap } from "./hands.js";
import { state, watch } from "./link.js";
import { board } from "./table.js";
import { say } from "./words.js";

const DRAG_PX = 6;
const HOLD_MS = 600;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Touch
 * @property {PointerEvent} start
 * @property {string | null} cell
 * @property {string | undefined} piece
 * @property {boolean} [pushing]
 * @property {number} [timer]
 * @property {HTMLElement} [carried]
 */

/** @type {Touch | null} */
let touch = null;
let wasTap = false;
let cursor = "";

/** @param {Event} event */
const targetOf = ({ target }) => /** @type {HTMLElement} */ (target);
/** @param {Event} event */
const pieceOf = (event) => targetOf(event).closest("[data-piece]")?.getAttribute("data-piece") ?? undefined;

/**
 * A drag from beside a piece, on its own space, means that piece. Where there is a card, it means the card.
 * @param {string | null} cell
 */
function pieceOn(cell) {
  const here = Object.keys(state.pieces.at).filter((piece) => cell && state.pieces.at[piece] === cell);
  return here.find((piece) => state.board.pieces[piece].carries) ?? (here.length === 1 ? here[0] : undefined);
}

/** @param {PointerEvent} event */
function pointerDown(event) {
  if (touch || event.button || event.ctrlKey || !state.you.switches) return;
  const cell = board.cellUnder(event);
  /** @type {Touch} */
  const begun = (touch = { start: event, cell, piece: pieceOf(event) ?? pieceOn(cell) });
  if (held !== null || !cell) return;
  const leanOn = () => {
    begun.pushing = true;
    board.cells[cell].classList.add("pushed");
  };
  if (buttonOn(cell) && !begun.piece) {
    leanOn();
    press(cell, true);
  } else if (mayPush(cell)) begun.timer = setTimeout(leanOn, HOLD_MS);
}

/**
 * A space is pushed only on letting go, so that hesitating before a drag cannot end a turn.
 * @param {Touch} ending
 * @param {boolean} letGo
 */
function stopPushing(ending, letGo) {
  const { cell, timer, pushing } = ending;
  clearTimeout(timer);
  ending.pushing = false;
  if (!pushing || !cell) return;
  board.cells[cell].classList.remove("pushed");
  if (!timer) press(cell, false);
  else if (letGo) push(cell);
}

/** @param {PointerEvent} event */
function pointerMove({ pointerId, clientX, clientY }) {
  if (pointerId !== touch?.start.pointerId || !touch.piece || !(touch.piece in state.pieces.at)) return;
  if (!touch.carried) {
    if (Math.hypot(clientX - touch.start.clientX, clientY - touch.start.clientY) < DRAG_PX) return;
    stopPushing(touch, false);
    lift(touch.piece);
    touch.carried = el("div.carried", { "--cell": `${board.root.clientWidth / state.board.size[0]}px` });
    document.body.append(touch.carried);
    drawCarried();
  }
  touch.carried.style.translate = `${clientX}px ${clientY}px`;
}

/** Riders join the card in the hand once the board has said who they are. */
function drawCarried() {
  if (!touch?.carried) return;
  const { at, lifted } = state.pieces;
  const riders = lifted.filter((piece) => held && piece !== held && at[held] && at[piece] === at[held]);
  const pieces = held === null ? [] : [held, ...riders];
  fill(
    touch.carried,
    pieces.map((piece) => picture(state.board.pieces[piece].svg, state.board.unit)),
  );
  for (const piece of pieces) board.pieces[piece].classList.add("dragged");
}

/** @param {PointerEvent} event */
async function pointerUp(event) {
  if (event.pointerId !== touch?.start.pointerId) return;
  const { carried, pushing } = touch;
  stopPushing(touch, event.type === "pointerup");
  touch = null;
  wasTap = !carried && !pushing;
  if (!carried) return;
  const dragged = Object.values(board.pieces).filter((element) => element.classList.contains("dragged"));
  await (event.type === "pointercancel" ? putBack() : place(board.cellUnder(event)));
  carried.remove();
  // Reading the layout makes them land at once, and not glide from where they were lifted.
  board.root.getBoundingClientRect();
  for (const element of dragged) element.classList.remove("dragged");
}

/**
 * A click with no `detail` comes from a key or a screen reader.
 * @param {MouseEvent} event
 */
function click(event) {
  if (!state.you.switches || (event.detail && !wasTap)) return;
  const piece = pieceOf(event);
  const cell = event.detail ? board.cellUnder(event) : targetOf(event).dataset.cell;
  if (cell) tap(cell);
  else if (piece && piece !== held && !(held && state.pieces.at[held])) {
    lift(piece);
    if (!event.detail) board.cells[cursor].focus({ preventScroll: true });
  } else place(null);
}

/** @param {FocusEvent} event */
function moveCursor(event) {
  board.cells[cursor].tabIndex = -1;
  cursor = targetOf(event).dataset.cell ?? cursor;
  board.cells[cursor].tabIndex = 0;
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  const cell = targetOf(event).dataset.cell;
  if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    board.cells[board.cellToward(cell, ARROWS[event.key]) ?? cell].focus({ preventScroll: true });
  } else if (event.key === "Enter" || event.key === " ") {
    if (!event.repeat) tap(cell);
  } else if (event.key.toLowerCase() === "p") {
    if (!event.repeat) push(cell);
  } else if (event.key === "Delete" || event.key === "Backspace") place(null);
  else return;
  event.preventDefault();
}

for (const area of [$("#board"), $("#tray")]) {
  area.addEventListener("pointerdown", pointerDown);
  area.addEventListener("click", click);
}
addEventListener("pointermove", pointerMove);
addEventListener("pointerup", pointerUp);
addEventListener("pointercancel", pointerUp);
addEventListener("keydown", ({ key }) => key === "Escape" && putBack());
$("#board").addEventListener("focusin", moveCursor);
$("#board").addEventListener("keydown", keyDown);
$("#board").addEventListener("contextmenu", (event) => state.you.switches && event.preventDefault());

watch("board", ({ you, board: art }) => {
  if (!(cursor in board.cells)) cursor = art.isGrid ? "a1" : Object.keys(art.cells)[0];
  board.root.setAttribute("role", you.switches ? "application" : "group");
  board.root.setAttribute("aria-label", say(you.switches ? "table.board-keys" : "table.board"));
  for (const [cell, element] of Object.entries(board.cells)) {
    element.setAttribute("role", you.switches ? "button" : "img");
    if (you.switches) element.tabIndex = cell === cursor ? 0 : -1;
    element.classList.toggle("pressable", Boolean(buttonOn(cell)) || cell === art.okLamp);
  }
});
watch("board pieces", ({ pieces }) => {
  for (const [cell, element] of Object.entries(board.cells))
    element.classList.toggle("occupied", Object.values(pieces.at).includes(cell));
  drawCarried();
});
