import { ROOT, checkScripts } from "./check-scripts.js";

const problems = await checkScripts(ROOT);
console.log(problems.join("\n") || "The scripts pass ESLint and tsc --checkJs.");
process.exitCode = problems.length ? 1 : 0;
