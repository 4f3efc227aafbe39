// What hands do on the virtual board: lift, place and push, and what a tap on a cell means.

import { redraw } from "./controls.js";
import { $, el, fill, labelled, picture, toast } from "./dom.js";
import { isCareful } from "./habits.js";
import { ask, state, watch } from "./link.js";
import { board } from "./table.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */

const SEVERAL = "";

/** @type {string | null} */
export let held = null;
let liftsUnderWay = 0;
/** @type {unknown} */
let usesTray;

const announce = (/** @type {string} */ text) => ($("#announcer").textContent = text);
const label = (/** @type {string} */ piece) => state.board.pieces[piece].label;
const hasReeds = () => Boolean(state.you.switches?.reeds.length);
/** @type {(cell: string) => string | undefined} */
export const buttonOn = (cell) => state.you.switches?.squares[cell];
/** Careful hands push a space only where that is the way to move. */
export const mayPush = (/** @type {string} */ cell) =>
  state.you.switches?.pushes.includes(cell) && !(isCareful() && hasReeds());

/** @param {string | null} piece */
function hold(piece) {
  held = piece;
  announce(piece === null ? "" : say("hands.holding", { piece: label(piece) }));
  document.body.classList.toggle("holding", piece !== null);
}

/** @param {string} piece */
export async function lift(piece) {
  hold(piece);
  liftsUnderWay++;
  if ((await ask("lift", piece)).error) hold(null);
  liftsUnderWay--;
}

/** @param {string | null} cell Null is the tray. */
export async function place(cell) {
  const piece = held;
  if (piece === null) return;
  hold(null);
  if ((await ask("place", cell)).error) return;
  announce(say(cell ? "hands.placed" : "hands.in-tray", { piece: label(piece), cell: cell ?? "" }));
}

export const putBack = () => place(held && state.pieces.at[held]);

/** @type {(cell: string, down: boolean) => void} */
export function press(cell, down) {
  const button = buttonOn(cell);
  if (button) ask("press", "button", button, down);
  else if (state.you.switches?.pushes.includes(cell)) ask("press", "push", cell, down);
}

/** @param {string} cell */
export function push(cell) {
  press(cell, true);
  press(cell, false);
}

/** @param {string} cell */
export function tap(cell) {
  const { board: art, now, pieces, dice } = state;
  const here = Object.keys(pieces.at).filter((piece) => pieces.at[piece] === cell);
  const comer = isCareful() && hasReeds() ? now.reach?.[cell] : undefined;
  /** @type {[() => void, Child][]} */
  const meanings = [];
  const withPiece = (/** @type {string} */ piece, /** @type {string} */ words) => [
    picture(art.pieces[piece].svg, art.unit),
    words,
  ];
  if (held !== null) {
    const { side } = art.pieces[held];
    const fellow = here.find((piece) => side && art.pieces[piece].side === side);
    const isAnotherChoice = fellow && isCareful() && !here.includes(held) && !now.reach?.[cell] && !now.wanted?.[cell];
    return isAnotherChoice ? lift(fellow) : place(cell);
  }
  if (now.wanted?.[cell]?.some((piece) => !here.includes(piece))) return ask("fetch", cell);
  if (comer === SEVERAL) return toast(say("hands.several"));
  // A card may go there with the mover, or without.
  for (const piece of comer ? new Set([now.rides?.[cell] ?? comer, comer]) : []) {
    const send = () => Promise.all([lift(piece), place(cell)]);
    if (!here.includes(piece)) meanings.push([send, withPiece(piece, say("hands.move-here", { piece: label(piece) }))]);
  }
  // Another player's piece is in the way of that tap, but a card may be what was meant.
  for (const piece of here.filter((piece) => !meanings.length || art.pieces[piece].carries)) {
    const key = art.pieces[piece].carries && here.length > 1 ? "hands.pick-up-with-riders" : "hands.pick-up";
    meanings.push([() => lift(piece), withPiece(piece, say(key, { piece: label(piece) }))]);
  }
  if (isCareful() && here.length && !comer && now.outcomes?.[cell] && !state.suggestion?.request)
    meanings.unshift([() => ask("ok"), say("hands.ends-here")]);
  // A child who is being guided cannot read a menu, and the first meaning is the one that is lit.
  if (meanings.length > 1 && !now.guided)
    return offer(cell, mayPush(cell) ? [...meanings, [() => push(cell), say("hands.push")]] : meanings);
  if (meanings.length) return meanings[0][0]();
  if (isCareful() && (cell === art.okLamp || (dice.due && art.diceLamps.includes(cell)))) return ask("ok");
  return (mayPush(cell) || buttonOn(cell)) && push(cell);
}

/**
 * A fingertip covers a whole stack, so the page asks what is meant.
 * @param {string} cell
 * @param {[() => void, Child][]} meanings
 */
function offer(cell, meanings) {
  const menu = $("#stack");
  const choices = meanings.map(([act, words]) => {
    const onclick = () => {
      menu.hidePopover();
      board.cells[cell].focus({ preventScroll: true });
      act();
    };
    return el("button", { onclick }, words);
  });
  fill(menu, choices);
  menu.showPopover();
  const { left, bottom } = board.cells[cell].getBoundingClientRect();
  menu.style.left = `${Math.max(4, Math.min(left, innerWidth - menu.offsetWidth - 4))}px`;
  menu.style.top = `${Math.max(4, Math.min(bottom, innerHeight - menu.offsetHeight - 4))}px`;
  choices[0].focus();
}

watch("board pieces now position suggestion", ({ board: art, pieces: { at, lifted }, now, position }) => {
  if (held !== null && !liftsUnderWay && !lifted.includes(held)) hold(null);
  const tray = $("#tray");
  const names = Object.keys(at);
  // The buttons outlast each move: a finger loses its grip on an element that is replaced.
  redraw(tray, names, () =>
    names.map((name) => el("button", { "data-piece": name }, labelled(art.pieces[name], art.unit))),
  );
  tray.querySelectorAll("button").forEach((button, n) => {
    button.hidden = at[names[n]] !== null;
    button.classList.toggle("lifted", lifted.includes(names[n]));
  });
  // Once a game takes pieces from the tray it stays, or the board would shift at every turn.
  if (Object.values(now.reach ?? {}).some((name) => at[name] === null)) usesTray = art;
  const asked = Object.values(now.wanted ?? {}).flat();
  const isMissed = (/** @type {string} */ name) =>
    art.pieces[name].carries ||
    usesTray === art ||
    asked.includes(name) ||
    position.players.some((p) => p.piece === name && !p.left);
  if (state.suggestion?.moving) return; // Nor may it come and go for a piece that moves by itself.
  tray.classList.toggle("needed", now.mode === "setup" || names.some((name) => at[name] === null && isMissed(name)));
});

// This section comes only with a fresh line, and the board put back whatever the old one held.
watch("you", () => hold(null));
