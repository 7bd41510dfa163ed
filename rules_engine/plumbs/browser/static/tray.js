// The piles, the hand and its limit, and what stands beside each name.

import { byId, el, fill, picture } from "/shared/dom.js";
import { showPlayers } from "/shared/players.js";
import { plain } from "/shared/words.js";

const labelled = (selector, label, ...children) => el(selector, { role: "group", title: label, "aria-label": label }, children);

export const pileElement = () => byId("tray").querySelector(".pile");
export const discardsElement = () => byId("tray").querySelector(".discards");
export const handElements = () => [...byId("tray").querySelectorAll(".held")];

export function showScores(frame) {
  const { view, facts } = frame;
  showPlayers(frame, (seat) => [
    labelled("b.score", plain("plumbs.table.points", { points: facts.scores[seat - 1] }), facts.scores[seat - 1]),
    labelled("span.hand-size", plain("plumbs.table.cards", { count: view.hand_sizes[seat - 1] }), view.hand_sizes[seat - 1]),
    view.padlocks[seat - 1] && labelled("span.padlocked", plain("plumbs.card.padlock"), picture("padlock")),
  ]);
}

/** A dot for each card that may be kept, and a warning for each one over. */
function limit({ view, facts }, most) {
  const label = plain("plumbs.table.limit", { count: view.hand.length, hand: most });
  const dots = Array.from({ length: most }, (_, index) => el(index < view.hand.length ? "i.full" : "i"));
  return labelled(".limit", label, dots, facts.too_many > 0 && el("b", {}, `+${facts.too_many}`));
}

/** Its letters shrink until its longest word fits. */
const caption = (name) => el("small", { "--letters": Math.max(...name.split(" ").map((word) => word.length)) }, el("span", {}, name));

export function drawTray(frame, cards, layout) {
  const { view } = frame;
  const top = view.discards.at(-1);
  const goal = layout.goals[view.mode];
  const hand = view.player ? view.hand : frame.revealed?.hands[frame.mover - 1] ?? [];
  const held = hand.map((card) => labelled(".held", cards.describe(card), cards.drawing(card),
    (card.type !== "pipe" || cards.isOwn(card)) && caption(cards.name(card))));
  const backs = view.player || frame.revealed || !frame.mover ? 0 : view.hand_sizes[frame.mover - 1];
  fill(byId("tray"),
    el(".piles", {},
      labelled(".pile", plain("plumbs.table.pile", { count: view.pile_size }), view.pile_size > 0 && picture("card-back", "card"), el("b", {}, view.pile_size)),
      labelled(".discards", plain("plumbs.table.discards", { count: view.discards.length }), top && cards.drawing(top))),
    el(".status", {},
      goal && el("b.round-goal", {}, plain("plumbs.pad.round", { number: view.round }), picture("crown"), goal),
      view.turns_left > 0 && el("b.final", {}, plain("plumbs.table.last_turn")),
      view.player && limit(frame, layout.numbers.hand)),
    el(".hand", { "--cards": held.length + backs }, held, Array.from({ length: backs }, () => el(".held", {}, picture("card-back", "card")))));
}
