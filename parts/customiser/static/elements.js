// Small pieces that several parts of the page share.

import { el } from "/shared/dom.js";

/** @typedef {{name: string, label: string, shade: string}} Spool */

/**
 * @param {string} id
 * @returns {HTMLElement} An element that the template always has.
 */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} shade
 * @returns {HTMLElement} A spool of that shade, seen from the side.
 */
export function swatch(shade) {
  return el("i.swatch", { "--shade": shade });
}

/**
 * Replaces the children, and keeps the keyboard's focus on the one that has the same id.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function refill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  parent.replaceChildren(...children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
