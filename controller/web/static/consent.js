// Asking to be let in, and what to do at the board to agree to that or to any other change.

import { dialog, redraw } from "./controls.js";
import { $, el } from "./dom.js";
import { ask, state, watch } from "./link.js";
import { say, sayWithKeys } from "./words.js";

/** @import { Consent } from "./link.js" */

const box = dialog("#consent");

/** @param {string} change */
function steps(change) {
  const keys = Object.fromEntries(["menu", "ok", "hint"].map((key) => [key, say(`consent.key-${key}`)]));
  const step = (/** @type {string} */ key) => el("li", {}, sayWithKeys(`consent.${key}`, keys));
  const afterwards = say(change === "restore" ? "consent.expires-restore" : "consent.expires");
  return [el("ol.steps", {}, step("menu"), step("hold")), el("small", {}, afterwards)];
}

/** A mouse cannot hold two of the virtual board's buttons. */
function holdButton() {
  const button = el("button.main", { name: "agree" }, say("consent.hold-for-me"));
  button.onclick = async () => {
    button.disabled = true;
    await ask("agree");
    button.disabled = false;
  };
  return button;
}

/** @param {Consent} consent */
function view({ change, stage, said = [] }) {
  const isOpen = stage === "waiting" || stage === "anothers";
  return [
    el("h2", {}, say(`consent.${stage === "anothers" ? "anothers" : change}`)),
    stage === "waiting" && [el("p", {}, say("consent.at-the-board")), ...steps(change)],
    stage === "anothers" && el("p", {}, state.now.prompt),
    isOpen && state.you?.switches && holdButton(),
    stage === "working" && el("progress", { "aria-label": say("files.progress") }),
    stage === "expired" && el("p.refused", {}, say("consent.expired")),
    said.map((text) => el(stage === "failed" ? "p.refused" : "p", {}, text)),
    stage !== "working" &&
      el("button", { name: "never-mind", onclick: dismiss }, say(isOpen ? "consent.never-mind" : "menu.close")),
  ].flat(1);
}

/** Another phone's request is only put out of sight. */
let isPutAway = false;

function dismiss() {
  isPutAway = true;
  box.close();
  ask("never-mind");
}

/** @param {Consent | null | undefined} consent */
function isToShow(consent) {
  if (consent?.stage === "anothers") return Boolean(state.you.switches) && state.now.mode === "menu" && !isPutAway;
  // The page itself shows that a phone is in, and how an update goes on.
  return Boolean(consent) && !(consent?.stage === "done" && ["phone", "update"].includes(consent.change));
}

/** Once it is known how the joining has ended, the word that it has begun would only hide that. */
export function dismissJoining() {
  if (state.consent?.change === "wifi" && state.consent.stage === "done") dismiss();
}

watch("consent", () => (isPutAway = false));

function draw() {
  const { consent } = state;
  if (!consent || !isToShow(consent) || isPutAway) return box.close();
  redraw($("#consent > div"), consent, () => view(consent));
  if (box.open) return undefined;
  $("#toast").hidePopover();
  return box.showModal();
}

// After every other part of the page has drawn the same news, so that this comes on top of what they open.
watch("consent now words", () => queueMicrotask(draw));
box.addEventListener("cancel", dismiss);

function drawDoor() {
  const name = el("input", { type: "text", name: "phone", maxLength: 40, autocomplete: "off" });
  const form = el(
    "form.box",
    {},
    el("h2", {}, say("door.title")),
    el("p", {}, say("door.about")),
    el("label", {}, el("small", {}, say("door.name")), name),
    el("button.main.big", {}, say("door.knock")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    ask("knock", name.value);
  };
  return form;
}

watch("door", ({ door }) => {
  // A page that has been forgotten reloads too, so that nothing of the board stays on it.
  if (door === "open" || state.you) return location.reload();
  document.body.classList.add("at-the-door");
  return redraw($("#door"), null, drawDoor);
});
