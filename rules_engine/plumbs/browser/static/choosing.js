// A person's step: narrowing the server's legal actions down to one, tap by tap.

import { addChoice, say, teaching } from "/shared/coach.js";
import { el, picture, same } from "/shared/dom.js";
import { animate } from "/shared/motion.js";
import { focusOffer, offer, pointAt, withdrawOffers } from "/shared/offers.js";
import { avatar, nameOf, offerPlayer } from "/shared/players.js";
import { play } from "/shared/sounds.js";
import { colorName, plain, rich } from "/shared/words.js";
import { NEW_LINE, keyOf, spotName } from "./board.js";
import { discardsElement, handElements, pileElement } from "./tray.js";

function groups(options, keyFor) {
  const found = new Map();
  for (const option of options) {
    const key = keyFor(option.action);
    if (!found.has(key)) found.set(key, []);
    found.get(key).push(option);
  }
  return [...found.values()];
}

const placeOf = (action) => action.at ?? NEW_LINE;

/** With `isGuided`, a hand points at something to tap at each stage. */
export function choose(frame, { board, cards, layout, act, isGuided }) {
  const { view, legal } = frame;
  const values = { ...layout.numbers, name: nameOf(frame, frame.mover) };
  const optionsFor = (card) => legal.filter(({ action }) => action?.card === card.name);
  const ending = legal.find(({ action }) => !action);

  /** Every stage starts afresh with the hand on offer, so that one can always change one's mind. */
  function stage(chosen, spots = []) {
    withdrawOffers();
    board.makeRoom(spots);
    return handElements().map((holder, index) => {
      const card = view.hand[index];
      const isPlayable = optionsFor(card).length > 0;
      holder.classList.toggle("chosen", index === chosen);
      holder.classList.toggle("idle", !isPlayable);
      if (!isPlayable) return null;
      const tap = () => {
        play("tap");
        if (index === chosen) begin();
        else chooseTarget(index);
      };
      const element = holder.appendChild(offer(".over", cards.describe(card), tap));
      element.ariaPressed = index === chosen;
      return element;
    }).filter(Boolean);
  }

  function lead(element) {
    if (isGuided) pointAt(element);
    focusOffer(element);
    return element;
  }

  function begin() {
    const [first] = stage(null);
    const stop = ending && addChoice(".go", "done", plain("plumbs.table.end_turn"), () => act(ending));
    const face = avatar(frame, frame.mover);
    if (legal[0].action?.tag === "Discard") say(face, rich("plumbs.table.stuck", values));
    else if (view.turns_left) say(teaching.on ? picture("lesson-end") : face, rich("plumbs.table.final"));
    else if (teaching.on && isGuided && !ending) say(picture("lesson-set"), rich("plumbs.table.lesson.choose", values));
    else say(teaching.on ? picture("lesson-set") : face, rich(ending ? "plumbs.table.choose" : "plumbs.table.too_many", values));
    lead(stop ?? first);
    return stop;
  }

  /** Returns the button that plays `wanted`, for a hint. */
  function chooseTarget(index, wanted) {
    const card = view.hand[index];
    const options = optionsFor(card);
    const isDiscard = options[0].action.tag === "Discard";
    if (card.type === "pipe" && !isDiscard) return choosePlace(index, card, options);
    stage(index);
    let asking;
    const targets = groups(options, (action) => (action.source ? keyOf(action.source) : action.player)).map((group) => {
      const { source, player } = group[0].action;
      const playIt = () => act(group[0]);
      let element;
      if (source) {
        const [, pipe] = view.table.find(([spot]) => keyOf(spot) === keyOf(source));
        const tap = card.type === "wrench" ? () => choosePlace(index, pipe.card, group) : playIt;
        element = board.add(offer(".grip", board.pipeAt(source).ariaLabel, tap), source);
        asking = "plumbs.table.tap_pipe";
      } else if (isDiscard || card.type === "draw") {
        const heap = isDiscard ? discardsElement() : pileElement();
        element = heap.appendChild(offer(".lit.over", heap.ariaLabel, playIt));
        asking = "plumbs.table.tap_pile";
      } else {
        element = offerPlayer(frame, player ?? frame.mover, playIt);
        asking = "plumbs.table.tap_player";
      }
      return { element, isWanted: group.some(({ action }) => same(action, wanted)) };
    });
    say(cards.drawing(card), !isDiscard && rich(`plumbs.effect.${card.type}`, values), el("span", {}, el("b", {}, plain(asking))));
    return lead((targets.find((it) => it.isWanted) ?? targets[0]).element);
  }

  /** Lights each place of a pipe. The `tried` option lies on its place, to be turned or laid. */
  function choosePlace(index, pipe, options, tried = null) {
    stage(index, options.map(({ action }) => placeOf(action)));
    const { source } = options[0].action;
    if (source) board.pipeAt(source).classList.add("lifted");
    const places = groups(options, (action) => keyOf(placeOf(action)));
    const others = places.filter((group) => !group.includes(tried)).map((group) => {
      const [{ action }] = group;
      const wins = group.some((option) => option.wins.length);
      const tap = () => (group.length === 1 ? act(group[0]) : choosePlace(index, pipe, options, group[0]));
      const label = spotName(placeOf(action)) + (wins ? `. ${plain("plumbs.lay.set_title")}` : "");
      return board.add(offer(wins ? ".place.wins" : ".place", label, tap, cards.drawing(pipe, action.joints), wins && picture("star", "prize")), placeOf(action));
    });
    if (tried) return adjust(pipe, places.find((group) => group.includes(tried)), tried, (next) => choosePlace(index, pipe, options, next));
    if (teaching.on) say(picture("lesson-fit"), rich("plumbs.table.lesson.place"));
    else say(cards.drawing(pipe), rich("plumbs.table.place"));
    return lead(others.find((element) => element.matches(".wins")) ?? others[0]);
  }

  function adjust(pipe, here, tried, tryOther) {
    const ways = groups(here, (action) => action.joints);
    const current = ways.findIndex((way) => way.includes(tried));
    const turn = () => {
      play("tap");
      tryOther(ways[(current + 1) % ways.length][0]);
      animate(document.querySelector(".tried .card"), { rotate: ["-90deg", "0deg"] }, 200, "ease-out");
      document.querySelector("#choices [data-does=again]").focus();
    };
    const canTurn = ways.length > 1;
    const label = cards.describe(pipe, tried.action.joints);
    board.add(offer(".tried", label, canTurn ? turn : () => act(tried), cards.drawing(pipe, tried.action.joints), canTurn && picture("again", "turner")), placeOf(tried.action));
    for (const spot of tried.wins) board.pipeAt(spot).classList.add("glowing");
    if (canTurn) addChoice("", "again", plain("plumbs.table.turn"), turn);
    const layers = ways[current].map((option) => {
      const { take } = option.action;
      if (!take) return addChoice(".go", "done", plain("plumbs.table.lay"), () => act(option));
      return addChoice(".go.round", take === "multi" ? "sparkle" : `chip-${take}`, colorName(take), () => act(option));
    });
    say(cards.drawing(pipe, tried.action.joints), rich(layers.length > 1 ? "plumbs.table.which_set" : "plumbs.table.adjust"));
    return lead(layers[ways[current].indexOf(tried)]);
  }

  /** Goes as far as the last tap of this action, and returns the button for it. */
  function prepare(action) {
    if (!action) return begin();
    const index = view.hand.findIndex((card) => card.name === action.card);
    const option = legal.find((it) => same(it.action, action));
    if (!option.wins) return chooseTarget(index, action);
    const pipe = action.source ? view.table.find(([spot]) => same(spot, action.source))[1].card : view.hand[index];
    return choosePlace(index, pipe, optionsFor(view.hand[index]).filter((it) => same(it.action.source, action.source)), option);
  }

  begin();
  return prepare;
}
