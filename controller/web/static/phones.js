// The codes that seat the phones.

import { dialog, redraw } from "./controls.js";
import { $, el, labelled } from "./dom.js";
import { ask, state, watch } from "./link.js";
import { say, sayWithKeys } from "./words.js";

/** @import { Player } from "./link.js" */

/**
 * One code at a time, so that nobody scans a neighbour's by mistake.
 * @type {{seat: number, name: string, link: string, code: string} | undefined}
 */
let invited;

/** @param {Player} player */
function row({ seat, name, piece }) {
  const onclick = async () => {
    const { result } = await ask("invite", seat);
    invited = result && { seat, name, ...result };
    draw();
  };
  const note = el("small", {}, say(state.seated?.includes(seat) ? "phones.seated" : "phones.show"));
  const properties = { name: `invite${seat}`, "aria-current": invited?.seat === seat, onclick };
  return el("button", properties, labelled(state.board.pieces[piece], state.board.unit), el("bdi", {}, name), note);
}

function draw() {
  const { you, position, seated } = state;
  const people = position.players.filter((player) => !(player.level || player.left));
  const intro = you.phones
    ? say(people.length ? "phones.scan" : "phones.not-yet")
    : sayWithKeys("phones.off", { flag: "--phones" });
  redraw($("#phones > div"), [people.map(({ name, piece }) => [name, piece]), seated, invited], () => [
    el("h2", {}, say("menu.phones")),
    el("p", {}, intro),
    you.phones && el("div.choices", {}, people.map(row)),
    invited && el("img.code", { alt: say("phones.code", { player: invited.name }), src: invited.code }),
    invited && el("a", { href: invited.link, target: "_blank" }, invited.link),
  ]);
}

watch("seated", ({ seated }) => {
  if (invited && seated?.includes(invited.seat)) invited = undefined;
});
watch("seated position", () => dialog("#phones").open && draw());
$("#open-phones").onclick = () => {
  invited = undefined;
  draw();
  dialog("#phones").showModal();
};
