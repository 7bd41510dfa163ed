// The text files' entries. One is parsed before its values go in, so a name is never markup.

import { el, picture, settings } from "./dom.js";
import { get } from "./server.js";

let entries = {};
export let language = settings.lang;

export async function useLanguage(lang) {
  entries = await get(`words/${lang}`);
  language = document.documentElement.lang = lang;
}

export function rich(key, values = {}) {
  const whole = el("span");
  let open = whole;
  for (const token of entries[key].replaceAll("{ours}", "").split(/(\*|\{\w+\})/)) {
    if (token === "*") open = open === whole ? whole.appendChild(el("b")) : whole;
    else if (token.startsWith("{")) open.append(el("bdi", {}, values[token.slice(1, -1)]));
    else open.append(token);
  }
  return whole;
}

export const plain = (key, values) => rich(key, values).textContent;
export const listed = (names) => new Intl.ListFormat(language).format(names);
export const colorName = (color) => settings.labels[color] || plain(`color.${color}`);
export const colorChip = (color) => el("b.color", {}, picture(`chip-${color}`), colorName(color));
