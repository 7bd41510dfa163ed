// Why the settings are refused: at the field that is wrong, at the one whose edit brought it about,
// and beside the download button.

import { byId, el, fill } from "/shared/dom.js";
import { dropFile } from "./files.js";
import { changed, fieldOf, fields, write } from "./form.js";
import { say } from "./words.js";

/** For each message since the last good settings, the setting whose edit first brought it. */
const causes = new Map();

function mendButton({ setting, value, label }) {
  const onclick = ({ target }) => {
    // The button is about to go, and the focus would be lost with it.
    (target.closest(".field") ?? byId("status")).focus({ preventScroll: true });
    dropFile(setting);
    write(setting, value);
    for (const part of fieldOf(setting).querySelectorAll(`[type=hidden][name^="${setting}."]`)) part.value = "";
    changed(setting);
  };
  return el("button.mend", { type: "button", onclick }, label);
}

function chooseButton(setting) {
  const onclick = () => fieldOf(setting).querySelector(".choose").click();
  return el("button.again", { type: "button", onclick }, say("form.file.choose_again"));
}

/** `edited` are the settings that have changed since the last answer, the latest last. */
export function showRefusals({ errors = {}, mends = {}, lost = [] }, edited) {
  const refusals = Object.entries(errors);
  const isNew = refusals.some(([, message]) => !causes.has(message));
  if (!refusals.length) causes.clear();
  for (const [setting, message] of refusals) {
    if (!causes.has(message)) causes.set(message, edited.includes(setting) ? setting : edited.at(-1));
  }
  const shown = ([setting, message]) =>
    el("p", {}, el("span", {}, message), lost.includes(setting) && chooseButton(setting), (mends[setting] ?? []).map(mendButton));
  for (const field of fields) {
    const { setting } = field.dataset;
    const own = refusals.filter(([wrong, message]) => [wrong, causes.get(message)].includes(setting));
    fill(field.querySelector(".error"), own.map(shown));
    for (const control of field.querySelectorAll("[aria-describedby]")) control.ariaInvalid = own.length > 0;
    if (own.length && isNew) field.closest("details")?.setAttribute("open", "");
  }
  fill(byId("form-error"), refusals.map(shown));
  const [wrong, message] = refusals.at(-1) ?? [];
  if (isNew) fieldOf(causes.get(message) ?? wrong)?.querySelector(".error").scrollIntoView({ block: "nearest" });
}

/** A failure that is not the settings' fault. */
export function showTrouble(message, retry) {
  if (byId("retry")?.previousSibling.textContent !== message) {
    const button = el("button.mend", { type: "button", id: "retry" }, say("form.retry"));
    fill(byId("form-error"), el("p", {}, el("span", {}, message), button));
  }
  byId("retry").onclick = retry;
}

for (const target of [...fields, byId("status")]) target.tabIndex = -1;
