// The developer's view: the raw matrix, the machine's state, and reeds to break.

import { $, el, fill, isOn, toggle } from "./dom.js";
import { ask, state, watch } from "./link.js";
import { say } from "./words.js";

function subscribe() {
  const on = isOn($("#develop")) && !state.you.seat;
  $("#developer").hidden = !on;
  if (!state.you.seat) ask("develop", on);
}

toggle($("#develop"), () => state.you && subscribe());

watch("you", ({ you }) => {
  fill($("#stick select"), (you.switches?.reeds ?? []).map((cell) => el("option", {}, cell)));
  $("#stick").hidden = !you.switches?.reeds.length;
  if (isOn($("#develop"))) subscribe();
});

watch("developer", ({ developer: { matrix, machine } }) => {
  const crossing = ([name, closed]) => (closed ? el("td.closed", { title: say("developer.closed") }, name || "?") : el("td", {}, name));
  fill($("#matrix"), matrix.map((wire) => el("tr", {}, wire.map(crossing))));
  const entry = ([name, value]) => [
    el("dt", {}, name),
    el("dd", {}, typeof value === "string" ? value : JSON.stringify(value)),
  ];
  fill($("#machine"), Object.entries(machine ?? {}).map(entry));
});

$("#stick").onsubmit = (event) => {
  event.preventDefault();
  ask("stick", event.target.cell.value, event.submitter.value);
};
