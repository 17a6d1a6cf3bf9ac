// A server with a second unit, and the Exercises tab on which a class is given it.

import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { test } from ".";
import { Server } from "./server";

export const DEMO = join(import.meta.dirname, "../../../server/demo");
export const ENDS = "def ends(numbers):\n    return [numbers[0], numbers[-1]]\n";

export const WITH_LISTS: Parameters<typeof test.use>[0] = {
  // Each test has a copy of the demo's unit, to change as it likes.
  server: async ({ browserName: _ }, use, info) => {
    cpSync(DEMO, info.outputPath("course"), { recursive: true });
    const server = new Server(["serve", "--exercises", info.outputPath("course")]);
    try {
      await server.start();
      await use(server);
    } finally {
      await server.dispose();
    }
  },
};

export const wholeUnit = (page: Page): Locator => page.getByRole("form", { name: "The whole unit" });

export const rowOf = (page: Page, title: string): Locator =>
  page.getByRole("listitem").filter({ has: page.getByRole("link", { name: title, exact: true }) });

/** Opens an exercise's own settings, and gives their form. */
export async function unfold(page: Page, title: string): Promise<Locator> {
  await page.getByText(`Change ${title}`, { exact: true }).last().click();
  return page.getByRole("form", { name: title, exact: true }).last();
}
