// The bar at the top of the page, for what the server has to tell and for a lost connection.

import { fill, remembered } from "./dom.js";
import { plain } from "./words.js";

/** @typedef {{id: string, key: string, values: Record<string, string | number>}} Notice */

const BRIEFLY = 10000;
const bar = /** @type {HTMLElement} */ (document.getElementById("notice"));
const panel = /** @type {HTMLDialogElement} */ (document.getElementById("panel"));
/** The id of the last notice that was shown, so that a reload does not repeat it. */
const told = remembered("told", "");
let lastTold = told.on;
let timer = 0;

/** A modal dialog covers all that is outside it, and Safari 16 has no popover to go above one. */
function keepOnTop() {
  const parent = panel.open && !bar.hidden ? panel : document.body;
  if (bar.parentNode !== parent) parent.append(bar);
}
new MutationObserver(keepOnTop).observe(panel, { childList: true, attributeFilter: ["open"] });

/**
 * Shows words until the next call, or with null hides the bar.
 * @param {string | null} words
 */
export function notify(words) {
  clearTimeout(timer);
  bar.hidden = !words;
  keepOnTop();
  fill(bar, words);
}

/** @param {string} words */
export function notifyBriefly(words) {
  notify(words);
  timer = setTimeout(() => notify(null), BRIEFLY);
}

/**
 * Shows the server's notices that this browser has not shown yet.
 * @param {{notices: Notice[], names?: string[]}} frame
 */
export function showNotices({ notices, names = [] }) {
  const unseen = notices.slice(notices.findIndex(({ id }) => id === lastTold) + 1);
  if (!unseen.length) return;
  lastTold = told.on = unseen[unseen.length - 1].id;
  notifyBriefly(unseen.map(({ key, values }) => {
    // The person's name, also where a robot has taken the seat over.
    const name = names[Number(values.seat) - 1] || plain("table.player", { number: values.seat });
    return plain(key, { ...values, name });
  }).join(" "));
}
