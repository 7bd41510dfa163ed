// "Open my kit": sends its zip, its folder or its settings file, and fills the form from the answer.

import { el, fill, settings } from "/shared/dom.js";
import { element } from "../elements.js";
import { askFor, files as ownFiles } from "../files.js";
import { changed, fieldOf, write } from "../form.js";
import { say } from "../words.js";

/** @typedef {[path: string, file: File]} Sent */

/** What is open. A settings file has a name, but no token, since the server keeps nothing of it. */
export const kit = { name: "", token: "" };
const limits = settings.kitLimits;

/**
 * @param {string[]} texts
 * @param {string} [kind] Their class.
 */
export function showKitMessages(texts, kind = "error") {
  const list = fill(element("kit-messages"), texts.map((text) => el("p", {}, text)));
  list.className = kind;
  if (texts.length) list.scrollIntoView({ block: "nearest" });
}

/** Its name, or else the kits that are offered. */
export function showKit() {
  element("kit-name").textContent = kit.name;
  element("open-kit").hidden = !kit.name;
  element("local-kits").hidden = Boolean(kit.name);
}

/** The form keeps its settings, and the parts come from today's models again. */
function close() {
  Object.assign(kit, { name: "", token: "" });
  showKitMessages([]);
}

/**
 * @param {string} name
 * @param {string} address
 * @param {FormData} [body]
 * @returns {Promise<void>}
 */
async function open(name, address, body) {
  showKitMessages([say("form.open.opening", { name })], "notes");
  const answer = await fetch(address, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ errors: { "": say("form.no_answer") } }));
  if (answer.errors) return showKitMessages([`${say("form.open.failed", { name })} ${answer.errors[""]}`]);
  for (const [control, text] of Object.entries(answer.form)) write(control, text);
  ownFiles.clear();
  for (const [setting, file] of Object.entries(answer.files)) askFor(setting, file.name, file.token);
  Object.assign(kit, { name, token: answer.token });
  showKitMessages(answer.notes, "notes");
  // Any field's change makes the page ask about the whole form.
  changed("style");
  document.dispatchEvent(new Event("kitopened"));
}

/**
 * @param {string} name
 * @param {Sent[]} sent
 * @returns {Promise<void> | void}
 */
function send(name, sent) {
  const needed = sent.filter(([path]) => !path.endsWith(limits.unneeded));
  if (needed.length > limits.files || needed.reduce((sum, [, file]) => sum + file.size, 0) > limits.size) {
    return showKitMessages([say("form.open.too_large", { name, files: limits.files, size: limits.size / 1e6 })]);
  }
  const body = new FormData();
  for (const [path, file] of needed) body.append("file", file, path);
  return open(name, "/open", body);
}

/** @param {File[]} files From a chooser, of files or of a folder. */
function sendFiles(files) {
  const sent = files.map((file) => /** @type {Sent} */ ([file.webkitRelativePath || file.name, file]));
  if (sent.length) send(sent[0][0].split("/")[0], sent);
}

/**
 * Adds an entry's files, and stops once there are too many, since it may be a whole disk.
 * @param {FileSystemEntry} entry
 * @param {Sent[]} found
 */
async function gather(entry, found) {
  if (found.length > limits.files || entry.name.endsWith(limits.unneeded)) return;
  if (entry.isFile) {
    const file = await new Promise((give, fail) => /** @type {FileSystemFileEntry} */ (entry).file(give, fail));
    found.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (let batch; (batch = await new Promise((give, fail) => reader.readEntries(give, fail))).length; ) {
    for (const child of batch) await gather(child, found);
  }
}

/**
 * @param {FileSystemEntry[]} entries
 * @param {File[]} files The same, where a folder cannot be looked into.
 * @returns {Promise<void>}
 */
export async function openDropped(entries, files) {
  if (!entries.some((entry) => entry.isDirectory)) return sendFiles(files);
  const [{ name }, found] = [entries[0], /** @type {Sent[]} */ ([])];
  try {
    for (const entry of entries) await gather(entry, found);
  } catch (error) {
    return showKitMessages([`${say("form.open.failed", { name })} ${error}`]);
  }
  return send(name, found);
}

for (const kind of ["file", "folder"]) {
  const picker = /** @type {HTMLInputElement} */ (element(`kit-${kind}`));
  element(`choose-kit-${kind}`).onclick = () => picker.click();
  picker.onchange = () => {
    sendFiles([...(picker.files ?? [])]);
    // So that the same one can be chosen again.
    picker.value = "";
  };
}

fill(element("local-kits"), Object.entries(settings.localKits).map(([game, folder]) =>
  el("p", {},
    el("span", {}, say("form.open.found", { game: settings.titles[game], folder })),
    el("button", { type: "button", onclick: () => open(folder, `/open?local=${game}`) }, say("form.open.it")))));

element("close-kit").onclick = () => {
  close();
  changed("style");
};
// The kit's shapes are of no use to another game.
fieldOf("game")?.addEventListener("input", close);
