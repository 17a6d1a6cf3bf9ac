// The blocks editor, used with the mouse, on the exercise whose starter has the block ids b1 to b15.

import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press } from "./harness/bench";

type Point = { x: number; y: number };

const DRAFT = "/exercises/smallest-disk/draft";

const canvas = (page: Page) => page.locator(".blocklySvg .blocklyBlockCanvas");
const byId = (page: Page, id: string) => canvas(page).locator(`[data-id="${id}"]`);
const output = (page: Page) => page.getByRole("group", { name: "Output" });

/** A point just inside a block's own outline, clear of its fields. */
async function grip(block: Locator): Promise<Point & { bottom: number }> {
  const box = await block.locator("> .blocklyPath").first().boundingBox();
  if (!box) throw new Error("The block is not on the screen");
  return { x: box.x + 4, y: box.y + Math.min(box.height / 2, 18), bottom: box.y + box.height };
}

async function drag(page: Page, block: Locator, to: Point): Promise<void> {
  const from = await grip(block);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + 40, from.y, { steps: 2 });
  // Stacks shift to make room for a block that passes over them, so come in from the empty space below.
  await page.mouse.move(to.x, to.y + 220);
  await expect(page.locator(".blocklyInsertionMarker")).toHaveCount(0);
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
  await expect(page.locator(".blocklyDragging")).toHaveCount(0);
}

async function fromToolbox(page: Page, category: string, type: string, text: string): Promise<Locator> {
  await page.getByRole("treeitem", { name: category }).click();
  const block = page.locator(`.blocklyToolboxFlyout .${type}`, { hasText: text });
  await expect(block).toBeVisible();
  return block;
}

async function typeInto(block: Locator, text: string): Promise<void> {
  await block.click();
  await block.page().locator(".blocklyHtmlInput").fill(text);
  await block.page().keyboard.press("Enter");
}

async function runWith(page: Page, disks: string): Promise<void> {
  await press(page, "Run");
  await page.getByRole("textbox", { name: "How many disks?" }).fill(disks);
  await press(page, "Enter");
}

test.use({ viewport: { width: 1280, height: 1000 } });
test.beforeEach(async ({ page, student }) => {
  await student.visit(page, "/exercises/smallest-disk");
  await expect(byId(page, "b1")).toBeVisible();
});

test("a student finishes the one-star exercise by dragging blocks", async ({ page }) => {
  await press(page, "Test");
  await expect(page.getByRole("heading", { name: "Not right yet" })).toBeVisible();
  await page.evaluate(() => scrollTo(0, 0));

  await typeInto(byId(page, "b5"), "1");
  await typeInto(byId(page, "b7"), "1");
  const change = await grip(byId(page, "b12"));
  await drag(page, await fromToolbox(page, "Variables", "variables_set", "set"), { ...change, y: change.bottom + 14 });
  const set = byId(page, "b12").locator(".variables_set");
  await set.locator("> .blocklyDropdownField").click();
  await page.locator(".blocklyDropDownDiv").getByText("times", { exact: true }).click();
  await drag(page, await fromToolbox(page, "Maths", "math_arithmetic", "×"), await grip(set.locator(".math_number")));
  const one = await grip(set.locator(".math_number", { hasText: "1" }));
  await drag(page, await fromToolbox(page, "Variables", "variables_get", "times"), { ...one, x: one.x + 14 });

  await press(page, "Show as Python");
  await expect(page.locator(".console pre")).toContainText("    times = times * 2");
  await runWith(page, "64");
  await expect(output(page)).toContainText("9223372036854775808");
  await press(page, "Test");
  await expect(page.getByRole("heading", { name: "Solved!" })).toBeVisible();
  await expect(page.locator(".draft-status")).toHaveText("Saved");
  await page.reload();
  await expect(page.getByRole("heading", { name: "Solved!" })).toBeVisible();
});

test("a number keeps all its digits, also through a reload, and 1,5 is refused with the reason", async ({ page }) => {
  await typeInto(byId(page, "b5"), "18446744073709551615");
  for (const ambiguous of ["1,5", "2³"]) {
    await typeInto(byId(page, "b5"), ambiguous);
    await expect(page.locator(".blocklyToast")).toContainText("use a dot");
    await expect(byId(page, "b5")).toHaveText("18446744073709551615");
  }
  await expect(page.locator(".draft-status")).toHaveText("Saved");
  await page.reload();
  await runWith(page, "1");
  await expect(output(page)).toContainText("18446744073709551615");
});

test("a big number in a workspace from elsewhere is not rounded", async ({ page, student }) => {
  const number = '{"block": {"type": "math_number", "id": "n", "fields": {"NUM": 9007199254740993}}}';
  const source = `{"blocks": {"blocks": [{"type": "text_print", "inputs": {"TEXT": ${number}}}]}}`;
  await student.api("PUT", DRAFT, { source });
  await page.reload();
  await press(page, "Run");
  await expect(output(page)).toHaveText("9007199254740993");
});

test("an empty socket highlights its block, whichever button finds it", async ({ page }) => {
  const start = await grip(byId(page, "b10"));
  await drag(page, byId(page, "b10"), { x: start.x + 60, y: start.y + 220 });
  for (const name of ["Run", "Show as Python", "Test"]) {
    await press(page, name);
    await expect(byId(page, "b9")).toHaveClass(/block-blame/);
    await expect(page.getByRole("button", { name: "Show me the block" })).toHaveCount(1);
  }
  await expectAccessible(page);
  await press(page, "Undo");
  await expect(page.locator(".block-blame")).toHaveCount(0);
});

test("the stepper marks the block that runs next", async ({ page }) => {
  await press(page, "Step through");
  await expect(byId(page, "b1")).toHaveClass(/block-current/);
  await page.getByRole("slider", { name: "Step" }).press("End");
  await page.getByRole("textbox", { name: "How many disks?" }).fill("2");
  await press(page, "Enter");
  await expect(byId(page, "b4")).toHaveClass(/block-current/);
  await expect(page.locator(".block-current")).toHaveCount(1);
});

test("Reset is one step that Undo takes back", async ({ page }) => {
  await typeInto(byId(page, "b5"), "42");
  await press(page, "Reset");
  await expect(byId(page, "b5")).toHaveText("0");
  await press(page, "Undo");
  await expect(byId(page, "b5")).toHaveText("42");
});

test("a draft or an attempt that is no workspace leaves the editor usable", async ({ page, student }) => {
  const source = '{"blocks": {"blocks": [{"type": "no_such_block"}]}}';
  await student.api("PUT", DRAFT, { source });
  await student.api("POST", "/exercises/smallest-disk/attempts", { source });
  await page.reload();
  await expect(page.getByText("could not be opened")).toBeVisible();
  await page.getByRole("button", { name: /^Open the attempt/ }).click();
  await expect(page.getByText("can't show that attempt")).toBeVisible();
  await expect(byId(page, "b1")).toBeVisible();
});

test("on a dark phone the toolbox is along the top, and the page fits", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  await expect(page.locator(".blocklyToolbox")).toHaveAttribute("layout", "h");
  await expectNoSidewaysScroll(page);
});

test("each editor is fetched only by a page that shows it", async ({ page }) => {
  for (const [path, wanted] of [
    ["/", []],
    ["/exercises/which-disk", ["cm-scroller"]],
    ["/exercises/smallest-disk", ["blocklyFlyout"]],
  ] as const) {
    await page.goto(path);
    if (wanted.length) await page.getByRole("button", { name: "Step through" }).waitFor();
    const scripts = await page.evaluate(async () => {
      const urls = performance.getEntriesByType("resource").map(({ name }) => name);
      const texts = urls.filter((url) => url.endsWith(".js")).map(async (url) => (await fetch(url)).text());
      return (await Promise.all(texts)).join("");
    });
    expect(["cm-scroller", "blocklyFlyout"].filter((sign) => scripts.includes(sign))).toEqual(wanted);
  }
});

test("every drawer of the toolbox is accessible while it is open", async ({ page }) => {
  const drawers = await page.getByRole("treeitem").all();
  expect(drawers).toHaveLength(5);
  for (const drawer of drawers) {
    await drawer.click();
    await expect(page.getByRole("listbox", { name: `${await drawer.innerText()} blocks` })).toBeVisible();
    await expectAccessible(page);
  }
});
