// Plumbs and Play at the table: what is shown and told. The server says what is legal.

import { openPanel, panelButton, say, teaching } from "/shared/coach.js";
import { byId, el, picture, remembered, same } from "/shared/dom.js";
import { standings } from "/shared/ending.js";
import { animate as move, fly, pop, wait } from "/shared/motion.js";
import { avatar, nameOf, peopleOf, placeOf } from "/shared/players.js";
import { play } from "/shared/sounds.js";
import { plain, rich } from "/shared/words.js";
import { createBoard, keyOf } from "./board.js";
import { createCards } from "./cards.js";
import { choose } from "./choosing.js";
import { showNews } from "./news.js";
import { discardsElement, drawTray, handElements, pileElement, showScores } from "./tray.js";

/** The hand points at something to tap for this many of a learner's first steps. */
const GUIDED_STEPS = 4;
/** How long the table takes to make room, as in table.css. */
const SETTLING = 320;

/** The last round's scores that were closed in this browser. */
const scoresSeen = remembered("scores", null);

const faceOf = (seat) => placeOf(seat).querySelector(".avatar");
const without = (table, spots) => table.filter(([spot]) => !spots.some((gone) => keyOf(gone) === keyOf(spot)));
const spotsOf = (table) => table.map(([spot]) => spot);
const signed = (points) => String(points).replace("-", "−");

/** From the second round on, the sum starts with the earlier total. */
function sum(round, kept, held, total) {
  const earlier = round > 1 ? `${signed(total - kept + held)} + ` : "";
  return [el("small.sum", {}, `${earlier}${kept} − ${held} =`), el("b.score", {}, signed(total))];
}

export function createTable({ layout, act, withHint }) {
  const cards = createCards(layout);
  let board, choice;
  let wasCovered = false;
  let stepsGuided = 0;

  function told(frame, event) {
    const values = { name: nameOf(frame, event.player), card: cards.chip(event.card) };
    if (event.tag === "Discarded") return rich("plumbs.table.drops", values);
    if (event.play.player) return rich("plumbs.table.plays_on", { ...values, other: nameOf(frame, event.play.player) });
    return rich("plumbs.table.plays", values);
  }

  function cheer(frame, { player, taken }) {
    return rich("plumbs.table.set", { name: nameOf(frame, player), points: taken.reduce((all, card) => all + card.points, 0) });
  }

  const retold = (frame, event) => [told(frame, event), event.taken?.length > 0 && cheer(frame, event)];

  function draw(frame) {
    board ??= createBoard(cards);
    drawTray(frame, cards, layout);
    showScores(frame);
    board.draw(frame.view.table, frame.facts.openings);
    if (!frame.revealed) return;
    for (const event of frame.events) if (event.play?.at) board.pipeAt(event.play.at)?.classList.add("glowing");
  }

  /** The pipe flies to its place. If it makes a set, that lights up and flies to its owner. */
  async function lay(before, frame, event, from) {
    const { play: { source, at, joints }, pipe, player, taken } = event;
    const rest = without(before.view.table, source ? [source] : []);
    const spot = at ?? spotsOf(without(frame.view.table, spotsOf(rest)))[0];
    const laid = [...rest, [spot, { card: pipe, joints }]];
    if (source) await move(board.pipeAt(source).firstChild, { rotate: ["0deg", "-14deg", "14deg", "0deg"] }, 400);
    board.draw(laid, taken.length ? before.facts.openings : frame.facts.openings);
    const element = board.pipeAt(spot);
    element.classList.add("awaited");
    board.reveal(spot);
    await wait(SETTLING);
    await fly(cards.drawing(pipe, joints), from, element, 420);
    element.classList.remove("awaited");
    play("hop");
    if (!taken.length) return;
    const set = without(laid, spotsOf(frame.view.table));
    for (const [place] of set) board.pipeAt(place).classList.add("glowing");
    say(teaching.on ? picture("lesson-set") : avatar(frame, player), cheer(frame, event));
    play("good");
    await wait(1000);
    await Promise.all(set.map(async ([place, won], index) => {
      await wait(130 * index);
      board.pipeAt(place).classList.add("awaited");
      await fly(cards.drawing(won.card, won.joints), board.pipeAt(place), faceOf(player), 620);
    }));
    showScores(frame);
    await pop(placeOf(player).querySelector(".score"));
  }

  async function showPlay(before, frame, event) {
    const { card, player } = event;
    const { source, player: other } = event.play ?? {};
    const held = before.view.player === player && (byId("tray").querySelector(".chosen") ?? handElements()[0]);
    const from = held || faceOf(player);
    if (held) held.classList.add("awaited");
    say(avatar(frame, player), told(frame, event));
    if (event.tag === "Discarded") return fly(cards.drawing(card), from, discardsElement(), 500);
    if (card.type === "pipe") return lay(before, frame, event, from);
    if (source) {
      board.reveal(source);
      await wait(SETTLING);
    }
    const target = source ? board.pipeAt(source) : card.type === "draw" ? pileElement() : faceOf(other ?? player);
    await fly(cards.drawing(card), from, target, 650);
    play("tap");
    if (card.type === "wrench") return lay(before, frame, event, faceOf(player));
    if (card.type === "hacksaw") {
      await move(target.firstChild, { translate: ["0", "-7%", "7%", "-7%", "7%", "0"] }, 450);
      target.classList.add("awaited");
      await fly(cards.drawing(event.pipe), target, discardsElement(), 500);
    }
    const pass = (giver, taker) => fly(picture("card-back", "card"), faceOf(giver), faceOf(taker), 600);
    if (card.type === "swap") pass(player, other);
    if (card.type === "swap" || card.type === "steal") await pass(other, player);
  }

  function deal(frame, { player, cards: count }) {
    const target = frame.view.player === player ? byId("tray").querySelector(".hand") : faceOf(player);
    return Promise.all(Array.from({ length: count }, (_, index) =>
      wait(140 * index).then(() => fly(picture("card-back", "card"), pileElement(), target, 420))));
  }

  async function animate(before, frame) {
    wasCovered = before.covered;
    // Looking back, or after steps that went by unseen, the page just catches up.
    if (frame.state !== before.state + 1) return;
    // A hand leaves the screen as soon as its turn is over.
    if (before.view.player !== frame.view.player) {
      drawTray(frame, cards, layout);
      say(null);
    }
    board.makeRoom([]);
    for (const event of frame.events) {
      if (event.card) await showPlay(before, frame, event);
      if (event.tag === "Drew") await deal(frame, event);
      if (event.tag === "FinalRound") {
        play("boing");
        say(picture("lesson-end"), rich("plumbs.table.final"));
        await wait(2400);
      }
    }
  }

  function prompt(frame) {
    const isGuided = teaching.on && stepsGuided < GUIDED_STEPS * peopleOf(frame).length;
    stepsGuided += 1;
    choice = choose(frame, { board, cards, layout, act, isGuided });
    const { guideTo } = choice;
    if (isGuided) withHint(({ action }) => guideTo(action));
    if (wasCovered) showNews(frame.facts.missed.map((event) => ({ face: avatar(frame, event.player), words: retold(frame, event) })));
    wasCovered = false;
  }

  function showHint(frame, { action, why, values }) {
    choice.prepare(action);
    say(picture("hint", "bulb"), rich(why, values));
  }

  /** The scores, between the rounds of a match. */
  function interlude(frame, done) {
    const { round_ended: latest } = frame.facts;
    // A page that has just been loaded gets no events.
    const ended = frame.events.findLast((event) => event.tag === "RoundEnded") ?? (!same(latest, scoresSeen.on) && latest);
    if (!ended || frame.end || !peopleOf(frame).length) return false;
    const title = plain("plumbs.pad.round", { number: ended.round });
    openPanel("cover scores", title, el(".sheet", {}, el("h2", {}, title),
      standings(frame, [], (seat) => sum(ended.round, ...[ended.kept, ended.penalties, ended.totals].map((each) => each[seat - 1]))),
      panelButton("play", plain("table.go_on"), () => {
        scoresSeen.on = ended;
        done();
      })));
    return true;
  }

  function recap(frame) {
    const steps = frame.events.filter((event) => event.card);
    if (!steps.length) return frame.turns > 0 && rich("plumbs.table.keeps");
    return steps.flatMap((event) => retold(frame, event));
  }

  return {
    draw, animate, prompt, showHint, interlude, recap,
    leave: () => board?.leave(),
    variantName: (name) => plain(`plumbs.mode.${name}`),
    why: () => rich("plumbs.table.why"),
    result: ({ end, view }, seat) => sum(view.round, end.kept[seat - 1], end.held[seat - 1], end.totals[seat - 1]),
  };
}
