// Asking before a step that cannot be undone.

import { closePanel, openPanel, panelButton } from "./coach.js";
import { button, el } from "./dom.js";
import { plain } from "./words.js";

/**
 * @param {string} question
 * @param {string} consequence
 * @param {() => void} yes
 * @param {() => void} [no]
 */
export function confirm(question, consequence, yes, no) {
  const decline = () => {
    closePanel();
    no?.();
  };
  const answers = el(".answers", {},
    panelButton("done", plain("table.yes"), yes), button(".big", "close", plain("table.no"), decline));
  openPanel("question", question, el(".sheet", {}, el("h2", {}, question), el("p", {}, consequence), answers), decline);
}

/**
 * @param {() => void} yes
 * @param {() => void} [no]
 */
export function confirmNewGame(yes, no) {
  confirm(plain("table.replace"), plain("table.replace_why"), yes, no);
}
