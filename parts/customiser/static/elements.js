// Small pieces that several parts of the page share.

import { el } from "/shared/dom.js";
import { say } from "./words.js";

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
 * @param {(Spool & {slot: number | null})[]} spools Those that a plate uses.
 * @returns {HTMLElement}
 */
export function spoolList(spools) {
  return el("ul.slots", { "aria-label": say("form.plates.slots") },
    spools.map((spool) => el("li", {}, spool.slot !== null && el("b", {}, spool.slot), swatch(spool.shade), spool.label)));
}

/**
 * Gives the user a file.
 * @param {Blob} blob
 * @param {string} name
 */
export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Replaces only the children that differ, since an answer may arrive in the middle of a tap or while
 * a menu is open. The keyboard's focus stays on the element that has the same id.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function refill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.id;
  const old = [...parent.children];
  for (const [index, child] of children.entries()) {
    if (!old[index]) parent.append(child);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  }
  for (const surplus of old.slice(children.length)) surplus.remove();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
