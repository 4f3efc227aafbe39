// What a box shows in place of the page while its board cannot start.

import { redraw } from "./controls.js";
import { $, el } from "./dom.js";
import { state, watch } from "./link.js";
import { say } from "./words.js";

/** @param {string} fault */
function view(fault) {
  return el(
    "section.box",
    { role: "alert" },
    el("h2", {}, say("fault.title")),
    el("p", {}, say("fault.cables")),
    el("p", {}, say("fault.kept")),
    el("p", {}, el("small", {}, say("fault.detail"))),
    el("p.refused", { lang: "en" }, fault[0].toUpperCase() + fault.slice(1)),
  );
}

watch("fault you door", ({ fault }) => {
  if (!fault) return undefined;
  if (state.you || state.door) return location.reload();
  document.body.classList.add("at-the-door");
  return redraw($("#door"), fault, () => view(fault));
});
