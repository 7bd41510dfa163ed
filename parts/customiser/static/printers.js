// The list of printers, which narrows as its search box is typed in.

import { byId, el, fill, settings } from "/shared/dom.js";
import { changed, read, write } from "./form.js";
import { setChanger } from "./looks.js";
import { say } from "./words.js";

const [box, list] = [byId("printer"), byId("printers")];
const squeezed = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}+]/gu, "");
const CHANGER_WORDS = new RegExp(settings.changerWords, "gi");
const model = (text) => text.replace(CHANGER_WORDS, "");
export const namesChanger = (text) => model(text) !== text;
const shownName = () => settings.printers.find(({ id }) => id === read("printer"))?.name ?? read("printer");
let found = [];
let marked = -1;
/** Whether the arrow keys put the mark where it is, so that leaving the box chooses it. */
let isMarkMoved = false;

export function showPrinter() {
  if (list.hidden) box.value = shownName();
}

function matching(text) {
  const words = text.split(/\s+/).map(squeezed);
  const isExact = (printer) => squeezed(printer.name).endsWith(squeezed(text));
  const all = settings.printers.filter((printer) => words.every((word) => squeezed(printer.words).includes(word)));
  return all.sort((one, other) => isExact(other) - isExact(one));
}

function mark(index) {
  marked = index;
  [...list.children].forEach((row, place) => row.setAttribute("aria-selected", place === index));
  box.setAttribute("aria-activedescendant", found[index] ? list.children[index].id : "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

function open(text) {
  found = matching(model(text));
  // Halfway through the word, "P1S Com" is still that printer.
  if (!found.length) found = matching(text.replace(/\s(c|co|com|comb|a|am|m|mm|w|wi|wit|with\s*a?m?)$/i, ""));
  isMarkMoved = false;
  const rows = found.map(({ id, name, bed }) =>
    el("li", { id: `printer-${id}`, role: "option", onclick: () => close(id) }, name, el("small", {}, namesChanger(text) ? say("form.changer.with") : bed)));
  fill(list, rows.length ? rows : el("li.none", { role: "option", "aria-disabled": true }, say("form.printer.not_listed")));
  list.hidden = false;
  box.setAttribute("aria-expanded", true);
  list.scrollIntoView({ block: "nearest" });
  mark(text.trim() ? 0 : found.findIndex(({ name }) => name === box.value));
}

function close(printer, text = box.value) {
  list.hidden = true;
  box.setAttribute("aria-expanded", false);
  if (printer !== read("printer") || namesChanger(text)) {
    write("printer", printer);
    if (namesChanger(text)) setChanger(true);
    else if (settings.printers.some(({ id, takesChanger }) => id === printer && !takesChanger)) setChanger(false);
    changed("printer");
  }
  showPrinter();
}

/** Words that are only a part of a name may mean another machine, so the server reads or refuses them. */
function typed() {
  if (isMarkMoved && found[marked]) return found[marked].id;
  if (box.value === shownName()) return read("printer");
  return found.length === 1 && squeezed(found[0].name).endsWith(squeezed(model(box.value))) ? found[0].id : box.value.trim();
}

box.onfocus = () => box.select();
box.onclick = () => list.hidden && open("");
box.onblur = () => list.hidden || close(typed());
box.oninput = (event) => {
  event.stopPropagation();
  open(box.value);
};
box.onkeydown = (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && list.hidden) open("");
  else if (step) mark(Math.min(Math.max(marked + step, 0), found.length - 1));
  else if (list.hidden) return;
  else if (event.key === "Enter") close(found[marked]?.id ?? typed());
  else if (event.key === "Escape") close(read("printer"), "");
  else return;
  isMarkMoved = Boolean(step);
  event.preventDefault();
};
// The box keeps the focus while the list is clicked or scrolled.
list.onmousedown = (event) => event.preventDefault();
