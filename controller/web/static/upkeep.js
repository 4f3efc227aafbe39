// The Board screen: each job that would otherwise need a terminal, folded until it is wanted.

import { askingButton, dialog } from "./controls.js";
import { $, el, fill } from "./dom.js";
import { ask, state, watch } from "./link.js";
import { drawRecordings, drawSpeaker } from "./recordings.js";
import { fileButton, offer, refused, send, today } from "./transfers.js";
import { drawWifi } from "./wifi.js";
import { say } from "./words.js";
import { drawWorkshop } from "./workshop.js";

/** @import { Phone } from "./link.js" */

const UPDATE_POLL_MS = 3000;
const box = dialog("#upkeep");
const status = () => el("div", { role: "status" });

/** @param {string} day As 2030-01-31. */
const dayOf = (day) => new Date(`${day}T12:00`).toLocaleDateString(state.words.language, { dateStyle: "medium" });

/** @param {HTMLElement} place */
async function drawPhones(place) {
  const { result: phones = [] } = await ask("admitted");
  const row = (/** @type {Phone} */ { browser, name, since, isThis }) =>
    el(
      "li.row",
      {},
      el(
        "span.who",
        {},
        el("bdi", {}, name || say("admitted.unnamed")),
        el("small", {}, say(isThis ? "admitted.this" : "admitted.since", { date: dayOf(since) })),
      ),
      askingButton(say("admitted.forget"), say("admitted.sure"), () =>
        ask("forget", browser).then(() => drawPhones(place)),
      ),
    );
  fill(place, el("p", {}, say("admitted.about", { address: location.host })), el("ul.rows", {}, phones.map(row)));
}

/** @param {HTMLElement} place */
function drawBackup(place) {
  const [made, sent] = [status(), status()];
  fill(
    place,
    el("p", {}, say("backup.about")),
    el("button", { onclick: () => offer(made, `reedlight-${today()}.zip`, "backup") }, say("backup.make")),
    made,
    el("p", {}, say("backup.restore-about")),
    fileButton(say("backup.restore"), ".zip,application/zip", (file) => send(sent, file, "restore")),
    sent,
  );
}

/** @param {HTMLElement} place */
async function showLastUpdate(place) {
  const { result } = await ask("last-update");
  if (result && result.stage !== "none") {
    const { stage, version, detail } = result;
    const text = say(`update.${stage}`, { version });
    const isUnderWay = stage === "installing" || stage === "trying";
    const bar = isUnderWay && el("progress", { "aria-label": say("files.progress") });
    fill(place, isUnderWay || stage === "done" ? el("p", {}, text) : refused(text), bar, el("small", {}, detail));
  }
  setTimeout(() => place.isConnected && showLastUpdate(place), UPDATE_POLL_MS);
}

/** @param {HTMLElement} place */
function drawUpdate(place) {
  const [last, sent] = [status(), status()];
  fill(
    place,
    el("p", {}, say("update.about", { version: state.you.release })),
    // A phone greys out every file if it is asked for an ending that it does not know.
    fileButton(say("update.choose"), "", (file) => send(sent, file, "update")),
    sent,
    last,
  );
  showLastUpdate(last);
}

/** @param {HTMLElement} place */
function drawReport(place) {
  const [earlier, made] = [el("input", { type: "checkbox" }), status()];
  const onclick = () => offer(made, `reedlight-report-${today()}.txt`, "report", earlier.checked);
  fill(
    place,
    el("p", {}, say("report.about")),
    el("label.row", {}, earlier, say("report.earlier")),
    el("button", { onclick }, say("report.make")),
    made,
  );
}

/** @param {HTMLElement} place */
function drawPower(place) {
  const switchOff = async () => (await ask("switch-off")).error || fill(place, el("p", {}, say("power.going")));
  fill(place, el("p", {}, say("power.about")), askingButton(say("power.title"), say("power.sure"), switchOff));
}

/** Each job that applies to this board, by its table in words.toml. */
function jobs() {
  const { phones, isBox, canSwitchOff } = state.you;
  return {
    workshop: drawWorkshop,
    speaker: drawSpeaker,
    recordings: drawRecordings,
    ...(phones && { admitted: drawPhones }),
    ...(isBox && { wifi: drawWifi }),
    backup: drawBackup,
    ...(isBox && { update: drawUpdate }),
    report: drawReport,
    ...(canSwitchOff && { power: drawPower }),
  };
}

/** The job that is unfolded. It is kept, since the board restarts in the middle of some. */
const unfolded = () => sessionStorage.getItem(box.id);

function open() {
  const folds = Object.entries(jobs()).map(([job, draw]) => {
    const place = el("div");
    const summary = el("summary", {}, say(`${job}.title`));
    const fold = el("details", { name: "job", open: job === unfolded() }, summary, place);
    fold.ontoggle = () => {
      if (fold.open || job === unfolded()) sessionStorage.setItem(box.id, fold.open ? job : "");
      return fold.open ? draw(place) : fill(place);
    };
    return fold;
  });
  sessionStorage.setItem(box.id, unfolded() ?? "");
  fill($("#upkeep > div"), el("h2", {}, say("menu.board")), el("ul.rows"), folds);
  showNotices();
  if (!box.open) box.showModal();
}

function showNotices() {
  const notices = state.notices.map((text) => el("li.refused", {}, text));
  if ($("#upkeep > div > ul")) fill($("#upkeep > div > ul"), notices);
}

let release = "";

watch("you", ({ you }) => {
  // After an update, these scripts are the old release's.
  if (release && release !== you.release) location.reload();
  release = you.release;
});
watch("words", ({ you }) => you && !you.seat && unfolded() !== null && open());
watch("notices", showNotices);
box.addEventListener("close", () => {
  if (box.open) return;
  fill($("#upkeep > div"));
  if ($("#offline").hidden) sessionStorage.removeItem(box.id);
});
$("#open-upkeep").onclick = open;
