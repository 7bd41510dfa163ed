// The print list, and the warnings about a kit's colours.

import { el } from "/shared/dom.js";
import { element, refill, spoolList } from "./elements.js";

/** @typedef {import("./elements.js").Spool & {slot: number | null}} LoadedSpool */
/** @typedef {{file: string, label: string, spools: LoadedSpool[], cost: string}} Plate */
/** @typedef {{id: string, views: {id: string}[]}} Tab */
/** @typedef {{drawing?: object, open: (tab: Tab) => void, select: (view: object) => void}} Viewer */

/** @type {Tab[]} */
let latestTabs = [];

/**
 * @param {string} file
 * @param {Viewer} viewer
 */
function showOnBed(file, viewer) {
  const tab = latestTabs.find(({ id }) => id === "plates");
  const view = tab?.views.find(({ id }) => id === file);
  if (!tab || !view || !viewer.drawing) return;
  viewer.open(tab);
  viewer.select(view);
}

/**
 * @param {Plate} plate
 * @param {number} number
 * @param {() => void} onclick
 * @returns {HTMLElement}
 */
function card({ file, label, spools, cost }, number, onclick) {
  return el("li", {},
    el("button", { type: "button", id: `plate-${file}`, title: file, onclick }, `${number}. ${label}`),
    spoolList(spools),
    el("p.cost", {}, cost));
}

/**
 * @param {{plates?: Plate[], project?: string, warnings?: string[], tabs?: Tab[]}} answer
 * @param {Viewer} viewer
 */
export function showPrintList({ plates = [], project = "", warnings = [], tabs = [] }, viewer) {
  latestTabs = tabs;
  element("print-list").hidden = !plates.length;
  element("project").textContent = project;
  refill(element("plate-list"), plates.map((plate, index) => card(plate, index + 1, () => showOnBed(plate.file, viewer))));
  refill(element("warnings"), warnings.map((warning) => el("p", {}, warning)));
}
