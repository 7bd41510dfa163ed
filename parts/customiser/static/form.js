// The form's controls. Each has a name, `setting` or `setting.part`, and holds text.

import { byId, settings } from "/shared/dom.js";
import { say } from "./words.js";

export const form = byId("form");
export const fields = [...form.querySelectorAll(".field")];
export const fieldOf = (setting) => fields.find((field) => field.dataset.setting === setting);
const controlsOf = (name) => [...form.querySelectorAll("[name]")].filter((control) => control.name === name);
const isTicked = (control) => ["checkbox", "radio"].includes(control.type);

/** Choices from an address that no control offers. They are sent, so that they are refused by name. */
const strays = new Map();

/** Ticked boxes of one name are joined by commas. */
export function read(name) {
  const holding = controlsOf(name).filter((control) => !isTicked(control) || control.checked);
  return strays.get(name) ?? holding.map((control) => control.value).join(",");
}

export function write(name, text) {
  const controls = controlsOf(name);
  for (const control of controls) {
    if (isTicked(control)) control.checked = text.split(",").includes(control.value);
    else control.value = text;
  }
  strays.delete(name);
  const isChoice = controls.some((control) => isTicked(control) || control.options);
  if (isChoice && read(name) !== text) strays.set(name, text);
}

/** Tells the page of a change that was not typed. */
export function changed(setting) {
  fieldOf(setting).dispatchEvent(new Event("input", { bubbles: true }));
}

/** Each name and its text, less the fields of the other game. */
function formState() {
  const names = Object.keys(settings.defaults).filter((name) => !fieldOf(name.split(".")[0]).hidden);
  return new Map(names.map((name) => [name, read(name)]));
}

/** For the server. An empty field is left out, unless its default is a value that it would show. */
export function typedSettings() {
  const values = {};
  for (const [name, text] of formState()) {
    const [setting, part] = name.split(".");
    if (fieldOf(setting).matches(".switch")) values[setting] = text || "false";
    else if (read(`${setting}.blank`)) values[setting] = "";
    else if (!text.trim() && !(settings.defaults[name] && fieldOf(setting).matches(".number, .choices"))) continue;
    else values[setting] = part ? { ...values[setting], [part]: text } : text;
  }
  return values;
}

/** What an edit does to the controls that are tied to its own. */
export function followEdit(target) {
  const { setting } = target.closest(".field").dataset;
  strays.delete(setting);
  if (target.type === "range") write(setting, target.value);
  if (target.dataset.preset) write(setting, target.checked ? target.dataset.preset : settings.defaults[setting]);
  if (setting === "printer" && read("printer")) write("bed", "");
  if (setting === "bed" && read("bed")) write("printer", "");
}

export function showForm() {
  const title = settings.titles[read("game")] ?? "";
  byId("heading").textContent = title;
  document.title = say("form.title", { game: title });
  for (const field of fields) {
    const { setting, game, needs, neededValue } = field.dataset;
    field.hidden = !["", read("game")].includes(game) || Boolean(needs && read(needs) !== neededValue);
    const number = parseFloat(read(setting).replace(",", "."));
    const [slider, preset, text] = ["[type=range]", "[data-preset]", "textarea"].map((it) => field.querySelector(it));
    if (slider && Number.isFinite(number)) slider.value = number;
    if (preset) preset.checked = number === Number(preset.dataset.preset);
    if (text) Object.assign(text, { placeholder: title, disabled: Boolean(read(`${setting}.blank`)) });
  }
  for (const swatch of form.querySelectorAll("[data-color]")) {
    swatch.style.background = read(`shade.${swatch.dataset.color}`);
  }
}
