// Draws a board: the overlay, what lies and stands on it, and the LEDs. It knows nothing of any game.

import { el, fill, picture } from "./dom.js";

const MEANINGS = {
  legal: "a piece may go here",
  mover: "in turn",
  put: "a piece belongs here",
  take: "no piece belongs here",
  ask: "the board asks",
  hint: "hint",
  repair: "needs repair",
};

export const cellAt = (column, row) => String.fromCharCode(97 + column) + (row + 1);
export const coordinates = (cell) => [cell.charCodeAt(0) - 97, Number(cell.slice(1)) - 1];

/** Offsets and sizes, in cells, that leave each piece of a stack something to be picked up by. */
function huddle(count, onCard) {
  if (count === 1) return [onCard ? [0.12, -0.14, 0.62] : [0, 0, 1]];
  const size = onCard ? 0.5 : count > 4 ? 0.5 : count > 2 ? 0.6 : 0.7;
  return Array.from({ length: count }, (_, n) => {
    const angle = Math.PI * (onCard ? 1.1 + (0.9 * n) / (count - 1) : 1.25 + (2 * n) / count);
    const reach = onCard ? 0.28 : 0.55 - size / 2;
    return [reach * Math.cos(angle), reach * Math.sin(angle), size];
  });
}

export class Board {
  constructor(root) {
    this.root = root;
    root.classList.add("board");
  }

  draw(art) {
    const [columns, rows] = art.size;
    Object.assign(this, { art, cells: new Map(), leds: new Map(), pieces: new Map(), lit: {} });
    const [ledX, ledY, standX, standY] = [...art.led, ...art.stand].map((units) => units / art.unit);
    const sizes = { columns, rows, ledX, ledY, standX, standY };
    for (const [name, value] of Object.entries(sizes)) this.root.style.setProperty(`--${name}`, value);
    for (let row = rows - 1; row >= 0; row--) {
      for (let column = 0; column < columns; column++) {
        const cell = cellAt(column, row);
        this.cells.set(cell, this.#on(cell, "div.cell", { "data-cell": cell }));
        this.leds.set(cell, this.#on(cell, "div.led", { "data-led": cell }, cell in art.spaces && el("i.told")));
      }
    }
    for (const [name, piece] of Object.entries(art.pieces)) {
      const properties = { "data-piece": name, title: piece.label, hidden: true };
      this.pieces.set(name, el("div.piece", properties, picture(piece.svg, art.unit)));
    }
    this.markers = el("div.layer");
    this.ghosts = el("div.layer.told");
    const overlay = el("div.overlay", {}, picture(art.overlay, columns * art.unit, rows * art.unit));
    // The log and the questions call these spaces by their cells, which no overlay prints.
    const named = Object.keys(art.spaces).filter((cell) => art.spaces[cell] === cell);
    const names = el("div.layer.told.names", { "aria-hidden": true }, named.map((cell) => this.#on(cell, "div", {}, cell)));
    const layers = [this.leds, this.cells, this.pieces].map((parts) => el("div.layer", {}, [...parts.values()]));
    fill(this.root, overlay, this.markers, layers[0], names, this.ghosts, layers[1], layers[2]);
  }

  #on(cell, tag, properties, ...children) {
    const element = el(tag, properties, children);
    this.#move(element, cell);
    return element;
  }

  #move(element, cell, [right, down, size] = [0, 0, 1]) {
    const [column, row] = coordinates(cell);
    const place = { x: column + right, y: this.art.size[1] - 1 - row + down, size };
    for (const [name, value] of Object.entries(place)) element.style.setProperty(`--${name}`, value);
  }

  /** Stand the pieces on their cells; any other is hidden. */
  stand(at, lifted = []) {
    for (const [name, element] of this.pieces) {
      element.hidden = !at[name];
      element.dataset.at = at[name] ?? "";
      element.classList.toggle("lifted", lifted.includes(name));
    }
    for (const [cell, names] of this.#stacks(at)) {
      this.#arrange(cell, names, (name) => this.pieces.get(name));
    }
  }

  #stacks(at) {
    const stacks = new Map();
    for (const [name, cell] of Object.entries(at)) {
      if (this.cells.has(cell)) stacks.set(cell, [...(stacks.get(cell) ?? []), name]);
    }
    return stacks;
  }

  #arrange(cell, names, elementOf) {
    const cards = names.filter((name) => this.art.pieces[name].carries);
    const riders = names.filter((name) => !cards.includes(name));
    for (const [group, onCard] of [[cards, false], [riders, cards.length > 0]]) {
      const spots = huddle(group.length, onCard);
      group.forEach((name, n) => {
        this.#move(elementOf(name), cell, spots[n]);
        elementOf(name).classList.toggle("card", group === cards);
      });
    }
  }

  /** Show faintly where pieces are wanted: {piece: cell}. */
  suggest(at) {
    const ghost = (name) => [name, el("div.ghost", {}, picture(this.art.pieces[name].svg, this.art.unit))];
    const ghosts = new Map(Object.keys(at).map(ghost));
    for (const [cell, names] of this.#stacks(at)) this.#arrange(cell, names, (name) => ghosts.get(name));
    fill(this.ghosts, [...ghosts.values()]);
  }

  lay({ markers, tokens }) {
    const marker = ([cell, kind]) => this.#on(cell, "div.marker", {}, picture(tokens[kind].svg, this.art.unit));
    const laid = JSON.stringify(markers);
    if (this.markers.dataset.laid !== laid) fill(this.markers, Object.entries(markers).map(marker));
    this.markers.dataset.laid = laid;
  }

  /** A dim LED is drawn in its full colour, and fainter. */
  light(lights) {
    for (const [cell, led] of this.leds) {
      if (lights[cell] === this.lit[cell]) continue;
      const channels = lights[cell]?.match(/\w\w/g).map((hex) => parseInt(hex, 16)) ?? [0, 0, 0];
      const strongest = Math.max(...channels);
      led.classList.toggle("lit", strongest > 0);
      led.style.setProperty("--hue", channels.map((level) => Math.round((255 * level) / (strongest || 1))).join(" "));
      led.style.setProperty("--level", (strongest / 255).toFixed(2));
    }
    this.lit = lights;
  }

  /** Say in words what each cell shows. */
  describe(at, { markers, tokens }, cues = {}) {
    const stacks = this.#stacks(at);
    for (const [cell, element] of this.cells) {
      const space = this.art.spaces[cell];
      const names = (stacks.get(cell) ?? []).map((name) => this.art.pieces[name].label);
      const marker = tokens[markers[cell]]?.label;
      const parts = [cell, space && space !== cell && `space ${space}`, marker, ...names, MEANINGS[cues[cell]]];
      element.setAttribute("aria-label", parts.filter(Boolean).join(", "));
      element.title = marker ?? "";
      this.leds.get(cell).dataset.cue = cues[cell] ?? "";
    }
  }
}
