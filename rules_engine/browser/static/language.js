// The language that was chosen on the first screen, for a reload and for other tabs.

import { remembered, settings } from "./dom.js";

/** One for each `--lang`, so that changing that flag still changes the language. */
const chosen = remembered(`language.${settings.lang}`, null);

/** @param {string} lang */
export function rememberLanguage(lang) {
  chosen.on = lang;
}

/** @returns {string | undefined} The one in the address, or else the last that was chosen. */
export function chosenLanguage() {
  return [location.hash.slice(1), chosen.on].find((lang) => Object.hasOwn(settings.languages, lang));
}
