// The board that is in play, kept up to date.

import { Board } from "./board.js";
import { $, toast } from "./dom.js";
import { watch } from "./link.js";
import { say } from "./words.js";

/** @type {Board} */
export let board;
let exchanges = Infinity;

watch("board", ({ board: art }) => {
  board = new Board($("#board"), art);
  $("#title").textContent = art.title;
  document.title = `${art.title} · reedlight`;
});

watch("board lights", ({ lights }) => board.light(lights));

watch("board pieces position now", ({ pieces: { at, lifted, over }, position, now }) => {
  const wanted = Object.entries(now.wanted ?? {}).flatMap(([cell, names]) => names.map((name) => [name, cell]));
  board.stand(position, { ...at, ...over }, lifted);
  board.suggest(Object.fromEntries(wanted.filter(([name, cell]) => at[name] !== cell)), now.outcomes ?? {});
  board.describe(position, at, now.cues);
});

watch("pieces", ({ pieces, you }) => {
  if (pieces.exchanges > exchanges && you.switches) {
    toast(say("table.exchanged"));
  }
  exchanges = pieces.exchanges;
});
