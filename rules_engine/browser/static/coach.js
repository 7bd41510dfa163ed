// The line that says what is going on, and the panels that lie over the table.

import { button, byId, el, fill, picture, remembered } from "./dom.js";
import { focusQuestion, suggest } from "./focus.js";
import { avatar, nameOf } from "./players.js";
import { plain, rich } from "./words.js";

/** Whether steps are explained. It goes off when a first game has been played to its end. */
export const teaching = remembered("teaching", true);

export function say(drawing, ...words) {
  fill(byId("lesson"), drawing);
  fill(byId("line"), words);
  requestAnimationFrame(fitLine);
}

/** A long line in a narrow place gets smaller letters, and past that it scrolls. */
function fitLine() {
  const line = byId("line");
  for (const size of [1, 0.92, 0.85, 0.78]) {
    line.style.setProperty("--fit", size);
    if (line.scrollHeight <= line.clientHeight) return;
  }
}
addEventListener("resize", fitLine);

// WebKit does not undo a `:has(:nth-child(2))` when the children are removed.
new MutationObserver(() => byId("coach").classList.toggle("crowded", byId("choices").children.length > 1))
  .observe(byId("choices"), { childList: true });

export function addChoice(classes, sign, words, onclick) {
  return byId("choices").appendChild(button(`.offer${classes}`, sign, words, onclick));
}

const panel = byId("panel");
let onEscape = null;

export const isPanelOpen = () => panel.open;

/** Escape calls `escape`, and without one does nothing. */
export function openPanel(kind, label, children, escape) {
  closePanel();
  onEscape = escape;
  panel.className = kind;
  panel.setAttribute("aria-label", label);
  // Without `autofocus`, the browser would focus the first button.
  Object.assign(fill(panel, children).querySelector(".sheet, .banner, iframe"), { tabIndex: -1, autofocus: true });
  panel.showModal();
  focusQuestion();
  suggest(panel.querySelector(".go"));
}

export function closePanel() {
  // The browser gives the focus back to the button that opened it, where a repeated key would act.
  const wasQuestion = panel.open && !panel.matches(".rules");
  panel.close();
  fill(panel);
  if (wasQuestion) focusQuestion();
}

panel.addEventListener("cancel", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !panel.open) return;
  event.preventDefault();
  onEscape?.();
});

/** Hides the table, and asks all but one person to look away. */
export function cover(frame, seat, ...children) {
  const words = rich("table.only", { name: nameOf(frame, seat) });
  const faces = el(".look-away", {}, picture("no-looking"), avatar(frame, seat), picture("no-looking"));
  openPanel("cover", words.textContent, el(".sheet", {}, faces, el("h2", {}, words), children));
}

/** Closes the panel. */
export function panelButton(sign, words, then) {
  return button(".go.big", sign, words, () => {
    closePanel();
    then();
  });
}

export function coverUntilAsked(frame, seat, show) {
  cover(frame, seat, panelButton("eye", plain("table.show"), show));
}
