// The looks that the printer can make, each with what the kit then takes to print.

import { el, fill, settings } from "/shared/dom.js";
import { element } from "./elements.js";
import { fieldOf, read, write } from "./form.js";

/** Each has a control, a place for its cost, and `data-changer` if not every printer makes it. */
const looks = [...document.querySelectorAll("[data-look]")].map((it) => ({
  box: /** @type {HTMLElement} */ (it),
  control: /** @type {HTMLInputElement} */ (it.querySelector("input")),
  cost: /** @type {HTMLElement} */ (it.querySelector(".look-cost")),
}));

/**
 * @param {(typeof looks)[number]} look
 * @returns {boolean}
 */
const suitsPrinter = ({ box }) => [undefined, read("changer")].includes(box.dataset.changer);

/** A look that a bookmark or a kit has chosen is never hidden, and answers the question itself. */
export function showLooks() {
  if (looks.some(({ box, control }) => box.dataset.changer && control.checked)) write("changer", "true");
  for (const look of looks) look.box.hidden = !suitsPrinter(look) && !look.control.checked;
}

/** @param {boolean} hasChanger Looks that the printer then cannot make are switched off. */
export function setChanger(hasChanger) {
  write("changer", hasChanger ? "true" : "");
  for (const look of looks.filter((it) => it.control.checked && !suitsPrinter(it))) {
    write(look.control.name, settings.defaults[look.control.name]);
  }
}

/** Counts the calls of `showCosts`, so that an earlier one stops. */
let round = 0;

/** The figures no longer hold. */
export function forgetCosts() {
  round += 1;
  for (const { cost } of looks) cost.ariaBusy = "true";
}

/**
 * One at a time, since a look's first models take a while, and the form may change meanwhile.
 * @param {(route: string, more: object) => Promise<{cost?: string[]}>} ask
 */
export async function showCosts(ask) {
  const own = ++round;
  for (const { box, control, cost } of looks) {
    if (element("form").hidden || box.closest("[hidden]") || cost.ariaBusy === "false") continue;
    const answer = await ask("/look", { look: { [control.name]: control.value } });
    if (own !== round) return;
    fill(cost, answer.cost?.map((figure) => el("i", {}, `${figure} `))).ariaBusy = "false";
  }
}

fieldOf("changer")?.addEventListener("input", () => setChanger(Boolean(read("changer"))));
