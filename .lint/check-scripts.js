// Runs ESLint on every script that is not exempt, and `tsc --checkJs` on those of the product.

import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { ESLint } from "eslint";
import ts from "typescript";

import eslintConfig from "./eslint.config.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const EXEMPT = readFileSync(path.join(ROOT, ".lint/exempt-scripts.txt"), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));

const PRODUCT_FOLDERS = ["parts", "rules_engine"];
const OTHER_FOLDERS = ["tests", "docs", ".ci", ".lint"];

const TSC_OPTIONS = {
  allowJs: true,
  checkJs: true,
  strict: true,
  noEmit: true,
  target: "es2022",
  module: "es2022",
  moduleResolution: "bundler",
  types: [],
  baseUrl: ".",
  // Pages import by route. These are the folders that the servers put behind each.
  paths: {
    "/shared/*": ["rules_engine/browser/static/*"],
    "/static/*": ["parts/customiser/static/*"],
  },
};

/**
 * The `tsc` command also reports on every script that is imported, exempt or not. So the compiler
 * is given the exempt scripts, to infer their types, and is asked only about the others.
 * @param {string} root
 * @param {string[]} scripts
 * @returns {string[]}
 */
function typeErrors(root, scripts) {
  const { options, errors } = ts.convertCompilerOptionsFromJson(TSC_OPTIONS, root);
  const files = [...scripts, ...EXEMPT].map((script) => path.join(root, script));
  const program = ts.createProgram(files, options);
  const diagnostics = scripts.flatMap((script) =>
    ts.getPreEmitDiagnostics(program, program.getSourceFile(path.join(root, script))),
  );
  const host = { ...ts.createCompilerHost(options), getCurrentDirectory: () => root };
  return [...errors, ...diagnostics].map((one) => ts.formatDiagnostic(one, host).trimEnd());
}

/**
 * @param {string} root The top folder of a checkout.
 * @returns {Promise<string[]>} A message for each problem, which starts with the script's path.
 */
export async function checkScripts(root) {
  const eslint = new ESLint({
    cwd: root,
    overrideConfigFile: true,
    overrideConfig: [{ ignores: EXEMPT }, ...eslintConfig],
    errorOnUnmatchedPattern: false,
  });
  const folders = [...PRODUCT_FOLDERS, ...OTHER_FOLDERS];
  const results = await eslint.lintFiles(folders.map((folder) => `${folder}/**/*.{js,mjs,cjs}`));
  const linted = results.map(({ filePath, messages }) => ({
    script: path.relative(root, filePath),
    messages,
  }));
  const product = linted
    .map(({ script }) => script)
    .filter((script) => PRODUCT_FOLDERS.includes(script.split(path.sep)[0]));
  return [
    ...EXEMPT.filter((script) => !existsSync(path.join(root, script))).map(
      (script) => `${script}: no such script; remove it from .lint/exempt-scripts.txt`,
    ),
    ...linted.flatMap(({ script, messages }) =>
      messages.map(
        ({ line, column, ruleId, message }) =>
          `${script}(${line},${column}): error ${ruleId ?? "eslint"}: ${message}`,
      ),
    ),
    ...typeErrors(root, product),
  ];
}
