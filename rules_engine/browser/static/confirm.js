// Asking before a step that cannot be undone, with a picture for those who cannot read.

import { closePanel, openPanel, panelButton } from "./coach.js";
import { button, el, picture } from "./dom.js";
import { avatar, seatsOf } from "./players.js";
import { plain } from "./words.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} consequence
 * @property {Element[]} before A picture of what goes.
 * @property {Element[]} after A picture of what comes in its place.
 */

/**
 * @param {Question} question
 * @param {() => void} yes
 * @param {() => void} [no]
 */
export function confirm({ title, consequence, before, after }, yes, no) {
  const decline = () => {
    closePanel();
    no?.();
  };
  const change = el(".change", { "aria-hidden": true },
    el(".before", {}, before, picture("wrong", "crossed")), picture("next"), el(".after", {}, after));
  const answers = el(".answers", {},
    panelButton("done", plain("table.yes"), yes), button(".big", "close", plain("table.no"), decline));
  openPanel("question", title, el(".sheet", {}, change, el("h2", {}, title), el("p", {}, consequence), answers), decline);
}

/**
 * @param {{seats: string[], variant: string}} plan Who will play, and by which rules.
 * @param {() => void} yes
 * @param {() => void} [no]
 */
export function confirmNewGame(plan, yes, no) {
  const game = () => picture(`variant-${plan.variant}`);
  const players = el(".party", {}, seatsOf(plan).map((/** @type {number} */ seat) => avatar(plan, seat)));
  const pictures = { before: [game()], after: [game(), picture("sparkle", "fresh"), players] };
  confirm({ title: plain("table.replace"), consequence: plain("table.replace_why"), ...pictures }, yes, no);
}
