// The one screen that starts a game. On a real board, the lights then lead the pieces out.

import { dialog, isLookingAfterTheBoard, languageChoice, list, ownLanguage, whoPlays } from "./controls.js";
import { $, el, fill, picture } from "./dom.js";
import { isCareful, isLightsOnly, selfMovingChoice } from "./habits.js";
import { ask, state, watch } from "./link.js";
import { isAtThePanel } from "./panel.js";
import { showSaved } from "./saved.js";
import { say } from "./words.js";

/** @import { Offer, Seat } from "./link.js" */

const box = dialog("#start");
/** Each holds what has been filled in for its game. @type {Offer[]} */
let offers = [];
/** @type {Offer} */
let game;
let isStarting = false;

const freePieces = () => game.order.filter((piece) => game.seats.every((seat) => seat.piece !== piece));

/** @param {string} level */
function addSeat(level) {
  const times = (/** @type {string} */ character) => game.seats.filter((seat) => seat.character === character).length;
  const [character = ""] = Object.keys(game.characters).sort((one, other) => times(one) - times(other));
  game.seats.push({ piece: freePieces()[0], character, level, name: "", ahead: "0" });
}

/**
 * Take the next free piece along. If none is free, exchange with whoever has the next.
 * @param {Seat} seat
 */
function changePiece(seat) {
  const [next] = [
    ...freePieces().filter((piece) => game.order.indexOf(piece) > game.order.indexOf(seat.piece)),
    ...freePieces(),
  ];
  const piece = next ?? game.order[(game.order.indexOf(seat.piece) + 1) % game.order.length];
  for (const other of game.seats) if (other.piece === piece) other.piece = seat.piece;
  seat.piece = piece;
}

/** @type {(change: () => unknown) => () => void} */
const thenDraw = (change) => () => {
  change();
  draw();
};

/** @type {(seat: Seat, index: number) => HTMLElement} */
function seatRow(seat, index) {
  const number = index + 1;
  const art = game.pieces[seat.piece];
  const name = el("input", {
    type: "text",
    name: `name${number}`,
    "aria-label": say("players.name", { number }),
    placeholder: say("start.name"),
  });
  Object.assign(name, {
    value: seat.name,
    maxLength: game.longestName,
    autocomplete: "off",
    oninput: () => (seat.name = name.value),
  });
  const piece = {
    name: `piece${number}`,
    title: say("start.piece-tip", { piece: art.label }),
    "aria-label": say("start.piece", { piece: art.label }),
  };
  const leave = { "aria-label": say("start.remove", { number }), disabled: game.seats.length <= game.fewest };
  return el(
    "li",
    {},
    el("button.avatar", { ...piece, onclick: thenDraw(() => changePiece(seat)) }, picture(art.svg, game.unit)),
    name,
    el(
      "span.row",
      {},
      list(say("players.who", { number }), whoPlays(game.levels), seat.level, (level) => (seat.level = level)),
      seat.character &&
        list(say("start.character", { number }), game.characters, seat.character, (which) => (seat.character = which)),
      "1" in game.headStarts &&
        list(say("start.ahead", { number }), game.headStarts, seat.ahead, (size) => (seat.ahead = size)),
    ),
    el("button.remove", { ...leave, onclick: thenDraw(() => game.seats.splice(index, 1)) }, "×"),
  );
}

/** @param {Offer} offer */
function gameButton(offer) {
  const [columns, rows] = offer.size;
  const properties = { name: offer.name, "aria-current": offer === game, onclick: thenDraw(() => choose(offer)) };
  const words = el("span", {}, el("b", {}, offer.title), el("small", {}, offer.about));
  return el("button.game", properties, picture(offer.overlay, columns * offer.unit, rows * offer.unit), words);
}

/**
 * The same people play, whichever game they choose.
 * @param {Offer} offer
 */
function choose(offer) {
  const people = game.seats.slice(0, offer.order.length);
  game = offer;
  game.seats = game.seats.slice(0, Math.max(people.length, game.fewest));
  people.forEach(({ level, name, ahead }, index) => {
    if (!game.seats[index]) addSeat(level);
    Object.assign(game.seats[index], { level, name, ahead: ahead in game.headStarts ? ahead : "0" });
  });
}

/**
 * @param {string} request
 * @param {unknown[]} given
 */
async function begin(request, ...given) {
  if (isStarting) return;
  isStarting = true;
  const button = $("#start [name=start]");
  button.textContent = say("start.starting");
  const { error } = await ask(request, ...given);
  isStarting = false;
  button.textContent = say("start.start");
  if (!error) box.close();
}

function start() {
  const answers = Object.fromEntries(game.questions.map(({ topic, value }) => [topic, value]));
  begin("start", game.name, game.seats, answers);
}

function draw() {
  const [person, easy] = game.levels;
  /** @type {(level: string, words: string) => HTMLElement} */
  const adder = (level, words) =>
    el("button", { name: words, disabled: !freePieces().length, onclick: thenDraw(() => addSeat(level)) }, words);
  fill(
    $("#start > div"),
    el("div.row.heading", {}, el("h2", {}, say("menu.new-game")), languageChoice()),
    ownLanguage(),
    el("div.offers", { role: "group", "aria-label": say("start.which") }, offers.map(gameButton)),
    game.teaches &&
      el(
        game.isNew ? "div.row.learn.new" : "div.row.learn",
        {},
        el("span", {}, say(game.isNew ? "start.new" : "start.again")),
        el("button", { name: "learn", onclick: () => begin("learn", game.name) }, say("start.learn")),
      ),
    el(
      "h3",
      {},
      `${say("start.who")} `,
      el("small", {}, game.firstStarts && `${say("start.first-starts")} `, say("start.tap")),
    ),
    el("ol.seats", {}, game.seats.map(seatRow)),
    el("div.row", {}, adder(person, say("start.add-person")), adder(easy, say("start.add-computer"))),
    el("h3", {}, say("start.rules")),
    el(
      "div.rules",
      {},
      game.questions.map((question) =>
        el(
          "label",
          {},
          el("small", {}, question.label),
          list(question.label, question.values, question.value, (value) => (question.value = value)),
        ),
      ),
    ),
    state.you.switches && selfMovingChoice(),
    el(
      "div.row.foot",
      {},
      el("button", { name: "saved", onclick: () => showSaved() }, say("menu.saved")),
      el("button.main.big", { name: "start", onclick: start }, say("start.start")),
    ),
  );
}

async function open(isUnasked = false) {
  const { mode: openedIn } = state.now;
  const { result } = await ask("offers");
  // Another page may have passed through the menu on its way to a game.
  if (!result?.length || box.open || (openedIn === "menu" && state.now.mode !== "menu")) return;
  if (isUnasked && isLookingAfterTheBoard()) return;
  offers = result;
  game = offers.find((offer) => offer.title === state.board.title) ?? offers[0];
  draw();
  box.showModal();
  $("#start [name=start]").focus({ preventScroll: true });
}

/** The games are offered again in the new language, with all that has been filled in. */
async function reword() {
  const { result } = await ask("offers");
  if (!result?.length) return;
  for (const offer of result) {
    const before = offers.find(({ name }) => name === offer.name) ?? offer;
    offer.seats = before.seats;
    for (const question of offer.questions)
      question.value = (before.questions.find(({ topic }) => topic === question.topic) ?? question).value;
  }
  offers = result;
  game = offers.find(({ name }) => name === game.name) ?? offers[0];
  draw();
}

watch("words", () => box.open && reword());

for (const button of [$("#new-game"), $("#again")]) button.onclick = () => open();

let mode = "";

watch("now", ({ now, you }) => {
  if (now.mode !== mode && !isStarting) {
    // Whoever has come to the menu by the buttons goes on with them.
    if (now.mode === "menu" && !isAtThePanel() && !you.seat && isCareful() && !isLightsOnly()) open(true);
    else if (mode === "menu" || mode === "setup" || now.mode === "setup") box.close();
  }
  mode = now.mode;
});
watch("position now", ({ position, now }) => ($("#again").hidden = !position.ended || now.guided));
