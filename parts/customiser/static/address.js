// The page's address holds the whole kit, so that a bookmark gives it on any server.

import { settings } from "/shared/dom.js";
import { askFor, files } from "./files.js";
import { fieldOf, read, write } from "./form.js";
import { namesChanger } from "./printers.js";
import { kit } from "./repair/opening.js";

/** Marks an address that we wrote. One that is typed by hand adds to the server's flags. */
const COMPLETE = "complete";

export function readAddress() {
  const query = new URLSearchParams(location.search);
  const isComplete = query.has(COMPLETE);
  const start = { ...(isComplete ? settings.defaults : settings.started) };
  if (query.has("printer") || query.has("bed")) start.printer = start.bed = "";
  if (query.get("lid_text")) start["lid_text.blank"] = "";
  if (namesChanger(query.get("printer") ?? "")) start.changer = "true";
  Object.assign(kit, { name: query.get("kit") ?? "", token: query.get("kit.token") ?? "" });
  for (const [name, text] of Object.entries(start)) {
    write(name, query.get(name) ?? text);
    const given = isComplete || query.has(name) ? undefined : settings.files[name];
    if (query.has(`${name}.file`)) askFor(name, query.get(`${name}.file`), query.get(`${name}.token`));
    else if (given) askFor(name, given.name, given.token);
  }
}

export function writeAddress() {
  const isWorthSaying = ([name, text]) => text !== settings.defaults[name] || fieldOf(name)?.matches(".pictures");
  const state = Object.keys(settings.defaults).map((name) => [name, read(name)]);
  const query = new URLSearchParams(state.filter(isWorthSaying));
  for (const [setting, { name, token }] of files) {
    query.set(`${setting}.file`, name);
    if (token) query.set(`${setting}.token`, token);
  }
  if (kit.name) query.set("kit", kit.name);
  if (kit.token) query.set("kit.token", kit.token);
  query.set(COMPLETE, "1");
  history.replaceState(null, "", `?${query}`);
}
