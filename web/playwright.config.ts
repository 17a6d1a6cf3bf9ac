// Drives a Chromium that is already installed: the one named by CHROMIUM, or else the one on the PATH.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The headless shell comes first, because it opens a page without the cost of a browser's window.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const found = process.env.CHROMIUM ?? onPath;
  if (!found) throw new Error("The browser tests need Chromium. Put it on the PATH, or set CHROMIUM to its file.");
  return found;
}

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  // Each test has its own server. Many wait for a page's timers, so there is one worker more than there are cores.
  fullyParallel: true,
  workers: availableParallelism() + 1,
  forbidOnly: true,
  reporter: "list",
  // These only end a test that is stuck, so they leave room for a busy machine.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
