// Times pages in the browser, for `docs/reference/performance.md`. This is no part of the tests.

import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "marking.ts",
  outputDir: "../../test-results",
  workers: 1,
});
