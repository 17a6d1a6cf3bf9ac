// A department's year in the browser: setting work, homework on a phone, marks, and the turn of the year.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, Teacher, test } from "./harness";
import { expectCode, press, write } from "./harness/bench";
import { DEMO, ENDS, rowOf, unfold, WITH_LISTS, wholeUnit } from "./harness/plan";
import { useCard } from "./harness/school";

const PHONE = { width: 360, height: 640 };

test.use(WITH_LISTS);

const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first().click();
const slugsOf = async (teacher: Teacher, id: string) =>
  (await teacher.api<{ exercises: { slug: string }[] }>("GET", `/classes/${id}/exercises`)).exercises.map(
    ({ slug }) => slug,
  );

test("a class made in the browser starts with Hanoi and nothing else", async ({ page, teacher }) => {
  await teacher.visit(page, "/classes");
  await page.getByLabel("Class name").fill("7B");
  await press(page, "Make the class");
  await follow(page, "Exercises");
  await expect(page.getByRole("heading", { name: "The Tower of Hanoi" })).toBeVisible();
  expect(await slugsOf(teacher, page.url().split("/")[4] ?? "")).toHaveLength(7);
});

test("homework that is set for two classes at once is on the first screen of a phone", async ({
  page,
  otherBrowser,
  teacher,
}) => {
  const [first, second] = [await teacher.newClass("9A", ["hanoi"]), await teacher.newClass("9B", ["hanoi"])];
  const ada = await second.student("Ada");
  await teacher.api("PATCH", `/classes/${second.id}/units/hanoi`, { due_at: "2020-01-01" });
  await teacher.api("POST", `/students/${ada.id}/exercises/which-disk/comments`, { text: "Look again" });
  await teacher.visit(page, `/classes/${first.id}/exercises`);
  await page.getByLabel("Choose a unit").selectOption("Lists");
  await press(page, "Set work…");
  await page.getByLabel("9B").check();
  await page.getByLabel("Opens").fill("2100-02-01T08:00");
  await page.getByLabel("Due").fill("2100-01-08T15:30");
  await press(page, "Set the work");
  await expect(page.getByRole("alert")).toContainText("would be due before it opens");
  await expectAccessible(page);
  await page.getByLabel("Opens").fill("");
  await press(page, "Set the work");
  await expect(wholeUnit(page).getByLabel("Due")).toHaveValue("2100-01-08T15:30");

  const phone = await otherBrowser();
  await phone.setViewportSize(PHONE);
  await ada.visit(phone, "/");
  const toDo = phone.getByRole("region", { name: "To do" });
  await expect(toDo).toBeInViewport({ ratio: 1 });
  await expect(toDo.getByRole("link").first()).toContainText("1 new comment");
  await expectNoSidewaysScroll(phone);
  await expectAccessible(phone);
  await toDo.getByRole("link", { name: "First and last Due Fri 8 Jan 2100" }).click();
  await write(phone, ENDS);
  await press(phone, "Test");
  await follow(phone, "Next: The biggest jump");
  await follow(phone, "Lists");
  await expect(phone.locator("#unit-lists summary")).toContainText("1 of 5 stars");
  await expect(toDo).not.toContainText("First and last");
  await follow(phone, "Positions in a list");
  const picture = phone.getByRole("img", { name: "Four boxes" });
  await expect.poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBe(320);
});

test("single items are set, an item that arrives later saves too, and the unit is taken back", async ({
  page,
  teacher,
}, info) => {
  const { id } = await teacher.newClass("9A", []);
  await teacher.visit(page, `/classes/${id}/set?unit=lists`);
  await page.getByText("Only some of its 4 items").click();
  await page.getByLabel("The top three").check();
  await press(page, "Set the work");
  await expect(rowOf(page, "First and last")).toContainText("Not set");
  expect(await slugsOf(teacher, id)).toEqual(["top-three"]);

  const unit = info.outputPath("course/lists");
  cpSync(join(unit, "first-and-last"), join(unit, "again"), { recursive: true });
  writeFileSync(join(unit, "unit.toml"), readFileSync(join(unit, "unit.toml"), "utf8").replace('"]', '", "again"]'));
  await expect.poll(async () => JSON.stringify(await teacher.api("GET", "/units"))).toContain("again");
  await (await unfold(page, "The top three")).getByLabel("Set for this class").uncheck();
  await expect(rowOf(page, "First and last")).toHaveCount(2);
  await (await unfold(page, "First and last")).getByLabel("Set for this class").check();
  await expect.poll(() => slugsOf(teacher, id)).toEqual(["again"]);

  await press(page, "Close all");
  await expect(rowOf(page, "First and last").last()).toContainText("Closed");
  await press(page, "Reopen all");
  await expect(wholeUnit(page).getByLabel("Closes")).toHaveValue("");
  page.once("dialog", (question) => question.accept());
  await press(page, "Take the unit back");
  await expect(rowOf(page, "First and last").last()).toContainText("Not set");
  await page.setViewportSize(PHONE);
  await expectNoSidewaysScroll(page);
});

test("an extension makes a late attempt on time, and the marks download by unit", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("9A", ["hanoi", "lists"]);
  const ada = await student("Ada");
  await teacher.api("PATCH", `/classes/${id}/units/lists`, { due_at: "2020-01-01" });
  await ada.api("POST", "/exercises/first-and-last/attempts", { source: ENDS });
  await teacher.visit(page, `/students/${ada.id}/exercises/first-and-last`);
  await expect(page.locator(".attempt")).toContainText("Late");
  await page.getByLabel("Their own due date").fill("2100-01-08T15:30");
  await press(page, "Give an extension");
  await expect(page.locator(".attempt")).not.toContainText("Late");

  await page.goto(`/classes/${id}/marks`);
  const cells = page.getByRole("row", { name: "Ada" }).getByRole("cell");
  await expect(cells).toHaveText([/100%\s*extension/, "not done", "not done", /33.33%/]);
  const download = page.waitForEvent("download");
  await press(page, "CSV");
  expect(readFileSync(await (await download).path(), "utf8")).toContain("Ada,100,,,counted,,100,300");
  await page.getByLabel("Points for each exercise").fill("10");
  await page.getByText("For Canvas or Moodle").click();
  const forCanvas = page.waitForEvent("download");
  await press(page, "For Canvas");
  expect(readFileSync(await (await forCanvas).path(), "utf8")).toContain("Points Possible,,,,,10,10,10\r\n");
  await follow(page, "Totals of all units");
  await expect(cells).toHaveText([/0 of 700/, /100 of 300/]);
});

test("a student's report prints on one page, however long the year", async ({ page, teacher }, info) => {
  const { id, student } = await teacher.newClass("9A");
  const ada = await student("Ada");
  for (const slug of ["which-disk", "peg-of", "top-three", "four-pegs"]) {
    await teacher.api("POST", `/students/${ada.id}/exercises/${slug}/comments`, { text: "Go on. ".repeat(280) });
  }
  const unit = info.outputPath("course/year");
  const items: string[] = [];
  // With the ten that there are, these fill one column, two and three, and then no longer fit.
  for (const count of [10, 44, 92, 93]) {
    while (items.length < count) {
      items.push(`task-${items.length}`);
      cpSync(join(DEMO, "lists/top-three"), join(unit, items.at(-1) ?? ""), { recursive: true });
    }
    writeFileSync(join(unit, "unit.toml"), `format = 1\ntitle = "The year"\nitems = ${JSON.stringify(items)}\n`);
    await expect.poll(() => slugsOf(teacher, id), { timeout: 60_000 }).toHaveLength(count + 10);
    await teacher.visit(page, `/students/${ada.id}`);
    await expect(page.locator(".paper-report .line:not(.heading)")).toHaveCount(count === 93 ? 0 : count + 10);
    for (const format of ["A4", "Letter"]) {
      const margin = { top: "12mm", right: "12mm", bottom: "12mm", left: "12mm" };
      const pdf = (await page.pdf({ format, margin })).toString("latin1");
      expect(pdf.match(/\/Type\s*\/Page\b/g), `${count} on ${format}`).toHaveLength(1);
    }
  }
});

test("the scratch pad keeps programs through an outage, and from the next child", async ({ page, server, teacher }) => {
  const { student } = await teacher.newClass("7B");
  const [ada, ben] = [await student("Ada"), await student("Ben")];
  await page.setViewportSize(PHONE);
  await ada.visit(page, "/");
  await follow(page, "Scratch pad");
  await write(page, "# Dice game\nprint(6 * 7)");
  await press(page, "Run");
  await expect(page.locator(".console")).toContainText("42");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await follow(page, "New program");
  await expect(page).toHaveURL("/scratch/2");
  await expectCode(page, "");
  await server.stop();
  await write(page, "# Quiz");
  await server.start();
  await follow(page, "Dice game");
  await expectCode(page, "# Dice game\nprint(6 * 7)");
  await expect.poll(async () => JSON.stringify(await ada.api("GET", "/scratch"))).toContain("Quiz");

  await press(page, "Sign out");
  await useCard(page, ben);
  await follow(page, "Scratch pad");
  await expectCode(page, "");
  await expect(page.getByRole("main").getByRole("link")).toHaveText(["New program"]);
});

test("next year's class is made from a plan and from two old classes", async ({ page, otherBrowser, teacher }) => {
  const [first, second] = [await teacher.newClass("8A", ["lists"]), await teacher.newClass("8B", [])];
  await teacher.api("PATCH", `/classes/${first.id}/units/lists`, { due_at: "2100-01-08T15:30" });
  const ada = await first.student("Ada");
  for (const name of ["Ben", "Cy"]) await second.student(name);
  await teacher.visit(page, "/classes");
  await follow(page, "Start next year");
  await page.getByLabel("Class name").fill("9A");
  await press(page, "Everybody in 8A");
  await page.locator("summary", { hasText: "8B" }).click();
  await page.getByLabel("Cy").check();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Make the class" }).dblclick();
  await expect(page.locator(".people a")).toHaveText(["Ada", "Cy"]);
  const { classes } = await teacher.api<{ classes: { code: string }[] }>("GET", "/classes");
  expect(classes).toHaveLength(3);

  const theirs = await otherBrowser();
  await theirs.goto("/sign-in");
  await useCard(theirs, Object.assign(ada, { classCode: classes[2]?.code ?? "" }));
  await expect(theirs.getByRole("region", { name: "To do" })).toContainText("Due Fri 7 Jan 2101, 15:30");

  await page.goto(`/classes/${second.id}/exercises`);
  await page.getByLabel("Days later").fill("-1");
  page.once("dialog", (question) => question.accept());
  await press(page, "Copy the plan");
  await expect(wholeUnit(page).getByLabel("Due")).toHaveValue("2100-01-07T15:30");
});

test("the administrator hands a class over, joins it, and chooses when old ones go", async ({
  page,
  server,
  teacher,
}) => {
  const { id } = await Teacher.create(server, "Mr Oak", "oak@school.example").newClass("10C");
  Teacher.create(server, "Mr Elm", "elm@school.example");
  Teacher.create(server, "Ms Ash", "ash@school.example");
  await teacher.visit(page, "/classes");
  await follow(page, "All classes");
  await page.getByText("Hand over", { exact: true }).click();
  // The first choice is a slip, and is put right without a reload.
  for (const name of ["Mr Elm (elm@school.example)", "Ms Ash (ash@school.example)"]) {
    await page.getByRole("combobox", { name: "To" }).selectOption(name);
    await press(page, "Hand the class over");
    await expect(page.getByText(`0 students · ${name.slice(0, 6)}`)).toBeVisible();
  }
  page.once("dialog", (question) => question.accept());
  await press(page, "Join 10C");
  await expect(page.getByRole("link", { name: "10C" })).toBeVisible();

  for (const [days, words] of [
    ["365", "365 days after it is archived"],
    ["", "kept until one of their teachers erases them"],
  ] as const) {
    await page.getByLabel("Days to keep").fill(days);
    await press(page, "Save");
    await expect(page.getByText(words)).toBeVisible();
  }
  await expectAccessible(page);
  await page.goto(`/classes/${id}/settings`);
  await expect(page.getByText("handed this class over from Mr Elm to Ms Ash")).toBeVisible();
  await expect(page.getByText("Ms Okafor joined this class")).toBeVisible();
});
