// The line to the board. The server sends the sections of `state` that have changed, and answers requests.

import { $, toast } from "./dom.js";

const RETRY_MS = 1500;
const PATIENCE_MS = 4000;
const NO_SEAT = 4001;
const CROWDED_OUT = 4002;
const REASONS = { [NO_SEAT]: "link.no-seat", [CROWDED_OUT]: "link.crowded-out" };

export const state = {};
const watchers = [];
const waiting = new Map();
let socket;
let count = 0;
let retry;

/** Call `draw` whenever one of these sections changes. */
export function watch(sections, draw) {
  watchers.push([sections.split(" "), draw]);
}

/** Resolves to {result} once the board has done it, or to {error}, which has been shown. */
export function ask(...request) {
  if (socket.readyState !== WebSocket.OPEN) return Promise.resolve({ error: "offline" });
  socket.send(JSON.stringify([++count, ...request]));
  return new Promise((resolve) => waiting.set(count, resolve));
}

// With no prototype, a cell may be called "constructor".
const bare = (_, value) =>
  value && typeof value === "object" && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;

function receive({ data }) {
  const { answer, ...news } = JSON.parse(data, bare);
  Object.assign(state, news);
  $("#offline").hidden = true;
  document.body.classList.remove("waiting");
  for (const [sections, draw] of watchers) if (sections.some((section) => section in news)) draw(state);
  if (!answer) return;
  if (answer.error) toast(answer.error);
  waiting.get(answer.to)(answer);
  waiting.delete(answer.to);
}

function lost({ code, reason }) {
  const unworded = code === NO_SEAT ? reason : "The board does not answer. Trying again…";
  $("#offline").textContent = state.words?.texts[REASONS[code] ?? "link.silent"] ?? unworded;
  $("#offline").hidden = false;
  if (code in REASONS) document.body.classList.add("waiting");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (code !== CROWDED_OUT) retry = setTimeout(connect, RETRY_MS);
}

export function connect() {
  clearTimeout(retry);
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  for (const resolve of waiting.values()) resolve({ error: "offline" });
  waiting.clear();
  socket = new WebSocket(`ws://${location.host}/live?${location.hash.slice(1)}`);
  socket.onmessage = receive;
  socket.onclose = lost;
}

/** A phone that has slept may hold a line that is dead without knowing it. */
async function checkLine() {
  if (document.hidden) return;
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, { error: "silent" }));
  const asked = socket;
  const { error } = await Promise.race([ask("ping"), silence]);
  if (error && socket === asked) connect();
}

document.addEventListener("visibilitychange", checkLine);
addEventListener("online", checkLine);
addEventListener("hashchange", () => location.reload());
