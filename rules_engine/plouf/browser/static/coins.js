// A coin is fetched when it is pressed, and forgotten when it is let go.

import { cover, openPanel, panelButton } from "/shared/coach.js";
import { el, fill, picture } from "/shared/dom.js";
import { suggest } from "/shared/focus.js";
import { pointer } from "/shared/offers.js";
import { nameOf, peopleOf } from "/shared/players.js";
import { colorChip, plain, rich } from "/shared/words.js";

const PRESSING_KEYS = [" ", "Enter"];
/** A screen reader clicks and cannot hold, so it gets this many milliseconds. */
const GLANCE = 3000;

function faceDown(frame, seat, handlers) {
  const label = plain("plouf.table.coin_of", { name: nameOf(frame, seat) });
  return el("button.coin", { type: "button", title: label, "aria-label": label, ...handlers }, picture("coin-back"));
}

/** `show` gets the colour, and then null. */
function coinButton(frame, seat, secret, show) {
  let press = null;
  const hold = async () => {
    if (press) return;
    const thisPress = press = Symbol();
    const answer = await secret(seat);
    if (answer && press === thisPress) show(answer.view.color);
  };
  const release = () => {
    press = null;
    show(null);
  };
  return faceDown(frame, seat, {
    onpointerdown: hold, onpointerup: release, onpointerleave: release, onpointercancel: release, onblur: release,
    onkeydown: (event) => {
      if (!PRESSING_KEYS.includes(event.key)) return;
      event.preventDefault();
      hold();
    },
    onkeyup: (event) => {
      event.preventDefault();
      release();
    },
    onclick: (event) => event.detail === 0 && hold().then(() => setTimeout(release, GLANCE)),
    oncontextmenu: (event) => event.preventDefault(),
  });
}

const team = (color) => [
  el(".team", {}, picture(`${color}-cheer`), picture(`coin-${color}`), picture(`${color}-cheer`)),
  el("p", {}, rich("plouf.table.yours", { color: colorChip(color) })),
];

/** Beside a name. A lone person's shows in `peek`, clear of the finger; others get a cover. */
export function ownCoin(frame, seat, secret, peek) {
  if (peopleOf(frame).length === 1) return coinButton(frame, seat, secret, (color) => fill(peek, color && team(color)));
  return faceDown(frame, seat, { onclick: () => handOutCoins(frame, secret, () => {}, [seat]) });
}

/** Before the first move, each person in turn looks at their coin. */
export function handOutCoins(frame, secret, done, people = peopleOf(frame)) {
  const [seat, ...others] = people;
  const hidden = () => [
    el(".team.unknown", {}, el("b", {}, "?"), el("b", {}, "?"), el("b", {}, "?")),
    el("p", {}, rich("plouf.table.hold")),
  ];
  const seen = el(".secret", { "aria-live": "polite" }, hidden());
  const ready = panelButton("done", plain("table.ready"), () =>
    (others.length ? handOutCoins(frame, secret, done, others) : done()));
  const coin = coinButton(frame, seat, secret, (color) => {
    fill(seen, color ? team(color) : hidden());
    if (color) ready.append(...coin.querySelectorAll(".pointer"));
  });
  if (peopleOf(frame).length > 1) cover(frame, seat, seen, coin, ready);
  else openPanel("", plain("plouf.table.hold"), el(".sheet", {}, seen, coin, ready));
  coin.append(pointer());
  suggest(coin);
}
