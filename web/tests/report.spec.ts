import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { expectCode, press, pythonEditor, write } from "./harness/bench";
import { RIGHT_WHICH_DISK } from "./harness/programs";

const COUNTS_FROM_ZERO = "def which_disk(m):\n    print('<b>m is', m)\n    return (m & -m).bit_length() - 1\n";
const BUILDS_THE_RULER = `def which_disk(m):
    disks, biggest = [1], 1
    while len(disks) < m:
        biggest += 1
        disks = disks + [biggest] + disks
    return disks[m - 1]
`;
const PLAYS_EVERY_MOVE = `def which_disk(m):
    for move in range(1, m + 1):
        disk = (move & -move).bit_length()
    return disk
`;

const report = (page: Page) => page.getByRole("region", { name: "Test results" });

async function handIn(page: Page, source: string, verdict: string | RegExp): Promise<void> {
  await write(page, source);
  await press(page, "Test");
  await expect(report(page)).toHaveAttribute("data-verdict", verdict);
}

test.beforeEach(({ page, student }) => student.visit(page, "/exercises/which-disk"));

test("a wrong answer shows the smallest call, its prints, the tower, the row and the hint", async ({ page }) => {
  await handIn(page, COUNTS_FROM_ZERO, "wrong_answer");
  const example = page.locator(".counterexample");
  await expect(example.getByRole("definition")).toHaveText(["which_disk(1)", "1", "0"]);
  await expect(example.locator("pre")).toHaveText("<b>m is 1");
  await expect(example.locator(".picture svg").first()).toBeVisible();
  await expect(example.getByRole("row", { name: /^Right/ })).toContainText("1213121");
  await expect(
    example
      .getByRole("row", { name: /^Yours/ })
      .getByRole("cell")
      .first(),
  ).toHaveText("0 ✕");
  await expect(page.locator(".mistake-hint")).toContainText("Hint:");
  await expect(page.locator(".groups li").last()).toContainText(/\(hidden\)0 of \d+/);

  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.emulateMedia({ colorScheme: "dark" });
  await expectNoSidewaysScroll(page);
});

test("an error marks its line, with Python's own message beneath, until the code changes", async ({ page }) => {
  await handIn(page, "def which_disk(m):\n    if m == 1\n        return 1\n", "syntax_error");
  await expect(page.locator(".line-error")).toHaveText("    if m == 1");
  await expect(report(page).locator("pre")).toContainText("SyntaxError");
  await press(page, "Go to line 2");
  await page.keyboard.type(":");
  await expectCode(page, "def which_disk(m):\n    if m == 1:\n        return 1\n");
  await expect(page.locator(".line-error")).toHaveCount(0);
  await expect(page.getByText("You have changed your code since this test")).toBeVisible();
});

test("pasted characters are repaired in one click, which can be undone and never costs later typing", async ({
  page,
}) => {
  const pasted = "def which_disk(m):\n    print(“hi”)\n    return (m & −m).bit_length()\n";
  const clean = 'def which_disk(m):\n    print("hi")\n    return (m & -m).bit_length()\n';
  await handIn(page, pasted, "syntax_error");
  const repair = report(page).locator(".explanation button").first();
  await repair.click();
  await expectCode(page, clean);
  await press(page, "Undo the repair");
  await expectCode(page, pasted);

  await repair.click();
  await expect(report(page)).toContainText("Repaired.");
  await press(page, "Undo");
  await expect(report(page)).not.toContainText("Repaired.");

  await write(page, `${pasted}# more`);
  await expect(repair).toBeHidden();

  await press(page, "Test");
  await repair.click();
  await press(page, "Test");
  await expect(report(page)).toHaveAttribute("data-verdict", "passed");
});

test("a note is shown beside a pass, and the pass leads on", async ({ page }) => {
  await handIn(page, "def which_disk(m):\n    return float((m & -m).bit_length())\n", "passed");
  await expect(page.locator(".note")).toContainText("Note:");
  await expect(page.locator("#solved")).toBeVisible();
  await report(page).getByRole("link", { name: "Go on with the lesson" }).click();
  await expect(page).toHaveURL(/\/lessons\/.+#exercise-which-disk$/);
});

for (const [name, source] of Object.entries({ PLAYS_EVERY_MOVE, BUILDS_THE_RULER })) {
  test(`the work curve is measured on demand and shows the doubling of ${name}`, async ({ page }) => {
    let measured = 0;
    page.on("request", (request) => request.url().endsWith("/curve") && measured++);
    await handIn(page, source, /too_slow|out_of_memory/);
    expect(measured).toBe(0);
    await press(page, "Show the work curve");
    await expect(page.getByRole("img", { name: /^Work against disks/ })).toBeVisible();
    await expect(page.locator(".curve")).toContainText(/64 disks.*years/);
    await expect(page.locator(".work-chart .projected")).toHaveAttribute("points", /^[\d.,]+ [\d.,]+$/);
    await page.getByText("The numbers").click();
    await expect(page.locator(".curve").getByRole("row").last()).toContainText("stopped");
  });
}

test("hints open one at a time and stay open", async ({ page }) => {
  const hints = page.locator("#hints > ol > li");
  await expect(hints).toHaveCount(0);
  await page.getByRole("button", { name: /^Show hint 1 of/ }).click();
  await expect(hints).toHaveCount(1);
  await page.reload();
  await expect(hints).toHaveCount(1);
  await page.getByRole("button", { name: /^Show hint 2 of/ }).click();
  await expect(hints.nth(1)).toBeFocused();
});

test("an earlier attempt reopens with its report, and Undo brings the newer code back", async ({ page }) => {
  await handIn(page, COUNTS_FROM_ZERO, "wrong_answer");
  await handIn(page, RIGHT_WHICH_DISK, "passed");
  await expect(page.locator(".draft-status")).toHaveText("Saved");
  await page.reload();
  await expect(report(page)).toHaveAttribute("data-verdict", "passed");
  await page.locator("#history li", { hasText: "Not right yet" }).getByRole("button").click();
  await expectCode(page, COUNTS_FROM_ZERO);
  await expect(report(page)).toHaveAttribute("data-verdict", "wrong_answer");
  await press(page, "Undo");
  await expectCode(page, RIGHT_WHICH_DISK);
});

test("Tab gives spaces, Escape then Tab leaves the editor, and nothing is autocorrected", async ({ page }) => {
  await write(page, "if True:");
  await page.keyboard.type("\nx =");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Home");
  await page.keyboard.press("Tab");
  await expectCode(page, "if True:\n        x = ");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("button", { name: "Run", exact: true })).toBeFocused();
  await expect(pythonEditor(page)).toHaveAttribute("autocorrect", "off");
});
