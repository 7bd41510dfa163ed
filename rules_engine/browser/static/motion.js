// Movement and pauses. With reduced motion nothing moves, but the pauses stay, to read by.

import { el, picture, settings } from "./dom.js";

const USUAL_PAUSE = 600;
/** A short `--pause` hurries everything. A long one only makes the bots wait. */
const pace = Math.min(settings.pause / USUAL_PAUSE, 1);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const isStill = () => calm.matches || document.hidden || !pace;

export const wait = (ms) => new Promise((done) => setTimeout(done, ms * pace));

export async function animate(element, keyframes, ms, easing = "ease-in-out") {
  if (isStill()) return wait(ms);
  // An animation that is cancelled is as good as done.
  await element.animate(keyframes, { duration: ms * pace, easing }).finished.catch(() => {});
}

function middle(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, size: Math.min(width, height) };
}

/** `move` puts the element in its new place; it is then seen to jump there, so many pixels high. */
export function jump(element, move, height, ms) {
  const from = middle(element);
  move();
  const to = middle(element);
  const keyframes = Array.from({ length: 13 }, (_, index) => {
    const left = 1 - index / 12;
    const lift = 4 * height * left * (1 - left);
    return { translate: `${(from.x - to.x) * left}px ${(from.y - to.y) * left - lift}px` };
  });
  return animate(element, keyframes, ms, "linear");
}

/** A drawing flies over the page, from one element to another. */
export async function fly(drawing, source, target, ms) {
  if (isStill()) return wait(ms);
  const [from, to] = [source, target].map(middle);
  const flyer = document.body.appendChild(el(".flyer", {}, drawing));
  const at = (x, y, size, turn) => ({
    transform: `translate(${x}px, ${y}px) scale(${size / flyer.offsetWidth}) rotate(${turn}deg)`,
  });
  const top = at((from.x + to.x) / 2, (from.y + to.y) / 2 - 20, Math.max(from.size, to.size) * 1.2, -8);
  await animate(flyer, [at(from.x, from.y, from.size, 0), top, at(to.x, to.y, to.size, 0)], ms);
  flyer.remove();
}

export const pop = (element) => animate(element, { scale: [1, 1.25, 1] }, 350);

export function confetti() {
  const pieces = Array.from({ length: 26 }, (_, index) =>
    el("i", { "--across": (index * 37) % 100, "--late": (index * 7) % 13 },
      picture(index % 2 ? "star" : "sparkle")));
  return el(".confetti", {}, pieces);
}
