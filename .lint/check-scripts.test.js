// Run by `make lint`, since `make test` must not need Node.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";

import { EXEMPT, ROOT, checkScripts } from "./check-scripts.js";

/**
 * Checks a checkout that holds the exempt scripts and these.
 * @param {Record<string, string>} scripts The text of each, by its path.
 * @param {string[]} exempt
 * @returns {Promise<string[]>}
 */
async function problemsWith(scripts, exempt = EXEMPT) {
  const root = mkdtempSync(path.join(tmpdir(), "plouf-lint-"));
  try {
    for (const script of exempt) cpSync(path.join(ROOT, script), path.join(root, script));
    for (const [script, text] of Object.entries(scripts)) {
      mkdirSync(path.dirname(path.join(root, script)), { recursive: true });
      writeFileSync(path.join(root, script), text);
    }
    return await checkScripts(root);
  } finally {
    rmSync(root, { recursive: true });
  }
}

const TYPED = `/**
 * @param {number} count
 * @returns {number}
 */
export function twice(count) { return 2 * count; }
`;

test("a checkout with no new script passes", async () => {
  assert.deepEqual(await problemsWith({}), []);
});

test("new scripts may use exempt ones, and only the product's are type-checked", async () => {
  const problems = await problemsWith({
    "rules_engine/browser/static/new.js": TYPED,
    "rules_engine/plouf/browser/static/new.js": `import { el } from "/shared/dom.js";
      import { twice } from "/shared/new.js";
      export { createPool } from "./pool.js";
      document.body.append(el("p", {}, twice(2)));`,
    "parts/customiser/static/new.js": `/* global Viewer */
      export { read } from "/static/form.js";
      export const viewer = new Viewer(document.body, {});`,
    "parts/preview/web/new.js": "/* global clamp */\nconsole.log(clamp(2, 0, 1));",
    "tests/new.js": `${TYPED}twice("2");`,
  });
  assert.deepEqual(problems, []);
});

const BROKEN = [
  ["parts/unused.js", "const unused = 1;", "no-unused-vars"],
  ["tests/undefined.mjs", "missing();", "no-undef"],
  ["parts/syntax.js", "export const = 1;", "Parsing error"],
  ["parts/no-jsdoc.js", "export function one() { return 1; }", "jsdoc/require-jsdoc"],
  ["tests/no-type.js", TYPED.replace("{number} count", "count"), "jsdoc/require-param-type"],
  ["parts/untyped-arrow.js", "export const same = (value) => value;", "TS7006"],
  ["rules_engine/wrong-type.js", `${TYPED}twice("2");`, "TS2345"],
  ["parts/no-export.js", 'export { missing } from "/shared/dom.js";', "TS2305"],
  ["parts/no-route.js", 'export { el } from "/shared/missing.js";', "TS2307"],
  ["parts/null.js", 'import { byId } from "/shared/dom.js";\nbyId("a").remove();', "TS2531"],
  ["parts/preview/web/module.js", "export const one = 1;", "Parsing error"],
];

test("each kind of broken script is reported", async () => {
  const problems = await problemsWith(Object.fromEntries(BROKEN));
  for (const [script, , expected] of BROKEN) {
    const own = problems.filter((problem) => problem.startsWith(script));
    assert.match(own.join("\n"), new RegExp(expected), `${script} lacks ${expected}`);
  }
});

test("an exempt script that is gone is reported", async () => {
  const [problem, ...others] = await problemsWith({}, EXEMPT.slice(1));
  assert.ok(problem.startsWith(`${EXEMPT[0]}: no such script`));
  assert.deepEqual(others, []);
});
