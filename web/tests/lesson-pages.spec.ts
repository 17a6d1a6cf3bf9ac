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
  python: ["disks = 10 | moves = 1023 0b1111111111", "About 584542046091 years", "45"],
  "which-disk": ["Finished in 15 moves", "[1, 2, 1, 3, 1, 2, 1, 4,", /64 disks would take about \d{5,} years/],
  recursion: ["Disk 3 from A to C", "3 moves"],
  where: ["move 15 really C"],
  beyond: ["The best of these is 93"],
};

const ONE_OF_MANY = /(^|\s)1 (disk|move|time|second|minute|hour|day|year)s/;

async function run(cell: Locator, typed = "64"): Promise<Locator> {
  await press(cell, "Run");
  const output = cell.getByRole("group", { name: "Output" });
  await output.waitFor();
  const answer = output.getByRole("textbox");
  if (await answer.isVisible()) {
    await answer.fill(typed);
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
    for (const [index, wanted] of outputs.entries()) {
      const output = await run(cells.nth(index));
      await expect(output).toContainText(wanted);
      await expect(output).not.toContainText(ONE_OF_MANY);
    }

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

test("the time that a tower takes is never 1 of anything plural", async ({ page, student }) => {
  await student.visit(page, "/lessons/python");
  for (const disks of ["1", "2", "6", "12", "17", "25"]) {
    const output = await run(page.locator("[data-cell]").nth(1), disks);
    await expect(output).toHaveText(new RegExp(`\\? ${disks}\\s+\\S`));
    await expect(output).not.toContainText(ONE_OF_MANY);
    await press(page.locator("[data-cell]").nth(1), "Reset");
  }
});

for (const width of [390, 1280]) {
  test(`the link from an exercise lands on its card in the lesson, at ${width} px`, async ({ page, student }) => {
    await page.setViewportSize({ width, height: 700 });
    // Safari does not keep the reader's place by itself.
    await page.route("**/site.css", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${await response.text()} * { overflow-anchor: none }` });
    });
    await student.visit(page, "/exercises/which-disk");
    await page.getByRole("link", { name: /^Lesson: / }).click();
    await expect(page.getByRole("button", { name: "Step through" })).toHaveCount(3);
    await expect(page.locator("#exercise-which-disk")).toBeInViewport({ ratio: 1 });
  });
}

test("a right guess opens the answer, and a wrong one keeps it shut", async ({ page }) => {
  await page.goto("/lessons/play");
  const question = page.locator(".question").last();
  for (const [guess, reply, isOpen] of [
    ["14", "Not that", false],
    ["14 or 15", "Type just one number", false],
    ["Fifteen moves.", "Yes", true],
  ] as const) {
    await question.getByRole("textbox").fill(guess);
    await press(question, "Check");
    await expect(question.getByRole("status")).toContainText(reply);
    await expect(question.getByText("after 1, 3 and 7")).toBeVisible({ visible: isOpen });
  }
});

test("a guess may use the lesson's other words for the answer", async ({ page }) => {
  await page.goto("/lessons/watch");
  const question = page.locator(".question").first();
  await question.getByRole("textbox").fill("the smallest");
  await press(question, "Check");
  await expect(question.getByRole("status")).toContainText("Yes");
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
