// Paths are relative to the checkout's root, from which .ci/checks/site.sh runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["xtask/assets/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // The scripts of a page share their names, and the type checker knows which those are.
  { files: ["xtask/assets/*.js"], rules: { "no-undef": "off" } },
  { files: [".ci/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
