// Uses the page on which an exercise is written.

import { expect, type Locator, type Page } from "@playwright/test";
import type { Teacher } from "./school";

const MANIFEST = `# Agreed at the meeting.
format = 1
title = "Doubling" # Keep it short.
stars = 1
function = "double"

[[groups]]
name = "Numbers"
cases = [
  [1], # The smallest.
  [5],
]
`;
export const FILES = {
  "exercise.toml": MANIFEST,
  "statement.md": "Double it.",
  "starter.py": "",
  "reference.py": "def double(n):\n    return n * 2\n",
};

export const box = (page: Page, name: string): Locator => page.getByRole("textbox", { name, exact: true });
export const tab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();
export const expectSaved = (page: Page): Promise<void> => expect(page.locator("#saving")).toContainText("✓");
export const results = (page: Page): Locator => page.getByRole("status", { name: "Expected" });

export async function type(page: Page, name: string, source: string): Promise<void> {
  await box(page, name).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(source);
}

export async function openDoubling(page: Page, teacher: Teacher): Promise<void> {
  await teacher.api("PUT", "/exercises/doubling/files", { files: FILES });
  await teacher.visit(page, "/exercises/doubling/edit");
  await expect(results(page)).toHaveText(["2", "10"]);
}

export async function savedFiles(teacher: Teacher): Promise<Record<string, string>> {
  return (await teacher.api<{ files: Record<string, string> }>("GET", "/exercises/doubling/files")).files;
}
