// The panels for one seat on a network: choosing a name and a face, and the host's handing it over.

import { closePanel, openPanel } from "./coach.js";
import { confirm } from "./confirm.js";
import { button, el, picture, remembered, settings } from "./dom.js";
import { suggest } from "./focus.js";
import { HUMAN, avatar, kindName, levelOf, nameOf } from "./players.js";
import { play } from "./sounds.js";
import { listed, plain } from "./words.js";

/**
 * @typedef {object} Person
 * @property {string} id
 * @property {string} name
 * @property {number} face
 * @property {number} device
 * @property {boolean} is_unnamed Was given a seat, and has yet to say who they are.
 */
/** @typedef {{seats: string[], names: string[], faces: number[]}} Plan */
/**
 * @typedef {object} Room
 * @property {number} device This device's number.
 * @property {boolean} is_host
 * @property {number[]} connected
 * @property {Plan} plan The seats as they are now. A finished game keeps its own.
 * @property {Plan} next_plan The same, with those who wait.
 * @property {number[]} holders For each seat, its device's number, or 0.
 * @property {string[]} ids For each seat, its person's id.
 * @property {Person[]} waiting
 * @property {Record<number, Person[]>} people By device, with or without a seat.
 * @property {string} link For the host only, as is the next.
 * @property {string} qr
 */
/**
 * @typedef {object} Frame
 * @property {Room} room
 * @property {object} [view] Missing between games.
 * @property {object | null} [end]
 */
/** @typedef {(route: string, fields?: object, done?: () => void) => void} Ask Sends a request, and shows its result. */

const FACES = Array.from({ length: settings.players[1] }, (_, index) => index + 1);
/** A name and a face that the server has yet to take. They outlast a reload and a new code. */
const draft = remembered("draft", null);
/** The ids of those who have been asked who they are. */
const asked = new Set();

/** @returns {boolean} Whether someone is choosing a name, which nothing may interrupt. */
export const isTyping = () => Boolean(document.querySelector("dialog.sitting[open]"));

/**
 * @param {string} kind
 * @param {string} title
 * @param {() => void} dismiss
 * @param {...unknown} children
 */
function openSheet(kind, title, dismiss, ...children) {
  const close = button(".round.dismiss", "close", plain("table.close"), dismiss);
  openPanel(kind, title, el(".sheet", {}, el("h2", {}, title), ...children, close), dismiss);
}

/**
 * @param {Frame} frame
 * @param {Ask} ask
 * @param {number} seat The one that was tapped, or 0 for any.
 * @param {Person} [person] One of this device, who has a seat or waits for one.
 */
export function chooseNameAndFace({ room, view, end }, ask, seat, person) {
  const { faces: worn, names } = room.plan;
  const others = Object.values(room.people).flat()
    .filter(({ id }) => id !== person?.id && (room.ids.includes(id) || room.waiting.some((it) => it.id === id)));
  const unused = FACES.filter((number) => !others.some((it) => it.face === number));
  const open = unused.length ? unused : FACES;
  const unseated = room.people[room.device].find(({ id }) => !others.some((it) => it.id === id));
  const proposed = person ?? draft.on ?? (names[seat - 1] ? null : unseated) ?? { name: names[seat - 1] ?? "", face: worn[seat - 1] };
  let face = open.includes(proposed.face) ? proposed.face : open.find((it) => !worn.includes(it)) ?? open[0];
  const keepDraft = () => { draft.on = { name: name.value, face }; };
  const dropDraft = () => { draft.on = null; };
  /** @type {HTMLElement[]} */
  const faces = FACES.map((number) => el("button.option", {
    type: "button",
    disabled: !open.includes(number),
    "aria-label": plain("table.room.face", { number }),
    "aria-pressed": number === face,
    onclick: () => {
      play("tap");
      face = number;
      faces.forEach((it, index) => it.setAttribute("aria-pressed", String(FACES[index] === face)));
      keepDraft();
    },
  }, picture(`child-${number}`)));
  const name = el("input", {
    value: proposed.name,
    maxLength: settings.longestName,
    placeholder: plain("table.room.name"),
    "aria-label": plain("table.room.name"),
    autocomplete: "off",
    spellcheck: false,
    oninput: keepDraft,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || event.isComposing || event.repeat) return;
      event.preventDefault();
      sit();
    },
  });
  const answer = (/** @type {string} */ route) => () => {
    closePanel();
    ask(route, { seat, face, name: name.value, person: person?.id ?? "" }, dropDraft);
  };
  const sit = answer("sit");
  const mayLeave = person && (!view || end || !room.ids.includes(person.id));
  // Closing asks for the state, which was held back meanwhile.
  openSheet("sitting", plain("table.room.you"), answer("state"), el(".faces", {}, faces), name,
    button(".go.big", "done", plain("table.ready"), sit),
    mayLeave && button("", "back", plain("table.room.stand"), answer("stand")));
  suggest(name);
}

/**
 * Asks, once, for the name of someone at this device who was given a seat.
 * @param {Frame} frame
 * @param {Ask} ask
 * @returns {boolean} Whether there was anyone to ask.
 */
export function askNewcomer(frame, ask) {
  const person = frame.room?.people[frame.room.device].find((it) => it.is_unnamed && !asked.has(it.id));
  if (person) {
    asked.add(person.id);
    chooseNameAndFace(frame, ask, 0, { ...person, ...draft.on });
  }
  return Boolean(person);
}

/**
 * @param {Room} room
 * @param {number} device
 * @returns {HTMLElement} Whether a device is online.
 */
export function presence(room, device) {
  if (device === room.device) return el("small", {}, plain("table.room.here"));
  const isOnline = room.connected.includes(device);
  return el("small", { "data-online": isOnline }, plain(isOnline ? "table.room.online" : "table.room.offline"));
}

/**
 * @param {Room} room
 * @param {number} device
 * @returns {string} The names of a device's people, or else its number, which it shows too.
 */
function deviceName(room, device) {
  const names = room.people[device].map(({ name }) => name).filter(Boolean);
  return listed(names) || plain("table.room.screen", { number: device });
}

/**
 * @param {Frame} frame
 * @param {number} seat
 * @param {Ask} ask
 */
export function handSeatOver({ room, view, end }, seat, ask) {
  const { plan } = room;
  const name = nameOf(plan, seat);
  const sign = (/** @type {number} */ device) => picture(room.people[device][0] ? `child-${room.people[device][0].face}` : "screen");
  /** @type {(kind: string, device: number, ...children: unknown[]) => HTMLElement} */
  const choice = (kind, device, ...children) => {
    const isChosen = kind === plan.seats[seat - 1] && device === room.holders[seat - 1];
    const assign = () => ask("assign", { seat, kind, device });
    const onclick = () => {
      closePanel();
      if (!device || !view || end || isChosen) return assign();
      const values = { name, other: deviceName(room, device) };
      const words = { title: plain("table.room.give", values), consequence: plain("table.room.give_why", values) };
      return confirm({ ...words, before: [avatar(plan, seat)], after: [sign(device)] }, assign);
    };
    const about = { type: "button", "data-choice": kind === HUMAN ? `screen-${device}` : kind, "aria-pressed": isChosen };
    return el("button.option.pill", { ...about, onclick }, children);
  };
  const screens = Object.keys(room.people).map(Number).map((device) =>
    choice(HUMAN, device, sign(device), el("span", {}, el("bdi", {}, deviceName(room, device)), presence(room, device))));
  const robots = settings.levels.map((/** @type {string} */ kind) =>
    choice(kind, 0, picture(`robot-${seat}-${levelOf(kind)}`), kindName(kind)));
  const remove = () => {
    closePanel();
    ask("remove", { seat });
  };
  openSheet("handing", plain("table.room.assign", { name }), closePanel,
    el(".row", {}, screens, !view && choice(HUMAN, 0, picture("more"), plain("table.room.free"))),
    el(".row", {}, robots),
    !view && plan.seats.length > settings.players[0] && button("", "less", plain("table.remove", { name }), remove));
}
