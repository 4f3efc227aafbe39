// Saved games: going on with one, or stepping through it.

import { Board } from "./board.js";
import { dialog } from "./controls.js";
import { $, el, fill, labelled } from "./dom.js";
import { ask, state } from "./link.js";
import { playerRows } from "./players.js";
import { showTally } from "./tally.js";
import { say } from "./words.js";

/** @import { Saved, Step } from "./link.js" */

const tally = el("div.tally");
const slider = /** @type {HTMLInputElement} */ ($("#step"));

/**
 * In the board's language, and as the browser's own country writes it if that speaks the same.
 * @param {string} time
 */
function date(time) {
  const [language] = state.words.language.split("-");
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Saved} game */
function row(game) {
  const when = game.played ? date(game.played) : "";
  if ("error" in game)
    return el(
      "li",
      {},
      el("span.who", {}, `${game.name}, ${when}`, el("small", {}, say("saved.unreadable", { reason: game.error }))),
    );
  const { name, title, players, pieces, winner, drawn, steps } = game;
  const ending = drawn ? say("saved.drawn") : winner && say("saved.won", { player: winner });
  const standing = ending || say("saved.steps", { count: steps });
  const resume = async () =>
    (await ask("resume", name)).error || document.querySelectorAll("dialog").forEach((box) => box.close());
  return el(
    "li",
    {},
    el(
      "span.holds",
      {},
      pieces.map((piece) => labelled(piece, state.board.unit)),
    ),
    el(
      "span.who",
      {},
      say("saved.game", { game: title, players: players.join(", ") }),
      el("small", {}, say("saved.last-played", { when, standing })),
    ),
    el(
      "span.row",
      {},
      el("button", { onclick: () => review(name, `${title}, ${when}`) }, say("saved.review")),
      el("button", { onclick: resume }, say(ending ? "saved.show-end" : "saved.resume")),
    ),
  );
}

/** @param {Saved[]} earlier */
export async function showSaved(earlier = []) {
  const { result } = await ask("saved", earlier.length);
  if (!result) return;
  const games = [...earlier, ...result.games];
  fill(
    $("#saved > div"),
    el("h2", {}, say("menu.saved")),
    tally,
    el("small", {}, say(games.length ? "saved.about" : "saved.none")),
    el("ul.games", {}, games.map(row)),
    result.more && el("button", { name: "older", onclick: () => showSaved(games) }, say("saved.older")),
  );
  if (dialog("#saved").open) return;
  dialog("#saved").showModal();
  showTally(tally);
}

/** @type {Board} */
let board;

/** @type {(name: string, heading: string) => Promise<void>} */
async function review(name, heading) {
  const { result } = await ask("review", name);
  if (!result) return;
  $("#review h2").textContent = heading;
  board = new Board($("#review-board"), result.board);
  slider.max = String(result.steps);
  slider.value = "0";
  show(result);
  dialog("#review").showModal();
  slider.focus();
}

/** @param {Step} step */
function show({ step, steps, at, position, said }) {
  board.stand(position, at);
  fill($("#said"), el("small", {}, step ? say("review.step", { step, steps }) : say("review.start")), said.join(" "));
  fill($("#review-players"), playerRows(board.art, position));
}

let stepping = false;

/** One request at a time, however fast the slider is pulled. */
async function catchUp(by = 0) {
  slider.valueAsNumber += by;
  if (stepping) return;
  stepping = true;
  const wanted = slider.valueAsNumber;
  const { result } = await ask("step", wanted);
  if (result) show(result);
  await new Promise((resolve) => setTimeout(resolve, 30));
  stepping = false;
  if (result && slider.valueAsNumber !== wanted) catchUp();
}

slider.oninput = () => catchUp();
$("#back").onclick = () => catchUp(-1);
$("#forward").onclick = () => catchUp(1);
$("#open-saved").onclick = () => showSaved();
