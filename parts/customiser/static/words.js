// The page's own words, in the language that the server chose from the browser's.

import { settings } from "/shared/dom.js";

/**
 * @param {string} key An entry of `parts/customiser/text/`.
 * @param {Record<string, string | number>} [values] For its placeholders.
 * @returns {string}
 */
export function say(key, values = {}) {
  /** @type {string} */
  const entry = settings.texts[key];
  return entry.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
