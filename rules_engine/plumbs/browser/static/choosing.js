// A person's step: narrowing the server's legal actions down to one, tap by tap.

import { addChoice, say, teaching } from "/shared/coach.js";
import { el, picture, same } from "/shared/dom.js";
import { keepFocus, suggest } from "/shared/focus.js";
import { animate } from "/shared/motion.js";
import { offer, pointAt, withdrawOffers } from "/shared/offers.js";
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

/** With `isGuided`, a hand points at each tap of the action that `guideTo` is given. */
export function choose(frame, { board, cards, layout, act, isGuided }) {
  const { view, legal } = frame;
  const values = { ...layout.numbers, name: nameOf(frame, frame.mover) };
  const optionsFor = (card) => legal.filter(({ action }) => action?.card === card.name);
  const ending = legal.find(({ action }) => !action);

  const obstacles = new Map(frame.facts.unplayable);
  /** The option that the hand leads to, and this stage's buttons with the options behind each. */
  let advised = null;
  let routes = [];

  function route(element, options) {
    routes.push({ element, options });
    return element;
  }

  /** The latest button is the furthest along. */
  const nextTap = () => routes.findLast(({ options }) => options.includes(advised))?.element;

  function explain(card) {
    play("tap");
    begin();
    say(cards.drawing(card), el("span", {}, el("b", {}, `${cards.name(card)}.`)), rich(obstacles.get(card.name)));
  }

  /** Every stage starts afresh with the hand on offer, so that one can always change one's mind. */
  function stage(chosen, spots = []) {
    withdrawOffers();
    routes = [];
    board.makeRoom(spots);
    return handElements().map((holder, index) => {
      const card = view.hand[index];
      const isPlayable = optionsFor(card).length > 0;
      holder.classList.toggle("chosen", index === chosen);
      holder.classList.toggle("idle", !isPlayable);
      if (!isPlayable) {
        const about = { type: "button", "aria-label": `${cards.describe(card)}. ${plain(obstacles.get(card.name))}` };
        holder.append(el("button.mark.over.repeats", { ...about, onclick: () => explain(card) }));
        return null;
      }
      const tap = () => {
        play("tap");
        if (index === chosen) begin();
        else chooseTarget(index);
      };
      const element = holder.appendChild(offer(".over.repeats", cards.describe(card), tap));
      element.ariaPressed = index === chosen;
      const isChosen = card.name === view.hand[chosen]?.name;
      // Of two cards alike, the hand points at the first.
      return isChosen || view.hand.findIndex((it) => it.name === card.name) < index ? element : route(element, optionsFor(card));
    }).filter(Boolean);
  }

  function point(element) {
    board.showOffer(element);
    element.closest(".held")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    pointAt(element);
  }

  function lead(element) {
    const target = nextTap();
    board.showOffer(element);
    if (target) point(target);
    suggest(target ?? element);
  }

  function begin() {
    const [first] = stage(null);
    const stop = ending && route(addChoice(".go", "done", plain("plumbs.table.end_turn"), () => act(ending)), [ending]);
    const face = avatar(frame, frame.mover);
    if (legal[0].action?.tag === "Discard") say(face, rich("plumbs.table.stuck", values));
    else if (view.turns_left) say(teaching.on ? picture("lesson-end") : face, rich("plumbs.table.final"));
    else if (teaching.on && isGuided && !ending) say(picture("lesson-set"), rich("plumbs.table.lesson.choose", values));
    else say(teaching.on ? picture("lesson-set") : face, rich(ending ? "plumbs.table.choose" : "plumbs.table.too_many", values));
    lead(stop ?? first);
  }

  function chooseTarget(index) {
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
        const tap = card.type === "wrench" ? () => choosePlace(index, pipe.card, group) : () => confirmSawing(index, group[0]);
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
      return route(element, group);
    });
    say(cards.drawing(card), !isDiscard && rich(`plumbs.effect.${card.type}`, values), el("span", {}, el("b", {}, plain(asking))));
    lead(targets[0]);
  }

  /** The other pipes stay on offer, in case the finger missed. */
  function confirmSawing(index, option) {
    chooseTarget(index);
    const { element } = routes.findLast(({ options }) => options.includes(option));
    element.classList.add("aimed");
    element.append(cards.drawing(view.hand[index]));
    board.showOffer(element);
    say(cards.drawing(view.hand[index]), rich("plumbs.table.saw_this"));
    const saw = route(addChoice(".go", "done", plain("plumbs.table.saw"), () => act(option)), [option]);
    if (option === advised) pointAt(saw);
    suggest(saw);
  }

  /** Lights each place of a pipe. The `tried` option lies on its place, to be turned or laid. */
  function choosePlace(index, pipe, options, tried = null) {
    stage(index, options.map(({ action }) => placeOf(action)));
    const { source } = options[0].action;
    if (source) board.pipeAt(source).classList.add("lifted");
    const best = (group) => group.reduce((one, other) => (other.points > one.points ? other : one));
    const places = groups(options, (action) => keyOf(placeOf(action))).sort((one, other) => best(other).points - best(one).points);
    const others = places.filter((group) => !group.includes(tried)).map((group) => {
      const [{ action }] = group;
      const wins = group.some((option) => option.wins.length);
      const tap = () => choosePlace(index, pipe, options, group.includes(advised) ? advised : best(group));
      const label = spotName(placeOf(action)) + (wins ? `. ${plain("plumbs.lay.set_title")}` : "");
      const element = offer(wins ? ".place.wins" : ".place", label, tap, cards.drawing(pipe, action.joints), wins && picture("star", "prize"));
      return route(board.add(element, placeOf(action)), group);
    });
    if (tried) return adjust(pipe, places.find((group) => group.includes(tried)), tried, (next) => choosePlace(index, pipe, options, next));
    if (teaching.on) say(picture("lesson-fit"), rich("plumbs.table.lesson.place"));
    else say(cards.drawing(pipe), rich("plumbs.table.place"));
    lead(others[0]);
  }

  function adjust(pipe, here, tried, tryOther) {
    const ways = groups(here, (action) => action.joints);
    const current = ways.findIndex((way) => way.includes(tried));
    const turn = () => {
      play("tap");
      tryOther(ways[(current + 1) % ways.length][0]);
      animate(document.querySelector(".tried .card"), { rotate: ["-90deg", "0deg"] }, 200, "ease-out");
      keepFocus(document.querySelector("#choices [data-does=again]"));
    };
    const canTurn = ways.length > 1;
    const label = cards.describe(pipe, tried.action.joints);
    // Between several sets, only their own buttons choose.
    const tap = canTurn ? turn : () => here.length === 1 && act(tried);
    const laid = offer(canTurn ? ".tried.repeats" : ".tried", label, tap, cards.drawing(pipe, tried.action.joints), canTurn && picture("again", "turner"));
    board.showOffer(board.add(laid, placeOf(tried.action)));
    for (const spot of ways[current].flatMap((option) => option.wins)) board.pipeAt(spot).classList.add("glowing");
    if (canTurn) route(addChoice(".repeats", "again", plain("plumbs.table.turn"), turn), here);
    const layers = ways[current].map((option) => {
      const { take } = option.action;
      if (!take) return route(addChoice(".go", "done", plain("plumbs.table.lay"), () => act(option)), [option]);
      const element = addChoice(".go.set", take === "multi" ? "sparkle" : `chip-${take}`, String(option.points), () => act(option));
      element.title = element.ariaLabel = `${colorName(take)}, ${plain("plumbs.table.points", option)}`;
      return route(element, [option]);
    });
    say(cards.drawing(pipe, tried.action.joints), rich(layers.length > 1 ? "plumbs.table.which_set" : canTurn ? "plumbs.table.adjust" : "plumbs.table.lay_here"));
    lead(layers[ways[current].indexOf(tried)]);
  }

  const optionOf = (action) => legal.find((it) => same(it.action, action));

  function guideTo(action) {
    advised = optionOf(action);
    if (nextTap()?.isConnected) point(nextTap());
  }

  /** Goes as far as the last tap of this action, and points at it. */
  function prepare(action) {
    const option = advised = optionOf(action);
    if (!action) return begin();
    const index = view.hand.findIndex((card) => card.name === action.card);
    if (!option.wins) return chooseTarget(index);
    const pipe = action.source ? view.table.find(([spot]) => same(spot, action.source))[1].card : view.hand[index];
    return choosePlace(index, pipe, optionsFor(view.hand[index]).filter((it) => same(it.action.source, action.source)), option);
  }

  begin();
  return { prepare, guideTo };
}
