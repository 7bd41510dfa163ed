// What the multi-material plates need and cost, and the warnings about a kit's colours.

import { el } from "/shared/dom.js";
import { element, refill, swatch } from "./elements.js";
import { say } from "./words.js";

/** @typedef {{file: string, label: string, slots: import("./elements.js").Spool[], cost: string, isRecommended: boolean}} ColorPlate */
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
 * @param {ColorPlate} plate
 * @param {() => void} onclick
 * @returns {HTMLElement}
 */
function card({ file, label, slots, cost, isRecommended }, onclick) {
  return el("li", {},
    el("button", { type: "button", id: `plate-${file}`, title: file, onclick }, label),
    !isRecommended && el("em", {}, say("form.plates.not_recommended")),
    el("ol.slots", { "aria-label": say("form.plates.slots") },
      slots.map((slot, index) => el("li", {}, el("b", {}, index + 1), swatch(slot.shade), slot.label))),
    el("p.cost", {}, cost));
}

/**
 * @param {{colorPlates?: ColorPlate[], purging?: string, warnings?: string[], tabs?: Tab[]}} answer
 * @param {Viewer} viewer
 */
export function showColorPlates({ colorPlates = [], purging = "", warnings = [], tabs = [] }, viewer) {
  latestTabs = tabs;
  element("color-plates").hidden = !colorPlates.length;
  refill(element("color-plate-list"), colorPlates.map((plate) => card(plate, () => showOnBed(plate.file, viewer))));
  element("purging").textContent = purging;
  refill(element("warnings"), warnings.map((warning) => el("p", {}, warning)));
}
