// A note of what the others did while a player was looking away.

import { button, byId, el } from "/shared/dom.js";
import { plain } from "/shared/words.js";

/**
 * Lays the note over the table. It goes with the offers, so the first tap on a card removes it.
 * @param {{face: Element, words: (Element | false)[]}[]} steps Oldest first.
 */
export function showNews(steps) {
  if (!steps.length) return;
  const rows = steps.map(({ face, words }) => el("li", {}, face, el("p", {}, words)));
  const note = el(".news.mark", { role: "status" },
    el("h2", {}, plain("plumbs.table.news")),
    button(".round", "close", plain("table.close"), () => note.remove()),
    el("ul", { tabIndex: 0 }, rows));
  byId("stage")?.append(note);
}
