// Draws the table from what the server says, and starts the line to it.

import { Board } from "./board.js";
import "./developer.js";
import { $, el, fill, toast, toggle } from "./dom.js";
import { giveHands } from "./hands.js";
import { ask, connect, watch } from "./link.js";
import "./panel.js";
import "./saved.js";
import "./settings.js";
import "./speech.js";

const board = new Board($("#board"));

watch("you", ({ you }) => {
  document.body.dataset.role = you.seat ? "phone" : you.switches ? "hands" : "live";
});

watch("board", ({ board: art }) => {
  board.draw(art);
  $("#title").textContent = art.title;
  document.title = `${art.title} · reedlight`;
});

watch("board lights", ({ lights }) => board.light(lights));

watch("board pieces position now", ({ pieces: { at, lifted }, position, now }) => {
  const wanted = Object.entries(now.wanted ?? {}).flatMap(([cell, names]) => names.map((name) => [name, cell]));
  board.lay(position);
  board.stand(at, lifted);
  board.suggest(Object.fromEntries(wanted.filter(([name, cell]) => at[name] !== cell)));
  board.describe(at, position, now.cues);
});

let exchanges;

watch("pieces", ({ pieces, you }) => {
  if (pieces.exchanges > exchanges && you.switches) {
    toast("All magnets feel alike to the board, so the pieces have changed places to match the game.");
  }
  exchanges = pieces.exchanges;
});

watch("now", ({ now }) => {
  // A screen reader repeats a live line whenever it is written, changed or not.
  for (const [id, text] of [["#prompt", now.prompt], ["#hint", now.hint ?? ""]]) {
    if ($(id).textContent !== text) $(id).textContent = text;
  }
  if (now.mode === "playing" && document.body.dataset.mode !== now.mode) $("#help").open = false;
  document.body.dataset.mode = now.mode;
  $("#again").hidden = now.mode !== "over";
});

watch("notices", ({ notices }) => fill($("#notices"), notices.map((text) => el("li", {}, text))));

watch("errands position now", ({ errands, position, now }) => {
  $("#fetch").hidden = !position.players.length || now.mode === "over";
  const asksNothingMore = !now.options?.length && !Object.keys(now.wanted ?? {}).length;
  $("#laid").hidden = !(now.mode === "setup" && asksNothingMore && !position.players.length);
  $("#fetch").setAttribute("aria-disabled", !errands);
});

watch("you", () => fill($("#log")));

watch("log", ({ log }) => {
  const list = $("#log");
  const last = Number(list.lastChild?.dataset.number ?? -1);
  for (const [number, text, lesson] of log.filter(([number]) => number > last)) {
    list.append(el(lesson ? "li.lesson" : "li", { "data-number": number }, text));
  }
  while (list.children.length > log.length) list.firstChild.remove();
  $("#story").hidden = !log.length;
  showNewest();
});

// The log also shrinks for a question, and comes back from "Lights only".
const showNewest = () => ($("#log").scrollTop = $("#log").scrollHeight);
new ResizeObserver(showNewest).observe($("#log"));

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.append(el("button.close", { "aria-label": "Close", onclick: () => dialog.close() }, "×"));
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dialog.close());
}

$("#fetch").onclick = () => ask("fetch", null);
toggle($("#lights-only"), (on) => document.body.classList.toggle("lights-only", on));
giveHands(board);
connect();
