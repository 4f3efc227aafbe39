// The wins of each player, counted from the saved games.

import { $, el, fill } from "./dom.js";
import { ask, state, watch } from "./link.js";
import { say } from "./words.js";

const SHOWN_AFTER_A_GAME = 6;

/**
 * Fills `parent` with the count so far, for as long as it is on show and games are left to count.
 * @param {HTMLElement} parent
 */
export async function showTally(parent, most = Infinity) {
  const { result } = await ask("tally");
  if (!result) return;
  const rows = result.rows
    .slice(0, most)
    .map(({ name, wins, games }) =>
      el(
        "li",
        {},
        el("bdi.who", {}, name),
        el("b", {}, say("tally.wins", { count: wins })),
        el("small", {}, say("tally.games", { count: games })),
      ),
    );
  const heading = el("h3", {}, say(result.more ? "tally.counting" : "tally.title"));
  fill(parent, rows.length > 0 && [heading, el("ol", {}, rows)]);
  if (result.more && parent.parentElement?.checkVisibility()) await showTally(parent, most);
}

let shownFor = "";

watch("position now", ({ position, now, you }) => {
  const wanted = position.ended && !now.guided && !you.seat ? state.words.language : "";
  if (wanted === shownFor) return;
  shownFor = wanted;
  $("#wins").hidden = !wanted;
  fill($("#wins"));
  if (wanted) showTally($("#wins"), SHOWN_AFTER_A_GAME);
});
