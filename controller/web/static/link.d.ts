// What the server sends and answers. The Python beside this folder makes each of these.

export type ByName<T> = Record<string, T>;
export type Places = ByName<string | null>;

export interface Token {
  svg: string;
  label: string;
  tip: string;
}
export interface PieceArt {
  svg: string;
  label: string;
  colour: string;
  side: string | null;
  carries: boolean;
}
export interface Light {
  colours: string[];
  stepMs: number;
  seen: string;
  meaning: string;
}

export interface Picture {
  title: string;
  size: [number, number];
  unit: number;
  overlay: string;
  pieces: ByName<PieceArt>;
}

/** In cells. A box is one across: `box` is its top left corner, and `led` is measured from there. */
export interface CellPlace {
  box: [number, number];
  led: [number, number];
  /** How far off the nearest cell is, if less than one. */
  room: number;
}

export interface Art extends Picture {
  cells: ByName<CellPlace>;
  /** Where in its box a piece stands. */
  stand: [number, number];
  isGrid: boolean;
  /** Each lamp's picture. `offset` is from its LED to the picture's middle. */
  signs: ByName<{ svg: string; offset: [number, number] }>;
  spaces: ByName<string>;
  tips: ByName<string>;
  okLamp: string | null;
  diceLamps: string[];
  guide: { key: { heading: string; things: Token[] }[]; lights: Light[] };
}

export interface Player {
  seat: number;
  name: string;
  piece: string;
  notes: string[];
  holds: string[];
  level: string | null;
  turn: boolean;
  moving: boolean;
  won: boolean;
  left: boolean;
}

export interface Position {
  markers: ByName<string>;
  marks: ByName<string>;
  /** By cell, why its marker does nothing for now. */
  spent: ByName<string>;
  tokens: ByName<Token>;
  players: Player[];
  ended: boolean;
}

/** A phone that must not see the lights is sent only the first four. */
export interface Now {
  mode: "menu" | "setup" | "playing" | "fixing" | "over";
  language: string;
  prompt: string;
  guided: boolean;
  hint?: string;
  options?: string[];
  chosen?: number;
  cancel?: string;
  cues?: ByName<string>;
  wanted?: ByName<string[]>;
  reach?: ByName<string>;
  rides?: ByName<string>;
  outcomes?: ByName<string>;
}

export interface Switches {
  buttons: ByName<{ label: string; svg: string }>;
  squares: ByName<string>;
  pushes: string[];
  reeds: string[];
}

export interface Card {
  card: string;
  plays: { action: string[]; on: string[] }[];
  whyNot: string;
}
export interface Question {
  topic: string;
  label: string;
  values: ByName<string>;
  value: string;
}
export interface Limits {
  levels: string[];
  longestName: number;
}

export interface Settings extends Limits {
  thisGame: boolean;
  /** Between games there is one for each piece. */
  seats: { piece: string; name: string; called: string; level: string; left: boolean }[];
  realDice: boolean | null;
  rules: Question[];
}

export interface Seat {
  piece: string;
  character: string;
  level: string;
  name: string;
  /** The size of its head start. */
  ahead: string;
}

export interface Offer extends Picture, Limits {
  name: string;
  about: string;
  order: string[];
  fewest: number;
  firstStarts: boolean;
  characters: ByName<string>;
  seats: Seat[];
  headStarts: ByName<string>;
  /** Whether it has a guided game, and whether the board has yet to play it. */
  teaches: boolean;
  isNew: boolean;
  questions: Question[];
}

/** What a late player can choose from. In a game that is not open, nobody can leave or join. */
export interface Company {
  isOpen: boolean;
  pieces: string[];
  characters: ByName<string>;
}

export type Saved = { name: string; played: string | null } & (
  | { error: string }
  | { title: string; players: string[]; pieces: PieceArt[]; winner: string | null; drawn: boolean; steps: number }
);

export interface Step {
  step: number;
  steps: number;
  position: Position;
  at: Places;
  said: string[];
}

export interface Spoken {
  number: number;
  kind: "prompt" | "news" | "call" | "lesson";
  text: string;
  /** The full line that it stands for, which the family may have recorded. */
  full: string;
}

/** How this browser's request stands. `anothers` is some other browser's, which is waiting. */
export interface Consent {
  change: "phone" | "wifi" | "restore" | "update";
  stage: "waiting" | "working" | "done" | "expired" | "failed" | "anothers";
  said?: string[];
}
export interface Phone {
  browser: string;
  since: string;
  name: string;
  isThis: boolean;
}
export interface Recordable {
  name: string;
  label: string;
  group: string;
}
export interface Network {
  name: string;
  strength: number;
  is_open: boolean;
}
export interface Wifi {
  joined: string | null;
  own_name: string;
  makes_its_own: boolean;
  heard: Network[];
  failed: [network: string, why: string] | null;
}

export interface State {
  /** When the language changes, every other section comes again with it. */
  words: { language: string; languages: ByName<string>; texts: ByName<string> };
  you: {
    seat: number | null;
    switches: Switches | null;
    phones: boolean;
    release: string;
    isBox: boolean;
    canSwitchOff: boolean;
  };
  /** A page that has not been let in is sent only this, `consent` and `words`. */
  door?: "open" | "shut";
  /** Why a box's board cannot start. It comes with nothing but the words. */
  fault?: string;
  consent?: Consent | null;
  board: Art;
  now: Now;
  position: Position;
  pieces: { at: Places; lifted: string[]; exchanges: number; over: ByName<string> };
  lights: ByName<string>;
  dice: { throws: { label: string; faces: string[] }[]; aim: string; due: boolean };
  suggestion?: { request: "ok" | "fetch" | null; label: string; moving?: true } | null;
  log: [number: number, text: string, lesson: boolean][];
  notices: string[];
  settings: Settings;
  summary: string[];
  hand: { seat: number; cards: Card[]; tokens: ByName<Token>; hint: string } | null;
  seated?: number[];
  sound: {
    volume: number;
    maxVolume: number;
    mute: boolean;
    voice: string;
    voiceIsFixed: boolean;
    boardPlays: boolean;
    boardSpeaks: boolean;
    hasClips: boolean;
  };
  /** The lines that are still worth saying. */
  speech: Spoken[];
  /** The sound that has just begun, for a page that listens. The WAV file is in base 64. */
  effect?: { name: string; wav: string };
}

interface Results {
  play: boolean;
  company: Company;
  tally: { rows: { name: string; wins: number; games: number }[]; more: boolean };
  offers: Offer[];
  invite: { link: string; code: string };
  saved: { games: Saved[]; more: boolean };
  review: Step & { board: Art };
  step: Step;
  admitted: Phone[];
  speakers: { cards: ByName<string>; chosen: string; isFixed: boolean };
  recordings: { recordable: Recordable[]; own: [name: string, label: string][] };
  hear: string;
  download: string;
  backup: number;
  report: number;
  wifi: Wifi;
  "last-update": { stage: string; version: string; detail: string };
  recital: { text?: string; wav?: string }[];
}

export const state: State;
export function watch(sections: string, draw: (state: State) => void): void;
export function connect(): void;
export function ask<Name extends string>(
  name: Name,
  ...given: unknown[]
): Promise<{ result?: Name extends keyof Results ? Results[Name] : null; error?: string }>;
