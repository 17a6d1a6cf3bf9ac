// Looks at where a draft is, and gets in the way of saving it.

import { expect, type Locator, type Page, type Route } from "@playwright/test";
import type { Person } from "./school";

export const PAGE = "/exercises/which-disk";
export const DRAFT = "/exercises/which-disk/draft";

export const status = (within: Page | Locator): Locator => within.locator(".draft-status");
export const conflict = (page: Page): Locator => page.getByRole("group", { name: "Two versions" });
export const stored = (page: Page): Promise<string> =>
  page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
export const breakSaving = (page: Page) => page.context().route(/\/draft(\/|$)/, (route) => route.abort());
export const mendSaving = (page: Page) => page.context().unrouteAll();

export function holdOneSave(page: Page, hold: (route: Route) => void): void {
  let isHeld = false;
  void page.route(`**${DRAFT}`, (route) => {
    if (isHeld || route.request().method() !== "PUT") return route.fallback();
    isHeld = true;
    return hold(route);
  });
}

/** Tabs of a browser without a window all believe that they have the focus. */
export async function lookAt(page: Page): Promise<void> {
  await page.bringToFront();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
}

export async function onServer(person: Person): Promise<string | undefined> {
  return (await person.api<{ draft: { source: string } | null }>("GET", DRAFT)).draft?.source;
}

export async function expectOnServer(person: Person, source: string): Promise<void> {
  await expect.poll(() => onServer(person)).toBe(source);
}

export async function earlier(person: Person): Promise<string[]> {
  const { drafts } = await person.api<{ drafts: { source: string }[] }>("GET", `${DRAFT}/history`);
  return drafts.map(({ source }) => source);
}

export async function openEarlierDraft(within: Page | Locator, text: string): Promise<void> {
  await within.getByText("Earlier drafts", { exact: true }).click();
  await within.locator(".earlier-drafts li", { hasText: text }).getByRole("button").click();
}
