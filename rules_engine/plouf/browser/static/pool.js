// The pool with its swimmers: where each is, and how it gets there. Lengths are millimetres.

import { byId, el, fill, picture } from "/shared/dom.js";
import { animate, jump, wait } from "/shared/motion.js";
import { play } from "/shared/sounds.js";
import { colorName, plain } from "/shared/words.js";

/** Room for the heads of the top row. */
const HEADROOM = 8;
/** The water has six places by three. They fill in this order, which looks like chance. */
const BATHING = [8, 3, 15, 10, 1, 13, 5, 17, 7, 2, 16, 9, 4, 14, 11, 0, 12, 6];

export function createPool(variant, { size, water, seats }) {
  const stage = byId("stage");
  const swimmers = el(".layer");
  const element = el(".pool", { "--length": size[0], "--width": size[1] }, picture(`pool-${variant}`, "deck"), swimmers);
  let standing = [];
  let bathers = 0;
  let pixels = 1;

  // On a tall screen the pool stands on end.
  const watcher = new ResizeObserver(() => {
    const isUpright = stage.clientHeight > stage.clientWidth;
    const [across, down] = isUpright ? [size[1], size[0]] : size;
    pixels = Math.min(stage.clientWidth / across, stage.clientHeight / (down + HEADROOM));
    element.classList.toggle("upright", isUpright);
    element.style.setProperty("--mm", `${pixels}px`);
  });
  fill(stage, element);
  watcher.observe(stage);

  function put(thing, [x, y]) {
    thing.classList.add("spot");
    thing.style.setProperty("--x", x);
    thing.style.setProperty("--y", y);
    return thing;
  }

  function inWater(index) {
    const place = BATHING[index % BATHING.length];
    const [column, row] = [place % 6, Math.floor(place / 6)];
    return [((column - 2.4 + (row === 1 ? 0.45 : 0)) / 7.4) * water[0], ((row - 0.95) / 3.8) * water[1]];
  }

  function describe(view, space) {
    const place = space ? plain("plouf.table.seat", { space }) : plain("plouf.table.trampoline");
    const color = view.colors[space];
    return [place, color ? colorName(color) : plain("plouf.table.empty"), view.numbers[space]].filter(Boolean).join(", ");
  }

  const pose = (swimmer, name) => swimmer.firstChild.replaceWith(picture(`${swimmer.dataset.color}-${name}`, "figure"));
  const inward = (space) => seats[space].map((value, axis) => value * (axis ? 0.3 : 0.52));
  const numberDisc = (view) => put(el(".shown", {}, picture(`${view.colors[view.picked]}-${view.numbers[view.picked]}`)), inward(view.picked));

  function draw({ view, facts }, revealed) {
    standing = view.colors.map((color, space) => {
      if (!color) return null;
      const number = view.numbers[space] ?? revealed?.numbers[space];
      const isPicked = space === view.picked;
      const about = { role: "img", "aria-label": describe(view, space), "data-color": color, "--beat": space };
      return put(el(isPicked ? ".swimmer.picked" : ".swimmer", about,
        picture(`${color}-${isPicked ? "cheer" : "rest"}`, "figure"), number && el("b.number", {}, number)), seats[space]);
    });
    const wet = facts.wet.map((color, index) =>
      put(el(".swimmer.wet", { "--beat": index }, picture(`${color}-afloat`, "figure")), inWater(index)));
    bathers = wet.length;
    fill(swimmers, standing, wet, view.picked !== null && numberDisc(view));
    // All keep one beat, so that drawing them afresh does not make them twitch.
    for (const motion of swimmers.getAnimations({ subtree: true })) motion.startTime = 0;
  }

  /** The swimmer turns over, and its number floats out over the water. */
  async function flip(view) {
    const swimmer = standing[view.picked];
    play("tap");
    await animate(swimmer, { scale: ["1 1", "1.15 0"] }, 170, "ease-in");
    swimmer.style.visibility = "hidden";
    const disc = swimmers.appendChild(put(numberDisc(view), seats[view.picked]));
    await animate(disc, { scale: ["1 0", "1.15 1.15", "1 1"] }, 300, "ease-out");
    await wait(380);
    swimmer.style.visibility = "";
    pose(swimmer, "cheer");
    await jump(disc, () => put(disc, inward(view.picked)), 4 * pixels, 280);
  }

  async function fall(swimmer) {
    const place = inWater(bathers++);
    pose(swimmer, "fall");
    swimmer.querySelector(".number")?.remove();
    animate(swimmer.firstChild, { rotate: ["0deg", "360deg"], scale: [0.92, 0.7] }, 620);
    await jump(swimmer, () => put(swimmer, place), 26 * pixels, 620);
    play("plop");
    swimmer.classList.add("wet");
    pose(swimmer, "afloat");
    const splash = swimmers.appendChild(put(el(".splash", {}, picture("splash", "figure")), place));
    await animate(splash, { scale: [0.3, 1.25, 1.5], opacity: [1, 1, 0] }, 620, "ease-out");
    splash.remove();
  }

  /** Seat by seat, counting. `onPush` is called as the swimmer lands on another. */
  async function hop({ space, number, direction, landing }, onPush) {
    const swimmer = standing[space];
    const step = direction === "cw" ? 1 : -1;
    swimmer.classList.replace("picked", "hopping");
    pose(swimmer, "cheer");
    for (let count = 1; count <= number; count += 1) {
      const seat = seats.at((space + step * count) % seats.length);
      play("hop");
      await jump(swimmer, () => put(swimmer, seat), 15 * pixels, 380);
      swimmers.append(put(el(".count", {}, el("b", {}, count)), seat));
    }
    const pushed = standing[landing];
    [standing[space], standing[landing]] = [null, swimmer];
    animate(swimmer, { scale: ["1 1", "1.18 0.8", "1 1"] }, 240);
    swimmers.querySelector(".shown")?.remove();
    if (pushed) {
      onPush();
      await fall(pushed);
    }
    for (const mark of swimmers.querySelectorAll(".count")) mark.remove();
  }

  function sink(color) {
    const left = standing.filter((swimmer) => swimmer?.dataset.color === color);
    return Promise.all(left.map((swimmer, index) => wait(220 * index).then(() => fall(swimmer))));
  }

  /** Puts an element on a seat, or with no seat in the middle of the water. */
  const add = (thing, space) => element.appendChild(put(thing, seats[space] ?? [0, 0]));

  return { draw, flip, hop, sink, add, describe, leave: () => watcher.disconnect() };
}
