// Drives `pegboard demo`, and writes the pictures in `docs/images`. Students can open them, so none gives away an exercise.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { press, write } from "../harness/bench";
import { Server } from "../harness/server";

const IMAGES = join(import.meta.dirname, "../../../docs/images");

const test = base.extend({
  baseURL: async ({ browser: _ }, use) => {
    const demo = new Server(["demo"]);
    await demo.start();
    await use(demo.url);
    await demo.dispose();
  },
});
test.use({ viewport: { width: 1280, height: 800 }, locale: "en-GB", contextOptions: { reducedMotion: "reduce" } });

/** Saves a part of the page, down to `height` pixels. */
async function take(name: string, part: Locator, height = 620): Promise<void> {
  const page = part.page();
  await part.waitFor();
  await page.mouse.move(0, 0);
  await page.evaluate(() => {
    // A school's server shows neither of these.
    for (const note of document.querySelectorAll(".demo-strip, .notice.warn.no-print")) note.remove();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    scrollTo(0, 0);
  });
  const box = await part.boundingBox();
  if (!box) throw new Error(`The part for ${name} is not shown.`);
  const input = await page.screenshot({ fullPage: true, clip: { ...box, height: Math.min(box.height, height) } });
  writeFileSync(join(IMAGES, `${name}.png`), execFileSync("pngquant", ["--nofs", "--strip", "64", "-"], { input }));
}

async function open(page: Page, path: string): Promise<Locator> {
  await page.goto(path);
  return page.getByRole("main");
}

test("the teacher's pages", async ({ page }) => {
  await page.goto("/demo");
  await press(page, "Look around as the teacher");
  await page.waitForURL("**/classes/*");
  const [classPage, main] = [page.url(), page.getByRole("main")];
  await take("live-view", page.locator("body"), 720);
  const group = page.locator("details", { has: page.getByLabel("Your hint") }).first();
  await group.locator("summary").first().click();
  // The program is one slip away from a right answer.
  await group.locator("pre").evaluate((code) => code.remove());
  await group.getByLabel("Your hint").fill("Which number does the smallest disk have?");
  await take("shared-mistake", page.locator(".card", { has: page.getByRole("heading", { name: "Shared mistakes" }) }));
  await page
    .getByRole("row", { name: /Lena Llama/ })
    .getByRole("link", { name: /Stuck/ })
    .click();
  await page.waitForURL("**/students/**");
  await take("one-student", main);

  await take("marks", await open(page, `${classPage}/marks`));
  await take("topics", await open(page, `${classPage}/topics`));
  await page.goto(`${classPage}/marking?exercise=for-or-while`);
  await page.getByText("and 4 others").waitFor();
  // The first group has a right answer.
  await press(page, "Next answer");
  await page.getByRole("button", { name: "Comment on line 1" }).click();
  await page.keyboard.type("Can you say why?\n1");
  await page.getByText("✓ Saved").waitFor();
  await take("marking", main, 640);
  await page.goto(`${classPage}/exercises`);
  await page.getByRole("link", { name: "Lists", exact: true }).first().click();
  await expect(page.getByLabel("Due").first()).not.toHaveValue("");
  await take("dates", main, 700);
  await take("set-work", await open(page, `${classPage}/set`), 820);
  await take("colleagues", await open(page, `${classPage}/settings`));
  await take("next-year", await open(page, "/classes/next-year"));
  await take("library", await open(page, "/library"), 940);
  await take("unit", await open(page, "/library/units/py-03-loops"), 760);

  await page.goto(`${classPage}/roster`);
  await page.getByLabel("Paste names").fill("Uma Urchin\nVik Vole\nWren Wombat\nYara Yak");
  const confirm = page.getByRole("button", { name: /4 students/ });
  await expect(confirm).toBeVisible();
  await take("class-list", main, 760);
  await confirm.click();
  await expect(page.locator(".sign-in-card")).toHaveCount(4);
  await take("cards", main);

  await page.goto("/library/new");
  await page.getByLabel("Title").fill("Pizza party");
  await page.getByLabel("Title").press("Enter");
  await page.waitForURL("**/edit*");
  await page
    .getByLabel("Task")
    .first()
    .fill("Each guest eats 3 slices. Finish `slices(guests)`, which should **return** how many to order.");
  await page.getByRole("textbox", { name: "Starter" }).fill("def slices(guests):\n    ...");
  await page.getByRole("textbox", { name: "Right answer" }).fill("def slices(guests):\n    return 3 * guests");
  await page.getByRole("textbox", { name: "Call" }).fill("slices(4)");
  await expect(page.getByRole("status", { name: "Expected" })).toHaveText("12");
  await expect(page.locator("strong", { hasText: "return" })).toBeVisible();
  await take("editor", main, 760);
  await page.goto("/exercises/counting-down/edit");
  await press(page, "Make my own copy");
  await page.getByRole("button", { name: "Publish" }).waitFor();
  await page.getByText("what one student gets").waitFor();
  await take("question", main, 900);
});

test("an exam", async ({ page, browser, baseURL }) => {
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto("/demo");
  await press(page, "Look around as the teacher");
  await page.waitForURL("**/classes/*");
  const route = `/api/v1${new URL(page.url()).pathname}`;
  await page.goto(`${page.url()}/exams`);
  await press(page, "Set the exam");
  await page.getByRole("button", { name: /^Mark absent.*Dev/ }).click();
  await press(page, "Start the exam");
  await page.getByRole("button", { name: "Stop the exam" }).waitFor();

  const { students } = await (await page.request.get(`${route}/students`)).json();
  const { code } = await (await page.request.get(route)).json();
  const headers = { "Sec-Fetch-Site": "same-origin" };
  const data = { students: students.slice(1, 9).map(({ id }: { id: string }) => id) };
  const { cards } = await (await page.request.post(`${route}/cards`, { data, headers })).json();
  const desk = await browser.newPage({ baseURL, viewport: page.viewportSize() });
  for (const [index, { name, secret }] of cards.entries()) {
    const { token } = await (
      await desk.request.post("/api/v1/sign-in", { data: { class_code: code, name, secret } })
    ).json();
    const as = { headers: { Authorization: `Bearer ${token}` } };
    if (!(await desk.request.post("/api/v1/units/test/sitting", as)).ok()) continue;
    for (const slug of ["predict", "written", "parsons"].slice(0, 1 + (index % 3)))
      await desk.request.put(`/api/v1/exercises/test-${slug}/draft`, { ...as, data: { source: "Not yet" } });
  }
  await page.reload();
  await take("exam-live", page.getByRole("main"), 700);

  await desk.goto("/demo");
  await press(desk, "Look around as a student");
  await desk.getByRole("link", { name: "Go to the exam" }).click();
  await press(desk, "Start");
  await desk.getByLabel("What it prints").fill("10");
  await desk.getByText("Saved", { exact: true }).waitFor();
  await take("exam-paper", desk.getByRole("main"), 620);
});

test("the student's pages", async ({ page }) => {
  await page.goto("/demo");
  await press(page, "Look around as a student");
  await page.getByRole("heading", { name: "To do" }).waitFor();
  await take("home", page.locator("body"));

  // The editor fills the window, so a low one leaves room in the picture for the report.
  await page.setViewportSize({ width: 1280, height: 540 });
  await page.goto("/exercises/which-disk");
  await write(page, "def which_disk(m):\n    if m % 2 == 1:\n        return 1\n    return 2\n");
  await press(page, "Test");
  await expect(page.getByRole("term").getByText("Right answer")).toBeVisible();
  await take("exercise", page.getByRole("main"), 1040);

  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("/lessons/legend");
  const tower = page.locator("[data-widget=tower-at]");
  await tower.getByRole("textbox").fill("12345678901234567890");
  await take("priests-tower", tower, 820);
});
