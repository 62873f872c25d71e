// The patterns start at the workspace's root, where `npm run lint` runs the linter.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/.venv/"] },
  js.configs.recommended,
  { files: ["**/src/**", "**/templates/**", "web/site/**"], languageOptions: { globals: globals.browser } },
  {
    // A test runs in Node, and hands functions to the page.
    files: ["**/tests/**", "**/benches/**", "xtask/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
