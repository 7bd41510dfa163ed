// The first screen: who plays, by which rules, in which language.

import { teaching } from "./coach.js";
import { button, byId, el, fill, picture, settings } from "./dom.js";
import { keepFocus } from "./focus.js";
import { HUMAN, avatar, kindName, levelOf, nameOf, seatsOf } from "./players.js";
import { invitation, isOnlooker, seatCards } from "./room.js";
import { play } from "./sounds.js";
import { language, plain, rich } from "./words.js";

const KINDS = [HUMAN, ...settings.levels];
const [FEWEST, MOST] = settings.players;

/** `earlier` is a game that can be gone back to, if there is one. On a network, `arrange` changes the plan. */
export function showLobby(proposed, { earlier, arrange, variantName, start, goOn, speak }) {
  const { room } = proposed;
  const plan = { seats: [...proposed.seats], names: [...proposed.names], variant: proposed.variant };

  /** A button that changes the plan, and keeps the keyboard's focus unless it removes a seat. */
  function changing(id, element, change) {
    element.id = id;
    element.classList.toggle("repeats", !element.matches(".remove"));
    element.onclick = async () => {
      play("tap");
      await change();
      draw();
      keepFocus(byId(id));
    };
    return element;
  }

  function seatCard(seat) {
    const index = seat - 1;
    const kind = plan.seats[index];
    const label = plain("table.change", { number: seat, kind: kindName(kind) });
    const stars = kind === HUMAN ? [] : Array.from({ length: levelOf(kind) }, () => picture("star"));
    const face = el("button.face", { type: "button", title: label, "aria-label": label },
      avatar(plan, seat), el("span.stars", {}, stars));
    const name = kind !== HUMAN ? el("span.kind", {}, kindName(kind)) : el("input", {
      value: plan.names[index],
      maxLength: settings.longestName,
      placeholder: plain("table.player", { number: seat }),
      autocomplete: "off",
      spellcheck: false,
      "aria-label": plain("table.name_of", { number: seat }),
      oninput: (event) => { plan.names[index] = event.target.value; },
    });
    const remove = button(".round.remove", "close", plain("table.remove", { name: nameOf(plan, seat) }));
    return el(".seat", {},
      changing(`seat-${seat}`, face, () => { plan.seats[index] = KINDS[(KINDS.indexOf(kind) + 1) % KINDS.length]; }),
      name,
      plan.seats.length > FEWEST && changing(`remove-${seat}`, remove, () => {
        plan.seats.splice(index, 1);
        plan.names.splice(index, 1);
      }));
  }

  function adder(id, kind, words) {
    const face = picture(kind === HUMAN ? `child-${plan.seats.length + 1}` : "robot-1");
    const element = el("button.add", { type: "button", title: words, "aria-label": words }, picture("more"), face);
    return changing(id, element, () => {
      plan.seats.push(kind);
      plan.names.push("");
    });
  }

  const option = (classes, isChosen, ...children) =>
    el(`button.option${classes}`, { type: "button", "aria-pressed": isChosen }, children);

  function draw() {
    const adders = plan.seats.length < MOST && el(".adders", {},
      adder("add-person", HUMAN, plain("table.add_person")),
      adder("add-bot", settings.levels[0], plain("table.add_bot")));
    const variants = settings.variants.map((name) => changing(`variant-${name}`,
      option(".variant", name === plan.variant, picture(`variant-${name}`), el("span", {}, variantName(name))),
      () => {
        plan.variant = name;
        if (room) arrange("variant", { variant: name });
      }));
    const languages = Object.entries(settings.languages).map(([lang, name]) =>
      changing(`lang-${lang}`, option(".pill", lang === language, el("span", { lang }, name)), () => speak(lang)));
    const teach = changing("teach", option(".pill", teaching.on, picture("pointer"), plain("table.teach")),
      () => { teaching.on = !teaching.on; });
    const unfinished = earlier && !earlier.is_over;
    const isHost = !room || room.is_host;
    const isPicking = isOnlooker(proposed);
    const begin = button(unfinished ? ".big" : ".go.big", earlier ? "more" : "play",
      plain(earlier ? "table.new_game" : "table.play"), () => start(plan));
    begin.id = "start";
    const back = earlier && (!unfinished ? button(".big", "review", plain("table.last_game"), goOn)
      : isPicking ? button(".big", "eye", plain("table.room.watch"), goOn)
        : button(".go.big", "play", plain("table.go_on"), goOn));
    if (back) back.id = "go-on";
    const focused = document.activeElement;
    fill(byId("lobby"),
      el("h1", { "aria-label": settings.title }, picture("banner")),
      el("p.goal", {}, rich(`${settings.game}.goal`)),
      room && invitation(proposed, arrange),
      (back || isHost) && el(".starters", {}, back, isHost && begin),
      el("section", {}, el("h2", {}, plain("table.who")),
        room ? seatCards(proposed, arrange) : el(".seats", {}, seatsOf(plan).map(seatCard), adders)),
      isHost && !(room && earlier) && el("section", {}, el("h2", {}, plain("table.which_rules")), el(".variants", {}, variants)),
      el("footer", {}, teach,
        room && el(".screen-number", {}, picture("screen"), plain("table.room.screen", { number: room.device })),
        el(".languages", { role: "group", "aria-label": plain("table.language") }, picture("language"), languages)));
    if (room && !focused.isConnected) keepFocus(byId(focused.id));
  }

  draw();
}
