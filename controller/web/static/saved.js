// Saved games: going on with one, or stepping through it.

import { Board } from "./board.js";
import { $, el, fill } from "./dom.js";
import { ask, state } from "./link.js";
import { playerRows } from "./players.js";

const board = new Board($("#review-board"));
const slider = $("#step");

async function switchTo(...request) {
  if (!(await ask(...request)).error) $("#saved").close();
}

function row({ name, title, players, winner, steps, error }) {
  if (error) return el("li", {}, el("span.who", {}, name, el("small", {}, `It cannot be read: ${error}`)));
  const standing = winner ? `${winner} won` : `${steps} ${steps === 1 ? "step" : "steps"} so far`;
  return el(
    "li",
    {},
    el("span.who", {}, `${title}: ${players.join(", ")}`, el("small", {}, `${name} · ${standing}`)),
    el("button", { onclick: () => review(name, title) }, "Step through"),
    el("button", { onclick: () => switchTo("resume", name) }, "Resume"),
  );
}

async function list(earlier) {
  const { result } = await ask("saved", earlier.length);
  if (!result) return;
  const games = [...earlier, ...result.games];
  fill(
    $("#saved > div"),
    el("h2", {}, "Games"),
    state.now.mode !== "menu" && el("button.main", { onclick: () => switchTo("menu") }, "New game"),
    el("small", {}, games.length ? "Every game is saved as it is played. The newest is first." : "None has been played yet."),
    el("ul.games", {}, games.map(row)),
    result.more && el("button", { name: "older", onclick: () => list(games) }, "Older games"),
  );
  if (!$("#saved").open) $("#saved").showModal();
}

async function review(name, title) {
  const { result } = await ask("review", name);
  if (!result) return;
  $("#review h2").textContent = `${title}, ${name}`;
  board.draw(result.board);
  slider.max = result.steps;
  slider.value = 0;
  show(result);
  $("#review").showModal();
  slider.focus();
}

function show({ step, steps, at, position, said }) {
  board.lay(position);
  board.stand(at);
  fill($("#said"), el("small", {}, step ? `Step ${step} of ${steps}` : "The start"), said.join(" "));
  fill($("#review-players"), playerRows(board.art, position));
}

// One request at a time, however fast the slider is pulled.
let stepping = false;

async function catchUp() {
  if (stepping) return;
  stepping = true;
  const wanted = slider.valueAsNumber;
  const { result } = await ask("step", wanted);
  if (result) show(result);
  await new Promise((resolve) => setTimeout(resolve, 30));
  stepping = false;
  if (result && slider.valueAsNumber !== wanted) catchUp();
}

slider.oninput = catchUp;
$("#back").onclick = () => catchUp(slider.stepDown());
$("#forward").onclick = () => catchUp(slider.stepUp());
$("#open-saved").onclick = () => list([]);
$("#again").onclick = () => ask("menu");
