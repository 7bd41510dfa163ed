// Keeps the page in step with the server: one request at a time, each shown before the next.

import { createTable } from "../game/table.js";
import { closePanel, coverUntilAsked, isPanelOpen, notify, openPanel, say, teaching } from "./coach.js";
import { button, byId, el, fill, picture, settings, usePictures } from "./dom.js";
import { reviewControls, saveAs, showEnding } from "./ending.js";
import { chosenLanguage, rememberLanguage } from "./language.js";
import { showLobby } from "./lobby.js";
import { focusOffer, withdrawOffers } from "./offers.js";
import { avatar, nameOf, peopleOf, seatPlayers } from "./players.js";
import { keepHintPrivate } from "./private_hint.js";
import { OutOfStep, Unreachable, get, post } from "./server.js";
import { giveKeysTo } from "./sheet_keys.js";
import { play, sound } from "./sounds.js";
import { language, plain, rich, useLanguage } from "./words.js";

const PULSE = 1000;
const NOTICE = 10000;

/** The server's last word. Before a game has started it has no `view`. */
let frame = { ticket: "" };
let table, botTimer, lastMover;
/** `lobby`, `table` or `review`. */
let screen = "lobby";
let queue = Promise.resolve();
let waiting = 0;
let isLost = false;
let isInInterlude = false;

function enqueue(task) {
  waiting += 1;
  document.body.dataset.busy = true;
  queue = queue.then(task).catch(recover).catch(loseTouch).finally(() => {
    waiting -= 1;
    document.body.dataset.busy = waiting > 0;
  });
}

async function recover(error) {
  if (error instanceof Unreachable) throw error;
  if (!(error instanceof OutOfStep)) {
    console.error(error);
    notify(plain("table.failed", { reason: error.message }));
    setTimeout(() => isLost || notify(null), NOTICE);
    if (screen === "lobby") return;
  }
  await catchUp();
}

function loseTouch(error) {
  if (!(error instanceof Unreachable)) console.error(error);
  if (!isLost) notify(plain("table.lost"));
  isLost = true;
}

/** What every request says of where this page stands. */
function standing() {
  const { ticket, state, seen, viewer, mover } = frame;
  return { ticket, state: state ?? 0, seen: seen ?? 0, viewer: viewer ?? 0, seat: mover ?? 0 };
}

/** The request is made up now, so that a second tap is stale by the time it is sent. */
function send(path, fields = {}) {
  const request = { ...standing(), ...fields };
  clearTimeout(botTimer);
  withdrawOffers();
  enqueue(async () => present(await post(path, request)));
}

async function catchUp() {
  let next = await post("state", { ...standing(), viewer: 0 });
  // The server was restarted under a game that it had saved.
  if (next.left_off && screen === "table") next = await post("resume", { ticket: next.ticket });
  await present(next);
}

async function present(next) {
  const before = frame;
  const isNew = next.ticket !== before.ticket;
  if (isInInterlude && !isNew && next.state === before.state) return;
  clearTimeout(botTimer);
  withdrawOffers();
  if (isNew) {
    const { pictures, layout } = await get("looks");
    usePictures(pictures);
    table?.leave();
    table = createTable({ layout, act, secret, withHint });
  }
  frame = next;
  if (!frame.view) return goHome();
  offerSkip();
  // Only the rule sheet stays open while the game moves on.
  if (isNew || !byId("panel").matches(".rules")) closePanel();
  if (isNew || screen !== "table") {
    sitDown();
  } else {
    allowHint(false);
    await table.animate(before, frame);
    table.draw(frame);
    if (frame.end && !before.end) finish();
  }
  isInInterlude = table.interlude(frame, settle);
  if (!isInInterlude) settle();
}

function show(name) {
  screen = document.body.dataset.screen = name;
  byId("lobby").hidden = name !== "lobby";
  byId("game").hidden = name === "lobby";
}

function sitDown() {
  show("table");
  const speaker = () => {
    const element = button(".round", sound.on ? "sound" : "silent", plain("table.sound"), () => {
      sound.on = !sound.on;
      const next = speaker();
      element.replaceWith(next);
      next.focus();
    });
    element.ariaPressed = sound.on;
    return element;
  };
  fill(byId("bar"),
    button(".round", "home", plain("table.home"), () => enqueue(goHome)),
    button(".round", "rules", plain("sheet.title"), showRules),
    speaker(),
    button(".round.bright", "hint", plain("table.hint"), askForHint));
  allowHint(false);
  seatPlayers(frame);
  say(frame.mover && avatar(frame, frame.mover));
  table.draw(frame);
}

/** Waits for whatever comes next: a person, a bot, or nothing. */
function settle() {
  isInInterlude = false;
  clearTimeout(botTimer);
  withdrawOffers();
  allowHint(frame.legal.length > 0);
  if (frame.end) {
    showEnding(frame, table, { again: () => send("again"), review, download, home: goHome });
  } else if (frame.covered) {
    coverUntilAsked(frame, frame.mover, () => send("state", { viewer: frame.mover }));
  } else if (frame.legal.length) {
    table.prompt(frame);
    focusOffer();
  } else {
    if (!byId("line").textContent || peopleOf(frame).includes(lastMover)) {
      say(avatar(frame, frame.mover), rich("table.thinking", { name: nameOf(frame, frame.mover) }));
    }
    botTimer = setTimeout(moveBot, settings.pause);
  }
  lastMover = frame.mover;
}

function moveBot() {
  if (document.hidden || isPanelOpen() || waiting || isLost) botTimer = setTimeout(moveBot, 100);
  else send("bot");
}

/** The button outlasts each bot's step, so that it does not vanish under a finger. */
function offerSkip() {
  const shown = byId("choices").querySelector(".skip");
  if (!frame.may_skip) shown?.remove();
  else if (!shown) byId("choices").append(button(".skip.go", "skip", plain("table.skip"), () => send("skip")));
}

function finish() {
  if (peopleOf(frame).length) teaching.on = false;
  play("win");
}

function act({ action }) {
  // Ending a turn brings the cover back, even if the same person starts the next round.
  send("act", { option: { action }, ...(action ? {} : { viewer: 0 }) });
}

async function secret(seat) {
  try {
    return await post("secret", { ...standing(), seat });
  } catch (error) {
    enqueue(() => Promise.reject(error));
    return null;
  }
}

function allowHint(isAllowed) {
  byId("bar").querySelector("[data-does=hint]").disabled = !isAllowed;
}

function withHint(use) {
  const request = standing();
  enqueue(async () => use(await post("hint", request)));
}

function askForHint() {
  // A hint gives its player's secret away, and a hand on the screen is already in private.
  const isShared = peopleOf(frame).length > 1 && !frame.viewer;
  const fetchIt = () => withHint((hint) => {
    table.showHint(frame, hint);
    if (isShared) keepHintPrivate(frame, settle);
  });
  if (isShared) coverUntilAsked(frame, frame.mover, fetchIt);
  else fetchIt();
}

function showRules() {
  const title = plain("sheet.title");
  const loading = picture("rules", "loading");
  const sheet = el("iframe", { title, src: `rules/${language}/${frame.variant}`, onload: () => loading.remove() });
  sheet.addEventListener("load", () => giveKeysTo(sheet, closePanel));
  openPanel("rules", title, [button(".round.go", "close", plain("table.close"), closePanel), sheet, loading], closePanel);
}

function goHome() {
  clearTimeout(botTimer);
  closePanel();
  show("lobby");
  showLobby(frame, {
    unfinished: frame.view ? !frame.end : Boolean(frame.left_off),
    variantName: table.variantName,
    start: (plan) => send("start", plan),
    goOn: () => send(frame.view ? "state" : "resume", { viewer: 0 }),
    speak: (lang) => speak(lang).catch(loseTouch),
  });
}

/** The address keeps the language, for a reload. */
async function speak(lang) {
  await useLanguage(lang);
  rememberLanguage(lang);
  history.replaceState(null, "", `#${lang}`);
}

function download() {
  enqueue(async () => saveAs((await post("record", standing())).text));
}

function review() {
  let shown, wanted;
  const goTo = (turns) => {
    wanted = turns;
    enqueue(async () => {
      if (turns !== wanted || screen !== "review") return;
      const next = await post("review", { ...standing(), turns });
      if (shown?.turns === turns - 1) await table.animate(shown, next);
      table.draw(shown = next);
      say(null, counter(turns), table.recap(next));
    });
  };
  show("review");
  const counter = reviewControls(frame.turns, goTo, () => send("state"));
  goTo(0);
}

/** Notices another tab's moves, a lost server, and its return. */
async function pulse() {
  try {
    const known = frame;
    const { ticket, state } = await post("pulse", {});
    const hasMoved = ticket !== frame.ticket || (screen === "table" && state !== frame.state);
    if (!waiting && known === frame && (hasMoved || isLost)) {
      if (isLost) notify(null);
      isLost = false;
      if (hasMoved || screen === "table") enqueue(catchUp);
    }
  } catch (error) {
    loseTouch(error);
  }
  setTimeout(pulse, PULSE);
}

await useLanguage(chosenLanguage() ?? settings.lang);
enqueue(catchUp);
setTimeout(pulse, PULSE);
