// Other ways to give a number, such as a paper's weight for its thickness. Each follows the others.

import { settings } from "/shared/dom.js";
import { changed, read, write } from "./form.js";

const inputs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[data-measure]")]);

/** @typedef {Record<string, number>} Factors By a measure's unit, how many of them make one of the setting's. */
/** @type {Record<string, Record<string, Factors>>} By setting and measure. */
let factors = {};
/** @type {{input: HTMLInputElement, value: string} | undefined} The measure that was typed, and what it gave. */
let typed;

/**
 * @param {HTMLInputElement} input
 * @param {string} unit Empty for the one that stands beside the box.
 * @returns {number} NaN for an unknown unit, and while the server has not said.
 */
const factor = ({ dataset: { of = "", measure = "" } }, unit = "") => factors[of]?.[measure]?.[unit] ?? NaN;

/**
 * Text that is no measure is passed on as it is, so that the server refuses it in the user's words.
 * @param {HTMLInputElement} input
 * @returns {boolean} Whether the setting has changed.
 */
function convert(input) {
  const [setting, text] = [input.dataset.of ?? "", input.value.trim()];
  const [, number, unit] = text.toLowerCase().replace(",", ".").match(/^([\d.]+)\s*(.*)$/) ?? [];
  const converted = Number((Number(number) / factor(input, unit)).toFixed(4));
  const [before, value] = [read(setting), Number.isNaN(converted) ? text || settings.defaults[setting] : String(converted)];
  write(setting, value);
  typed = text ? { input, value } : undefined;
  return value !== before;
}

/** @param {typeof factors} [answered] The server's, which depend on the other settings. */
export function showMeasures(answered = factors) {
  factors = answered;
  if (typed && read(typed.input.dataset.of ?? "") !== typed.value) typed = undefined;
  // What was measured stays true when its factor changes, as a deck's height does with its cards.
  if (typed && factor(typed.input) && convert(typed.input)) changed(typed.input.dataset.of ?? "");
  for (const input of inputs) {
    input.disabled = !factor(input);
    const value = Number(read(input.dataset.of ?? "").replace(",", ".")) * factor(input);
    if (input !== document.activeElement && input !== typed?.input) input.value = value ? String(Number(value.toPrecision(3))) : "";
  }
}

for (const input of inputs) {
  // The event then reaches the form, as an edit of the setting.
  input.addEventListener("input", () => convert(input));
  input.addEventListener("blur", () => showMeasures());
}
