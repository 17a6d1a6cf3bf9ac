// Uses an editor and its buttons as a student would.

import { expect, type Locator, type Page } from "@playwright/test";

export const pythonEditor = (within: Page | Locator): Locator => within.getByRole("textbox", { name: "Python code" });

/** Replaces the program, as pasting does. */
export async function write(within: Page | Locator, source: string): Promise<void> {
  const editor = pythonEditor(within);
  await editor.click();
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(source);
}

export async function expectCode(within: Page | Locator, source: string | RegExp): Promise<void> {
  const lines = pythonEditor(within).locator(".cm-line");
  await expect
    .poll(async () => (await lines.allTextContents()).join("\n"))
    .toEqual(typeof source === "string" ? source : expect.stringMatching(source));
}

export function press(within: Page | Locator, name: string): Promise<void> {
  return within.getByRole("button", { name, exact: true }).click();
}
