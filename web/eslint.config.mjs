// Holds the pages' scripts and styles to the browsers that bundle.mjs names. Biome does all other linting.
// Whatever every browser had by the end of 2021 is in all of them.

import css from "@eslint/css";
import parser from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";

const available = 2021;
const typed = { preset: "type-aware" };

const scripts = {
  files: ["src/**/*.ts"],
  languageOptions: { parser, parserOptions: { projectService: true } },
  plugins: { baseline },
  rules: {
    "baseline/use-baseline": [
      "error",
      // `.at()` and `<dialog>` came with Safari 15.4.
      { available, includeWebApis: typed, includeJsBuiltins: typed, ignoreFeatures: ["array-at", "dialog"] },
    ],
    "no-restricted-syntax": [
      "error",
      { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari has lookbehind only from 16.4." },
      { selector: "Literal[value=/:has\\(/]", message: "Firefox has :has() only from 121." },
    ],
  },
};

const styles = {
  files: ["styles/**/*.css"],
  language: "css/css",
  plugins: { css },
  rules: {
    "css/use-baseline": [
      "error",
      {
        available,
        allowSelectors: [
          // esbuild writes it out.
          "nesting",
          // In every target, since Safari 15.4.
          "backdrop",
          "focus-visible",
          // A browser that styles less of it loses only a colour.
          "marker",
        ],
        allowProperties: [
          // esbuild adds their prefixes.
          "text-size-adjust",
          "user-select",
          // In every target, since Safari 15.4.
          "appearance",
          "color-scheme",
          "scroll-behavior",
          // Too new only in a detail that the pages can do without, such as round corners or a handle on iOS.
          "accent-color",
          "outline",
          "paint-order",
          "resize",
        ],
        allowPropertyValues: {
          // In every target, since Safari 15.4.
          "overflow-wrap": ["anywhere"],
          // Without it, a heading may end a printed column.
          "break-after": ["avoid"],
        },
      },
    ],
  },
};

export default [{ linterOptions: { reportUnusedDisableDirectives: "error" } }, scripts, styles];
