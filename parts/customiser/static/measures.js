// Other ways to give a number, such as a paper's weight for its thickness. Each follows the others.

import { read, write } from "./form.js";

const inputs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[data-measure]")]);

/** @type {Record<string, Record<string, number>>} By setting, what one of its units is in each measure. */
let factors = {};

/**
 * @param {HTMLInputElement} input
 * @returns {number} NaN while the server has not said.
 */
const factor = ({ dataset: { of = "", measure = "" } }) => factors[of]?.[measure] ?? NaN;

/** @param {typeof factors} [answered] The server's, which depend on the other settings. */
export function showMeasures(answered = factors) {
  factors = answered;
  for (const input of inputs) {
    input.disabled = !factor(input);
    const value = Number(read(input.dataset.of ?? "").replace(",", ".")) * factor(input);
    if (input !== document.activeElement) input.value = value ? String(Number(value.toPrecision(3))) : "";
  }
}

for (const input of inputs) {
  // The event then reaches the form, as an edit of the setting.
  input.addEventListener("input", () => {
    const value = parseFloat(input.value.replace(",", ".")) / factor(input);
    if (value) write(input.dataset.of ?? "", String(Number(value.toFixed(4))));
  });
  input.addEventListener("blur", () => showMeasures());
}
