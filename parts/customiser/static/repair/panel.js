// Repairing the open kit: a lost piece, a joint that is too tight or too loose, and the fit test.

import { el, fill } from "/shared/dom.js";
import { element, refill, save, spoolList } from "../elements.js";
import { changed, read, write } from "../form.js";
import { say } from "../words.js";
import { kit } from "./opening.js";
import { onTap } from "./picking.js";

/** @typedef {{label: string, parts: string[]}} Choice */
/** @typedef {{label: string, clearance: number}} Step */
/**
 * A piece, or with `steps` and `advice` by symptom, a joint.
 * @typedef {{id: string, label: string, picture: string, question: string, choices: Choice[], shows?: string[],
 *   steps?: Record<string, Step[]>, advice?: Record<string, string>}} Offer
 */
/** @typedef {{name: string, data: string}} Download */
/** @typedef {import("../print-list.js").Plate & {files: Download[]}} Plate */
/** @typedef {{picture: string, reading: string, clearances: number[]}} FitTest */

const SYMPTOMS = { tight: say("form.joints.tight"), loose: say("form.joints.loose") };

/** @type {(route: string, more?: object) => Promise<any>} It shows any error itself. */
let ask;
/** @type {() => void} */
let onFormShown;
/** @type {Record<string, Offer[]>} By the id of their section. */
let offers = {};
/** Whether there is a kit to repair, and whether `offers` are for it. */
const known = { isGood: false, hasOffers: false };
/** @type {{offer?: Offer, choice?: Choice, symptom?: string, step?: Step}} */
let picked = {};
/** @type {FitTest | undefined} From the last settings that worked. */
let latestFitTest;
/** Counts the changes and the requests for offers, so that an answer to an earlier one is dropped. */
let round = 0;

/**
 * @template T
 * @param {string} id
 * @param {string} question
 * @param {[string, T][]} answers Each one's label and value.
 * @param {T | undefined} given
 * @param {(value: T) => void} choose
 * @returns {HTMLElement}
 */
function buttons(id, question, answers, given, choose) {
  const row = answers.map(([label, value], index) =>
    el("button", { type: "button", id: `${id}-${index}`, "aria-pressed": value === given, onclick: () => choose(value) }, label));
  return el("div.question", { role: "group", "aria-label": question }, question && el("p", {}, question), el("div.row", {}, row));
}

/** @param {Download} file */
function saveFile({ name, data }) {
  save(new Blob([Uint8Array.from(atob(data), (character) => character.charCodeAt(0))]), name);
}

/**
 * @param {Plate} plate Its first file is the plate, and the others are its parts' STLs.
 * @returns {HTMLElement}
 */
function plateCard({ label, spools, cost, files }) {
  const downloads = files.map((file, index) =>
    el(index ? "button" : "button.main", { type: "button", value: file.name, onclick: () => saveFile(file) },
      index ? file.name : say("form.spare.download", { name: file.name })));
  return el("div.spare", {}, el("b", {}, label), spoolList(spools), el("p.cost", {}, cost), el("div.row", {}, downloads));
}

/**
 * @param {HTMLElement} place
 * @param {{parts: string[], clearance?: string}} request
 */
async function showSpare(place, request) {
  const waiting = el("p.help", { "aria-busy": true }, say("form.status.modelling"));
  fill(place, waiting);
  /** @type {{plates?: Plate[], warnings?: string[]}} */
  const { plates = [], warnings = [] } = await ask("/spare", request);
  // Another choice, or a change of the kit, has emptied the place meanwhile.
  if (!waiting.isConnected) return;
  fill(place, warnings.map((text) => el("div.notes", {}, el("p", {}, text))), plates.map(plateCard));
  place.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Offer} offer
 * @returns {unknown[]} Those of its questions that apply, as far as they are answered.
 */
function questions({ question, choices, steps, advice }) {
  const { choice, symptom, step } = picked;
  const amounts = symptom && !advice?.[symptom] ? (steps?.[symptom] ?? []) : [];
  return [
    choices.length > 1 && buttons("which", question, choices.map((it) => [it.label, it]), choice, (it) => pick({ ...picked, choice: it })),
    steps && buttons("symptom", say("form.joints.symptom"), Object.entries(SYMPTOMS).map(([key, label]) => [label, key]), symptom,
      (it) => pick({ ...picked, symptom: it, step: steps[it][1] ?? steps[it][0] })),
    amounts.length > 1 && buttons("step", say("form.joints.how_much"), amounts.map((it) => [it.label, it]), step, (it) => pick({ ...picked, step: it })),
  ].filter(Boolean);
}

/** @param {typeof picked} now Once every question has its answer, the spare is made. */
function pick(now) {
  picked = now;
  const { offer, choice, symptom, step } = picked;
  for (const section of ["pieces", "joints"]) {
    const listed = offers[section] ?? [];
    const tiles = listed.map((it) =>
      el("button.tile", { type: "button", id: `${section}-${it.id}`, "aria-pressed": it === offer, onclick: () => pickOffer(it) },
        el("img", { src: it.picture, alt: "" }), it.label));
    refill(element(`${section}-tiles`), tiles);
    const [asked, result] = [element(`${section}-questions`), fill(element(`${section}-result`))];
    const focused = asked.contains(document.activeElement) && document.activeElement?.id;
    fill(asked, offer && listed.includes(offer) && questions(offer));
    if (focused) document.getElementById(focused)?.focus();
    if (!offer || !listed.includes(offer)) continue;
    element(section).setAttribute("open", "");
    const advice = symptom && offer.advice?.[symptom];
    if (advice) fill(result, el("div.notes", {}, el("p", {}, advice)));
    else if (choice && (step || !offer.steps)) showSpare(result, { parts: choice.parts, clearance: step && String(step.clearance) });
    result.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Offer} offer Look-alikes are not told apart by a tap, so its question is still asked. */
function pickOffer(offer) {
  pick({ offer, choice: offer.question ? undefined : offer.choices[0] });
}

/** The pictures take a moment, so they are asked for only while they can be seen. */
async function loadOffers() {
  if (known.hasOffers || !known.isGood || !kit.name || element("repair").hidden) return;
  const own = ++round;
  element("repairs").ariaBusy = "true";
  const answer = await ask("/repairs");
  if (own !== round) return;
  element("repairs").ariaBusy = "false";
  known.hasOffers = Boolean(answer.pieces);
  offers = answer;
  pick({});
}

/** @param {FitTest} test */
function showFitTest({ picture, reading, clearances }) {
  element("fit-test-picture").setAttribute("src", picture);
  element("fit-test-reading").textContent = reading;
  const choose = (/** @type {number} */ clearance) => {
    write("clearance", String(clearance));
    changed("clearance");
  };
  const given = Number(read("clearance").replace(",", "."));
  refill(element("fit-test-numbers"), [buttons("fit", say("form.fit.number"), clearances.map((it) => [String(it), it]), given, choose)]);
}

/** @param {"form" | "repair"} mode The id of the side to show. */
export function showMode(mode) {
  for (const side of ["form", "repair"]) {
    element(side).hidden = side !== mode;
    element(`show-${side}`).ariaPressed = String(side === mode);
  }
  if (mode === "form") onFormShown();
  else loadOffers();
}

/** The form has changed, and with it perhaps the kit. */
export function forgetRepairs() {
  round += 1;
  Object.assign(known, { isGood: false, hasOffers: false });
  element("repairs").hidden = !kit.name;
  offers = {};
  pick({});
  fill(element("fit-test-result"));
}

/** @param {{fitTest?: FitTest}} answer To the form as it is now. */
export function showRepairs({ fitTest }) {
  // A stored kit's spares do not follow the form, so they need no form that works.
  known.isGood = Boolean(fitTest || kit.token);
  latestFitTest = fitTest ?? latestFitTest;
  if (latestFitTest) showFitTest(latestFitTest);
  loadOffers();
}

/**
 * @param {import("./picking.js").Viewer} viewer
 * @param {typeof ask} asker
 * @param {() => void} formShown
 */
export function startRepairs(viewer, asker, formShown) {
  [ask, onFormShown] = [asker, formShown];
  element("show-form").onclick = () => showMode("form");
  element("show-repair").onclick = () => showMode("repair");
  element("get-fit-test").onclick = () => showSpare(element("fit-test-result"), { parts: ["fit-test"] });
  document.addEventListener("kitopened", () => showMode(kit.token || element("form").hidden ? "repair" : "form"));
  onTap(viewer, (part) => {
    const joint = offers.joints?.find((it) => it.choices.some(({ parts }) => parts.includes(part)));
    const offer = (element("joints").hasAttribute("open") && joint) || offers.pieces?.find((it) => it.shows?.includes(part));
    if (offer && !element("repair").hidden) pickOffer(offer);
  });
  showMode(kit.token ? "repair" : "form");
}
