// The end of a game, and looking back over it.

import { addChoice, closePanel, openPanel, say } from "./coach.js";
import { button, el, picture, settings } from "./dom.js";
import { suggest } from "./focus.js";
import { confetti } from "./motion.js";
import { withdrawOffers } from "./offers.js";
import { avatar, nameOf, seatsOf } from "./players.js";
import { listed, plain } from "./words.js";

/** A row for each player, with whatever `about` says of them. */
export function standings(frame, winners, about) {
  const rows = seatsOf(frame).map((seat) =>
    el(winners.includes(seat) ? "li.winner" : "li", {}, avatar(frame, seat),
      el("bdi.name", {}, nameOf(frame, seat)), about(seat)));
  return el("ul.standings", {}, rows);
}

function headline(frame) {
  const names = frame.end.winners.map((seat) => nameOf(frame, seat));
  if (names.length > 1) return plain("table.share", { names: listed(names) });
  return names.length ? plain("table.wins", { name: names[0] }) : plain("table.nobody");
}

export function showEnding(frame, table, { again, join, review, download, home }) {
  const { winners, ending } = frame.end;
  const title = headline(frame);
  const crowned = winners.map((seat) => el(".crowned", {}, picture("crown"), avatar(frame, seat)));
  say(winners.length > 0 && picture("crown"), title);
  openPanel("ending", title, [
    winners.length > 0 && confetti(),
    el(".sheet", { "data-winners": winners.join() },
      el(".podium", {}, crowned, table.mascot?.(frame)),
      el("h2", {}, title),
      el("p", {}, ending ? table.why(frame) : plain("table.stopped")),
      standings(frame, winners, (seat) => table.result(frame, seat)),
      again && button(".go.big", "again", plain("table.again"), again),
      join && button(".go", "more", plain("table.room.ask"), join),
      el(".row", {},
        button("", "review", plain("table.review"), review),
        download && button("", "download", plain("table.download"), download),
        button(".round", "home", plain("table.home"), home))),
  ], review);
}

export function saveAs(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: `${settings.game}-game.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Buttons and a slider for a game of `count` turns. Returns what shows where they stand. */
export function reviewControls(count, goTo, leave) {
  closePanel();
  withdrawOffers();
  const slider = el("input.offer", { type: "range", min: 0, max: count, onchange: () => goTo(Number(slider.value)) });
  const step = (by) => () => {
    slider.stepUp(by);
    goTo(Number(slider.value));
  };
  const earlier = addChoice(".round", "back", plain("table.earlier"), step(-1));
  const later = addChoice(".round.go", "next", plain("table.later"), step(1));
  earlier.after(slider);
  addChoice(".round", "close", plain("table.close"), leave);
  suggest(later);
  slider.value = 0;
  return (number) => {
    const words = plain("table.turn_of", { number, count });
    slider.setAttribute("aria-label", words);
    return el("b.turn", {}, words);
  };
}
