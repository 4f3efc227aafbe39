// Small helpers. Strings become text nodes, so nothing that a person typed is ever read as HTML.

export const $ = (selector) => document.querySelector(selector);

const present = (children) => children.flat(2).filter(Boolean);

/** el("button.main", {onclick}, "Play"). A property with a dash in its name is set as an attribute. */
export function el(tagAndClasses, properties = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...present(children));
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return element;
}

/** A game's own drawing. As an image it can run nothing, and costs the page no layout. */
export function picture(fragment, width, height = width) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${fragment}</svg>`;
  return el("img.picture", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
}

export function labelled(art, unit) {
  return el("span.token", { role: "img", "aria-label": art.label, title: art.label }, picture(art.svg, unit));
}

/** Replace the children. A control of the same name keeps the focus, and what was being typed in it. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const onchange = focused?.onchange;
  if (onchange) focused.onchange = null;
  parent.replaceChildren(...present(children));
  const twin = focused?.name && [...parent.querySelectorAll("[name]")].find((e) => e.name === focused.name);
  if (!twin) return;
  if (twin.type === "text") twin.value = focused.value;
  twin.focus({ preventScroll: true });
}

let toastTimer;

export function toast(text) {
  const box = $("#toast");
  box.textContent = text;
  // Showing it afresh puts it above any open dialog.
  box.hidePopover();
  box.showPopover();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.hidePopover(), 6000);
}

/** A button that stays on or off, for as long as this tab is open. */
export function toggle(button, changed) {
  const set = (on) => {
    button.setAttribute("aria-pressed", on);
    sessionStorage.setItem(button.id, on);
    changed(on);
  };
  button.onclick = () => set(!isOn(button));
  if (sessionStorage.getItem(button.id) === "true") set(true);
}

export const isOn = (button) => button.getAttribute("aria-pressed") === "true";
