// A whole exam, from setting it to its released marks, and what the browser does on the worst day.

import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, type Teacher, test } from "./harness";
import { press } from "./harness/bench";
import { type Student, useCard } from "./harness/school";

const DOUBLES = "def double(n):\n    return n * 2\n";
const TRIPLES = "def double(n):\n    return n * 3\n";
const option = (text: string, right: boolean) => `[[options]]\ntext = "${text}"\nright = ${right}\n`;

const PAPER: Record<string, [keys: string, files?: Record<string, string>]> = {
  Doubling: [
    'function = "double"\npoints = 4\nhints = ["Add it to itself."]\n[[groups]]\nname = "Small"\nhidden = false\ncases = [[1], [5]]\n[[groups]]\nname = "Large"\ncases = [[73921]]',
    { "starter.py": "", "reference.py": DOUBLES },
  ],
  Adding: [
    'kind = "predict"\npoints = 2\nvalues = { n = "randint(100, 999)" }',
    { "reference.py": "print({{n}} + 1)\n" },
  ],
  Looping: [`kind = "choice"\npoints = 1\n${option("for", true)}${option("if", false)}`],
  Choosing: [`kind = "choice"\npoints = 1\n${option("else", true)}${option("def", false)}`],
  Explaining: ['kind = "written"\nrubric = [{ name = "A reason", points = 2 }]'],
};

async function publish(teacher: Teacher, title: string, statement = "Answer this.", data = {}): Promise<void> {
  const [keys, others] = PAPER[title] ?? [];
  const files = {
    "exercise.toml": `format = 1\ntitle = "${title}"\nstars = 1\n${keys}`,
    "statement.md": statement,
    ...others,
    ...data,
  };
  await teacher.api("PUT", `/exercises/${title.toLowerCase()}/files`, { files, unit: "loops-test" });
  await teacher.api("POST", `/exercises/${title.toLowerCase()}/publish`);
}

async function writePaper(teacher: Teacher): Promise<void> {
  await teacher.api("POST", "/units", { title: "Loops test" });
  for (const title of Object.keys(PAPER)) await publish(teacher, title);
}

/** Opens the exam for a class of one, who starts it in `page`. */
async function begin(page: Page, teacher: Teacher): Promise<Student> {
  await writePaper(teacher);
  const { id, student } = await teacher.newClass("7B");
  const ada = await student("Ada Lovelace");
  await teacher.api("PUT", `/classes/${id}/units/loops-test/exam`, { minutes: 40, opens_at: "2020-01-01" });
  await ada.visit(page, "/exams/loops-test");
  await press(page, "Start");
  await expect(page.getByText("You have answered 0 of 5")).toBeVisible();
  return ada;
}

const question = (page: Page, title: string): Locator =>
  page.getByRole("region", { name: new RegExp(`^\\d\\. ${title}`) });
const saved = (page: Page, title: string) => expect(question(page, title).locator(".draft-status")).toHaveText("Saved");
const adjust = (teacher: Teacher, { id }: Student, change: object) =>
  teacher.api("PATCH", `/students/${id}/units/loops-test/sitting`, change);

async function code(page: Page, source: string): Promise<void> {
  await question(page, "Doubling").locator(".cm-content").fill(source);
}

test.beforeEach(({ page }) => {
  page.on("dialog", (dialog) => dialog.accept());
});

test("a teacher sets, tries and runs an exam, and a student on a phone gets their marks", async ({
  page,
  teacher,
  otherBrowser,
}) => {
  await writePaper(teacher);
  const { id, student } = await teacher.newClass("7B");
  const [ada] = [await student("Ada Lovelace"), await student("Ben Okri")];
  await teacher.visit(page, `/students/${ada.id}`);
  await page.getByLabel("Extra time").fill("25");
  await press(page, "Save");
  await expect(page.getByText("✓ Saved")).toBeVisible();
  await page.goto(`/classes/${id}/exercises`);
  await press(page, "Set an exam…");
  await page.getByLabel("Minutes").fill("20");
  await expectAccessible(page);
  await press(page, "Set the exam");
  await expect(page.getByText("It waits until you start it.")).toBeVisible();

  await page.getByRole("link", { name: "Try it as a student" }).click();
  await page.getByRole("link", { name: "Start" }).click();
  await code(page, DOUBLES);
  await press(page, "Hand in now");
  await expect(page.locator(".exam-total")).toHaveText("4 of 10");
  await page.getByRole("link", { name: "Back to 7B" }).click();
  await page.getByRole("button", { name: /^Mark absent.*Ben/ }).click();

  const desk = await otherBrowser();
  desk.on("dialog", (dialog) => dialog.accept());
  await desk.setViewportSize({ width: 375, height: 700 });
  await ada.visit(desk, "/");
  const homework = await desk.context().newPage();
  await homework.goto("/exercises/which-disk");
  await desk.bringToFront();
  await desk.getByRole("link", { name: "Go to the exam" }).click();
  await expect(desk.getByText("25 minutes, with your extra time")).toBeVisible();
  await expect(desk.getByText("Wait for your teacher")).toBeVisible();
  await expectAccessible(desk);
  await press(page, "Start the exam");
  await press(desk, "Start");
  await expect(desk.getByRole("timer")).toHaveText("25 minutes left");
  await homework.waitForURL("**/exams/loops-test");
  await homework.close();

  const program = await question(desk, "Adding").getByRole("textbox", { name: "The program" }).innerText();
  await code(desk, program);
  await press(desk, "Run");
  await expect(desk.getByText("Work that question out yourself")).toBeVisible();
  await code(desk, TRIPLES);
  await press(desk, "Try the examples");
  await expect(question(desk, "Doubling").locator(".report")).toContainText("double(1)");
  await code(desk, DOUBLES);
  await press(desk, "Try the examples");
  await expect(desk.getByText("gets the examples right")).toBeVisible();
  await code(desk, "def double(");
  await desk.getByLabel("What it prints").fill(String(Number(program.match(/\d+/)?.[0]) + 1));
  await desk.getByLabel("for", { exact: true }).check();
  await desk.getByLabel("def", { exact: true }).check();
  await expect(desk.getByLabel("for", { exact: true })).toBeChecked();
  await expect(
    desk.getByRole("navigation", { name: "Questions" }).getByRole("link", { name: /not answered/ }),
  ).toHaveText([/5/]);
  await question(desk, "Explaining").getByLabel("Your answer").fill("It repeats.");
  await expect(desk.getByRole("main")).not.toContainText(/Hint|★|Score|Large/);
  await expectAccessible(desk);
  await expectNoSidewaysScroll(desk);

  const row = page.getByRole("listitem").filter({ hasText: "Ada Lovelace" });
  await expect(row).toContainText("5 of 5 answered");
  await press(page, "Add for all");
  await expect(desk.getByText("Your teacher has changed your time")).toBeVisible();
  await expectAccessible(page);
  await press(desk, "Hand in now");
  await expect(desk.getByText("Your answers are handed in.")).toBeVisible();
  await expect(row).toContainText("Handed in");

  await page.getByRole("link", { name: "Marks", exact: true }).last().click();
  await expect(page.getByRole("row", { name: /Ben/ })).toContainText("absent");
  await page.getByRole("link", { name: "to mark", exact: true }).click();
  await page.getByLabel("Comment", { exact: true }).fill("Say how often.");
  await press(page, "1");
  await expect(page.locator("#left")).toHaveText("Nothing left to mark");
  await expect(page.locator("#saving")).toHaveText("✓ Saved");
  await page.getByRole("link", { name: "Release in the live view" }).click();
  await page.getByRole("link", { name: "Results" }).click();
  await expect(page.getByText("1 paper, from 80% to 80%")).toBeVisible();
  await expectAccessible(page);
  await page.goBack();
  await expect(desk.getByRole("main")).not.toContainText(/of 10|Say how often/);
  await press(page, "Release the marks");
  await expect(desk.locator(".exam-total")).toHaveText("8 of 10");
  await expect(question(desk, "Explaining")).toContainText("Say how often.");
  await expectAccessible(desk);
  await expectNoSidewaysScroll(desk);

  await desk.getByRole("link", { name: "Practise question 4" }).click();
  await desk.getByLabel("else").check();
  await press(desk, "Check");
  await expect(desk.getByRole("region", { name: "Test results" })).toContainText("Practice");
  await desk.goto("/exams/loops-test");
  await expect(desk.locator(".exam-total")).toHaveText("8 of 10");
});

test("the Wi-Fi fails before the end, and the teacher accepts what arrives afterwards", async ({
  page,
  teacher,
  server,
  otherBrowser,
}) => {
  await page.clock.install();
  const ada = await begin(page, teacher);
  await page.getByLabel("for", { exact: true }).check();
  await saved(page, "Looping");
  await page.context().setOffline(true);
  await code(page, DOUBLES);
  await expect(page.getByText("it will send your answers when it can")).toBeVisible();
  await press(page, "Hand in now");
  await expect(page.getByText("so nothing was handed in")).toBeVisible();
  await adjust(teacher, ada, { stop: true });
  await page.clock.fastForward("40:00");
  await expect(page.getByRole("heading", { name: "The time is up" })).toBeVisible();
  await expect(question(page, "Doubling")).toBeHidden();
  await page.context().setOffline(false);
  await expect(page.getByText("reached Pegboard after the end")).toBeVisible();

  const office = await otherBrowser();
  office.on("dialog", (dialog) => dialog.accept());
  await teacher.visit(office, `/students/${ada.id}/exams/loops-test`);
  await expect(office.locator("#late")).toContainText("return n * 2");
  await expectAccessible(office);
  await press(office, "Accept this answer");
  await expect(office.getByText("Their late answers were accepted.")).toBeVisible();
  await office.getByRole("link", { name: "7B › Loops test" }).click();
  await press(office, "Release the marks");
  await expect(page.locator(".exam-total")).toHaveText("5 of 10");
  await server.stop();
  await expect(office.getByText("Reconnecting.")).toBeVisible();
});

test("a computer's wrong date changes nothing, and a screen reader hears the time only now and then", async ({
  page,
  teacher,
}) => {
  await page.clock.install({ time: new Date("2031-06-01") });
  const ada = await begin(page, teacher);
  await expect(page.getByRole("timer")).toHaveText("40 minutes left");
  await page.clock.setSystemTime(new Date("2001-06-01"));
  await code(page, DOUBLES);
  await saved(page, "Doubling");
  await expect(page.getByRole("timer")).toHaveText(/(39|40) minutes left/);
  await expect(page.locator("#announcer")).toBeEmpty();
  await adjust(teacher, ada, { ends_at: new Date(Date.now() + 10 * 60_000).toISOString() });
  await expect(page.locator("#announcer")).toHaveText("10 minutes left.");
  await adjust(teacher, ada, { stop: true });
  await expect(page.getByText("Your answers are handed in.")).toBeVisible();
  await adjust(teacher, ada, { add_minutes: 5 });
  await expect(question(page, "Doubling")).toContainText("return n * 2");
});

test("the student moves to another computer, the server restarts, and a question is corrected", async ({
  page,
  teacher,
  server,
  otherBrowser,
}) => {
  const ada = await begin(await otherBrowser(), teacher);
  await ada.api("PUT", "/exercises/doubling/draft", { source: TRIPLES });
  await page.goto("/sign-in");
  await useCard(page, ada);
  await expect(page.getByText("You have answered 1 of 5")).toBeVisible();

  await server.stop();
  await code(page, DOUBLES);
  await expect(question(page, "Doubling").getByText("Not saved yet")).toBeVisible();
  await server.start();
  await saved(page, "Doubling");
  await publish(teacher, "Doubling", "Return twice the number.");
  await press(page, "Show the changes");
  await expect(question(page, "Doubling")).toContainText(
    /Changed by your teacher.*Return twice the number.*return n \* 2/s,
  );
});

test("an answer has two versions at the end, and the teacher is offered the one on the screen", async ({
  page,
  teacher,
  otherBrowser,
}) => {
  const ada = await begin(page, teacher);
  await page.context().setOffline(true);
  await code(page, "def double(n):");
  await ada.api("PUT", "/exercises/doubling/draft", { source: TRIPLES });
  await page.context().setOffline(false);
  await expect(question(page, "Doubling").locator(".draft-status")).toHaveText("Two versions");
  await code(page, DOUBLES);
  await adjust(teacher, ada, { stop: true });
  await expect(page.getByText("Your answers are handed in.")).toBeVisible();
  await expect(page.getByText("or were in a second version")).toBeVisible();
  const desk = await otherBrowser();
  await teacher.visit(desk, `/students/${ada.id}/exams/loops-test`);
  await expect(desk.locator("#late")).toContainText("return n * 2");
});

test("a printed paper has every file of a task, at its full length", async ({ page, teacher }) => {
  await teacher.api("POST", "/units", { title: "Loops test" });
  await publish(teacher, "Doubling", "Answer this.", { "files/a.txt": "1\n", "files/b.txt": "2\n".repeat(19) });
  const { id, student } = await teacher.newClass("7B");
  await student("Ada Lovelace");
  await teacher.api("PUT", `/classes/${id}/units/loops-test/exam`, { minutes: 40 });
  await teacher.visit(page, `/classes/${id}/exams/loops-test/print`);
  await page.emulateMedia({ media: "print" });
  await page.pdf();
  const last = page
    .getByRole("region", { name: /^Files/ })
    .locator("pre")
    .last();
  await expect(last).toBeVisible();
  expect(await last.evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
});
