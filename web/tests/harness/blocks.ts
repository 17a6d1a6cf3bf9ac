// Uses the blocks editor as a child would: by mouse or by finger, and always in a straight line.

import { expect, type Locator, type Page } from "@playwright/test";

export type Point = { x: number; y: number };
export type Hand = "mouse" | "finger";

const STEPS = 16;

export const byId = (page: Page, id: string): Locator =>
  page.locator(`.blocklySvg .blocklyBlockCanvas [data-id="${id}"]`);
export const inDrawer = (page: Page, type: string, text: string): Locator =>
  page.locator(`.blocklyToolboxFlyout .${type}`, { hasText: text });

/** A block's own outline, without the blocks that hang from it. */
export async function outline(block: Locator): Promise<Point & { width: number; height: number }> {
  const box = await block.locator("> .blocklyPath").first().boundingBox();
  if (!box) throw new Error("The block is not on the screen");
  return box;
}

/** A point on a block's first row, from 0 at its left end to 1 at its right. */
export async function along(block: Locator, part: number): Promise<Point> {
  const { x, y, width, height } = await outline(block);
  return { x: x + Math.max(4, width * part), y: y + Math.min(height / 2, 18) };
}

export async function drag(page: Page, from: Point, to: Point, hand: Hand = "mouse"): Promise<void> {
  if (hand === "mouse") {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: STEPS });
    await page.mouse.up();
  } else {
    const screen = await page.context().newCDPSession(page);
    for (let step = 0; step <= STEPS; step++) {
      const point = { x: from.x + ((to.x - from.x) * step) / STEPS, y: from.y + ((to.y - from.y) * step) / STEPS };
      await screen.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: [point] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  await expect(page.locator(".blocklyDragging")).toHaveCount(0);
}

export async function fromToolbox(page: Page, category: string, type: string, text: string): Promise<Locator> {
  await page.getByRole("treeitem", { name: category }).click();
  await expect(inDrawer(page, type, text)).toBeVisible();
  return inDrawer(page, type, text);
}

export async function typeInto(block: Locator, text: string): Promise<void> {
  await block.click();
  await block.page().locator(".blocklyHtmlInput").fill(text);
  await block.page().keyboard.press("Enter");
}
