// The Board screen's choice of a network.

import { dismissJoining } from "./consent.js";
import { redraw } from "./controls.js";
import { el, fill } from "./dom.js";
import { ask } from "./link.js";
import { refused } from "./transfers.js";
import { say } from "./words.js";

/** @import { Network, Wifi } from "./link.js" */

const POLL_MS = 4000;

/** @param {Wifi} wifi */
function standing({ joined, own_name, makes_its_own, failed }) {
  const now = makes_its_own ? "own" : joined ? "joined" : "none";
  return [
    el("p", {}, say(`wifi.${now}`, { network: joined ?? own_name })),
    failed && refused(say(`wifi.failed-${failed[1]}`, { network: failed[0] })),
  ];
}

/** Joining takes a while, and the line may drop meanwhile. @type {(place: HTMLElement, wifi?: Wifi) => void} */
function follow(place, wifi) {
  if (wifi)
    redraw(place, [wifi.joined, wifi.makes_its_own, wifi.failed], () => {
      if (wifi.joined || wifi.failed) dismissJoining();
      return standing(wifi);
    });
  setTimeout(async () => place.isConnected && follow(place, (await ask("wifi")).result), POLL_MS);
}

/** @param {HTMLElement} place */
export async function drawWifi(place) {
  fill(place, el("progress", { "aria-label": say("files.progress") }));
  const { result: wifi, error = "" } = await ask("wifi");
  if (!wifi) return fill(place, refused(error));
  /** @type {Partial<HTMLInputElement>} */
  const asTyped = { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: false, autocorrect: false };
  const name = el("input", { ...asTyped, name: "network", required: true, value: wifi.failed?.[0] ?? "" });
  const [password, outcome] = [el("input", { ...asTyped, name: "password" }), el("div", { role: "status" })];
  const row = (/** @type {Network} */ network) => {
    const onclick = () => {
      name.value = network.name;
      password.focus();
    };
    const note = [network.is_open && say("wifi.open"), `${network.strength}\u00a0%`].filter(Boolean).join(" · ");
    return el("button", { type: "button", onclick }, el("bdi", {}, network.name), el("small", {}, note));
  };
  const form = el(
    "form",
    {},
    el("div.choices", {}, wifi.heard.map(row)),
    el("label", {}, el("small", {}, say("wifi.name")), name),
    el("label", {}, el("small", {}, say("wifi.password")), password),
    el("button.main", {}, say("wifi.join")),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { error } = await ask("join-wifi", name.value, password.value);
    fill(outcome, error && refused(error));
    if (!error) password.value = "";
  };
  const now = el("div", { role: "status" });
  follow(now, wifi);
  return fill(place, now, form, outcome);
}
