// Dragging blocks in a straight line, wherever they are held, on a laptop and on a phone.

import type { Page } from "@playwright/test";
import { expect, test } from "./harness";
import { press } from "./harness/bench";
import { along, byId, drag, fromToolbox, type Hand, inDrawer, outline } from "./harness/blocks";
import type { Student } from "./harness/school";

const number = (id: string, NUM: number) => ({ shadow: { type: "math_number", id, fields: { NUM } } });
const product = {
  type: "math_arithmetic",
  id: "product",
  fields: { OP: "MULTIPLY" },
  inputs: { A: number("one", 1), B: number("two", 2) },
};
const VALUE = { ...number("zero", 0), block: product };
/** set times to 1 × 2 */
const PROGRAM = JSON.stringify({
  variables: ["disks", "done", "times"].map((name) => ({ name, id: name })),
  blocks: { blocks: [{ type: "variables_set", id: "set", fields: { VAR: { id: "times" } }, inputs: { VALUE } }] },
});

async function openProgram(page: Page, student: Student): Promise<void> {
  await student.api("PUT", "/exercises/smallest-disk/draft", { source: PROGRAM });
  await student.visit(page, "/exercises/smallest-disk");
  await byId(page, "set").waitFor();
  await page.locator(".blocks-area").evaluate((area) => area.scrollIntoView({ block: "center" }));
  // Out from under the drawer, by dragging the empty background.
  const area = await page.locator(".blocks-area").boundingBox();
  if (!area) throw new Error("The blocks are not on the screen");
  const from = { x: area.x + area.width / 2, y: area.y + area.height / 2 };
  await drag(page, from, { x: from.x + (area.width > 500 ? 200 : 0), y: from.y + 140 });
}

/** Swipes a drawer at the top, starting on a block, until `times` is in view. */
async function findTimes(page: Page, hand: Hand) {
  const times = await fromToolbox(page, "Variables", "variables_get", "times");
  const edge = await page.locator(".blocks-area").evaluate((area) => area.getBoundingClientRect().right);
  for (let swipes = 0; (await along(times, 1)).x > edge; swipes++) {
    expect(swipes).toBeLessThan(5);
    const { y } = await along(inDrawer(page, "variables_set", "set"), 0);
    await drag(page, { x: edge - 48, y }, { x: 40, y: y + 6 }, hand);
  }
  return times;
}

for (const [hand, width] of [
  ["mouse", 1280],
  ["finger", 1280],
  ["finger", 390],
] as const) {
  test.describe(`with a ${hand} at ${width} px`, () => {
    test.use({ viewport: { width, height: 844 }, hasTouch: hand === "finger", isMobile: hand === "finger" });
    test.beforeEach(({ page, student }) => openProgram(page, student));

    test("a variable goes into the number that it is dropped on, and the sum stays", async ({ page }) => {
      for (const [target, python] of [
        ["one", "times = times * 2"],
        ["two", "times = 1 * times"],
      ] as const) {
        for (const [held, dropped] of [
          [0.1, 0.5],
          [0.5, 0.5],
          [0.9, 0.5],
          [0.5, 0.1],
          [0.5, 0.9],
        ] as const) {
          const from = await along(await findTimes(page, hand), held);
          await drag(page, from, await along(byId(page, target), dropped), hand);
          await expect(byId(page, "set").locator("[data-id=product] > .variables_get")).toBeVisible();
          await expect(byId(page, target), `held at ${held}, for ${python}`).toHaveCount(0);
          await press(page, "Undo");
          await expect(byId(page, target)).toBeVisible();
        }
      }
    });

    test("a block goes in the bin", async ({ page }) => {
      const bin = await page.locator(".blocks-bin").boundingBox();
      if (!bin) throw new Error("There is no bin");
      await drag(
        page,
        await along(byId(page, "product"), 0.5),
        { x: bin.x + bin.width / 2, y: bin.y + bin.height / 2 },
        hand,
      );
      await expect(byId(page, "product")).toHaveCount(0);
      await expect(byId(page, "zero")).toBeVisible();
    });

    test("no control lies over the blocks, and the corner where a bin could be deletes nothing", async ({ page }) => {
      const area = await page.locator(".blocks-area").boundingBox();
      const controls = await page.locator(".blocks-controls").boundingBox();
      if (!area || !controls) throw new Error("The blocks are not on the screen");
      expect(controls.y).toBeGreaterThanOrEqual(area.y + area.height);
      await expect(page.locator(".blocklyTrash, .blocklyZoom")).toHaveCount(0);
      const corner = { x: area.x + area.width - 50, y: area.y + area.height - 50 };
      await drag(page, await along(byId(page, "product"), 0.5), corner, hand);
      await press(page, "Fit all the blocks");
      await expect(byId(page, "product")).toBeInViewport();
      const { width } = await outline(byId(page, "product"));
      await press(page, "Zoom in");
      expect((await outline(byId(page, "product"))).width).toBeGreaterThan(width);
    });

    if (hand === "finger") {
      test("a number is big enough to tap", async ({ page }) => {
        const { x, y, width, height } = await outline(byId(page, "one"));
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(36);
        await page.touchscreen.tap(x + width / 2, y + height / 2);
        await expect(page.locator(".blocklyHtmlInput")).toHaveValue("1");
      });
    }
  });
}
