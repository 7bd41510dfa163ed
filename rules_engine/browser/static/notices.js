// The bars at the top of the page: whose turn it is, what the server has to tell, a lost connection.
// The page makes room for them, so they cover nothing.

import { button, el, fill, picture, remembered, settings } from "./dom.js";
import { advice, isOnlooker, isWaiting } from "./room.js";
import { listed, plain } from "./words.js";

/** @typedef {{id: string, key: string, values: Record<string, string | number>}} Notice */
/** @typedef {{notices: Notice[], split: object | null, view?: object, room?: import("./seat_panels.js").Room}} News */

const BRIEFLY = 10000;
const [bars, turn, lasting, bar] = ["bars", "turn", "lasting", "notice"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const panel = /** @type {HTMLDialogElement} */ (document.getElementById("panel"));
/** The id of the last notice that was shown, so that a reload does not repeat it. */
const told = remembered("told", "");
let lastTold = told.on;
let lastingWords = "";
let timer = 0;

/** A modal dialog covers all that is outside it, and Safari 16 has no popover to go above one. */
function keepOnTop() {
  const parent = panel.open ? panel : document.body;
  if (bars.parentNode !== parent) parent.append(bars);
}
new MutationObserver(keepOnTop).observe(panel, { childList: true, attributeFilter: ["open"] });
new ResizeObserver(() => requestAnimationFrame(() =>
  document.documentElement.style.setProperty("--bars", `${bars.offsetHeight}px`))).observe(bars);

/**
 * Shows words until the next call, or with null hides the bar.
 * @param {string | null} words
 */
export function notify(words) {
  clearTimeout(timer);
  bar.hidden = !words;
  fill(bar, words);
}

/** @param {string} words */
export function notifyBriefly(words) {
  notify(words);
  timer = setTimeout(() => notify(null), BRIEFLY);
}

/**
 * What stays true stays up, until it is closed, and comes back with a reload.
 * @param {News} news
 */
function showLasting(news) {
  const { split, room } = news;
  const waiting = room?.is_host ? room.waiting : [];
  const names = listed(waiting.map(({ name, device }) => name || plain("table.room.screen", { number: device })));
  // The host hands a seat to a device by its number, while nobody there has a name.
  const isNameless = room && news.view && isOnlooker({ room }) && !room.people[room.device].some(({ name }) => name);
  const sentences = [
    split && plain("table.notice.split", split),
    names && plain("table.notice.waiting", { names }),
    room && !room.is_host && news.view && isWaiting({ room }) && advice({ room }),
    isNameless && plain("table.room.screen", { number: room.device }),
  ];
  const words = sentences.filter(Boolean).join(" ");
  if (words === lastingWords) return;
  lastingWords = words;
  lasting.hidden = !words;
  const close = button(".round", "close", plain("table.close"), () => { lasting.hidden = true; });
  fill(lasting, waiting.slice(0, 3).map(({ face }) => picture(`child-${face}`)), el("span", {}, words), close);
}

/**
 * Shows the server's notices that this browser has not shown yet.
 * @param {News} news
 */
export function showNotices(news) {
  showLasting(news);
  const unseen = news.notices.slice(news.notices.findIndex(({ id }) => id === lastTold) + 1);
  if (!unseen.length) return;
  lastTold = told.on = unseen[unseen.length - 1].id;
  notifyBriefly(unseen.map(({ key, values }) =>
    plain(key, { ...values, name: values.name || plain("table.player", { number: values.seat }) })).join(" "));
}

/**
 * On a network, marks the page and its tab while one of this device's players is to move.
 * @param {{face: Element, name: string} | null} mover
 */
export function showTurn(mover) {
  const words = mover && plain("table.room.your_turn", mover);
  document.body.toggleAttribute("data-turn", Boolean(mover));
  document.title = words ? `${words} · ${settings.title}` : settings.title;
  if (turn.textContent !== (words ?? "")) fill(turn, mover?.face, words);
}
