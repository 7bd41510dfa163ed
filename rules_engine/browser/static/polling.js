// Following a table on the network by long polling, through sleep and lost connections.

import { post } from "./server.js";

const RETRY = 1000;
/** The server answers a poll within ten seconds, so a later one has been lost on the way. */
const OVERDUE = 15000;

/** Ends the current wait, since a phone that wakes up may hold a poll that is long dead. */
let wake = () => {};
addEventListener("online", () => wake());
addEventListener("pageshow", (event) => event.persisted && wake());
document.addEventListener("visibilitychange", () => document.hidden || wake());

/**
 * @param {number} ms
 * @returns {Promise<null>} Resolves after so long, or when the device wakes up.
 */
function pause(ms) {
  return new Promise((resolve) => {
    wake = () => resolve(null);
    setTimeout(wake, ms);
  });
}

/**
 * Runs for as long as the page is open. A poll also tells the server that the last change has
 * been shown, which is what its bots wait for.
 * @param {object} page
 * @param {() => Promise<string>} page.shown The version on the screen once the page is idle, or "" if in doubt.
 * @param {() => void} page.refresh
 * @param {(error: unknown) => void} page.loseTouch
 */
export async function followTable({ shown, refresh, loseTouch }) {
  for (;;) {
    try {
      const version = await shown();
      if (!version) await pause(RETRY);
      const answer = await Promise.race([post("poll", { version }), pause(OVERDUE)]);
      // The answer to this page's own move may have brought that version already.
      if (answer?.version !== await shown()) refresh();
      // More tabs than the server allows a device would otherwise displace each other at full speed.
      else if (answer.displaced) await pause(RETRY);
    } catch (error) {
      loseTouch(error);
    }
  }
}
