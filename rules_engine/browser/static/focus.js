// The keyboard's focus. The page only ever puts it on a question, where Enter and Space do nothing,
// so a repeated key answers nothing unseen. Tab or an arrow goes from there to the suggested answer.

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
/** @type {HTMLElement | null | undefined} */
let suggested = null;

/**
 * @param {string} selector
 * @returns {HTMLElement[]} Those on the open panel, or else on the screen that shows.
 */
function inFront(selector) {
  const panel = document.querySelector("dialog[open]");
  const found = (panel ?? document).querySelectorAll(panel ? selector : `main:not([hidden]):is(${selector}), main:not([hidden]) :is(${selector})`);
  return /** @type {HTMLElement[]} */ ([...found]);
}

const question = () => inFront("[tabindex='-1']")[0];

/** For when the button that had the focus has been answered, and may now mean something else. */
export function focusQuestion() {
  question()?.focus({ preventScroll: true });
}

/**
 * Names the answer that the next Tab or arrow goes to, by default the first.
 * @param {HTMLElement | null} [element]
 */
export function suggest(element) {
  suggested = element;
  if (document.activeElement === document.body) focusQuestion();
}

/**
 * Gives the focus back to a harmless button that was drawn afresh.
 * @param {HTMLElement | null} button
 */
export function keepFocus(button) {
  if (button?.matches(".repeats")) button.focus({ preventScroll: true });
  else focusQuestion();
}

addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (event.altKey || event.ctrlKey || event.metaKey || focused.matches("input")) return;
  const answers = inFront(".offer, dialog :is(.sheet, .banner) :is(button:enabled, input)");
  const isLeavingQuestion = event.key === "Tab" && !event.shiftKey && focused === question();
  if (!answers.length || !(event.key in STEPS || isLeavingQuestion)) return;
  event.preventDefault();
  const index = answers.indexOf(focused);
  const next = index < 0 ? answers.find((it) => it === suggested) ?? answers[0] : answers.at((index + STEPS[event.key]) % answers.length);
  next?.focus();
}, true);
