// What the first screen has on a network: the QR code, and seats that each device can take.

import { confirm } from "./confirm.js";
import { button, el, picture, settings } from "./dom.js";
import { pointer } from "./offers.js";
import { HUMAN, avatar, kindName, nameOf, seatsOf } from "./players.js";
import { chooseNameAndFace, handSeatOver, screenName } from "./seat_panels.js";
import { plain } from "./words.js";

/** @typedef {import("./seat_panels.js").Frame} Frame */
/** @typedef {import("./seat_panels.js").Ask} Ask */

/**
 * @param {Frame} frame
 * @returns {number[]} The seats for people that no device holds.
 */
export function freeSeats(frame) {
  return seatsOf(frame).filter((/** @type {number} */ seat) =>
    frame.seats[seat - 1] === HUMAN && !frame.room.holders[seat - 1]);
}

/**
 * @param {Frame} frame
 * @returns {boolean}
 */
const hasRoom = (frame) => !frame.view && frame.seats.length < settings.players[1];

/**
 * The host gets the QR code, and a guest is told what to do.
 * @param {Frame} frame
 * @param {Ask} ask
 * @returns {HTMLElement | false}
 */
export function invitation(frame, ask) {
  const { is_host, link, qr } = frame.room;
  if (!is_host) {
    const maySit = freeSeats(frame).length > 0 || hasRoom(frame);
    const unseated = maySit ? "table.room.pick" : "table.room.full";
    const key = frame.mine.length ? !frame.view && "table.room.soon" : unseated;
    return key && el("p.advice", { role: "status" }, plain(key));
  }
  const renew = () => confirm(plain("table.room.renew"), plain("table.room.renew_why"), () => ask("renew"));
  return el(".invitation", {},
    el("img", { src: qr, alt: link }),
    el("", {}, el("p.advice", {}, plain("table.room.scan")), el("p.link", {}, link),
      button("", "again", plain("table.room.renew"), renew)));
}

/**
 * @param {Frame} frame
 * @param {number} seat
 * @param {Ask} ask
 * @returns {HTMLElement}
 */
function seatCard(frame, seat, ask) {
  const kind = frame.seats[seat - 1];
  const holder = frame.room.holders[seat - 1];
  const isFree = freeSeats(frame).includes(seat);
  const maySit = isFree || frame.mine.includes(seat);
  const handOver = () => handSeatOver(frame, seat, ask);
  const about = isFree ? plain("table.room.free") : holder ? screenName(frame, holder) : kindName(kind);
  const card = el("button.seat", {
    id: `seat-${seat}`,
    type: "button",
    disabled: !maySit && !frame.room.is_host,
    "data-state": isFree ? "free" : maySit ? "mine" : "taken",
    onclick: maySit ? () => chooseNameAndFace(frame, seat, ask) : handOver,
  }, avatar(frame, seat), el("bdi.name", {}, nameOf(frame, seat)), el("small", {}, about));
  const label = plain("table.room.assign", { name: nameOf(frame, seat) });
  return el(".chair", {}, card, frame.room.is_host && button(".round.remove", "swap-seat", label, handOver));
}

/**
 * @param {Frame} frame
 * @param {Ask} ask
 * @returns {HTMLElement}
 */
export function seatCards(frame, ask) {
  /** @type {(id: string, sign: string, words: string, onclick: () => void) => HTMLElement} */
  const adder = (id, sign, words, onclick) =>
    el("button.add", { id, type: "button", title: words, "aria-label": words, onclick }, picture("more"), picture(sign));
  const add = (/** @type {string} */ kind) => () => ask("assign", { seat: 0, kind });
  const cards = seatsOf(frame).map((/** @type {number} */ seat) => seatCard(frame, seat, ask));
  if (hasRoom(frame) && frame.room.is_host) {
    cards.push(el(".adders", {},
      adder("add-person", `child-${cards.length + 1}`, plain("table.add_person"), add(HUMAN)),
      adder("add-bot", "robot-1", plain("table.add_bot"), add(settings.levels[0]))));
  } else if (hasRoom(frame) && !freeSeats(frame).length) {
    const onclick = () => chooseNameAndFace(frame, 0, ask);
    cards.push(el(".chair", {}, el("button.seat", { id: "add-person", type: "button", "data-state": "free", onclick },
      picture("more", "avatar"), el("small", {}, plain("table.room.free")))));
  }
  const seats = el(".seats", {}, cards);
  if (!frame.mine.length && !frame.room.is_host) seats.querySelector("[data-state=free]")?.append(pointer());
  return seats;
}
