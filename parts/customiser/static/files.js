// The user's own font or deck. Its content goes to the server, which answers with a token.

import { settings } from "/shared/dom.js";
import { changed, fieldOf, fields, read, write } from "./form.js";
import { say } from "./words.js";

/** By setting: `{name, token, content}`. A file that a bookmark names has only its name. */
export const files = new Map();
const takers = fields.filter((field) => field.querySelector(".upload"));

const chosenFiles = () => [...files].filter(([setting]) => !fieldOf(setting).hidden);
export const dropFile = (setting) => files.delete(setting);

/** With a token, the server may have been started with this very file. */
export function askFor(setting, name, token) {
  if (takers.includes(fieldOf(setting))) files.set(setting, { name, token });
}

export function tooLargeFiles() {
  const limit = settings.largestFile / 1e6;
  const large = chosenFiles().filter(([, file]) => file.size > settings.largestFile);
  return Object.fromEntries(large.map(([setting, file]) => [setting, say("form.file.too_large", { name: file.name, limit })]));
}

/** For a request. Files that the server does not have yet are sent first. */
export async function sentFiles() {
  const sent = {};
  for (const [setting, file] of chosenFiles()) {
    if (file.content && !file.token) {
      const response = await fetch(`/file?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file.content });
      file.token = (await response.json()).token;
    }
    sent[setting] = { name: file.name, token: file.token };
  }
  return sent;
}

/** A restarted server has lost them. True if any of them can be sent again. */
export function forgetTokens(lost = []) {
  const held = lost.map((setting) => files.get(setting)).filter((file) => file?.content);
  for (const file of held) file.token = undefined;
  return held.length > 0;
}

export function showFiles() {
  for (const field of takers) {
    const { setting } = field.dataset;
    if (read(setting)) dropFile(setting);
    field.querySelector(".file-name").textContent = files.get(setting)?.name ?? "";
    field.querySelector(".remove").hidden = !files.has(setting);
    const fontName = field.querySelector(".font-name");
    if (fontName) fontName.placeholder = say(files.has(setting) ? "form.font.from_file" : "form.font.usual");
  }
}

for (const field of takers) {
  const { setting } = field.dataset;
  const picker = field.querySelector("[type=file]");
  field.querySelector(".choose").onclick = () => picker.click();
  field.querySelector(".remove").onclick = () => {
    dropFile(setting);
    field.querySelector(".choose").focus();
    changed(setting);
  };
  picker.oninput = (event) => event.stopPropagation();
  picker.onchange = async () => {
    const [file] = picker.files;
    if (!file) return;
    // A copy, since a browser refuses to read a file again once it has been edited.
    const content = file.size <= settings.largestFile && (await file.arrayBuffer().catch(() => null));
    files.set(setting, { name: file.name, size: file.size, content });
    write(setting, "");
    // So that the same file can be chosen again.
    picker.value = "";
    changed(setting);
  };
}
