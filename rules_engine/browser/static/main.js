// Keeps the page in step with the server: one request at a time, each shown before the next.

import { createTable } from "../game/table.js";
import { addChoice, closePanel, coverUntilAsked, isPanelOpen, openPanel, say, teaching } from "./coach.js";
import { confirmNewGame } from "./confirm.js";
import { button, byId, el, fill, picture, same, settings, usePictures } from "./dom.js";
import { reviewControls, saveAs, showEnding } from "./ending.js";
import { focusQuestion, keepFocus, suggest } from "./focus.js";
import "./gestures.js";
import { chosenLanguage, rememberLanguage } from "./language.js";
import { showLobby } from "./lobby.js";
import { notify, notifyBriefly, showNotices, showTurn } from "./notices.js";
import { withdrawOffers } from "./offers.js";
import { HUMAN, avatar, nameOf, peopleOf, seatPlayers } from "./players.js";
import { followTable } from "./polling.js";
import { keepHintPrivate } from "./private_hint.js";
import { advice, freeSeats, isOnlooker, isWaiting } from "./room.js";
import { askNewcomer, chooseNameAndFace, isTyping } from "./seat_panels.js";
import { OutOfStep, Unreachable, get, post } from "./server.js";
import { giveKeysTo } from "./sheet_keys.js";
import { play, sound } from "./sounds.js";
import { language, plain, rich, useLanguage } from "./words.js";

const PULSE = 1000;

/** The server's last word. Before a game has started it has no `view`. */
let frame = { ticket: "" };
let table, makeTable, botTimer, lastMover;
/** `lobby`, `table` or `review`. */
let screen = "lobby";
let queue = Promise.resolve();
let waiting = 0;
let isLost = false;
let isInInterlude = false;
/** On a network, that of the server's last word, even if an interlude holds it back. */
let version = "";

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
    notifyBriefly(plain("table.failed", { reason: error.message }));
    if (screen === "lobby" && !frame.room) return;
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

const positionOf = ({ turns, view }) => [turns, { ...view, player: null, hand: null }];
const seatingOf = ({ seats, names, faces, mine, room }) => [seats, names, faces, mine, room?.holders];
/** All that the table's question depends on. */
const situationOf = (it) => [it.state, it.is_following, seatingOf(it), isOnlooker(it) && advice(it)];
const lobbyOf = ({ room, variant, end }) => [{ ...room, version: null }, variant, Boolean(end)];
const hasTurn = ({ mine, mover }) => Boolean(mine?.includes(mover));
const noteTurn = (it) => showTurn(hasTurn(it) ? { face: avatar(it, it.mover), name: nameOf(it, it.mover) } : null);

function takeNote(next) {
  version = next.room?.version;
  showNotices(next);
  // At the table it waits until the last move has been shown, and so gives no verdict away.
  if (!hasTurn(next) || screen === "lobby" || isTyping() || isInInterlude) noteTurn(next);
  const isRestarted = screen === "table" && next.view && next.run !== frame.run;
  if (isRestarted && !same(positionOf(next), positionOf(frame))) notifyBriefly(plain("table.notice.differs"));
}

/** On a network, a change that is not to this screen's game must not disturb it. */
async function update(next) {
  if (next.ticket !== frame.ticket || isTyping()) return present(next);
  // A television cannot be tapped, so it goes to the table once there is no seat left to pick.
  const hasPicked = next.mine.length ? next.mine.length > frame.mine.length : freeSeats(frame).length && !freeSeats(next).length;
  if (screen === "lobby" ? next.view && hasPicked && !next.room.is_host : !same(situationOf(next), situationOf(frame))) return present(next);
  takeNote(next);
  if (screen !== "lobby") return void (frame.room = next.room);
  // Drawing it afresh at each move of the game would take its buttons from under a finger.
  const hasChanged = !same(lobbyOf(next), lobbyOf(frame));
  frame = next;
  if (hasChanged) drawLobby();
}

async function refresh() {
  const wasLost = isLost;
  if (isLost) notify(null);
  isLost = false;
  const next = await post("state", { ...standing(), viewer: 0 });
  // A move may have been lost with the connection, and its offers are then withdrawn.
  await (wasLost && screen === "table" ? present : update)(next);
}

/** A request about the seats. It leaves the first screen showing, except to take a seat in a game. */
function arrange(path, fields = {}, done = () => {}) {
  const request = { ...standing(), viewer: 0, ...fields };
  enqueue(async () => {
    const next = await post(path, request);
    done();
    await (screen !== "lobby" || (path === "sit" && next.view) ? present : update)(next);
  });
}

async function present(next) {
  // The other game has this port now, and needs its own scripts.
  if (next.game !== settings.game) return location.reload();
  const before = frame;
  const isNew = next.ticket !== before.ticket;
  const hasOtherSeats = !same(next.mine, before.mine);
  if (isNew && !isTyping()) {
    const { pictures, layout } = await get("looks");
    usePictures(pictures);
    makeTable = () => createTable({ layout, act, secret, withHint });
  }
  takeNote(next);
  // On a network the others play on meanwhile, and this page catches up afterwards.
  if (isTyping() || (isInInterlude && !isNew && !hasOtherSeats && (next.room || next.state === before.state))) return;
  isInInterlude = false;
  clearTimeout(botTimer);
  withdrawOffers();
  if (isNew || hasOtherSeats) {
    table?.leave();
    table = makeTable();
  }
  frame = next;
  const mayPickSeat = !before.ticket && frame.room && freeSeats(frame).length && (frame.room.is_host || !frame.mine.length);
  if (!frame.view || mayPickSeat) return goHome();
  // Only the rule sheet stays open while the game moves on.
  if (isNew || !byId("panel").matches(".rules")) closePanel();
  if (isNew || screen !== "table" || !same(seatingOf(frame), seatingOf(before))) {
    sitDown();
  } else {
    allowHint(false);
    await table.animate(before, frame);
    table.draw(frame);
    if (frame.end && !before.end) finish();
  }
  noteTurn(frame);
  // Someone may have begun to type while the move was shown.
  if (isTyping() || askNewcomer(frame, arrange)) return;
  isInInterlude = table.interlude(frame, endInterlude);
  if (!isInInterlude) settle();
}

function endInterlude() {
  settle();
  if (frame.room) enqueue(refresh);
}

function show(name) {
  screen = document.body.dataset.screen = name;
  byId("lobby").hidden = name !== "lobby";
  byId("game").hidden = name === "lobby";
  focusQuestion();
}

function sitDown() {
  show("table");
  const speaker = () => {
    const element = button(".round.repeats", sound.on ? "sound" : "silent", plain("table.sound"), () => {
      sound.on = !sound.on;
      const next = speaker();
      element.replaceWith(next);
      keepFocus(next);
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
  const mayJoin = isOnlooker(frame) && !isWaiting(frame);
  const join = () => chooseNameAndFace(frame, arrange, 0);
  keepChoice(frame.may_skip && !isOnlooker(frame), ".skip.go", "skip", plain("table.skip"), () => send("skip"));
  keepChoice(mayJoin && !frame.end, ".join.go", "more", plain("table.room.ask"), join);
  if (frame.end) {
    const again = () => confirmNewGame({ ...frame, ...frame.room?.next_plan }, () => send("again"), settle);
    const hosting = frame.room?.is_host !== false && { again, download };
    showEnding(frame, table, { ...hosting, join: mayJoin && join, review, home: goHome });
  } else if (frame.covered) {
    coverUntilAsked(frame, frame.mover, () => send("state", { viewer: frame.mover }));
  } else if (frame.legal.length) {
    suggest();
    table.prompt(frame);
  } else if (frame.is_following && frame.seats[frame.mover - 1] !== HUMAN) {
    say(avatar(frame, frame.mover), rich("table.following"));
    if (!isOnlooker(frame)) addChoice(".go", "play", plain("table.go_on"), () => send("take_over"));
  } else if (frame.room && freeSeats(frame).includes(frame.mover)) {
    say(avatar(frame, frame.mover), rich("table.room.waiting", { name: nameOf(frame, frame.mover) }));
    if (!mayJoin) addChoice(".go", "more", plain("table.room.free"), () => enqueue(goHome));
  } else {
    const isAfterPerson = lastMover !== frame.mover && [lastMover, frame.mover].some((seat) => frame.seats[seat - 1] === HUMAN);
    if (!byId("line").textContent || isAfterPerson) {
      say(avatar(frame, frame.mover), rich("table.thinking", { name: nameOf(frame, frame.mover) }));
    }
    if (!frame.room) botTimer = setTimeout(moveBot, settings.pause);
  }
  lastMover = frame.mover;
}

function moveBot() {
  if (document.hidden || isPanelOpen() || waiting || isLost) botTimer = setTimeout(moveBot, 100);
  else send("bot");
}

/** A button that outlasts each step, so that it does not vanish under a finger. */
function keepChoice(isWanted, classes, ...rest) {
  const shown = byId("choices").querySelector(classes);
  if (!isWanted) shown?.remove();
  else if (!shown) byId("choices").append(button(classes, ...rest));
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
  drawLobby();
}

function drawLobby() {
  const earlier = frame.view ? { is_over: Boolean(frame.end) } : frame.left_off;
  const start = (plan) => (frame.room && frame.view ? send("clear") : send("start", plan));
  showLobby(frame, {
    earlier,
    arrange,
    variantName: table.variantName,
    start: (plan) => (earlier ? confirmNewGame({ ...plan, ...frame.room?.next_plan }, () => start(plan)) : start(plan)),
    goOn: () => send(frame.view ? "state" : "resume", { viewer: 0 }),
    speak: (lang) => speak(lang).catch(loseTouch),
  });
  noteTurn(frame);
  askNewcomer(frame, arrange);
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
    const news = await post("pulse", {});
    const hasMoved = news.ticket !== frame.ticket || (screen === "table" && news.state !== frame.state);
    if (!waiting && known === frame && (hasMoved || isLost)) {
      if (isLost) notify(null);
      isLost = false;
      if (hasMoved || screen === "table") enqueue(catchUp);
    }
    showNotices(news);
  } catch (error) {
    loseTouch(error);
  }
  setTimeout(pulse, PULSE);
}

await useLanguage(chosenLanguage() ?? settings.lang);
enqueue(catchUp);
if (settings.network) {
  const shown = () => queue.then(() => (isLost ? "" : version));
  followTable({ shown, refresh: () => enqueue(refresh), loseTouch });
} else {
  setTimeout(pulse, PULSE);
}
