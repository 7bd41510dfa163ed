// Who is at the table: their names, their faces, and their places beside the game.

import { byId, el, fill, picture, settings } from "./dom.js";
import { distinctNames } from "./names.js";
import { offer } from "./offers.js";
import { plain } from "./words.js";

export const HUMAN = "human";
const ROBOTS = ["Pix", "Bip", "Bop", "Zig", "Zag", "Tok"];

/** From 1 to 3. A bot that the first screen does not offer counts as the middle one. */
export const levelOf = (kind) => settings.levels.indexOf(kind) + 1 || 2;
export const seatsOf = (plan) => plan.seats.map((_, index) => index + 1);
/** The people at this screen. On a network, others may sit at other devices. */
export const peopleOf = (plan) => plan.mine ?? seatsOf(plan).filter((seat) => plan.seats[seat - 1] === HUMAN);
export const kindName = (kind) => plain(kind === HUMAN ? "table.person" : `table.level.${levelOf(kind)}`);

export function nameOf(plan, seat) {
  const names = plan.seats.map((kind, index) =>
    (kind === HUMAN ? plan.names[index] || plain("table.player", { number: index + 1 }) : ROBOTS[index]));
  return distinctNames(names, (index) => plan.seats[index] === HUMAN && Boolean(plan.names[index]))[seat - 1];
}

export function avatar(plan, seat) {
  const kind = plan.seats[seat - 1];
  const face = picture(kind === HUMAN ? `child-${plan.faces?.[seat - 1] ?? seat}` : `robot-${seat}-${levelOf(kind)}`);
  return el("span.avatar", { "data-seat": seat }, face);
}

export const placeOf = (seat) => byId("players").children[seat - 1];

/** The round face has only Western letters, and a name in two faces looks broken. */
const fitsRoundFace = (name) => /^[ -ÿŒœ’]*$/.test(name);

export function seatPlayers(plan) {
  document.body.classList.toggle("plain-names", !plan.names.every(fitsRoundFace));
  const places = seatsOf(plan).map((seat) =>
    el(".player", { role: "group" }, avatar(plan, seat), el("bdi.name", {}, nameOf(plan, seat)), el(".details")));
  fill(byId("players"), places).dataset.count = places.length;
}

/** `details` gives what a game shows beside each name. */
export function showPlayers(frame, details) {
  for (const seat of seatsOf(frame)) {
    const place = placeOf(seat);
    const isMover = seat === frame.mover;
    const about = [nameOf(frame, seat), kindName(frame.seats[seat - 1]), isMover && plain("table.to_move")];
    place.classList.toggle("mover", isMover);
    place.setAttribute("aria-label", about.filter(Boolean).join(", "));
    if (details) fill(place.querySelector(".details"), details(seat));
  }
}

export function offerPlayer(frame, seat, onclick) {
  return placeOf(seat).appendChild(offer(".lit.over", nameOf(frame, seat), onclick));
}
