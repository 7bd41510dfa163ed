// Making elements. Words always go in as text; only the server's own drawings are parsed.

export const settings = JSON.parse(document.getElementById("settings").textContent);
export const byId = (id) => document.getElementById(id);
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** `el("p.note", {title, onclick, "--x": 3}, child, …)`; false and null are left out. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => child || child === 0));
  return element;
}

let drawings = {};
const parsed = new Map();

export function usePictures(pictures) {
  drawings = pictures;
  parsed.clear();
}

export function picture(name, ...classes) {
  if (!parsed.has(name)) {
    const svg = new DOMParser().parseFromString(drawings[name], "image/svg+xml").documentElement;
    svg.setAttribute("aria-hidden", "true");
    parsed.set(name, svg);
  }
  const copy = document.importNode(parsed.get(name), true);
  copy.classList.add(...classes);
  return copy;
}

/** A sign with its words. The class `round` hides the words from the eye only. */
export function button(classes, sign, words, onclick) {
  const properties = { type: "button", onclick, title: words, "data-does": sign };
  return el(`button.button${classes}`, properties, picture(sign), el("span", {}, words));
}

/** A switch that this browser remembers, where it may. */
export function remembered(name, initial) {
  const key = `${settings.game}.${name}`;
  let value = initial;
  try {
    value = JSON.parse(localStorage.getItem(key)) ?? initial;
  } catch { /* Storage is switched off. */ }
  return {
    get on() { return value; },
    set on(now) {
      value = now;
      try {
        localStorage.setItem(key, JSON.stringify(now));
      } catch { /* It then lasts until the page closes. */ }
    },
  };
}
