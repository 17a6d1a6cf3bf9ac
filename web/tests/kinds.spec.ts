// Each kind of exercise on its page, as `pegboard new --kind` writes it.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, expectNoSidewaysScroll, test } from "./harness";
import { press, write } from "./harness/bench";
import { Server } from "./harness/server";

test.use({
  viewport: { width: 360, height: 740 },
  server: async ({ browserName: _ }, use, info) => {
    const course = info.outputPath("course");
    const server = new Server(["serve", "--exercises", course]);
    try {
      for (const kind of ["program", "class", "file", "game", "drawing", "blocks"])
        server.command(["new", kind, "--kind", kind, "--dir", course]);
      mkdirSync(join(course, "lessons"));
      writeFileSync(join(course, "lessons/pen.md"), LESSON);
      await server.start();
      await use(server);
    } finally {
      await server.dispose();
    }
  },
});

const LESSON = "# A pen\n\nIt draws.\n\n`a  b`\n\n```python cell\nfrom turtle import *\ncolor('red')\ndot(99)\n```\n";
const ASKS = "n, last = int(input()), int(input())\n";

async function tested(page: Page, source: string): Promise<Locator> {
  await write(page, source);
  await press(page, "Test");
  const report = page.getByRole("region", { name: "Test results" });
  await expect(page.getByText("You have changed your code since this test.")).toBeHidden();
  await expect(report).toBeVisible();
  await expectNoSidewaysScroll(page);
  return report;
}

/** How many of the drawing's pixels are pure red. */
const red = (page: Page): Promise<number> =>
  page.getByRole("img", { name: "Your turtle's drawing" }).evaluate((canvas: HTMLCanvasElement) => {
    const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? new ImageData(1, 1);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff0000ff).length;
  });

test("a rule stands beside the task, and the first printed line that differs is marked", async ({ page, student }) => {
  await student.visit(page, "/exercises/program");
  await expect(page.getByRole("region", { name: "Rules" })).toContainText("Use a loop, with for or with while.");
  await expect(await tested(page, `${ASKS}print(n)`)).toContainText("does not follow a rule");

  const report = await tested(page, `${ASKS}for i in range(1, last + 1):\n    print(i, "x", n, "=", min(i * n, 15))`);
  const yours = report.getByRole("figure", { name: "Your output" });
  await expect(yours.locator(".differs")).toHaveText("3 x 7 = 15");
  await expect(yours.locator("mark")).toHaveText("15");
  await tested(page, `${ASKS}for i in range(1, last):\n    print(i, "x", n, "=", i * n)`);
  await expect(yours.locator(".differs")).toHaveText("It ends here.");
});

test("a script is shown as a transcript, to the student and to their teacher", async ({
  page,
  student,
  teacher,
  otherBrowser,
}) => {
  await student.visit(page, "/exercises/class");
  const source =
    "class Account:\n  def __init__(self, n): self.balance = n\n  def deposit(self, n): self.balance = '<b>'";
  const report = await tested(page, source);
  const script = report.getByRole("figure", { name: /up to the first line/ });
  await expect(script.locator(".lines > div")).toHaveText([
    ">>> account = Account(10)",
    ">>> account.balance",
    "10",
    ">>> account.deposit(5)",
    ">>> account.balance",
  ]);
  await expect(report.getByRole("figure", { name: "Your answer" })).toContainText("'<b>'");

  const desk = await otherBrowser();
  await teacher.visit(desk, `/students/${student.id}/exercises/class`);
  await desk.getByText("Full report").click();
  await expect(desk.getByRole("figure", { name: /up to the first line/ })).toContainText(">>> account.deposit(5)");
});

test("Run has the given code and the files, shows what it wrote, and starts afresh", async ({ page, student }) => {
  await student.visit(page, "/exercises/file");
  await expect(page.getByRole("region", { name: "Given code" })).toContainText("def read_rows");
  await expect(page.getByRole("region", { name: "Files" })).toContainText("Chidi,91");
  for (const name of ["Emil", "<i>Fay"]) {
    await write(page, `print(len(read_rows("scores.csv")))\nopen("scores.csv", "a").write("${name},1")`);
    await press(page, "Run");
    await expect(page.getByRole("group").filter({ hasText: "Your program wrote" })).toContainText(`Dara,58\n${name},1`);
    await expect(page.getByRole("group", { name: "Output" })).toHaveText("4");
  }
  await expect(page.getByRole("region", { name: "Files" })).not.toContainText("Emil");
  await expectNoSidewaysScroll(page);
});

test("a student sees the conversation that the player had with their game", async ({ page, student }) => {
  await student.visit(page, "/exercises/game");
  const report = await tested(page, "while True:\n    input('Guess? ')\n    print('Too low')");
  await expect(report).toContainText("No number from 1 to 100 fits");
  await expect(report.locator(".typed")).toHaveText(["50", "75", "88", "94", "97", "99", "100"]);
});

test("a turtle is animated, can be stepped through, and is shown over the right picture", async ({ page, student }) => {
  await student.visit(page, "/exercises/drawing");
  const source =
    "from turtle import *\nhideturtle(); color('red'); width(9)\ndef polygon(n, side):\n    fd(side)\nfd(900)\nlt(90)\nfd(900)";
  await write(page, source);
  await press(page, "Run");
  await expect.poll(() => red(page)).toBeGreaterThan(0);
  await press(page, "Skip");
  const whole = await red(page);
  await page.getByRole("slider", { name: "How far the turtle has got" }).press("Home");
  expect(await red(page)).toBeLessThan(whole / 10);
  await press(page, "Replay");
  await expect.poll(() => red(page), { timeout: 15_000 }).toBe(whole);

  await press(page, "Step through");
  await expect(page.getByText(/^Step 1 of/)).toBeVisible();
  expect(await red(page)).toBe(0);
  for (let step = 0; step < 4; step++) await press(page, "Next");
  expect((await red(page)) / whole).toBeCloseTo(0.5, 1);

  const report = await tested(page, source);
  await expect(report).toContainText("part of the picture is missing");
  const overlay = report.getByRole("img", { name: /over the right one/ });
  await expect.poll(() => overlay.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
});

test("what a turtle undoes or clears leaves the picture", async ({ page, student }) => {
  await student.visit(page, "/exercises/drawing");
  await write(page, "from turtle import *\nhideturtle()\ndot(99, 'red')\nundo()\ndot(99, 'red')\nclear()\nfd(99)");
  await press(page, "Step through");
  await expect(page.getByText(/^Step 1 of/)).toBeVisible();
  await press(page, "Next");
  for (const isRed of [false, true, false, true, false]) {
    await press(page, "Next");
    await expect.poll(async () => (await red(page)) > 0).toBe(isRed);
  }
});

test("a lesson's cell draws, and its inline code keeps its spaces", async ({ page, student }) => {
  await student.visit(page, "/lessons/pen");
  expect(await page.locator("p > code").innerText()).toBe("a  b");
  await press(page, "Run");
  await expect.poll(() => red(page)).toBeGreaterThan(30_000);
});

test("the blocks example opens and runs", async ({ page, student }) => {
  await student.visit(page, "/exercises/blocks");
  await press(page, "Test");
  await expect(page.getByRole("region", { name: "Test results" })).toContainText("said 1, but the answer is 8");
});
