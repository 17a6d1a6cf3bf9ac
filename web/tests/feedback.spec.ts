import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press, write } from "./harness/bench";
import { unfold } from "./harness/plan";
import { RIGHT_WHICH_DISK } from "./harness/programs";

const THIRDS =
  "def which_disk(m):\n    disk = 1\n    while m % 2 == 0:\n        m //= 3\n        disk += 1\n    return disk\n";
const TABLE = "def which_disk(m):\n    disks = [1, 2, 1, 3, 1, 2, 1, 4]\n    return disks[m - 1]\n";
const REMAINDER = "def which_disk(m):\n    return m % 4\n";
const ASK = "Where should I look?";
const EXERCISE = "/exercises/which-disk";

const report = (page: Page) => page.getByRole("region", { name: "Test results" });

async function handIn(page: Page, source: string, words: string): Promise<void> {
  await write(page, source);
  await press(page, "Test");
  await expect(report(page)).toContainText(words);
}

test("a student asks where to look, and their teacher sees the fix", async ({
  page,
  student,
  teacher,
  otherBrowser,
}) => {
  await student.visit(page, EXERCISE);
  await handIn(page, THIRDS, "which_disk(2)");
  await page.getByRole("button", { name: ASK }).dblclick();
  await expect(page.locator(".location")).toContainText("Look at line 4.");
  await expect(page.locator(".line-error")).toHaveText("        m //= 3");
  await page.setViewportSize({ width: 360, height: 740 });
  await expectNoSidewaysScroll(page);

  await page.reload();
  await expect(page.locator(".location")).toContainText("Look at line 4.");
  await expect(page.locator(".line-error")).toHaveText("        m //= 3");

  await press(page, "Go to line 4");
  await page.keyboard.type(" ");
  await expect(page.getByRole("button", { name: ASK })).toBeHidden();
  await expect(page.locator(".location")).toContainText("Look at line 4.");

  const desk = await otherBrowser();
  await teacher.visit(desk, `/students/${student.id}${EXERCISE}`);
  await desk.getByText("They asked where to look").click();
  await expect(desk.locator(".asked ins")).toContainText("m //= 2");
  await expectAccessible(desk);
});

test("an error gives its values, and one button steps through that call", async ({ page, student }) => {
  await student.visit(page, EXERCISE);
  await handIn(page, TABLE, "disks has 8 items, and this line asked for disks[8]");
  await press(page, "Step through this test");
  const stepper = page.getByRole("group", { name: "Stepper" });
  await expect(stepper).toBeInViewport();
  await expect(stepper.getByRole("definition")).toHaveText([/^9/]);
  await press(stepper, "Next");
  await expect(stepper).toContainText("The program stopped here.");

  await press(page, ASK);
  await expect(page.locator(".location")).toContainText("no small change");
  await expect(page.locator(".location")).not.toContainText("line");
});

test("stepping through a test ends on its answer, beside the right one", async ({ page, student }) => {
  await student.visit(page, EXERCISE);
  await handIn(page, REMAINDER, "which_disk(3)");
  await press(page, "Step through this test");
  const stepper = page.getByRole("group", { name: "Stepper" });
  await press(stepper, "Next");
  await expect(stepper.getByRole("status")).toContainText("which_disk gives back 3.");
  await expect(stepper.locator(".case-facts div")).toHaveText(["Right answer1", "Your answer3"]);
  await expect(stepper).not.toContainText("Nothing was printed");
  await expectAccessible(page);
});

test("the way to a line follows it, when lines are added above and it is changed", async ({ page, student }) => {
  await student.visit(page, EXERCISE);
  await handIn(page, TABLE, "disks has 8 items");
  await write(page, `# one\n# two\n${TABLE.replace("m - 1", "m - 2")}# three`);
  await press(page, "Go to line 3 (now line 5)");
  await page.keyboard.type(" # here");
  await expect(page.locator(".cm-line", { hasText: "# here" })).toContainText("return disks");
  await write(page, TABLE);
  await expect(page.getByRole("button", { name: "Go to line 3", exact: true })).toBeVisible();
});

test("a loop that cannot end is not called slow", async ({ page, student }) => {
  await student.visit(page, EXERCISE);
  await handIn(page, THIRDS.replace("m //= 3", "pass"), "never ends");
  await expect(report(page).getByRole("heading", { level: 2 })).toHaveText("A loop did not finish");
  await expect(page.locator("body")).not.toContainText("Too slow");
  await expect(report(page).locator(".curve")).toHaveCount(0);
});

test("for blocks, the block is marked", async ({ page, student }) => {
  const file = new URL("../../exercises/smallest-disk/mistakes/adds-instead-of-doubling.json", import.meta.url);
  await student.api("PUT", "/exercises/smallest-disk/draft", { source: readFileSync(file, "utf8") });
  await student.visit(page, "/exercises/smallest-disk");
  await press(page, "Test");
  await press(page, ASK);
  await expect(page.locator(".location")).toContainText("Look at the marked block.");
  await expect(page.locator('.block-error[data-id="b13"]')).toBeVisible();
});

test("asking with the server down says so, and works once it is back", async ({ page, student, server }) => {
  await student.visit(page, EXERCISE);
  await handIn(page, THIRDS, "which_disk(2)");
  await server.stop();
  await press(page, ASK);
  await expect(page.locator(".location")).toContainText("Your work is still here");
  await server.start();
  await press(page, ASK);
  await expect(page.locator(".location")).toContainText("Look at line 4.");
});

test("a teacher turns line hints off for a piece of work", async ({ page, teacher, otherBrowser }) => {
  const school = await teacher.newClass("7C");
  await teacher.visit(page, `/classes/${school.id}/exercises`);
  const row = await unfold(page, "Which disk moves?");
  await row.getByLabel("Line hints").uncheck();
  await expect(row).toContainText("Saved");

  const laptop = await otherBrowser();
  await (await school.student("Ben")).visit(laptop, EXERCISE);
  await handIn(laptop, THIRDS, "Step through this test");
  await expect(laptop.getByRole("button", { name: ASK })).toHaveCount(0);
});

test("one hint reaches a group at once, and outlasts the group", async ({ page, teacher, otherBrowser }) => {
  const school = await teacher.newClass("7C");
  const [ben, cy] = [await school.student("Ben"), await school.student("Cy")];
  const laptop = await otherBrowser();
  await ben.visit(laptop, EXERCISE);
  await handIn(laptop, REMAINDER, "which_disk(3)");

  await teacher.visit(page, `/classes/${school.id}`);
  await page.getByText("which_disk(3) gives 3").click();
  await page.getByLabel("Your hint").fill("Play move 3 <b>by hand</b>.");
  await cy.api("POST", `${EXERCISE}/attempts`, { source: REMAINDER.replace("% 4", "& 3") });
  await expect(page.locator(".shared-mistake .tally")).toContainText("2");
  await press(page, "Send the hint");
  await expect(page.getByText("Hint sent")).toBeVisible();
  await expect(laptop.locator(".teacher-hint")).toHaveText("A hint from Ms Okafor:Play move 3 <b>by hand</b>.");

  await write(laptop, "# thinking");
  await laptop.reload();
  await expect(laptop.locator(".teacher-hint")).toContainText("Play move 3");

  await page.getByLabel("Your hint").fill("Which disk is on top?");
  await handIn(laptop, RIGHT_WHICH_DISK, "Well done");
  await expect(laptop.locator(".teacher-hint")).toBeEmpty();
  await cy.api("POST", `${EXERCISE}/attempts`, { source: RIGHT_WHICH_DISK });
  await expect(page.getByText("2 solved")).toBeVisible();
  await press(page, "Change the hint");
  await expect(page.locator(".shared-mistake")).toHaveCount(0);

  await page.goto(`/classes/${school.id}${EXERCISE}`);
  await expect(page.getByLabel("Goes wrong on which_disk(3)")).toHaveValue("Which disk is on top?");
  await expectAccessible(page);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Take it back");
  await expect(page.getByRole("heading", { name: "Teachers’ hints" })).toHaveCount(0);
});
