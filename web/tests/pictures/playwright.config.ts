// Takes the manual's pictures, which are no part of the tests.

import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, { testDir: ".", testMatch: "take.ts", outputDir: "../../test-results" });
