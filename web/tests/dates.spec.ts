// A unit's dates, extensions, and marks that outlast their exercise.

import { readFileSync, writeFileSync } from "node:fs";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press, write } from "./harness/bench";
import { ENDS, rowOf, unfold, WITH_LISTS, wholeUnit } from "./harness/plan";

test.use(WITH_LISTS);

const FIRST = "First and last";
const edit = (file: string, from: string, to: string) =>
  writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

test("a unit shows its dates once, they move in any order, and an item shows only where it differs", async ({
  page,
  teacher,
}) => {
  const { id } = await teacher.newClass("9A", ["lists"]);
  const stored = (slug: string) => () => teacher.api("GET", `/classes/${id}/exercises/${slug}`);
  await teacher.api("PATCH", `/classes/${id}/units/lists`, { due_at: "2100-01-08", closes_at: "2100-01-08" });
  await teacher.visit(page, `/classes/${id}/exercises`);
  await expect(page.locator("input[type=datetime-local]:visible")).toHaveCount(3);

  const unit = wholeUnit(page);
  await unit.getByLabel("Due").fill("2100-02-01T09:00");
  await expect(unit.getByRole("alert")).toContainText("would close before it is due");
  await unit.getByLabel("Closes").fill("2100-02-02T09:00");
  await expect(unit.getByRole("alert")).toHaveCount(0);
  await unit.getByLabel("Late work").selectOption("Does not count");
  const expected = { due_at: "2100-02-01T09:00:00.000Z", closes_at: "2100-02-02T09:00:00.000Z", late_counts: false };
  await expect.poll(stored("top-three")).toMatchObject(expected);
  await unit.getByLabel("Late work").selectOption("As the class: counts");
  await expect.poll(stored("top-three")).toMatchObject({ late_counts: null });

  await (await unfold(page, FIRST)).getByLabel("Due").fill("2100-01-20T09:00");
  await expect(page.locator(".plan .badge")).toHaveText(["Due Wed 20 Jan 2100, 09:00"]);
  await expectAccessible(page);
  await page.setViewportSize({ width: 360, height: 640 });
  await expectNoSidewaysScroll(page);
  await press(page, "Make it like the unit");
  await expect(page.locator(".plan .badge")).toHaveCount(0);
  await expect(rowOf(page, FIRST).getByLabel("Due")).toHaveValue("2100-02-01T09:00");
});

test("a date that would open an exam is not saved while it is being typed", async ({ page, teacher }) => {
  const { id } = await teacher.newClass("9A", ["lists"]);
  const stored = () => teacher.api("GET", `/classes/${id}/exercises/top-three`);
  await teacher.api("PATCH", `/classes/${id}/units/lists`, { opens_at: "2100-01-08T09:00" });
  await page.clock.install();
  await teacher.visit(page, `/classes/${id}/exercises`);
  await wholeUnit(page).getByLabel("Opens").fill("2020-01-08T09:00");
  await page.clock.runFor(10_000);
  await expect(wholeUnit(page).getByRole("status")).toContainText("Press Enter");
  expect(await stored()).toMatchObject({ opens_at: "2100-01-08T09:00:00.000Z" });
  await page.keyboard.press("Enter");
  await expect.poll(stored).toMatchObject({ opens_at: "2020-01-08T09:00:00.000Z" });
});

test("Close all leaves the unit open for a student with an extension", async ({ page, otherBrowser, teacher }) => {
  const { id, student } = await teacher.newClass("9A", ["lists"]);
  const [ada, ben] = [await student("Ada"), await student("Ben")];
  await teacher.visit(page, `/classes/${id}/exercises`);
  await press(page, "Close all");
  await page.getByRole("combobox", { name: "Student" }).selectOption("Ada");
  await page.getByLabel("Until").fill("2100-01-08T15:30");
  await press(page, "Give an extension");
  await expect(page.getByText("Ada has until Fri 8 Jan 2100, 15:30 for the whole unit")).toBeVisible();

  const theirs = await otherBrowser();
  for (const [person, told] of [
    [ben, "Ask your teacher if you need more time"],
    [ada, "Next: The biggest jump"],
  ] as const) {
    await person.visit(theirs, "/exercises/first-and-last");
    await write(theirs, ENDS);
    await press(theirs, "Test");
    await expect(theirs.getByText(told)).toBeVisible();
  }

  // A cell that is not started leads to the student's work too.
  await page.goto(`/classes/${id}`);
  await page.getByRole("row", { name: "Ben" }).getByRole("link", { name: "Not started" }).first().click();
  await page.getByLabel("Their own due date").fill("2100-01-09T15:30");
  await page.getByRole("combobox", { name: "For" }).selectOption("The whole unit");
  await press(page, "Give an extension");
  await expect(page.getByText("for the whole unit")).toBeVisible();
  await ben.api("POST", "/exercises/top-three/attempts", { source: "" });
  await press(page, "End the extension");
  await expect(page.getByText("for the whole unit")).toHaveCount(0);
});

test("a removed exercise keeps its marks until they are dropped, and its student reads the comment", async ({
  page,
  teacher,
}, info) => {
  const { id, student } = await teacher.newClass("9A", ["lists"]);
  const ada = await student("Ada");
  await ada.api("POST", "/exercises/first-and-last/attempts", { source: ENDS });
  edit(info.outputPath("course/lists/unit.toml"), '"first-and-last", ', "");
  await expect.poll(async () => JSON.stringify(await teacher.api("GET", "/units"))).not.toContain("first-and-last");

  await teacher.visit(page, `/classes/${id}/marks`);
  const total = page.locator("td.total");
  await expect(total).toContainText("100 of 300");
  await page.getByText("Work that is no longer set").click();
  await press(page, `Drop the column of ${FIRST}`);
  await expect(total).toContainText("0 of 200");
  await press(page, `Bring back ${FIRST}`);
  await expect(total).toContainText("100 of 300");
  await page.getByRole("link", { name: "Ada" }).click();
  await page.getByRole("link", { name: FIRST }).click();
  await page.getByLabel("New comment").fill("Neatly done");
  await press(page, "Send comment");
  await expect(page.locator(".comment")).toContainText("Neatly done");

  await ada.visit(page, "/");
  await page.getByRole("region", { name: "To do" }).getByRole("link", { name: "1 new comment" }).click();
  await expect(page.getByRole("main")).toContainText(/Your mark: 100%[\s\S]*Neatly done[\s\S]*numbers\[-1\]/);
  await expectAccessible(page);
});

test("a regrade's preview says Lower only if Apply will lower", async ({ page, teacher }, info) => {
  const { id, student } = await teacher.newClass("9A", ["lists"]);
  await (await student("Ada")).api("POST", "/exercises/first-and-last/attempts", { source: ENDS });
  writeFileSync(info.outputPath("course/lists/first-and-last/reference.py"), "def ends(numbers):\n    return []\n");
  await teacher.visit(page, `/classes/${id}/exercises`);
  await expect(async () => {
    await page.reload();
    await page.getByRole("link", { name: "review a regrade" }).click({ timeout: 500 });
  }).toPass();
  await press(page, "Preview the regrade");
  const after = page.getByRole("row", { name: "Ada" }).getByRole("cell").nth(1);
  await expect(after).toContainText(/100% Kept\s+or 0% if lowered/);
  await page.getByLabel("Never lower a score").uncheck();
  await press(page, "Apply the regrade");
  await expect(after).toHaveText("0% Lower");
});

test("projector mode lasts through Set work and the totals", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("9A", ["hanoi"]);
  await student("Ada");
  await teacher.visit(page, `/classes/${id}/exercises?projector`);
  await page.getByLabel("Choose a unit").selectOption("Lists");
  await press(page, "Set work…");
  await press(page, "Set the work");
  await expect(wholeUnit(page)).toBeVisible();
  for (const name of ["Marks", "Totals of all units", "Live"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("rowheader").last()).toContainText("Student 1");
  }
});
