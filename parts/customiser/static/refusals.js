// Why the settings are refused: at the field that is wrong, and beside the download button.

import { byId, el, fill } from "/shared/dom.js";
import { dropFile } from "./files.js";
import { changed, fieldOf, fields, write } from "./form.js";
import { say } from "./words.js";

/** The messages that are shown. A new one unfolds its field. */
let known = new Set();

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

export function showRefusals({ errors = {}, mends = {}, lost = [] }) {
  const refusals = Object.entries(errors);
  const shown = ([setting, message]) =>
    el("p", {}, el("span", {}, message), lost.includes(setting) && chooseButton(setting), (mends[setting] ?? []).map(mendButton));
  fill(byId("form-error"), refusals.map(shown));
  for (const field of fields) {
    const own = refusals.filter(([wrong]) => wrong === field.dataset.setting);
    fill(field.querySelector(".error"), own.map(shown));
    for (const control of field.querySelectorAll("[aria-describedby]")) control.ariaInvalid = own.length > 0;
    if (!own.some(([, message]) => !known.has(message))) continue;
    field.closest("details")?.setAttribute("open", "");
    // The field that is being typed in must not scroll away.
    const active = document.activeElement.closest(".field");
    if (!active || active === field) field.querySelector(".error").scrollIntoView({ block: "nearest" });
  }
  known = new Set(Object.values(errors));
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
