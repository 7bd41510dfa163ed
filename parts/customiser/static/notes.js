// What the server noticed while it read the user's files, shown at each file's field.

import { el, fill } from "/shared/dom.js";

/**
 * @param {Record<string, string[]>} notes By setting.
 */
export function showNotes(notes = {}) {
  for (const list of document.querySelectorAll(".field .notes")) {
    const texts = notes[list.id.replace(/-notes$/, "")] ?? [];
    // A screen reader would read out the same notes again after every change.
    if (list.textContent === texts.join("")) continue;
    fill(list, texts.map((text) => el("p", {}, text)));
    if (texts.length) list.closest("details")?.setAttribute("open", "");
  }
}
