// A card's picture and its name.

import { el, picture } from "/shared/dom.js";
import { colorName, plain } from "/shared/words.js";

export function createCards(layout) {
  const isOwn = (card) => layout.own_names.includes(card.name);

  function drawing(card, joints) {
    if (card.type !== "pipe") return picture(card.type, "card");
    return picture(`${card.color}-${joints ?? layout.joints[card.shape]}-${card.points}`, "card");
  }

  function name(card) {
    if (isOwn(card)) return card.name;
    if (card.type !== "pipe") return plain(`plumbs.card.${card.type}`);
    return `${colorName(card.color)} · ${plain(`plumbs.shape.${card.shape}`)}`;
  }

  const sides = (joints) => [...joints].map((side) => plain(`plumbs.table.side.${side}`)).join(", ");

  /** All that a screen reader needs; with `joints`, also how it lies. */
  function describe(card, joints) {
    const worth = card.type === "pipe" && plain("plumbs.table.points", { points: card.points });
    return [name(card), worth, joints && sides(joints)].filter(Boolean).join(", ");
  }

  /** To stand in a line of text. */
  const chip = (card) => el("b.card-chip", {}, drawing(card), name(card));

  return { drawing, name, describe, chip, isOwn };
}
