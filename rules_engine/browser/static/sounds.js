// A few small sounds, made on the spot.

import { remembered } from "./dom.js";

export const sound = remembered("sound", true);

/** Each note: when it starts and how long it lasts in seconds, and its first and last pitch. */
const TUNES = {
  tap: [[0, 0.07, 520, 700]],
  hop: [[0, 0.12, 300, 620]],
  plop: [[0, 0.22, 520, 110], [0.16, 0.1, 500, 1100], [0.27, 0.08, 700, 1400]],
  boing: [[0, 0.18, 140, 420], [0.16, 0.3, 200, 520]],
  good: [[0, 0.12, 660, 660], [0.11, 0.12, 830, 830], [0.22, 0.25, 990, 990]],
  bad: [[0, 0.2, 330, 300], [0.2, 0.35, 250, 190]],
  win: [[0, 0.15, 523, 523], [0.15, 0.15, 659, 659], [0.3, 0.15, 784, 784], [0.45, 0.5, 1047, 1047]],
};
let context;

// A browser refuses sound until the page has been touched, and Safari again after a sleep.
addEventListener("click", () => {
  if (sound.on) (context ??= new AudioContext()).resume().catch(() => {});
}, true);

export function play(tune) {
  if (!sound.on || !context) return;
  for (const [delay, length, first, last] of TUNES[tune]) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle" });
    const volume = new GainNode(context);
    tone.frequency.setValueAtTime(first, start).exponentialRampToValueAtTime(last, start + length);
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.005, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
