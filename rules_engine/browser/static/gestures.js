// Keeps a double tap, or a key that is held down, from answering a question that it never saw.
//
// A gesture is a run of presses in quick succession: of Enter and Space, or of fingers on one spot.

/** Presses with less than this many milliseconds between them are one gesture. */
const PAUSE = 600;
/** A child's second tap may land this many pixels from the first. */
const DRIFT = 70;
const KEYS = ["Enter", " "];

/**
 * @typedef {object} Gesture
 * @property {number} began
 * @property {number} latest When it was last pressed or released.
 */

/** @type {Gesture} */
const NONE = { began: -Infinity, latest: -Infinity };
let keys = { ...NONE };
let taps = { ...NONE };
/** The one that causes the next click. */
let current = taps;
let spot = { x: 0, y: 0 };
let guardedAt = -Infinity;
let timer = 0;

/** Ignores the rest of any gesture that has already begun. Call it when the question changes. */
export function ignoreEarlierGestures() {
  guardedAt = performance.now();
  markPage();
}

/** The body has `data-guarded` for as long as another press might be ignored. */
function markPage() {
  const remaining = current.latest + PAUSE - performance.now();
  const isGuarded = current.began < guardedAt && remaining > 0;
  document.body.toggleAttribute("data-guarded", isGuarded);
  clearTimeout(timer);
  if (isGuarded) timer = setTimeout(markPage, remaining);
}

/** @param {Event} event */
function ignoreIfEarlier(event) {
  if (current.began >= guardedAt) return;
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Times are the events' own, so a busy page does not split a gesture in two.
 * @param {Gesture} gesture
 * @param {Event} event
 * @returns {boolean}
 */
const follows = (gesture, event) => event.timeStamp - gesture.latest < PAUSE;

/**
 * @param {Gesture} gesture
 * @param {Event} event
 */
function extend(gesture, event) {
  gesture.latest = event.timeStamp;
  current = gesture;
  markPage();
}

addEventListener("pointerdown", (event) => {
  const isNear = Math.hypot(event.clientX - spot.x, event.clientY - spot.y) < DRIFT;
  // A second finger belongs to the gesture of the first.
  if (event.isPrimary && !(isNear && follows(taps, event))) taps = { ...NONE, began: event.timeStamp };
  spot = { x: event.clientX, y: event.clientY };
  extend(taps, event);
  ignoreIfEarlier(event);
}, true);

addEventListener("keydown", (event) => {
  if (!KEYS.includes(event.key)) {
    // Someone who moves the focus has seen the question.
    keys.latest = -Infinity;
    return;
  }
  if (!event.repeat && !follows(keys, event)) keys = { ...NONE, began: event.timeStamp };
  extend(keys, event);
  ignoreIfEarlier(event);
}, true);

addEventListener("pointerup", (event) => extend(taps, event), true);
addEventListener("keyup", (event) => KEYS.includes(event.key) && extend(keys, event), true);
// A screen reader's click follows no press, and is always meant.
addEventListener("click", (event) => follows(current, event) && ignoreIfEarlier(event), true);
