// "Which spools do you have?": a chip for each filament, and what each chosen one prints.
// The hidden control `spools` holds the choice, as the command line would: `white,sky=#87ceeb`.

import { el, settings } from "/shared/dom.js";
import { element, refill, swatch } from "./elements.js";
import { changed, read, write } from "./form.js";
import { say } from "./words.js";

/** @typedef {import("./elements.js").Spool} Spool */
/** @typedef {Spool & {entry: string}} Chip `entry` is its part of the setting. */

/** A comma, a semicolon or an equals sign with no shade after it would change the list. */
const VALID_NAME = /^(?=[^=]*[\p{L}\p{N}])[^,;=]+(?<shade>=\s*#?[\da-f]{3,8})?$/iu;
const opener = element("spool-other");
const nameBox = /** @type {HTMLInputElement} */ (element("spool-name"));
const shadeBox = /** @type {HTMLInputElement} */ (element("spool-shade"));

/**
 * By name. One of the user's own stays when it is switched off, so that a slip loses nothing.
 * @type {Map<string, Chip>}
 */
const chips = new Map(settings.spools.map((/** @type {Spool} */ it) => [it.name, { ...it, entry: it.name }]));

/**
 * @param {string} typed A name, or an entry of the setting.
 * @returns {string} The name as the server compares it, for which "ß" is "ss".
 */
export function spoolName(typed) {
  const folded = typed.split("=")[0].normalize("NFKC").toUpperCase().toLowerCase().replaceAll("ς", "σ");
  return (folded.match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** @returns {string[]} */
function entries() {
  /** @type {string} */
  const text = read("spools");
  return text.split(/[,;]/).map((entry) => entry.trim()).filter(Boolean);
}

/**
 * @param {string} entry
 * @returns {Chip} A new one if the entry came from the address, a fix, or the user's own name.
 */
function chipFor(entry) {
  const [typed, shade] = entry.split("=");
  const name = spoolName(entry);
  const known = chips.get(name);
  const label = known?.label ?? typed.charAt(0).toUpperCase() + typed.slice(1);
  const chip = { name, entry, label, shade: shade ?? known?.shade ?? typed };
  chips.set(name, chip);
  return chip;
}

/** @returns {Spool[]} */
export function chosenSpools() {
  return entries().map(chipFor);
}

/**
 * @param {string} entry
 * @param {boolean} isChosen
 */
function choose(entry, isChosen) {
  const others = entries().filter((it) => spoolName(it) !== spoolName(entry));
  write("spools", [...others, ...(isChosen ? [entry] : [])].join(","));
  changed("spools");
}

/** Draws the chips from the setting. */
export function showSpools() {
  const chosen = chosenSpools().map(({ name }) => name);
  const buttons = [...chips.values()].map(({ name, entry, label, shade }) => {
    const isChosen = chosen.includes(name);
    const properties = { type: "button", id: `chip-${name}`, value: entry, "aria-pressed": isChosen };
    return el("button.chip", { ...properties, onclick: () => choose(entry, !isChosen) }, swatch(shade), label);
  });
  refill(element("spool-chips"), buttons);
}

/** @param {(Spool & {prints: string})[]} [uses] None if the settings were refused. */
export function showSpoolUses(uses = []) {
  for (const { name, shade } of uses) Object.assign(chips.get(name) ?? {}, { shade });
  showSpools();
  const rows = uses.flatMap(({ label, shade, prints }) => [el("dt", {}, swatch(shade), label), el("dd", {}, prints)]);
  refill(element("spool-uses"), rows);
}

/** Whether the user has set the shade, which then counts for more than the name. */
let isShadeChosen = false;

/** @param {boolean} isOpen */
function showOwnSpool(isOpen) {
  element("own-spool").hidden = !isOpen;
  element("spool-name-error").textContent = nameBox.value = "";
  isShadeChosen = false;
  opener.ariaExpanded = String(isOpen);
  (isOpen ? nameBox : opener).focus();
}

/** @returns {Promise<string | null>} The shade that the typed name stands for, which is also shown. */
async function shadeOfName() {
  const name = nameBox.value;
  const answer = fetch(`/shade?${new URLSearchParams({ name })}`).then((response) => response.json());
  const { shade } = await answer.catch(() => ({ shade: null }));
  if (shade && name === nameBox.value && !isShadeChosen) shadeBox.value = shade;
  return shade;
}

/** A name that tells no colour is never given a guessed one. */
async function addOwnSpool() {
  const name = nameBox.value.normalize("NFC").trim();
  const parts = VALID_NAME.exec(name)?.groups;
  if (!parts) {
    element("spool-name-error").textContent = say("form.spools.bad_name");
    nameBox.focus();
  } else if (parts.shade || isShadeChosen || (await shadeOfName())) {
    choose(isShadeChosen && !parts.shade ? `${name}=${shadeBox.value}` : name, true);
    showOwnSpool(false);
  } else {
    element("spool-name-error").textContent = say("form.spools.which_shade", { name });
    shadeBox.focus();
  }
}

opener.onclick = () => showOwnSpool(element("own-spool").hidden);
element("spool-add").onclick = addOwnSpool;
// Nothing has changed until the spool is added.
element("own-spool").oninput = (event) => event.stopPropagation();
nameBox.oninput = shadeOfName;
shadeBox.oninput = () => (isShadeChosen = true);
nameBox.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  addOwnSpool();
});
