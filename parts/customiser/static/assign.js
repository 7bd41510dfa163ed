// The user's own choice of a spool for each team. It offers only the spools that are chosen.

import { el, settings } from "/shared/dom.js";
import { element, refill } from "./elements.js";
import { changed, read, write } from "./form.js";
import { chosenSpools, spoolName } from "./spools.js";
import { say } from "./words.js";

/** @typedef {{material: string, label: string, spool: string}} Assignable `spool` is the one it has now. */

const CONTROLS = Object.keys(settings.defaults).filter((name) => name.startsWith("assign."));

/**
 * From the last settings that worked.
 * @type {Assignable[]}
 */
let assignable = [];

/**
 * @param {Assignable} row
 * @param {import("./elements.js").Spool[]} spools
 * @returns {HTMLElement}
 */
function menu({ material, label, spool }, spools) {
  const control = `assign.${material}`;
  const assigned = spoolName(read(control));
  const automatic = assigned ? say("form.assign.automatic") : say("form.assign.automatic_is", { spool });
  const options = [{ name: "", label: automatic }, ...spools].map((it) =>
    el("option", { value: it.name, defaultSelected: it.name === assigned }, it.label));
  const onchange = (/** @type {Event} */ event) => {
    write(control, /** @type {HTMLSelectElement} */ (event.target).value);
    changed("assign");
  };
  return el("label", {}, el("span", {}, label), el("select", { id: `assign-${material}`, onchange }, options));
}

/** Forgets any choice whose spool has gone, and draws the menus. */
export function showAssigned() {
  const spools = chosenSpools();
  for (const control of CONTROLS) {
    if (!spools.some(({ name }) => name === spoolName(read(control)))) write(control, "");
  }
  element("assign").hidden = spools.length < 2 || !assignable.length;
  refill(element("assign-menus"), assignable.map((row) => menu(row, spools)));
}

/** @param {Assignable[]} [rows] None if the settings were refused. */
export function useAssignable(rows = assignable) {
  assignable = rows;
  showAssigned();
}

// A menu reports its change itself, once its hidden control has the value.
element("assign-menus").oninput = (event) => event.stopPropagation();
