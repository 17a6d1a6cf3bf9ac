// Marking a class by hand: by keyboard, through an outage, and beside a colleague.

import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, Teacher, test } from "./harness";
import { press } from "./harness/bench";
import { HOMEWORK, handIn, publish, type Title } from "./harness/marking";

const saved = (page: Page) => expect(page.locator("#saving")).toHaveText("✓ Saved");
const shows = (page: Page, text: string) => expect(page.locator("#answer")).toContainText(text);

async function rows(page: Page, id: string): Promise<string[]> {
  const file = await page.request.get(`/api/v1/classes/${id}/grades.csv`);
  return (await file.text())
    .trim()
    .split("\r\n")
    .slice(1)
    .map((row) => row.split(",counted")[0] ?? "");
}

async function open(page: Page, teacher: Teacher, id: string): Promise<void> {
  await teacher.visit(page, `/classes/${id}/marking`);
  await expect(page.locator(".answer-line").first()).toBeVisible();
}

test("24 students' answers to five questions are marked by keyboard, with no page load", async ({
  page,
  teacher,
  otherBrowser,
}) => {
  test.slow();
  const { id, students } = await handIn(teacher, 24, Object.keys(HOMEWORK) as Title[]);
  await page.setViewportSize({ width: 1366, height: 768 });
  await teacher.visit(page, `/classes/${id}/marks`);
  await page.getByRole("link", { name: "Mark by hand (120 to mark)" }).click();
  await expect(page.locator("#left")).toHaveText("22 left, 118 in the unit");
  let loads = 0;
  page.on("request", (request) => request.isNavigationRequest() && loads++);

  await expect(page.getByText("and 2 others")).toBeVisible();
  await page.keyboard.type("cSay why.\n");
  await page.keyboard.type(`10${"21".repeat(21)}`);
  await shows(page, "def total");
  await expect(page.locator("#beside table")).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  await page.keyboard.type("1".repeat(24));
  await expect(page.getByRole("img", { name: "Their drawing" })).toBeInViewport({ ratio: 1 });
  await page.keyboard.type("10\n".repeat(24));
  await page.keyboard.type("f".repeat(24));
  await page.keyboard.type("1".repeat(24));
  await expect(page.locator("#left")).toHaveText("Nothing left to mark");
  await saved(page);
  expect(loads).toBe(0);
  const expected = students.map(({ name }, at) => `${name},${at < 3 ? 1 : 3},${at % 5 === 4 ? 1 : 5},10,3,1`);
  expect(await rows(page, id)).toEqual(expected);

  const theirs = await otherBrowser();
  await students[1]?.visit(theirs, "/exercises/why");
  await expect(theirs.locator("#remarks")).toBeEmpty();
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Release the marks");
  await expect(page.locator("#release")).toBeHidden();
  await theirs.reload();
  await expect(theirs.locator("#remarks")).toContainText(/Your mark is 1 of 3\..*Say why\./s);
});

test("one is taken out of its group, a slip is undone, and a comment is used again", async ({ page, teacher }) => {
  const { id } = await handIn(teacher, 5, ["Why"]);
  await open(page, teacher, id);
  await press(page, "Pupil 02");
  await page.keyboard.type("t");
  await expect(page.locator("#left")).toHaveText("4 left");
  await page.getByRole("button", { name: "Comment on line 1" }).click();
  await page.keyboard.type("No shouting.");
  // The comment was never ended, and moving on must not lose it.
  await page
    .getByRole("group", { name: /Gives a reason/ })
    .getByRole("button", { name: "0" })
    .click();
  await page
    .getByRole("group", { name: /Is clear/ })
    .getByRole("button", { name: "0" })
    .click();
  await shows(page, "3 guesses");
  await page.keyboard.press("Backspace");
  await shows(page, "No shouting.");
  await page.keyboard.type("10c");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await shows(page, "3 guesses.No shouting.");
  await page.keyboard.type("fff");
  await saved(page);
  expect(await rows(page, id)).toEqual(["Pupil 01,3", "Pupil 02,1", "Pupil 03,3", "Pupil 04,3", "Pupil 05,3"]);

  await page.getByLabel("Hide names").check();
  await expect(page.locator("main")).not.toContainText("Pupil");
  await page.setViewportSize({ width: 360, height: 640 });
  await expectNoSidewaysScroll(page);
});

test("points go to the answer on screen, though its student hands in another meanwhile", async ({ page, teacher }) => {
  const { id, students } = await handIn(teacher, 1, ["Greeting"]);
  await open(page, teacher, id);
  await page.getByLabel("A line for the program").fill("Ada");
  await page.keyboard.press("Enter");
  await expect(page.locator("#beside")).toContainText("Hello Ada");
  await students[0]?.api("POST", "/exercises/greeting/attempts", { source: "print('Go away')" });
  await expect(page.getByText("They have just handed in a newer answer")).toBeVisible();
  await page.keyboard.type("3");
  await shows(page, "Go away");
  await expect(page.getByText("Their earlier points were 3.")).toBeVisible();
  await page.getByLabel("Points, out of 3").fill("0.5");
  await page.keyboard.press("Enter");
  await saved(page);
  expect(await rows(page, id)).toEqual(["Pupil 01,0.5"]);
});

test("marking goes on while the server is down, and is saved from any page afterwards", async ({
  page,
  teacher,
  server,
}) => {
  const { id } = await handIn(teacher, 5, ["Why"]);
  await open(page, teacher, id);
  await server.stop();
  await page.keyboard.type("cGood.\n211011");
  await expect(page.locator("#saving")).toContainText("Not saved yet: 7 changes, kept on this computer");
  await expect(page.locator("#left")).toHaveText("Nothing left to mark");
  await page.getByLabel("Hide names").check();
  await expect(page.getByRole("alert")).toContainText("The names stay as they are");
  await page.goto("about:blank");
  await server.start();
  await page.goto("/classes");
  await expect
    .poll(() => rows(page, id))
    .toEqual(["Pupil 01,3", "Pupil 02,3", "Pupil 03,3", "Pupil 04,1", "Pupil 05,2"]);
  await open(page, teacher, id);
  await expect(page.locator(".line-comment")).toHaveCount(1);
});

test("a teacher is asked before their points replace a colleague's", async ({
  page,
  teacher,
  server,
  otherBrowser,
}) => {
  const { id } = await handIn(teacher, 2, ["Greeting"]);
  const [colleague, theirs] = [Teacher.create(server, "Mr Ito", "ito@school.example"), await otherBrowser()];
  await teacher.api("POST", `/classes/${id}/teachers`, { email: "ito@school.example" });
  await open(page, teacher, id);
  await open(theirs, colleague, id);
  await page.context().setOffline(true);
  await page.keyboard.type("33");
  await theirs.keyboard.type("12");
  await saved(theirs);
  await page.context().setOffline(false);
  const refusal = (name: string) => page.getByRole("alert").filter({ hasText: name });
  await expect(refusal("Pupil 01")).toContainText(
    "Mr Ito has marked this answer meanwhile, and gave 1. Your 3 is not saved.",
  );
  await refusal("Pupil 02").getByRole("button", { name: "Keep theirs" }).click();
  await refusal("Pupil 01").getByRole("button", { name: "Use mine" }).click();
  await saved(page);
  expect(await rows(page, id)).toEqual(["Pupil 01,3", "Pupil 02,2"]);
});

test("a conflict lasts through the rest of the keys, so that two teachers' rows are never mixed", async ({
  page,
  teacher,
}) => {
  const { id, students } = await handIn(teacher, 1, ["Why"]);
  await open(page, teacher, id);
  await teacher.api("PUT", `/students/${students[0]?.id}/exercises/why/rubric`, { points: [2, 1] });
  await page.keyboard.type("1");
  await expect(page.getByRole("alert")).toContainText("and gave 2, 1.");
  await page.keyboard.type("0");
  await expect(page.getByRole("alert")).toContainText("Your 1, 0 is not saved.");
  expect(await rows(page, id)).toEqual(["Pupil 01,3"]);
  await press(page, "Use mine");
  await saved(page);
  expect(await rows(page, id)).toEqual(["Pupil 01,1"]);
});

test("a double click, a half point and a sentence mark nobody else", async ({ page, teacher }) => {
  const { id } = await handIn(teacher, 4, ["Greeting"]);
  await open(page, teacher, id);
  await page.getByRole("button", { name: "2", exact: true }).dblclick();
  await page.keyboard.type("9");
  await expect(page.locator("#said")).toHaveText("This row is out of 3.");
  await page.keyboard.type("1.5");
  await expect(page.locator("#said")).toHaveText("You gave Pupil 02 1.5.");
  await page.keyboard.press("Shift+KeyF");
  await page.keyboard.type("ine effort\nwell off\n");
  await expect(page.locator(".line-comment p")).toHaveText(["Fine effort", "well off"]);
  await saved(page);
  expect(await rows(page, id)).toEqual(["Pupil 01,2", "Pupil 02,1.5", "Pupil 03,", "Pupil 04,"]);
});

test("a rubric is added to work that is set, and a change says what it cannot keep", async ({
  page,
  teacher,
  student,
}) => {
  await student.api("POST", "/exercises/fewest-moves/attempts", {
    source: "def fewest_moves(n):\n    return 2 ** n - 1\n",
  });
  await teacher.visit(page, `/students/${student.id}`);
  await page.getByRole("link", { name: "7B" }).click();
  await page.getByRole("link", { name: "The fewest moves" }).click();
  await page.getByRole("link", { name: "Mark by hand" }).click();
  await press(page, "Add a rubric");
  await page.getByLabel("What you look for").fill("Clear names");
  await page.getByLabel("Points for the tests").fill("8");
  await press(page, "Save the rubric");
  await expect(page.getByRole("alert")).toContainText("will have no mark until you have marked");
  await expectAccessible(page);
  await press(page, "Save the rubric");
  await expect(page.locator("#left")).toHaveText("1 left");
  await page.keyboard.type("2");
  await expect(page.locator("#whole-mark")).toContainText("10 of 10");
  await saved(page);

  await press(page, "Change the rubric");
  await page.getByLabel("Its points").fill("1");
  await press(page, "Save the rubric");
  await expect(page.getByRole("alert")).toContainText("1 answer will have no mark until");
  await press(page, "Save the rubric");
  await expect(page.locator("#left")).toHaveText("1 left");
});

test("an accepted answer counts for its whole group", async ({ page, teacher }) => {
  await teacher.api("POST", "/units", { title: "Homework" });
  await publish(teacher, "Word", {
    keys: 'kind = "short"\npoints = 1',
    statement: "Name it.",
    files: { "reference.py": "print('loop')" },
  });
  const { id, student } = await teacher.newClass("7B", ["homework"]);
  for (const [name, source] of Object.entries({ Ada: "Iteration", Ben: "iteration", Cy: "print" })) {
    await (await student(name)).api("POST", "/exercises/word/attempts", { source });
  }
  await open(page, teacher, id);
  await page.keyboard.type("a");
  await expect(page.locator("#beside")).toContainText("Accepted");
  expect(await rows(page, id)).toEqual(["Ada,1", "Ben,1", "Cy,0"]);
  await press(page, "Stop accepting this answer");
  await expect(page.getByRole("button", { name: "Accept this answer for all 2" })).toBeVisible();
});
