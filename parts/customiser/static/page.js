// Asks the server about each change, and shows its answer.

import { byId, settings } from "/shared/dom.js";
import { readAddress, writeAddress } from "./address.js";
import { showAssigned, useAssignable } from "./assign.js";
import { showPrintList } from "./print-list.js";
import "./drop.js";
import { save } from "./elements.js";
import { forgetTokens, sentFiles, showFiles, tooLargeFiles } from "./files.js";
import { followEdit, form, read, showForm, typedSettings, write } from "./form.js";
import { forgetCosts, showCosts, showLooks } from "./looks.js";
import { showMeasures } from "./measures.js";
import { showNotes } from "./notes.js";
import { showPrinter } from "./printers.js";
import { showRefusals, showTrouble } from "./refusals.js";
import { kit, showKit } from "./repair/opening.js";
import { forgetRepairs, showRepairs, startRepairs } from "./repair/panel.js";
import { showSpools, showSpoolUses } from "./spools.js";
import { showTeams } from "./teams.js";
import { say } from "./words.js";

const TYPING_PAUSE_MS = 200;
const RETRY_MS = 2000;
const NO_ANSWER = say("form.no_answer");

const viewer = (window.viewer = new Viewer(byId("viewer"), settings.words));
const downloads = [...document.querySelectorAll("[data-download]")];
/** `answer` is to the settings as they were after `answered` changes. */
const state = { changes: 0, answered: -1, answer: {}, asking: false, packing: false };

/** What `take` makes of a good response, or else `{errors, mends}` or `{trouble}`. */
async function post(route, more, take, mayResend = true) {
  const errors = tooLargeFiles();
  if (Object.keys(errors).length) return { errors };
  try {
    const body = JSON.stringify({ settings: typedSettings(), files: await sentFiles(), kit: kit.token, ...more });
    const response = await fetch(route, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    if (response.ok) return await take(response);
    const refusal = await response.json();
    if (response.status >= 500) return { trouble: refusal.errors[""] };
    return mayResend && forgetTokens(refusal.lost) ? post(route, more, take, false) : refusal;
  } catch {
    return { trouble: NO_ANSWER };
  }
}

const ask = (route, more) => post(route, more, (response) => response.json());

async function askForRepair(route, more) {
  const asked = state.changes;
  const answer = await ask(route, more);
  if (asked !== state.changes) return answer;
  if (answer.trouble) showTrouble(answer.trouble, retry);
  else showRefusals(answer.errors ? answer : state.answer);
  return answer;
}

function showLookCosts() {
  if (state.answer.totals && state.answered === state.changes) showCosts(ask);
}

function showStatus() {
  const { totals, errors, command } = state.answer;
  const isStale = state.answered !== state.changes;
  const isGood = Boolean(totals) && !isStale;
  byId("progress").hidden = !isStale && !state.packing;
  byId("viewer").ariaBusy = isStale;
  // A download asks with the form as it is then, so it need not wait for the view.
  for (const button of downloads) Object.assign(button, { disabled: !totals, ariaDisabled: state.packing });
  byId("totals").textContent = totals ?? "";
  document.body.classList.toggle("stale", isStale);
  byId("command").textContent = isGood ? command : "";
  let status = isGood && !byId("retry") ? `✓ ${say("form.status.good")}` : "";
  if (errors) status = say("form.status.wrong");
  if (errors && viewer.view) status += ` ${say("form.status.old_picture")}`;
  if (isStale) status = say("form.status.modelling");
  if (state.packing) status = say("form.status.packing");
  byId("status").textContent = status;
}

let timer;

function askAgainIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(refresh, milliseconds);
}

function showAnswer(answer) {
  state.answer = answer;
  if (answer.trouble) showTrouble(answer.trouble, retry);
  else showRefusals(answer);
  if (answer.trouble === NO_ANSWER) askAgainIn(RETRY_MS);
  showNotes(answer.notes);
  showMeasures(answer.measures);
  showTeams(answer.teams);
  if (answer.tabs) viewer.show(answer);
  if (answer.printer) write("printer", answer.printer);
  showPrinter();
  showSpoolUses(answer.spools);
  useAssignable(answer.assignable);
  showPrintList(answer, viewer);
  showRepairs(answer);
  showLookCosts();
}

function retry() {
  state.changes += 1;
  showStatus();
  refresh();
}

/** One request at a time, and an answer counts only if nothing has changed since it was asked. */
async function refresh() {
  writeAddress();
  if (state.asking) return;
  state.asking = true;
  let asked, answer;
  do {
    asked = state.changes;
    answer = await ask("/view", { loaded: viewer.loaded });
  } while (asked !== state.changes);
  Object.assign(state, { answered: asked, asking: false });
  clearTimeout(timer);
  writeAddress();
  showAnswer(answer);
  showStatus();
}

async function download(button) {
  if (state.packing) return;
  state.packing = true;
  showStatus();
  const game = read("game");
  const title = settings.titles[game].toLowerCase().replaceAll(" ", "-");
  const name = button.dataset.file.replace("GAME", game).replace("TITLE", title);
  const failure = await post(`/${button.dataset.download}`, {}, async (response) => save(await response.blob(), name));
  if (failure) {
    const why = failure.trouble ?? Object.values(failure.errors).join(" ");
    showTrouble(`${say("form.not_made", { name })} ${why}`, () => download(button));
  } else if (state.answer.totals) {
    showRefusals({});
  }
  state.packing = false;
  showStatus();
}

function showAll() {
  showKit();
  showForm();
  showMeasures();
  showLooks();
  forgetCosts();
  forgetRepairs();
  showFiles();
  showSpools();
  showAssigned();
  showPrinter();
  showStatus();
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target, isTrusted }) => {
  followEdit(target);
  state.changes += 1;
  showAll();
  // Safari limits how often the address may change, so typing and sliders wait for the pause.
  if (!isTrusted) writeAddress();
  askAgainIn(TYPING_PAUSE_MS);
};
for (const button of downloads) button.onclick = () => download(button);

readAddress();
showAll();
startRepairs(viewer, askForRepair, showLookCosts);
refresh();
