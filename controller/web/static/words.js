// The page's words, which the server sends in the board's language. They are in ../words.toml.

import { state, watch } from "./link.js";

/**
 * The text for `key`, with its {placeholders} filled in. With a `count` of 1, "KEY-1" is taken if there is one.
 * @param {string} key
 * @param {Record<string, string | number>} fields
 */
export function say(key, fields = {}) {
  const { texts } = state.words;
  const text = texts[`${key}-${fields.count}`] ?? texts[key] ?? key;
  return text.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(fields, name) ? String(fields[name]) : whole));
}

/**
 * The same, with each placeholder that names a key or a flag drawn as one.
 * @param {string} key
 * @param {Record<string, string>} keys
 */
export function sayWithKeys(key, keys) {
  const drawn = (/** @type {string} */ name) => Object.assign(document.createElement("kbd"), { textContent: name });
  return say(key)
    .split(/\{(\w+)\}/)
    .map((part, n) => (n % 2 ? drawn(Object.hasOwn(keys, part) ? keys[part] : part) : part));
}

// In index.html, data-say names an element's text, and data-label what a screen reader calls it.
watch("words", ({ words }) => {
  document.documentElement.lang = words.language;
  for (const element of document.querySelectorAll("[data-say]"))
    element.textContent = say(element.getAttribute("data-say") ?? "");
  for (const element of document.querySelectorAll("[data-label]"))
    element.setAttribute("aria-label", say(element.getAttribute("data-label") ?? ""));
});
