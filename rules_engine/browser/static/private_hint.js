// A hint on a shared screen. It shows on the table, inside a frame that stays until it is hidden.

import { closePanel, openPanel, panelButton, say } from "./coach.js";
import { el } from "./dom.js";
import { avatar, nameOf } from "./players.js";
import { plain, rich } from "./words.js";

/**
 * Call this once the hint is on the table. No move can be made until it is hidden.
 * @param {{mover: number}} frame
 * @param {() => void} askAgain Replaces the hint with the step's own question.
 */
export function keepHintPrivate(frame, askAgain) {
  const words = rich("table.only", { name: nameOf(frame, frame.mover) });
  const hide = () => {
    closePanel();
    say(null);
    askAgain();
  };
  const done = panelButton("no-looking", plain("table.hide"), hide);
  const banner = el(".banner", {}, avatar(frame, frame.mover), el("h2", {}, words), done);
  openPanel("private", words.textContent, banner, hide);
}
