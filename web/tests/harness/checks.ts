// What must hold on every page, whatever a test is about.

import { createRequire } from "node:module";
import { type BrowserContext, expect, type Page } from "@playwright/test";
import type { AxeResults } from "axe-core";

/** Nearly every test sends this to a page, and the minified copy is less than half as long. */
const AXE: string = createRequire(import.meta.url)("axe-core/axe.min.js").source;

/** Collects requests to other hosts, uncaught errors, and errors on the console, such as a refusal by the CSP. */
export function watch(context: BrowserContext, origins: () => string[], problems: string[]): void {
  context.on("request", (request) => {
    const url = request.url();
    const isExpected = origins().some((origin) => url.startsWith(`${origin}/`)) || /^(data|blob):/.test(url);
    if (!isExpected) problems.push(`Another host was asked: ${url}`);
  });
  context.on("response", (response) => {
    if (response.url().includes("/assets/") && response.status() >= 400) problems.push(`Missing: ${response.url()}`);
  });
  context.on("weberror", (thrown) => problems.push(`Uncaught: ${thrown.error().stack}`));
  context.on("console", (message) => {
    // Chromium logs every refusal and outage, and tests bring those about on purpose.
    const isRefusal = message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isRefusal) problems.push(`Console: ${message.text()}`);
  });
}

/** Fails on a serious or critical violation in the page as it is now. */
export async function expectAccessible(page: Page): Promise<void> {
  if (await page.evaluate("!window.axe")) await page.evaluate(AXE);
  const { violations } = await page.evaluate<AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`));
  expect(serious, `accessibility of ${page.url()}`).toEqual([]);
}

export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  const overflow = (): number => document.documentElement.scrollWidth - document.documentElement.clientWidth;
  await expect.poll(() => page.evaluate(overflow), `overflow of ${page.url()}`).toBe(0);
}
