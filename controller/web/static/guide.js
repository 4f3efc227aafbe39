// How to play: the rules in one screen, and a key to the pictures and the lights.

import { dialog } from "./controls.js";
import { $, el, fill, labelled } from "./dom.js";
import { state } from "./link.js";

/** @import { Light } from "./link.js" */

/** @param {Light} light */
function lightRow({ colours, stepMs, seen, meaning }) {
  const bead = el("span.bead", { "--colour": colours[0] });
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const steps = [...colours, colours[0]].map((colour) => ({ backgroundColor: colour, easing: "step-end" }));
    bead.animate(steps, { duration: colours.length * stepMs, iterations: Infinity });
  }
  return el("li", {}, bead, el("span", {}, meaning, el("small", {}, seen)));
}

$("#open-guide").onclick = () => {
  const { title, unit, guide } = state.board;
  $("#guide h2").textContent = `How to play ${title}`;
  fill(
    $("#summary"),
    guide.summary.map((rule) => el("li", {}, rule)),
  );
  fill(
    $("#key"),
    guide.key.map(({ heading, things }) => [
      el("h3", {}, heading),
      el(
        "ul.key",
        {},
        things.map((thing) =>
          el("li", {}, labelled(thing, unit), el("span", {}, thing.label, el("small", {}, thing.tip))),
        ),
      ),
    ]),
    el("h3", {}, "Lights"),
    el("ul.key", {}, guide.lights.map(lightRow)),
  );
  dialog("#guide").showModal();
  $("#guide > div").scrollTop = 0;
};

$("#guide").addEventListener("close", () => {
  for (const animation of $("#key").getAnimations({ subtree: true })) animation.cancel();
});
