// The players and what they hold, the dice, and one player's secret hand.

import { $, el, fill, labelled, picture } from "./dom.js";
import { ask, state, watch } from "./link.js";

const FACE_DOWN = "?";
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function playerRows(art, { players, tokens }, extra = () => null) {
  return players.map((player) => {
    const piece = art.pieces[player.piece];
    const notes = [tokens[player.character]?.label, player.level && `computer, ${player.level}`, player.won && "winner"];
    return el(
      "li",
      { "--colour": piece.colour, "aria-current": player.turn || player.won },
      labelled(piece, art.unit),
      el("span.who", {}, el("bdi", {}, player.name), el("small", {}, notes.filter(Boolean).join(" · "))),
      el("span.holds", {}, player.holds.map((thing) => labelled(tokens[thing], art.unit))),
      extra(player),
    );
  });
}

function lookButton({ seat, name, holds, level }) {
  if (state.you.seat || level || !holds.includes(FACE_DOWN)) return null;
  const onclick = async () => (await ask("look", seat)).error || $("#look").showModal();
  return el("button", { name: `look${seat}`, "aria-label": `Look at the cards of ${name}`, onclick }, "Look");
}

watch("board position you", ({ board, position }) => {
  $("#seats").hidden = !position.players.length;
  fill($("#players"), playerRows(board, position, lookButton));
});

watch("dice", ({ dice }) => {
  const pip = (spot) => el("i", { "--x": (spot % 3) + 1, "--y": Math.floor(spot / 3) + 1 });
  const die = (face) => (PIPS[face] ? el("span.die", {}, PIPS[face].map(pip)) : el("span.die.word", {}, face));
  fill($("#dice"), dice.map(die));
  $("#dice").setAttribute("aria-label", `Dice: ${dice.join(", ").toUpperCase()}`);
});

function cardRow({ card, text, plays }, number) {
  const { board, hand, position } = state;
  const button = ({ action, on }) => {
    const holder = position.players.find((player) => player.piece === on[0]);
    const piece = board.pieces[on[0]];
    const aim = holder?.name ?? piece?.label ?? on.join(" ");
    const onclick = async () => (await ask("play", action.join(" "))).error || $("#look").close();
    const properties = { name: `${number} ${action}`, "aria-label": aim ? `Play on ${aim}` : "Play", onclick };
    return el("button.main", properties, piece && picture(piece.svg, board.unit), aim || "Play");
  };
  const note = !plays.length ? "It cannot be played just now." : plays[0].on.length > 0 && "Play on";
  const ways = [note && el("small", {}, note), plays.map(button)];
  const face = labelled(hand.tokens[card], board.unit);
  return el("li", { "data-card": card }, face, el("div", {}, el("p", {}, text), el("div.row", {}, ways)));
}

watch("hand position you", ({ hand, position, you, board }) => {
  const home = you.seat ? $("#own-hand") : $("#look > div");
  $("#own-hand").hidden = !you.seat;
  const player = position.players[(you.seat ?? hand?.seat) - 1];
  if (!hand) {
    $("#look").close();
    return fill(home, you.seat && el("p", {}, "The computer plays this seat. Settings gives it back to you."));
  }
  const unknown = !hand.cards.length && player.holds.includes(FACE_DOWN);
  fill(
    home,
    el("h2", {}, labelled(board.pieces[player.piece], board.unit), el("bdi", {}, player.name),
      player.turn && el("small", {}, "Your turn")),
    unknown && el("p", {}, "These cards are printed ones. Play them with the board's RÜNE button."),
    el("ul.cards", {}, hand.cards.map(cardRow)),
    el("button", { name: "hint", onclick: () => ask("hint") }, "A hint, just for me"),
    el("p.hint", { "aria-live": "polite" }, hand.hint),
  );
});

$("#look").addEventListener("close", () => ask("look", null));
