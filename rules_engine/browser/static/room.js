// What the first screen has on a network: the QR code, and seats that each device can take.

import { confirm } from "./confirm.js";
import { button, el, picture, settings } from "./dom.js";
import { pointer } from "./offers.js";
import { HUMAN, avatar, kindName, nameOf, seatsOf } from "./players.js";
import { chooseNameAndFace, handSeatOver, presence } from "./seat_panels.js";
import { plain } from "./words.js";

/** @typedef {import("./seat_panels.js").Frame} Frame */
/** @typedef {import("./seat_panels.js").Person} Person */
/** @typedef {import("./seat_panels.js").Ask} Ask */

/**
 * @param {Frame} frame
 * @returns {number[]} The seats for people that no device holds.
 */
export function freeSeats({ room }) {
  return seatsOf(room.plan).filter((/** @type {number} */ seat) =>
    room.plan.seats[seat - 1] === HUMAN && !room.holders[seat - 1]);
}

/**
 * @param {Frame} frame
 * @returns {boolean} Whether someone at this device waits for a seat.
 */
export const isWaiting = ({ room }) => room.waiting.some(({ device }) => device === room.device);

/**
 * @param {Frame} frame
 * @returns {boolean} Whether this is a guest's device without a seat.
 */
export const isOnlooker = ({ room }) => Boolean(room) && !room.is_host && !room.holders.includes(room.device);

/**
 * @param {Frame} frame
 * @returns {string} What a guest is to do or expect, or "".
 */
export function advice(frame) {
  const { room } = frame;
  if (isWaiting(frame)) {
    const place = room.waiting.findIndex(({ device }) => device === room.device);
    const seatsLeft = settings.players[1] - room.holders.filter(Boolean).length;
    return plain(place < seatsLeft ? "table.room.next" : "table.room.full");
  }
  if (isOnlooker(frame)) return plain(frame.view && !freeSeats(frame).length ? "table.room.late" : "table.room.pick");
  return frame.view ? "" : plain("table.room.soon");
}

/**
 * The host gets the QR code, and a guest is told what to do.
 * @param {Frame} frame
 * @param {Ask} ask
 * @returns {HTMLElement | ""}
 */
export function invitation(frame, ask) {
  const { is_host, link, qr } = frame.room;
  if (!is_host) return advice(frame) && el("p.advice", { role: "status" }, advice(frame));
  const question = () => ({
    title: plain("table.room.renew"),
    consequence: plain("table.room.renew_why"),
    before: [el("img", { src: qr, alt: "" })],
    after: [picture("again"), picture("sparkle", "fresh")],
  });
  return el(".invitation", {},
    el("img", { src: qr, alt: link }),
    el("", {}, el("p.advice", {}, plain("table.room.scan")), el("p.link", {}, link),
      button("", "again", plain("table.room.renew"), () => confirm(question(), () => ask("renew")))));
}

/**
 * @param {Frame} frame
 * @param {number} seat
 * @param {Ask} ask
 * @returns {HTMLElement}
 */
function seatCard(frame, seat, ask) {
  const { room } = frame;
  const holder = room.holders[seat - 1];
  const isFree = freeSeats(frame).includes(seat);
  const own = room.people[room.device].find(({ id }) => id === room.ids[seat - 1]);
  const handOver = () => handSeatOver(frame, seat, ask);
  const about = holder ? presence(room, holder) : el("small", {}, isFree ? plain("table.room.free") : kindName(room.plan.seats[seat - 1]));
  const name = nameOf(room.plan, seat);
  const card = el("button.seat.repeats", {
    id: `seat-${seat}`,
    type: "button",
    disabled: !isFree && !own && !room.is_host,
    "data-state": isFree ? "free" : own ? "mine" : "taken",
    onclick: isFree || own ? () => chooseNameAndFace(frame, ask, seat, own) : handOver,
  }, avatar(room.plan, seat), el("bdi.name", {}, name), about);
  const label = plain("table.room.assign", { name });
  return el(".chair", {}, card, room.is_host && button(".round.remove", "swap-seat", label, handOver));
}

/**
 * @param {Frame} frame
 * @param {Person} person
 * @param {Ask} ask
 * @returns {HTMLElement}
 */
function waitingCard(frame, person, ask) {
  const { room } = frame;
  const name = person.name || plain("table.room.screen", { number: person.device });
  const card = el("button.seat", {
    type: "button",
    disabled: person.device !== room.device,
    "data-state": "waiting",
    onclick: () => chooseNameAndFace(frame, ask, 0, person),
  }, el("span.avatar", {}, picture(`child-${person.face}`)), el("bdi.name", {}, name), el("small", {}, plain("table.room.waits")));
  const remove = () => ask("stand", { person: person.id });
  return el(".chair", {}, card, room.is_host && button(".round.remove", "close", plain("table.remove", { name }), remove));
}

/**
 * @param {Frame} frame
 * @param {Ask} ask
 * @returns {HTMLElement}
 */
export function seatCards(frame, ask) {
  const { room } = frame;
  /** @type {(id: string, sign: string, words: string, kind: string) => HTMLElement} */
  const adder = (id, sign, words, kind) => {
    const onclick = () => ask("assign", { seat: 0, kind });
    return el("button.add.repeats", { id, type: "button", title: words, "aria-label": words, onclick }, picture("more"), picture(sign));
  };
  const cards = [
    ...seatsOf(room.plan).map((/** @type {number} */ seat) => seatCard(frame, seat, ask)),
    ...room.waiting.map((person) => waitingCard(frame, person, ask)),
  ];
  if (room.is_host && !frame.view && room.holders.length < settings.players[1]) {
    cards.push(el(".adders", {},
      adder("add-person", `child-${room.holders.length + 1}`, plain("table.add_person"), HUMAN),
      adder("add-bot", "robot-1", plain("table.add_bot"), settings.levels[0])));
  } else if (!freeSeats(frame).length && (frame.view || !room.is_host)) {
    const hasRoom = !frame.view && room.holders.length < settings.players[1];
    const onclick = () => chooseNameAndFace(frame, ask, 0);
    cards.push(el(".chair", {}, el("button.seat.repeats", { id: "add-person", type: "button", "data-state": "free", onclick },
      picture("more", "avatar"), el("small", {}, plain(hasRoom ? "table.room.free" : "table.room.ask")))));
  }
  const seats = el(".seats", {}, cards);
  if (isOnlooker(frame) && !isWaiting(frame)) seats.querySelector("[data-state=free]")?.append(pointer());
  return seats;
}
