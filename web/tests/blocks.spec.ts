// The blocks editor, used with the mouse, on the exercise whose starter has the block ids b1 to b15.

import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press } from "./harness/bench";
import { along, byId, drag, fromToolbox, outline, typeInto } from "./harness/blocks";

const DRAFT = "/exercises/smallest-disk/draft";

const output = (page: Page) => page.getByRole("group", { name: "Output" });
/** The starter has three. */
const setBlocks = (page: Page) => page.locator(".blocklySvg .blocklyBlockCanvas .variables_set");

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
  const change = await outline(byId(page, "b12"));
  const below = { x: change.x + 4, y: change.y + change.height + 14 };
  await drag(page, await along(await fromToolbox(page, "Variables", "variables_set", "set"), 0), below);
  const set = byId(page, "b12").locator(".variables_set");
  await set.locator("> .blocklyDropdownField").click();
  await page.locator(".blocklyDropDownDiv").getByText("times", { exact: true }).click();
  const product = await fromToolbox(page, "Maths", "math_arithmetic", "×");
  await drag(page, await along(product, 0.5), await along(set.locator(".math_number"), 0.5));
  const times = await fromToolbox(page, "Variables", "variables_get", "times");
  await drag(page, await along(times, 0.5), await along(set.locator(".math_number", { hasText: "1" }), 0.5));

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

test("a block lands in the gap that it set out for, though the stack shifts as it passes", async ({ page }) => {
  // The gap under b1 lies right beneath the drawer's block, so going there is a click and no drag.
  for (const id of ["b4", "b6", "b12", "b8", "b14"]) {
    const above = await outline(byId(page, id));
    const set = await fromToolbox(page, "Variables", "variables_set", "set");
    await drag(page, await along(set, 0), { x: above.x + 4, y: above.y + above.height + 14 });
    await expect(byId(page, id).locator("> .blocklySelected"), `under ${id}`).toBeVisible();
    await press(page, "Undo");
    await expect(setBlocks(page)).toHaveCount(3);
  }
});

for (const [name, undo] of [
  ["Undo", (page: Page) => press(page, "Undo")],
  ["Ctrl+Z", (page: Page) => page.keyboard.press("ControlOrMeta+z")],
] as const) {
  test(`${name} on a computer that stalls as a block lands takes back that block alone`, async ({ page }) => {
    await page.clock.install();
    const above = await outline(byId(page, "b4"));
    const from = await along(await fromToolbox(page, "Variables", "variables_set", "set"), 0);
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(above.x + 4, above.y + above.height + 14, { steps: 16 });
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.mouse.up();
    await undo(page);
    await page.clock.resume();

    await expect(setBlocks(page)).toHaveCount(3);
    await expect(byId(page, "b4").locator("> [data-id=b6]")).toBeVisible();
    await press(page, "Redo");
    await expect(byId(page, "b4").locator("> .variables_set > [data-id=b6]")).toBeVisible();
  });
}

test("a loop that is dropped on top of a stack goes round it", async ({ page }) => {
  await drag(page, await along(byId(page, "b14"), 0), { x: 900, y: 600 });
  const say = await outline(byId(page, "b14"));
  const loop = await fromToolbox(page, "Repeat", "controls_repeat_ext", "repeat");
  await drag(page, await along(loop, 0), { x: say.x - 20, y: say.y - 22 });
  await expect(page.locator(".controls_repeat_ext > [data-id=b14]")).toBeVisible();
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
  const start = await along(byId(page, "b10"), 0);
  await drag(page, start, { x: start.x + 60, y: start.y + 220 });
  for (const name of ["Run", "Show as Python", "Test"]) {
    await press(page, name);
    await expect(byId(page, "b9")).toHaveClass(/block-error/);
    await expect(page.getByRole("button", { name: "Show me the block" })).toHaveCount(1);
  }
  await expectAccessible(page);
  await press(page, "Undo");
  await expect(page.locator(".block-error")).toHaveCount(0);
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
