// What may be tapped just now. An offer is a real button, so a keyboard reaches it too.

import { el, picture } from "./dom.js";
import { suggest } from "./focus.js";

const all = (selector) => [...document.querySelectorAll(selector)];

export function offer(classes, label, onclick, ...children) {
  return el(`button.offer${classes}`, { type: "button", "aria-label": label, onclick }, children);
}

/** A `mark` is whatever belongs to the offers without being a button. */
export function withdrawOffers() {
  for (const element of all(".offer, .pointer, .mark")) element.remove();
}

/** A hand that shows where to tap. */
export const pointer = () => el("span.pointer", {}, picture("pointer"));

export function pointAt(element) {
  for (const hand of all(".pointer")) hand.remove();
  element?.append(pointer());
  suggest(element);
}
