// The way through the lesson: every page, every cell, and what each page loads.

import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press } from "./harness/bench";

/** For each lesson, something that each of its cells must show when it is run. A question is answered with 64. */
const CELLS: Record<string, (string | RegExp)[]> = {
  play: [],
  watch: [],
  pattern: [],
  legend: [],
  blocks: ["The fewest moves: 18446744073709551615"],
  python: ["10 disks: 1023 0b1111111111", "About 584542046091 years", "45"],
  "which-disk": ["Finished in 15 moves", "[1, 2, 1, 3, 1, 2, 1, 4,", /64 disks would take about \d{5,} years/],
  recursion: ["Disk 3 from A to C", "3 moves"],
  where: ["move 15 really C"],
  beyond: ["The best of these is 93"],
};

async function run(cell: Locator): Promise<Locator> {
  await press(cell, "Run");
  const output = cell.getByRole("group", { name: "Output" });
  await output.waitFor();
  const answer = output.getByRole("textbox");
  if (await answer.isVisible()) {
    await answer.fill("64");
    await answer.press("Enter");
  }
  return output;
}

/** The text of every script that the page fetches from now on. */
function collectScripts(page: Page): Promise<string>[] {
  const scripts: Promise<string>[] = [];
  page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response.text()));
  return scripts;
}

test("Next leads from the home page through every lesson", async ({ page }) => {
  await page.goto("/");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Start the lesson" }).click();
  for (const slug of Object.keys(CELLS)) {
    await expect(page).toHaveURL(`/lessons/${slug}`);
    await page.getByRole("link", { name: /^(Next:|See your stars)/ }).click();
  }
  await expect(page).toHaveURL("/");
  await page.setViewportSize({ width: 360, height: 700 });
  await expectNoSidewaysScroll(page);
});

for (const [slug, outputs] of Object.entries(CELLS)) {
  test(`the lesson "${slug}" runs each cell, is accessible, and loads only the editors it uses`, async ({
    page,
    student,
  }) => {
    const scripts = collectScripts(page);
    await student.visit(page, `/lessons/${slug}`);
    await page.getByText("Show the answer").first().waitFor();
    for (const answer of await page.getByText("Show the answer").all()) await answer.click();
    const cells = page.locator("[data-cell]");
    await expect(cells).toHaveCount(outputs.length);
    for (const [index, wanted] of outputs.entries()) await expect(await run(cells.nth(index))).toContainText(wanted);

    const loaded = (await Promise.all(scripts)).join("");
    expect({ blockly: loaded.includes("blocklyMainBackground"), codeMirror: loaded.includes("cm-scroller") }).toEqual({
      blockly: slug === "blocks",
      codeMirror: slug !== "blocks" && outputs.length > 0,
    });
    await expectAccessible(page);
    await page.setViewportSize({ width: 360, height: 700 });
    await page.emulateMedia({ colorScheme: "dark" });
    await expectNoSidewaysScroll(page);
  });
}

test("timing the towers shows each disk doubling the time", async ({ page, student }) => {
  await student.visit(page, "/lessons/which-disk");
  const output = await run(page.locator("[data-cell]").last());
  const times = [...(await output.innerText()).matchAll(/disks: ([\d.]+) seconds/g)].map((match) => Number(match[1]));
  expect(times.slice(1).map((time, index) => Math.round(time / (times[index] ?? 0)))).toEqual([2, 2, 2, 2, 2, 2]);
});

test("a right guess opens the answer, and a wrong one keeps it shut", async ({ page }) => {
  await page.goto("/lessons/play");
  const question = page.locator(".question").last();
  for (const [guess, reply, isOpen] of [
    ["14", "Not that", false],
    ["15 moves", "Yes", true],
  ] as const) {
    await question.getByRole("textbox").fill(guess);
    await press(question, "Check");
    await expect(question.getByRole("status")).toContainText(reply);
    await expect(question.getByText("after 1, 3 and 7")).toBeVisible({ visible: isOpen });
  }
});

test("a visitor is asked to sign in before running a cell", async ({ page }) => {
  await page.goto("/lessons/recursion");
  await press(page.locator("[data-cell]").first(), "Run");
  await expect(page.getByRole("link", { name: "Sign in to run" })).toBeVisible();
});

test.describe("with --guests", () => {
  test.use({ flags: "--guests" });

  test("a visitor can run a cell", async ({ page }) => {
    await page.goto("/lessons/recursion");
    await expect(await run(page.locator("[data-cell]").first())).toContainText("Disk 3 from A to C");
  });
});
