import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["*/src/**", "**/templates/**", "web/site/**"], languageOptions: { globals: globals.browser } },
  {
    // A test runs in Node, and hands functions to the page.
    files: ["*/tests/**", "*/benches/**", "xtask/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
