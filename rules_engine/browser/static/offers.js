// What may be tapped just now. An offer is a real button, so a keyboard reaches it too.

import { el, picture } from "./dom.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const all = (selector) => [...document.querySelectorAll(selector)];
let usesKeys = false;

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
  if (usesKeys) element?.focus();
}

/** For someone at the keyboard, whose last button has just gone. */
export function focusOffer(element = document.querySelector(".offer")) {
  if (usesKeys && document.activeElement === document.body) element?.focus();
}

addEventListener("pointerdown", () => { usesKeys = false; }, true);
addEventListener("keydown", (event) => {
  usesKeys = true;
  // A key that is held down must not play on through the next question.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const offers = all("#game:not([hidden]) .offer");
  const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input"));
  if (event.key in STEPS && isPlain && offers.length && !document.querySelector("dialog[open]")) {
    event.preventDefault();
    const next = offers.indexOf(document.activeElement) + STEPS[event.key];
    offers.at(next % offers.length).focus();
  }
}, true);
