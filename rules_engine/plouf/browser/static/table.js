// Plouf Party at the table: what is offered, shown and told. The server says what is legal.

import { addChoice, say, teaching } from "/shared/coach.js";
import { byId, el, fill, picture, same } from "/shared/dom.js";
import { suggest } from "/shared/focus.js";
import { pop, wait } from "/shared/motion.js";
import { offer, pointAt, withdrawOffers } from "/shared/offers.js";
import { avatar, nameOf, offerPlayer, peopleOf, placeOf, seatsOf, showPlayers } from "/shared/players.js";
import { play } from "/shared/sounds.js";
import { colorChip, colorName, plain, rich } from "/shared/words.js";
import { handOutCoins, ownCoin } from "./coins.js";
import { createPool } from "./pool.js";

/** The hand points at something to tap for this many of a learner's first turns. */
const GUIDED_TURNS = 2;

function told(frame, event) {
  const name = nameOf(frame, event.player ?? event.owner ?? 1);
  if (event.tag === "Moved") return rich("plouf.table.hops", { name, color: colorChip(event.color), number: event.number });
  if (event.tag === "Sank") return rich(event.owner ? "plouf.table.out" : "plouf.table.ownerless", { name, color: colorChip(event.color) });
  return rich("plouf.table.guesses", { name, other: nameOf(frame, event.guess.player), color: colorChip(event.guess.color) });
}

const splashed = (move) => rich("plouf.table.splash", { color: colorChip(move.pushed) });
const loserOf = (guessed) => (guessed.right ? guessed.guess.player : guessed.player);
const verdict = (frame, guessed) => rich(guessed.right ? "plouf.table.caught" : "plouf.table.missed", { name: nameOf(frame, loserOf(guessed)) });
const faceUp = (color) => el("span.coin", { role: "img", "aria-label": colorName(color) }, picture(`coin-${color}`));

export function createTable({ layout, act, secret, withHint }) {
  const peek = el(".peek", { "aria-live": "polite" });
  /** The button for each action that is on offer. */
  let offered = [];
  /** The hint that the teaching hand follows in this step. */
  let advised = null;
  let pool;
  let hasMet = false;
  const guidedTurns = new Set();
  let hasToldEnd = false;

  function showCoins(frame) {
    const coins = (frame.end ?? frame.revealed)?.coins ?? frame.view.coins;
    showPlayers(frame);
    for (const seat of seatsOf(frame)) {
      const details = placeOf(seat).querySelector(".details");
      placeOf(seat).classList.toggle("out", !frame.view.players_in.includes(seat));
      // A coin that stays face down is left alone, since a finger may be on it.
      if (coins[seat - 1]) details.replaceChildren(faceUp(coins[seat - 1]));
      else if (details.firstChild) continue;
      else if (peopleOf(frame).includes(seat)) details.append(ownCoin(frame, seat, secret, peek));
      else details.append(el("span.coin.theirs", {}, picture("coin-back")));
    }
  }

  function draw(frame) {
    if (!pool) {
      pool = createPool(frame.variant, layout.pools[frame.variant]);
      byId("stage").append(peek);
    }
    pool.draw(frame, frame.end ?? frame.revealed);
    showCoins(frame);
  }

  async function show(frame, event) {
    if (event.tag === "Moved") {
      say(avatar(frame, event.player), told(frame, event));
      await pool.hop(event, () => say(picture(teaching.on ? "lesson-push" : `${event.pushed}-afloat`), splashed(event)));
    } else if (event.tag === "Guessed") {
      say(avatar(frame, event.player), told(frame, event));
      await wait(2000);
      play(event.right ? "good" : "bad");
      const loser = avatar(frame, loserOf(event));
      loser.append(picture("wrong", "out-mark"));
      say(loser, verdict(frame, event));
      await wait(1600);
    } else {
      say(picture(`coin-${event.color}`), told(frame, event));
      if (event.owner) {
        peek.replaceChildren();
        pop(fill(placeOf(event.owner).querySelector(".details"), faceUp(event.color)));
      }
      await pool.sink(event.color);
      await wait(1700);
    }
  }

  async function animate(before, frame) {
    const { view, events } = frame;
    // More than one move has gone by unseen, so the page just catches up.
    if (events.filter((event) => event.tag === "Moved").length > 1) return;
    for (const event of events) await show(frame, event);
    if (view.picked !== null && before.view.picked === null) {
      const values = { name: nameOf(frame, frame.mover), color: colorChip(view.colors[view.picked]), number: view.numbers[view.picked] };
      say(avatar(frame, frame.mover), rich("plouf.table.shows", values));
      await pool.flip(view);
    }
    if (frame.end && !before.end) await wait(900);
  }

  /** While teaching, a step has the rule sheet's picture and a fuller line. */
  function ask(frame, step, key, values) {
    values = { name: nameOf(frame, frame.mover), ...values };
    if (teaching.on) say(picture(`lesson-${step}`), rich(`plouf.table.lesson.${step}`, values));
    else say(avatar(frame, frame.mover), rich(key, values));
  }

  function offerSeat(frame, option, space, classes) {
    const element = pool.add(offer(classes, pool.describe(frame.view, space), () => act(option)), space);
    offered.push({ action: option.action, element });
  }

  function offerPicks(frame) {
    for (const option of frame.legal) offerSeat(frame, option, option.action.space, ".seat-offer");
    if (frame.facts.locked) {
      say(picture("lesson-locked"), rich("plouf.table.locked"));
    } else if (teaching.on && frame.facts.nearly_over && !hasToldEnd) {
      hasToldEnd = true;
      ask(frame, "end");
    } else {
      ask(frame, "pick", "plouf.table.pick");
    }
  }

  function offerMoves(frame) {
    for (const option of frame.legal) {
      offerSeat(frame, option, option.path.at(-1), ".seat-offer.landing");
      pool.add(el(".glow.mark", {}, picture("glow")), option.path.at(-1));
      option.path.forEach((space, index) => pool.add(el(".count.mark", { "aria-hidden": true }, el("b", {}, index + 1)), space));
    }
    ask(frame, "move", "plouf.table.move", { number: frame.view.numbers[frame.view.picked] });
  }

  /** First a player, and then, for the `suspect`, a colour. */
  function offerGuesses(frame, suspect) {
    withdrawOffers();
    offered = [];
    const guesses = frame.legal.filter(({ action }) => action && frame.view.colors.includes(action.color));
    for (const player of new Set(guesses.map(({ action }) => action.player))) {
      const element = offerPlayer(frame, player, () => {
        offerGuesses(frame, player);
        if (advised) pointTo(advised.action);
      });
      offered.push(...guesses.filter(({ action }) => action.player === player).map(({ action }) => ({ action, element })));
      if (suspect && player !== suspect) element.classList.remove("lit");
    }
    const pass = frame.legal.find(({ action }) => !action);
    offered.push({ action: null, element: addChoice("", "close", plain("plouf.table.no_guess"), () => act(pass)) });
    if (!suspect) return ask(frame, "guess", "plouf.table.guess_who");
    const coins = guesses.filter(({ action }) => action.player === suspect).map((option) => {
      const { color } = option.action;
      const element = offer(".guess", colorName(color), () => act(option), picture(`${color}-rest`), picture(`chip-${color}`));
      offered.push({ action: option.action, element });
      return element;
    });
    byId("stage").append(el(".guesses.mark", {}, coins));
    say(avatar(frame, suspect), rich("plouf.table.guess_what", { name: nameOf(frame, suspect) }));
    suggest(coins[0]);
  }

  const pointTo = (action) => pointAt(offered.findLast((it) => same(it.action, action))?.element);

  function prompt(frame) {
    const { step } = frame.view;
    offered = [];
    advised = null;
    if (step === "guess") play("boing");
    ({ pick: offerPicks, move: offerMoves, guess: offerGuesses })[step](frame);
    // The hand shows the hint's move, which would give a colour away to rivals at the same screen.
    if (!teaching.on || peopleOf(frame).length > 1) return;
    if (guidedTurns.size < GUIDED_TURNS) guidedTurns.add(frame.turns);
    if (guidedTurns.has(frame.turns) || step === "guess" || frame.facts.locked) withHint((hint) => pointTo((advised = hint).action));
  }

  function showHint(frame, { action, why, values }) {
    if (frame.view.step === "guess") offerGuesses(frame, action?.player);
    pointTo(action);
    const name = values.player && nameOf(frame, values.player);
    say(picture("hint", "bulb"), rich(why, { ...values, name, color: values.color && colorChip(values.color) }));
  }

  function interlude(frame, done) {
    // On a network the others may have begun, and a person meets their coin before their own first turn.
    const isEarly = frame.room ? frame.turns < frame.mine[0] : frame.turns === 0 && frame.state === 0;
    const isFirstSight = !hasMet && isEarly && !frame.end && peopleOf(frame).length > 0;
    hasMet = true;
    if (isFirstSight) handOutCoins(frame, secret, done);
    return isFirstSight;
  }

  const winningColor = ({ end }) => end.coins[end.winners[0] - 1];

  function result({ end }, seat) {
    const count = end.distances[seat - 1];
    const isCompared = count !== null && end.ending !== "last-player";
    const color = end.coins[seat - 1];
    return [el(".fate", {}, el("b", {}, colorName(color)), isCompared && el("small", {}, plain("plouf.table.away", { count }))), faceUp(color)];
  }

  return {
    draw, animate, prompt, showHint, interlude, result,
    variantName: (name) => plain(`plouf.rule_set.${name}`),
    why: (frame) => rich(`plouf.table.why.${frame.end.ending}`, { color: winningColor(frame) && colorChip(winningColor(frame)) }),
    mascot: (frame) => (winningColor(frame) ? picture(`${winningColor(frame)}-cheer`, "mascot") : picture("bathers", "bathers")),
    recap: (frame) => frame.events.flatMap((event) => [told(frame, event), event.pushed && splashed(event), event.guess && verdict(frame, event)]),
    leave: () => pool?.leave(),
  };
}
