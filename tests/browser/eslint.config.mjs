// Holds the pages' scripts to the browsers that bundle.mjs names. Biome does all other linting.
// Whatever every browser had by the end of 2021 is in all of them.

import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";

const typed = { preset: "type-aware" };
/** Later than 2021, but in Chrome 92, Firefox 90 and Safari 15.4. */
const ignoreFeatures = ["array-at"];

export default {
  files: ["server/web/src/**/*.ts"],
  languageOptions: { parser, parserOptions: { projectService: true } },
  linterOptions: { reportUnusedDisableDirectives: "error" },
  plugins: { baseline },
  rules: {
    "baseline/use-baseline": [
      "error",
      { available: 2021, includeWebApis: typed, includeJsBuiltins: typed, ignoreFeatures },
    ],
    "no-restricted-syntax": [
      "error",
      { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari has lookbehind only from 16.4." },
      { selector: "Literal[value=/:has\\(/]", message: "Firefox has :has() only from 121." },
    ],
  },
};
