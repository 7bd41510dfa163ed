import js from "@eslint/js";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

export default [
  js.configs.recommended,
  jsdoc.configs["flat/recommended-typescript-flavor-error"],
  {
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "jsdoc/require-jsdoc": ["error", { require: { MethodDefinition: true } }],
      // Types are required; a description only where the name and the type do not say it all.
      "jsdoc/require-param-description": "off",
      "jsdoc/require-property-description": "off",
      "jsdoc/require-returns-description": "off",
    },
  },
  { files: ["{parts,rules_engine,tests,docs}/**"], languageOptions: { globals: globals.browser } },
  { files: ["{.ci,.lint,tests}/**"], languageOptions: { globals: globals.node } },
  // The viewer's files are joined into one classic script, which can import nothing.
  { files: ["parts/preview/web/**"], languageOptions: { sourceType: "script" } },
];
