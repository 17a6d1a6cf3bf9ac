// The built-in course: finding and setting it, and a student's pages with a year's work on them.

import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press, pythonEditor, write } from "./harness/bench";

const LAPTOP = { width: 1366, height: 700 };
const YEAR = ["hanoi", "py-01-first-programs", "py-02-choices", "py-03-loops", "py-04-turtle"];

const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name }).first();
const openUnits = (page: Page) => page.locator(".home-unit[open] h2");

test("a class starts with the unit that is chosen, or with nothing", async ({ page, teacher }) => {
  for (const [label, shown] of [
    ["Loops", page.getByRole("heading", { name: "Loops Open" })],
    ["Nothing yet", page.getByText("Nothing yet.")],
  ] as const) {
    await teacher.visit(page, "/classes");
    await page.getByLabel("Class name").fill(label);
    await page.getByLabel("Start with").selectOption({ label });
    await press(page, "Make the class");
    await link(page, /^Exercises$/).click();
    await expect(shown).toBeVisible();
  }
});

test("a unit and its exam are each set from their page with one press", async ({ page, teacher }) => {
  const ada = await (await teacher.newClass("8A", [])).student("Ada");
  await teacher.newClass("7A", []);
  await teacher.visit(page, "/library");
  await link(page, /3\. Loops/).click();
  await expect(page.getByRole("main")).toContainText(/Ages 11 to 14.*lessons of 50 minutes.*What students get wrong/s);
  await press(page, "Set now for 8A");
  await expect(page.getByText("✓ Set")).toBeVisible();
  await expectAccessible(page);
  await link(page, "Loops: exam").click();
  await expect(page.getByText("It lasts 30 minutes.")).toBeVisible();
  await press(page, "Set the exam for 8A");
  await expect(page.getByRole("button", { name: "Start the exam" })).toBeVisible();

  const { units } = await ada.api<{ units: { slug: string }[] }>("GET", "/units");
  expect(units.map(({ slug }) => slug)).toEqual(["py-03-loops"]);
});

test("ticks from two searches are copied into one new unit, on a phone too", async ({ page, teacher }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await teacher.visit(page, "/library");
  await page.getByRole("searchbox").fill("fewest moves first python function");
  await press(page, "Search");
  await page.getByLabel("Pick “The fewest moves”").check();
  await link(page, "Back to all the units").click();
  await expect(page.getByText("1 item ticked.")).toBeVisible();
  await page.getByLabel("Topic").selectOption("for loops");
  await page.getByLabel("Kind").selectOption("Predict");
  await press(page, "Search");
  await page
    .getByRole("list", { name: /result/ })
    .getByRole("checkbox")
    .first()
    .check();
  await expect(page.getByText("2 items ticked.")).toBeVisible();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await page.getByLabel("Its title").fill("Revision");
  await press(page, "Copy");
  await expect(page.getByRole("heading", { name: "Published: 2." })).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText("Tick what you want.")).toBeVisible();
  await link(page, "Open the unit").click();
  await expect(page.locator(".unit-items > li")).toContainText(["The fewest moves", "Predict"]);
});

test("the home page opens on what is due and where the student left off", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("7B", YEAR);
  await teacher.api("PATCH", `/classes/${id}/units/py-02-choices`, { due_at: "2100-01-08" });
  const ada = await student("Ada");
  await page.setViewportSize(LAPTOP);
  await ada.visit(page, "/");
  await expect(openUnits(page)).toHaveText(["Choices"]);
  await expect(page.locator(".home-resume")).toHaveAttribute("href", /^\/lessons\/py-/);

  await page.getByRole("heading", { name: "Turtle pictures" }).click();
  const reported = page.waitForResponse((it) => it.request().postData()?.includes("py-party-flags") === true);
  await link(page, /Party flags/).click();
  await reported;
  await expect(page.getByRole("img", { name: "The picture that the task describes" }).first()).toBeVisible();
  await page.goto("/");
  await expect(openUnits(page)).toHaveText(["Turtle pictures"]);
  await expect(link(page, /Party flags\s+Carry on/)).toBeInViewport();
  await expect(page.getByRole("region", { name: "To do" })).toBeInViewport({ ratio: 1 });
  const folded = await page.locator(".home-unit:not([open])").evaluateAll((all) => all.map((it) => it.clientHeight));
  expect(folded).toHaveLength(4);
  expect(Math.max(...folded)).toBeLessThan(60);
});

test("an exercise has its examples, a tall editor, its verdict in view and the next one a press away", async ({
  page,
  student,
}) => {
  await page.setViewportSize(LAPTOP);
  await student.visit(page, "/exercises/fewest-moves");
  await expect(page.getByRole("region", { name: "Examples" }).getByRole("row").nth(2)).toHaveText("fewest_moves(3)7");
  expect((await pythonEditor(page).boundingBox())?.height).toBeGreaterThan(15 * 24);
  await expect(page.getByRole("button", { name: "Test", exact: true })).toBeInViewport({ ratio: 1 });
  await write(page, "def fewest_moves(n):\n    return 2 ** n");
  await press(page, "Test");
  for (const part of [".verdict", ".mistake-hint", ".cm-line >> nth=-1"])
    await expect(page.locator(part)).toBeInViewport({ ratio: 0.9 });
  await link(page, "Next: Which disk moves?").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Which disk moves?");
});

test("a lesson in Hebrew runs from right to left, and its code from left to right", async ({ page, teacher }) => {
  const { slug } = await teacher.api<{ slug: string }>("POST", "/lessons", { title: "Hebrew" });
  await teacher.visit(page, `/lessons/${slug}/edit`);
  await page.locator("textarea").first().fill("# שלום\n\nתקציר\n\n`f(x)[0]` מחזיר את האיבר הראשון.\n\nIn English.\n");
  await press(page, "Publish");
  await expect.poll(async () => (await page.request.get(`/lessons/${slug}`)).status()).toBe(200);
  await page.goto(`/lessons/${slug}`);
  await expect(page.getByText("מחזיר את")).toHaveCSS("direction", "rtl");
  await expect(page.getByText("f(x)[0]", { exact: true })).toHaveCSS("direction", "ltr");
  await expect(page.getByText("In English.")).toHaveCSS("direction", "ltr");
});
