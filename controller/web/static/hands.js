// Hands on the virtual board: dragging, tapping and the keyboard. All they ever do is lift, place and push.

import { cellAt, coordinates } from "./board.js";
import { $, el, fill, isOn, labelled, picture } from "./dom.js";
import { ask, state, watch } from "./link.js";

const DRAG_PX = 6;
const HOLD_MS = 600;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

let board;
let held = null;
let pointer = null;
let wasTap = false;
let cursor = "a1";

const announce = (text) => ($("#announcer").textContent = text);
const label = (piece) => state.board.pieces[piece].label;
const piecesOn = (cell) => Object.keys(state.pieces.at).filter((piece) => state.pieces.at[piece] === cell);
const hasNoReeds = () => !state.you.switches.reeds.length;
const canPush = (cell) => state.you.switches.pushes.includes(cell);

function hold(piece) {
  held = piece;
  document.body.classList.toggle("holding", piece !== null);
}

async function lift(piece) {
  hold(piece);
  announce(`${label(piece)} is in your hand.`);
  if ((await ask("lift", piece)).error) hold(null);
}

/** `cell` is null for the tray. Where there are no reeds, setting a piece down pushes the space. */
async function place(cell) {
  const piece = held;
  if (piece === null) return;
  hold(null);
  announce(`${label(piece)} is on ${cell ?? "the tray"}.`);
  const moved = cell !== state.pieces.at[piece];
  const placed = ask("place", cell);
  if (moved && hasNoReeds()) push(cell);
  await placed;
}

const putBack = () => place(state.pieces.at[held] ?? null);

function press(cell, down) {
  const button = state.you.switches.squares[cell];
  if (!button && !canPush(cell)) return;
  ask("press", ...(button ? ["button", button] : ["push", cell]), down);
}

function push(cell) {
  press(cell, true);
  press(cell, false);
}

function tap(cell) {
  const here = piecesOn(cell);
  if (held !== null) place(cell);
  else if (here.length > 1) offerStack(cell, here);
  else if (here.length) lift(here[0]);
  else if (state.now.wanted[cell] && !isOn($("#lights-only"))) {
    ask("fetch", cell);
    if (hasNoReeds()) push(cell);
  } else push(cell);
}

/** A fingertip covers a whole stack, so it asks which piece is meant. */
function offerStack(cell, pieces) {
  const menu = $("#stack");
  const choice = (act, ...children) => {
    const onclick = () => {
      menu.hidePopover();
      focusCell(cell);
      act();
    };
    return el("button", { onclick }, children);
  };
  const choices = pieces.map((piece) => {
    const { svg, carries } = state.board.pieces[piece];
    return choice(() => lift(piece), picture(svg, state.board.unit), label(piece), carries && ", with its riders");
  });
  fill(menu, choices, canPush(cell) && choice(() => push(cell), "Push this space"));
  menu.showPopover();
  const { left, bottom } = board.cells.get(cell).getBoundingClientRect();
  menu.style.left = `${Math.max(4, Math.min(left, innerWidth - menu.offsetWidth - 4))}px`;
  menu.style.top = `${Math.max(4, Math.min(bottom, innerHeight - menu.offsetHeight - 4))}px`;
  choices[0].focus();
}

function cellUnder({ clientX, clientY }) {
  const { left, top, width, height } = board.root.getBoundingClientRect();
  const [columns, rows] = state.board.size;
  const column = Math.floor(((clientX - left) / width) * columns);
  const row = rows - 1 - Math.floor(((clientY - top) / height) * rows);
  return column >= 0 && column < columns && row >= 0 && row < rows ? cellAt(column, row) : null;
}

function pointerDown(event) {
  if (pointer || event.button || event.ctrlKey || !state.you.switches) return;
  const cell = cellUnder(event);
  const piece = event.target.closest("[data-piece]")?.dataset.piece;
  pointer = { id: event.pointerId, x: event.clientX, y: event.clientY, cell, piece };
  if (held !== null || !cell) return;
  const leanOn = () => {
    pointer.pushing = true;
    board.cells.get(cell).classList.add("pushed");
  };
  if (cell in state.you.switches.squares && !piece) {
    leanOn();
    press(cell, true);
  } else if (canPush(cell)) pointer.timer = setTimeout(leanOn, HOLD_MS);
}

/** A space is pushed only on letting go, so that hesitating before a drag cannot end a turn. */
function stopPushing(letGo) {
  const { cell, timer, pushing } = pointer;
  clearTimeout(timer);
  pointer.pushing = false;
  if (!pushing) return;
  board.cells.get(cell).classList.remove("pushed");
  if (!timer) press(cell, false);
  else if (letGo) push(cell);
}

function pointerMove(event) {
  if (event.pointerId !== pointer?.id || !(pointer.piece in state.pieces.at)) return;
  if (!pointer.carried) {
    if (Math.hypot(event.clientX - pointer.x, event.clientY - pointer.y) < DRAG_PX) return;
    stopPushing(false);
    lift(pointer.piece);
    const size = `${board.root.clientWidth / state.board.size[0]}px`;
    pointer.carried = el("div.carried", { "--cell": size });
    document.body.append(pointer.carried);
    drawCarried();
  }
  pointer.carried.style.translate = `${event.clientX}px ${event.clientY}px`;
}

/** Riders join the card in the hand once the board has said who they are. */
function drawCarried() {
  if (!pointer?.carried) return;
  const { at, lifted } = state.pieces;
  const riders = lifted.filter((piece) => piece !== held && at[held] && at[piece] === at[held]);
  const pieces = held === null ? [] : [held, ...riders];
  fill(pointer.carried, pieces.map((piece) => picture(state.board.pieces[piece].svg, state.board.unit)));
  for (const piece of pieces) board.pieces.get(piece).classList.add("dragged");
}

async function pointerUp(event) {
  if (event.pointerId !== pointer?.id) return;
  const { carried, pushing } = pointer;
  stopPushing(event.type === "pointerup");
  pointer = null;
  wasTap = !carried && !pushing;
  if (carried) {
    const dragged = [...board.pieces.values()].filter((element) => element.classList.contains("dragged"));
    await (event.type === "pointercancel" ? putBack() : place(cellUnder(event)));
    carried.remove();
    // Reading the layout makes them land at once, and not glide from where they were lifted.
    board.root.getBoundingClientRect();
    for (const element of dragged) element.classList.remove("dragged");
  }
}

/** A click with no `detail` comes from a key or a screen reader. */
function click(event) {
  if (!state.you.switches || (event.detail && !wasTap)) return;
  const piece = event.target.closest("[data-piece]")?.dataset.piece;
  const cell = event.detail ? cellUnder(event) : event.target.dataset.cell;
  if (cell) tap(cell);
  else if (piece && piece !== held && !state.pieces.at[held]) {
    lift(piece);
    if (!event.detail) focusCell(cursor);
  } else place(null);
}

function focusCell(cell) {
  board.cells.get(cursor).tabIndex = -1;
  cursor = cell;
  board.cells.get(cursor).tabIndex = 0;
  board.cells.get(cursor).focus({ preventScroll: true });
}

function keyDown(event) {
  const cell = event.target.dataset.cell;
  if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROWS) {
    const next = cellAt(...coordinates(cell).map((part, axis) => part + ARROWS[event.key][axis]));
    if (board.cells.has(next)) focusCell(next);
  } else if (event.key === "Enter" || event.key === " ") event.repeat || tap(cell);
  else if (event.key.toLowerCase() === "p") event.repeat || push(cell);
  else if (event.key === "Delete" || event.key === "Backspace") place(null);
  else return;
  event.preventDefault();
}

function drawTray({ board: art, pieces: { at, lifted } }) {
  const tray = $("#tray");
  const names = Object.keys(at);
  // The buttons outlast each move: a finger loses its grip on an element that is replaced.
  if (tray.dataset.names !== names.join()) {
    const button = (name) => el("button", { "data-piece": name }, labelled(art.pieces[name], art.unit));
    fill(tray, names.map(button));
    tray.dataset.names = names.join();
  }
  for (const button of tray.children) {
    button.hidden = at[button.dataset.piece] !== null;
    button.classList.toggle("lifted", lifted.includes(button.dataset.piece));
  }
}

export function giveHands(theBoard) {
  board = theBoard;
  for (const area of [board.root, $("#tray")]) {
    area.addEventListener("pointerdown", pointerDown);
    area.addEventListener("click", click);
  }
  addEventListener("pointermove", pointerMove);
  addEventListener("pointerup", pointerUp);
  addEventListener("pointercancel", pointerUp);
  board.root.addEventListener("keydown", keyDown);
  board.root.addEventListener("contextmenu", (event) => state.you.switches && event.preventDefault());
  addEventListener("keydown", ({ key }) => key === "Escape" && putBack());

  watch("board", ({ you }) => {
    if (!board.cells.has(cursor)) cursor = "a1";
    board.root.setAttribute("role", you.switches ? "application" : "group");
    board.root.setAttribute("aria-label", you.switches ? "Board. Use the arrow keys and Enter." : "Board");
    for (const [cell, element] of board.cells) {
      element.setAttribute("role", you.switches ? "button" : "img");
      if (you.switches) element.tabIndex = cell === cursor ? 0 : -1;
      if (you.switches?.squares[cell]) element.dataset.button = you.switches.squares[cell];
    }
  });
  watch("board pieces", ({ pieces }) => {
    if (!(held in pieces.at)) hold(null);
    drawTray(state);
    drawCarried();
  });
  // This section comes only with a fresh line, and the board put back whatever the old one held.
  watch("you", () => hold(null));
}
