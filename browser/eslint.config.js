import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

// Run from the repository's root, since ESLint looks at nothing above where it starts.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["browser/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["crates/server/console/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Build elements with lib/dom.js." })),
      ],
      "no-restricted-globals": [
        "error",
        { name: "parseFloat", message: "Amounts stay decimal strings." },
        "name",
        "event",
        "status",
        "open",
        "top",
      ],
    },
  },
];
