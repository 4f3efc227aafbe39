// Names, computer players, dice and house rules; and the codes that seat the phones.

import { $, el, fill, labelled } from "./dom.js";
import { ask, state, watch } from "./link.js";

/** A refused change is drawn back as it was. */
async function change(...request) {
  if ((await ask(...request)).error) drawSettings(state, true);
}

function choose(name, values, value, text, request) {
  const onchange = ({ target }) => change(...request, target.value);
  return el("select", { name, "aria-label": name, value, onchange }, values.map((v) => el("option", { value: v }, text(v))));
}

function drawSettings({ settings, board, position }, refused = false) {
  const [person] = settings.levels;
  const seatRow = ({ name, level }, index) => {
    const seat = index + 1;
    const piece = board.pieces[position.players[index]?.piece];
    const field = el("input", {
      type: "text",
      name: `name${seat}`,
      "aria-label": `Name of player ${seat}`,
      placeholder: `Player ${seat}`,
      value: name,
      maxLength: settings.longestName,
      autocomplete: "off",
      onchange: ({ target }) => change("name", seat, target.value),
    });
    const text = (value) => (value === person ? "Person" : `Computer, ${value}`);
    const who = choose(`Who plays seat ${seat}`, settings.levels, level, text, ["level", seat]);
    return el("div.row", {}, piece && labelled(piece, board.unit), field, who);
  };
  const ruleRow = ({ rule, label, values, value }) =>
    el("label.row.spread", {}, label, choose(label, Object.keys(values), value, (v) => values[v], ["rule", rule]));
  const onchange = ({ target }) => change("dice", target.checked ? "real" : "board");
  const form = el(
    "div",
    {},
    el("h2", {}, "Players"),
    el("small", {}, "In the order of their turns. These are kept for the next game too."),
    settings.seats.map(seatRow),
    el("h2", {}, "Dice"),
    el("label.row", {}, el("input", { type: "checkbox", name: "dice", checked: settings.realDice, onchange }), "We roll real dice"),
    settings.rules.length > 0 && [
      el("h2", {}, `House rules of ${board.title}`),
      el("small", {}, "These count from the next game."),
      settings.rules.map(ruleRow),
    ],
  );
  const shown = $("#settings > div");
  if (!$("#settings").open || shown.innerHTML !== form.innerHTML) return fill(shown, [...form.children]);
  // Replacing a control would lose the click that is landing on it, or the name that is being typed.
  const fresh = form.querySelectorAll("[name]");
  shown.querySelectorAll("[name]").forEach((control, n) => {
    if (control.type === "text" && control === document.activeElement && !refused) return;
    Object.assign(control, { value: fresh[n].value, checked: fresh[n].checked });
  });
}

watch("settings board", drawSettings);
$("#open-settings").onclick = () => {
  drawSettings(state);
  $("#settings").showModal();
};

// One code at a time, so that nobody scans a neighbour's by mistake.
let invited = null;

function drawPhones({ you, position, seated = [], board }) {
  const people = position.players.filter((player) => !player.level);
  const row = ({ seat, name, piece }) => {
    const onclick = async () => {
      const { result } = await ask("invite", seat);
      invited = result && { seat, name, ...result };
      drawPhones(state);
    };
    const note = el("small", {}, seated.includes(seat) ? "has a phone" : "show the code");
    const properties = { name: `invite${seat}`, "aria-current": invited?.seat === seat, onclick };
    return el("button", properties, labelled(board.pieces[piece], board.unit), el("bdi", {}, name), note);
  };
  const intro = !you.phones
    ? ["Only this computer can open the page. To let phones in, start reedlight with ", el("kbd", {}, "--phones")]
    : people.length
      ? "Each player scans their own code, with a phone on the same network as the board."
      : "The codes appear here once a game has begun.";
  fill(
    $("#phones > div"),
    el("h2", {}, "Phones"),
    el("p", {}, intro),
    you.phones && el("div.choices", {}, people.map(row)),
    invited && [
      el("img.code", { alt: `QR code for ${invited.name}`, src: invited.code }),
      el("a", { href: invited.link, target: "_blank" }, invited.link),
    ],
  );
}

watch("seated", ({ seated }) => {
  if (seated.includes(invited?.seat)) invited = null;
});
watch("seated position", () => $("#phones").open && drawPhones(state));
$("#open-phones").onclick = () => {
  invited = null;
  drawPhones(state);
  $("#phones").showModal();
};
