// The panels for one seat on a network: choosing a name and a face, and the host's handing it over.

import { closePanel, openPanel } from "./coach.js";
import { button, el, picture, settings } from "./dom.js";
import { HUMAN, kindName, levelOf, nameOf, seatsOf } from "./players.js";
import { play } from "./sounds.js";
import { listed, plain } from "./words.js";

/**
 * @typedef {object} Room
 * @property {number} device This device's number.
 * @property {boolean} is_host
 * @property {number[]} holders For each seat, its device's number, or 0.
 * @property {number[]} devices For the host only, as are the next two.
 * @property {string} link
 * @property {string} qr
 */
/**
 * @typedef {object} Frame
 * @property {string[]} seats
 * @property {string[]} names
 * @property {number[]} faces
 * @property {number[]} mine
 * @property {Room} room
 * @property {object} [view] Missing between games.
 */
/** @typedef {(route: string, fields?: object) => void} Ask Sends a request, and shows its result. */

const FACES = Array.from({ length: settings.players[1] }, (_, index) => index + 1);

/**
 * @param {string} kind
 * @param {string} title
 * @param {...unknown} children
 */
function openSheet(kind, title, ...children) {
  const close = button(".round.dismiss", "close", plain("table.close"), closePanel);
  openPanel(kind, title, el(".sheet", {}, el("h2", {}, title), ...children, close), closePanel);
}

/**
 * @param {Frame} frame
 * @param {number} seat 0 for a seat that is to be added.
 * @param {Ask} ask
 */
export function chooseNameAndFace(frame, seat, ask) {
  const taken = frame.faces.filter((_, index) => frame.room.holders[index] && index !== seat - 1);
  let face = frame.faces[seat - 1] ?? FACES.find((it) => !frame.faces.includes(it));
  /** @type {HTMLElement[]} */
  const faces = FACES.map((number) => el("button.option", {
    type: "button",
    disabled: taken.includes(number),
    "aria-label": plain("table.room.face", { number }),
    "aria-pressed": number === face,
    onclick: () => {
      play("tap");
      face = number;
      faces.forEach((it, index) => it.setAttribute("aria-pressed", String(FACES[index] === face)));
    },
  }, picture(`child-${number}`)));
  const name = el("input", {
    value: frame.names[seat - 1] ?? "",
    maxLength: settings.longestName,
    placeholder: plain("table.room.name"),
    "aria-label": plain("table.room.name"),
    autocomplete: "off",
    spellcheck: false,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      sit();
    },
  });
  const answer = (/** @type {string} */ route) => () => {
    closePanel();
    ask(route, { seat, face, name: name.value });
  };
  const sit = answer("sit");
  const mayLeave = !frame.view && frame.mine.includes(seat);
  openSheet("sitting", plain("table.room.you"), el(".faces", {}, faces), name,
    button(".go.big", "done", plain("table.ready"), sit),
    mayLeave && button("", "back", plain("table.room.stand"), answer("stand")));
}

/**
 * @param {Frame} frame
 * @param {number} device
 * @returns {string}
 */
export function screenName(frame, device) {
  return device === frame.room.device ? plain("table.room.here") : plain("table.room.screen", { number: device });
}

/**
 * @param {Frame} frame
 * @param {number} seat
 * @param {Ask} ask
 */
export function handSeatOver(frame, seat, ask) {
  /** @type {(kind: string, device: number, sign: string, words: string) => HTMLElement} */
  const choice = (kind, device, sign, words) => el("button.option.pill", {
    type: "button",
    "data-choice": kind === HUMAN ? `screen-${device}` : kind,
    "aria-pressed": kind === frame.seats[seat - 1] && device === frame.room.holders[seat - 1],
    onclick: () => {
      closePanel();
      ask("assign", { seat, kind, device });
    },
  }, picture(sign), words);
  const screens = frame.room.devices.map((device) => {
    const held = seatsOf(frame).filter((/** @type {number} */ it) => frame.room.holders[it - 1] === device);
    const names = listed(held.map((/** @type {number} */ it) => nameOf(frame, it)));
    return choice(HUMAN, device, "screen", screenName(frame, device) + (names && ` (${names})`));
  });
  const robots = settings.levels.map((/** @type {string} */ kind) =>
    choice(kind, 0, `robot-${seat}-${levelOf(kind)}`, kindName(kind)));
  const remove = () => {
    closePanel();
    ask("remove", { seat });
  };
  const name = nameOf(frame, seat);
  openSheet("handing", plain("table.room.assign", { name }),
    el(".row", {}, screens, !frame.view && choice(HUMAN, 0, "more", plain("table.room.free"))),
    el(".row", {}, robots),
    !frame.view && frame.seats.length > settings.players[0] && button("", "less", plain("table.remove", { name }), remove));
}
