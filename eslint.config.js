import js from "@eslint/js";
import globals from "globals";

const PAGE = "core/src/main/resources/weft/report/**/*.js";

export default [
  { ignores: ["**/target/", ".build/", "native/build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: [PAGE], languageOptions: { globals: globals.node } },
  {
    files: [PAGE],
    languageOptions: { globals: { ...globals.browser, echarts: "readonly" } },
    rules: {
      // Names from a run reach the page as text nodes only.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
];
