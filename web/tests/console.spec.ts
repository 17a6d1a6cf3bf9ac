// Run and the stepper, which lessons' cells share with the exercise page.

import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./harness";
import { expectCode, press, write } from "./harness/bench";

const output = (page: Page) => page.getByRole("group", { name: "Output" });
const stepper = (page: Page) => page.getByRole("group", { name: "Stepper" });

test.beforeEach(({ page, student }) => student.visit(page, "/exercises/which-disk"));

test("Run shows output and never grades", async ({ page, student }) => {
  await press(page, "Run");
  await expect(output(page)).toHaveText("1");
  expect(await student.api("GET", "/exercises/which-disk/attempts")).toEqual({ attempts: [] });
});

test("input() asks in the page, and a random number stays the same between answers", async ({ page }) => {
  await write(page, "import random\nprint(random.getrandbits(60))\na = input('First? ')\nprint(a + input('Second? '))");
  await press(page, "Run");
  await expect(page.getByRole("textbox", { name: "First?" })).toBeFocused();
  const number = (await output(page).textContent())?.match(/^\d+/)?.[0];
  await expectAccessible(page);
  await page.keyboard.type("<b>ü\n");
  await expect(page.getByRole("textbox", { name: "Second?" })).toBeFocused();
  await page.keyboard.type("2\n");
  await expect.poll(() => output(page).textContent()).toBe(`${number}\nFirst? <b>ü\nSecond? 2\n<b>ü2\n`);
});

test("a program can read to the end of its input, by the button or by Ctrl+D", async ({ page }) => {
  await write(page, "import sys\nprint('In all', sum(map(int, sys.stdin)))");
  for (const end of [() => press(page, "No more input"), () => page.keyboard.press("Control+d")]) {
    await press(page, "Run");
    for (const typed of ["20", "22"]) {
      await expect(page.getByRole("textbox", { name: "Your answer" })).toBeFocused();
      await page.keyboard.type(`${typed}\n`);
      await expect(output(page).locator(".typed").last()).toHaveText(typed);
    }
    await end();
    await expect(output(page)).toContainText("In all 42");
  }
});

test("the codes that colour or clear a terminal are not shown", async ({ page }) => {
  await write(page, "print('\\033[2J\\033[H\\033[1;32mGo\\033[0m [0m')");
  await press(page, "Run");
  await expect.poll(() => output(page).textContent()).toBe("Go [0m\n");
});

test("the time at which a run started stays the same between answers", async ({ page }) => {
  await page.clock.setFixedTime("2031-06-15T12:00:00Z");
  await write(page, "import time\nprint(time.gmtime()[:3])\nprint(input('Who? '))");
  await press(page, "Run");
  await expect(page.getByRole("textbox", { name: "Who?" })).toBeFocused();
  await page.clock.setFixedTime("2031-06-16T12:00:00Z");
  await page.keyboard.type("Ada\n");
  await expect.poll(() => output(page).textContent()).toBe("(2031, 6, 15)\nWho? Ada\nAda\n");
});

test("a run that waits for an answer stops when the code is changed", async ({ page }) => {
  await write(page, "print('old', input('Who? '))");
  await press(page, "Run");
  await expect(page.getByRole("textbox", { name: "Who?" })).toBeFocused();
  await write(page, "print('new', input('Who? '))");
  await expect(page.getByText("This run has stopped")).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Who?" })).toHaveCount(0);
  await press(page, "Run");
  await page.getByRole("textbox", { name: "Who?" }).fill("Ada");
  await press(page, "Enter");
  await expect(output(page)).toContainText("new Ada");
  await write(page, "print('newer')");
  await expect(page.getByText("changed your code since this run")).toBeVisible();
});

for (const [keys, code] of [
  ["def f(n):\nreturn n\n\nx", "def f(n):\n    return n\n\nx"],
  [
    "def f(n):\nif n:\nreturn 1 # one\nelse:\npass\nx",
    "def f(n):\n    if n:\n        return 1 # one\n    else:\n        pass\n    x",
  ],
  ["def f(n):\nif n: return 1\nreturned = 2\nx", "def f(n):\n    if n: return 1\n    returned = 2\n    x"],
  ["def f(n):\nreturn (1 +\n2)\nx", /^def f\(n\):\n {4}return \(1 \+\n {5,}2\)\nx$/],
] as const) {
  test(`Enter leaves a block only after a whole return: ${JSON.stringify(keys)}`, async ({ page }) => {
    await write(page, "#");
    await page.keyboard.press("Backspace");
    await page.keyboard.type(keys);
    await expectCode(page, code);
  });
}

test("an error keeps what was printed before it, and marks its line", async ({ page }) => {
  await write(page, "print('before')\nprint(1 // 0)");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(output(page)).toHaveText("before");
  await expect(page.locator(".console")).toContainText("ZeroDivisionError");
  await expect(page.locator(".line-error")).toHaveText("print(1 // 0)");
});

test("frames have a slider and play to their end", async ({ page }) => {
  await write(page, "from pixels import show_frames\nshow_frames([['r.'], ['b.'], ['.b']], {'r': 'red', 'b': 'blue'})");
  await press(page, "Run");
  const pixels = (): Promise<number[]> =>
    page.locator(".frames canvas").evaluate((canvas: HTMLCanvasElement) => {
      return [...(canvas.getContext("2d")?.getImageData(0, 0, 2, 1).data ?? [])];
    });
  expect(await pixels()).toEqual([255, 0, 0, 255, 0, 0, 0, 0]);
  await page.getByRole("slider", { name: "Frame" }).fill("1");
  expect(await pixels()).toEqual([0, 0, 255, 255, 0, 0, 0, 0]);
  await press(page, "Play");
  await expect(page.locator(".frames")).toContainText("3 of 3");
  expect(await pixels()).toEqual([0, 0, 0, 0, 0, 0, 255, 255]);
});

test("the stepper goes forwards and backwards, with the line, the variables and the output so far", async ({
  page,
}) => {
  await write(page, "n = 1\nprint('🗼', n)\nn = n * 2\nprint('then', n)");
  await press(page, "Step through");
  await expect(page.locator(".line-current")).toHaveText("n = 1");
  for (let step = 0; step < 3; step++) await press(page, "Next");
  await expect(page.locator(".line-current")).toHaveText("print('then', n)");
  await expect(stepper(page).getByRole("definition")).toHaveText("2 (just changed)");
  expect(await output(page).textContent()).toBe("🗼 1\n");
  await expectAccessible(page);

  await press(page, "Back");
  await expect(stepper(page).getByRole("definition")).toHaveText("1");
  await press(page, "Back");
  await expect(output(page)).toHaveCount(0);
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(stepper(page)).toContainText("The program has finished");
  await expect(output(page)).toContainText("then 2");

  await write(page, "n = 5");
  await expect(stepper(page)).toHaveCount(0);
});

test("the stepper waits for an answer and goes on from there", async ({ page }) => {
  await write(page, "name = input('Who? ')\nprint(name)");
  await press(page, "Step through");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await page.getByRole("textbox", { name: "Who?" }).fill("Ada");
  await press(page, "Enter");
  await expect(page.locator(".line-current")).toHaveText("print(name)");
  await expect(stepper(page).getByRole("definition")).toContainText("'Ada'");
});

test("the stepper says when its limit cut the run short", async ({ page }) => {
  await write(page, "n = 0\nwhile True:\n    n += 1");
  await press(page, "Step through");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(stepper(page)).toContainText("can't follow any more steps");
});

test("stepping through a long cell keeps the current line and the buttons on the screen together", async ({ page }) => {
  await page.goto("/lessons/which-disk");
  const cell = page.locator(".cell").first();
  await write(cell, "n = 1\n".repeat(60));
  await press(cell, "Step through");
  for (const step of ["0", "50"]) {
    await cell.getByRole("slider", { name: "Step" }).fill(step);
    await expect(cell.locator(".line-current")).toBeInViewport();
    await expect(cell.getByRole("button", { name: "Next" })).toBeInViewport();
  }
});

test("Reset goes back to the starter, and can be undone", async ({ page }) => {
  await write(page, "# mine");
  await press(page, "Reset");
  await expect(page.locator(".cm-content")).toContainText("def which_disk(m):");
  await press(page, "Undo");
  await expectCode(page, "# mine");
});

test.describe("on a tablet", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 820, height: 1180 } });

  test("the extra keys type what the on-screen keyboard hides", async ({ page }) => {
    await write(page, "else");
    await page.getByRole("button", { name: "Type :" }).tap();
    await page.getByRole("button", { name: "Indent", exact: true }).tap();
    await expectCode(page, "    else:");
    await expect(page.locator(".cm-content")).toBeFocused();
  });
});
