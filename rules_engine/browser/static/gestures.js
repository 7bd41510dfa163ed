// Keeps a repeated tap from answering a question that the first one never saw.
//
// A run of taps on one spot can press only the buttons that were there when it began. A harmless
// button that is drawn afresh after each tap says so with the class `repeats`.

/** Taps with less than this many milliseconds between them are one run. */
const PAUSE = 1000;
/** A child's second tap may land this many pixels from the first. */
const DRIFT = 70;

/** When and where a finger last touched or left the screen. */
let last = { time: -Infinity, x: 0, y: 0 };
/** @type {Set<Element>} */
let seen = new Set();
let mayRepeat = false;

/**
 * @param {Event} event
 * @returns {Element | null}
 */
const buttonOf = (event) => (event.target instanceof Element ? event.target.closest("button") : null);

/**
 * Times are the events' own, so a busy page does not split a run in two.
 * @param {Event} event
 * @returns {boolean}
 */
const isSoon = (event) => event.timeStamp - last.time < PAUSE;

/** @param {MouseEvent} event */
function note(event) {
  last = { time: event.timeStamp, x: event.clientX, y: event.clientY };
}

/** @param {Event} event */
function ignoreIfUnseen(event) {
  const button = buttonOf(event);
  if (!button || seen.has(button) || (mayRepeat && button.matches(".repeats"))) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointerdown", (event) => {
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DRIFT;
  // A second finger belongs to the run of the first.
  if (event.isPrimary && !(isNear && isSoon(event))) {
    const buttons = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button");
    seen = new Set([...buttons].filter((button) => button.getClientRects().length));
    mayRepeat = Boolean(buttonOf(event)?.matches(".repeats"));
  }
  note(event);
  ignoreIfUnseen(event);
}, true);

addEventListener("pointerup", note, true);
// A click by a key or a screen reader follows no tap, and is always meant.
addEventListener("click", (event) => event.detail > 0 && isSoon(event) && ignoreIfUnseen(event), true);
