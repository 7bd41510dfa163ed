"use strict";

const TYPING_PAUSE_MS = 200;

const byId = (id) => document.getElementById(id);
const form = byId("settings");
const controls = [...form.querySelectorAll("[name]")];
const viewer = new Viewer(byId("viewer"));

/** Each control's name and its text; ticked boxes of one name are joined by commas. */
function formState() {
  const data = new FormData(form);
  return new Map(controls.map(({ name }) => [name, data.getAll(name).join(",").replaceAll("\r", "")]));
}

const initial = formState();

function readAddress() {
  const query = new URLSearchParams(location.search);
  for (const control of controls.filter(({ name }) => query.has(name))) {
    const value = query.get(control.name);
    if (control.type === "checkbox") {
      control.checked = value.split(",").includes(control.value);
      continue;
    }
    // An unknown choice is kept, so that it is refused by name and not silently dropped.
    if (control.options && ![...control.options].some((option) => option.value === value)) {
      control.add(new Option(value, value));
    }
    control.value = value;
  }
}

function writeAddress() {
  const query = new URLSearchParams([...formState()].filter(([name, value]) => value !== initial.get(name)));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
}

/** An empty field means the default, where the default is not a value that the field shows. */
function settings() {
  const values = {};
  for (const [name, value] of formState()) {
    const [setting, color] = name.split(".");
    const field = form.querySelector(`[data-setting="${setting}"]`);
    const needsValue = field.matches(".number, .choices") && !field.querySelector("[placeholder]");
    if (!field.hidden && field.matches(".switch")) values[setting] = value || "false";
    if (field.hidden || (!value.trim() && !needsValue)) continue;
    values[setting] = color ? { ...values[setting], [color]: value } : value;
  }
  return values;
}

function syncForm() {
  for (const field of form.querySelectorAll(".field")) {
    field.hidden = !["", form.elements.game.value].includes(field.dataset.game);
    const slider = field.querySelector("[type=range]");
    const typed = parseFloat(field.querySelector("input.number")?.value.replace(",", "."));
    if (slider && Number.isFinite(typed)) slider.value = typed;
  }
}

function showErrors(errors) {
  const unplaced = { ...errors };
  for (const field of form.querySelectorAll(".field")) {
    const message = field.hidden ? undefined : errors[field.dataset.setting];
    if (message) delete unplaced[field.dataset.setting];
    field.querySelector(".error").textContent = message ?? "";
    for (const control of field.querySelectorAll("[name]")) control.ariaInvalid = Boolean(message);
  }
  byId("form-error").textContent = Object.values(unplaced).join(" ");
}

/** The answer's body, or `{errors}`. */
async function post(route, body, read) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(body) });
    return await (response.ok ? read(response) : response.json());
  } catch {
    return { errors: { "": "The server does not answer. Is generate-parts --serve still running?" } };
  }
}

const state = { changes: 0, shown: -1, asking: false, packing: false, good: null, refused: false };

function showStatus() {
  const stale = state.shown !== state.changes;
  byId("progress").hidden = !stale && !state.packing;
  byId("viewer").ariaBusy = stale;
  byId("download").disabled = stale || state.refused;
  let status = `✓ ${state.good?.summary}; every mesh passed its checks`;
  if (state.refused) status = state.good ? "Showing the last settings that worked" : "";
  if (stale) status = "Modelling the parts…";
  if (state.packing) status = "Packing the kit…";
  byId("status").textContent = status;
}

function offer(link, blob) {
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(blob);
  return link;
}

/** One request at a time, and an answer counts only if nothing has changed since it was asked. */
async function refresh() {
  if (state.asking) return;
  state.asking = true;
  while (state.shown !== state.changes) {
    const asked = state.changes;
    const answer = await post("/view", { settings: settings(), loaded: [...viewer.meshes.keys()] }, (r) => r.json());
    if (asked !== state.changes) continue;
    state.shown = asked;
    state.refused = Boolean(answer.errors);
    showErrors(answer.errors ?? {});
    if (state.refused) continue;
    viewer.show(answer);
    state.good = { summary: answer.summary };
    byId("command").textContent = answer.command;
    offer(byId("toml"), new Blob([answer.toml], { type: "application/toml" }));
  }
  state.asking = false;
  showStatus();
}

let typing;
form.addEventListener("input", ({ target }) => {
  if (target.type === "range") target.nextElementSibling.value = target.value;
  const { printer, bed } = form.elements;
  if (target === printer) bed.value = "";
  if (target === bed) printer.value = "";
  state.changes += 1;
  syncForm();
  showStatus();
  clearTimeout(typing);
  typing = setTimeout(() => {
    writeAddress();
    refresh();
  }, TYPING_PAUSE_MS);
});
form.addEventListener("submit", (event) => event.preventDefault());

const zipLink = document.createElement("a");
byId("download").onclick = async () => {
  if (state.packing) return;
  state.packing = true;
  showStatus();
  zipLink.download = `${form.elements.game.value}-kit.zip`;
  const answer = await post("/kit", { settings: settings() }, (r) => r.blob());
  if (answer.errors) showErrors(answer.errors);
  else offer(zipLink, answer).click();
  state.packing = false;
  showStatus();
};

readAddress();
syncForm();
showStatus();
refresh();
