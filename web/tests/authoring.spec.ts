// A teacher writes, publishes and sets work in the browser.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, Teacher, test } from "./harness";
import { box, FILES, openDoubling, results, savedFiles, tab, type } from "./harness/author";
import { press, write } from "./harness/bench";

const LEAP = "def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n";
const PICTURE = "<svg xmlns='http://www.w3.org/2000/svg' width='60' height='20'><rect width='60' height='20'/></svg>";
async function start(page: Page, title: string, kind: RegExp): Promise<void> {
  await page.getByRole("link", { name: "Library" }).first().click();
  await page.getByRole("link", { name: "New exercise" }).click();
  await page.getByLabel("Title").fill(title);
  await page.getByRole("radio", { name: kind }).check();
  await press(page, "Start writing");
}

test("a teacher goes from an empty form to a student's passing attempt", async ({
  page,
  teacher,
  student,
  otherBrowser,
}) => {
  await teacher.visit(page, "/classes");
  await start(page, "Leap years", /^A function/);
  await box(page, "Task").fill("Finish `is_leap(year)`.");
  const dataTransfer = await page.evaluateHandle((svg) => {
    const data = new DataTransfer();
    data.items.add(new File([svg], "My Calendar.svg", { type: "image/svg+xml" }));
    return data;
  }, PICTURE);
  await box(page, "Task").dispatchEvent("drop", { dataTransfer });
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview.locator("code")).toHaveText("is_leap(year)");
  await expect(preview.getByRole("img")).toHaveJSProperty("naturalWidth", 60);

  await type(page, "Right answer", LEAP);
  await type(page, "Starter", "def is_leap(year):\n    pass\n");
  await box(page, "Call").click();
  await page.keyboard.type("is_leap(2023)\nis_leap(2024)\nis_leap(1900)");
  await page.getByLabel("Hidden", { exact: true }).last().check();
  await expect(results(page)).toHaveText(["False", "True", "False"]);
  await expectAccessible(page);

  await tab(page, "Try it");
  await write(page, "def is_leap(year):\n    return False\n");
  await press(page, "Test");
  await expect(page.getByRole("region", { name: "Test results" })).toContainText("is_leap(2024)");
  await expectAccessible(page);

  await press(page, "Check");
  await page
    .getByRole("listitem")
    .filter({ hasText: "is_leap(2000)" })
    .getByRole("button", { name: "Add as a hidden test" })
    .click();
  await expect(results(page)).toHaveText(["False", "True", "False", "True"]);
  await press(page, "Publish");
  await expect(page.getByText("Students see it once it is set")).toBeVisible();
  await page.getByLabel("7B").check();
  await press(page, "Set the work");
  await expect(page.getByRole("link", { name: "✓ Set for 7B" })).toBeVisible();

  const desk = await otherBrowser();
  await student.visit(desk, "/");
  await desk.getByRole("link", { name: "Leap years" }).first().click();
  await expect(desk.getByRole("region", { name: "The task" }).getByRole("img")).toHaveJSProperty("naturalWidth", 60);
  await write(desk, "import calendar\n\ndef is_leap(year):\n    return calendar.isleap(year)\n");
  await press(desk, "Test");
  await expect(desk.getByRole("region", { name: "Test results" })).toHaveAttribute("data-verdict", "passed");
});

test("a program and a drawing show their results, on a phone too", async ({ page, teacher }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await teacher.visit(page, "/classes");
  await start(page, "Sums", /^A program You/);
  await type(page, "Right answer", "print(int(input()) + int(input()))");
  await box(page, "Typed in").fill("3\n4");
  await expect(results(page)).toHaveText(["7"]);
  await expectNoSidewaysScroll(page);

  await start(page, "A line", /^A drawing/);
  await type(page, "Right answer", "import turtle\nturtle.forward(50)");
  await expect(page.getByRole("img", { name: "The drawing" })).toBeVisible();
  await press(page, "Publish");
  await expect(page.locator("#saving")).toHaveText("✓ Published");
});

test("a written file is marked on hidden data, which the student never sees", async ({
  page,
  teacher,
  student,
  otherBrowser,
}) => {
  const sales = (text: string) => ({ name: "sales.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  const writing = (total: string): string => `open("report.txt", "w").write(f"TOTAL {${total}}")`;
  const SUM = "sum(map(float, open('sales.txt')))";
  await teacher.visit(page, "/classes");
  await start(page, "Sales", /^A program You/);
  await box(page, "Task").fill("Write the total of `sales.txt` to `report.txt`.");
  await type(page, "Right answer", `print(f"Total: {${SUM}:.2f}", file=open("report.txt", "w"))`);
  await page.getByText("Hints, rules, data and more").click();
  await page.getByLabel("Files that the program writes").fill("report.txt");
  await page.getByLabel("Numbers have to agree").selectOption("To 2 decimal places");
  await page.getByLabel("Capital letters").check();
  await page.getByLabel("Punctuation").check();
  await page.getByLabel("Add a data file").setInputFiles(sales("1.5\n2\n"));
  await page.getByLabel("Hidden tests get other files").check();
  await page.getByLabel("Add a hidden file").setInputFiles(sales("7000\n391\n"));
  await press(page, "Add a test");
  await page.getByLabel("Hidden", { exact: true }).last().check();
  await expect(results(page)).toHaveText([/Total: 3\.50/, /Total: 7391\.00/]);
  await expectAccessible(page);
  await press(page, "Publish");
  await page.getByLabel("7B").check();
  await press(page, "Set the work");
  await expect(page.getByRole("link", { name: "✓ Set for 7B" })).toBeVisible();

  const desk = await otherBrowser();
  const report = desk.getByRole("region", { name: "Test results" });
  await student.visit(desk, "/exercises/sales");
  await write(desk, writing("99"));
  await press(desk, "Test");
  await expect(report.getByRole("figure", { name: "Your report.txt" })).toContainText("TOTAL 99");
  await write(desk, writing("3.5"));
  await press(desk, "Test");
  await expect(report).toContainText("has other data in its files");
  await expect(report).toHaveAttribute("data-verdict", "wrong_answer");
  await expect(desk.locator("body")).not.toContainText(/7391|7000/);
  await write(desk, writing(SUM));
  await press(desk, "Test");
  await expect(report).toHaveAttribute("data-verdict", "passed");
});

test("problems stand at their fields and lines, and lead to files that the form lacks", async ({ page, teacher }) => {
  await openDoubling(page, teacher);
  await type(page, "Right answer", "def double(n):\n    return m\n");
  await press(page, "Publish");
  await expect(page.getByRole("region", { name: "Right answer", exact: true })).toContainText("Line 2: NameError");
  await page.getByRole("button", { name: "Right answer, line 2" }).click();
  await expect(box(page, "Right answer")).toBeFocused();
  await expect(page.locator(".line-error")).toHaveText("    return m");

  await type(page, "Right answer", FILES["reference.py"]);
  await tab(page, "Files");
  await page.getByLabel("New file").fill("../other.py");
  await press(page, "Add");
  await expect(page.getByRole("alert")).toContainText("has to stay inside its folder");
  await page.getByLabel("New file").fill("solutions/other.py");
  await press(page, "Add");
  await type(page, "solutions/other.py", "def double(n):\n    return n +\n");
  await tab(page, "Form");
  await press(page, "Publish");
  await page.getByRole("button", { name: "solutions/other.py, line 2" }).click();
  await expect(box(page, "solutions/other.py")).toBeFocused();
});

test("going between the form and the files loses nothing", async ({ page, teacher }) => {
  await openDoubling(page, teacher);
  await page.getByLabel("Title").fill("Twice");
  await box(page, "Call").last().fill("double((1, None");
  await tab(page, "Files");
  await expect(box(page, "exercise.toml")).toContainText('title = "Twice" # Keep it short.');
  await box(page, "exercise.toml").press("ControlOrMeta+End");
  await page.keyboard.insertText("\n[limits] # Generous.\ncall = ");
  await tab(page, "Form");
  await expect(page.getByRole("button", { name: /exercise.toml, line \d+/ })).toBeVisible();
  await box(page, "exercise.toml").press("ControlOrMeta+End");
  await page.keyboard.insertText("60\n");
  await tab(page, "Form");
  await expect(box(page, "Call").last()).toHaveValue("double((1, None");
  await box(page, "Call").last().fill("double((1, None))");
  await expect(results(page)).toHaveText(["2", "(1, None, 1, None)"]);

  const manifest = (await savedFiles(teacher))["exercise.toml"];
  for (const kept of ["# Agreed at the meeting.\n", "[1], # The smallest.", "[limits] # Generous.\ncall = 60"])
    expect(manifest).toContain(kept);
});

test("changing a live exercise offers the regrade, and the revision before can be restored", async ({
  page,
  teacher,
  student,
}) => {
  await openDoubling(page, teacher);
  await press(page, "Publish");
  await page.getByLabel("7B").check();
  await press(page, "Set the work");
  await expect(page.getByRole("link", { name: "✓ Set for 7B" })).toBeVisible();
  await student.api("POST", "/exercises/doubling/attempts", { source: FILES["reference.py"] });

  await type(page, "Right answer", "def double(n):\n    return n * 3\n");
  await expect(page.getByText("publishing could change marks")).toBeVisible();
  await press(page, "Publish");
  await expect(page.getByRole("link", { name: "review a regrade" })).toBeVisible();
  await expect(page.getByText("publishing could change marks")).toBeHidden();
  await page.getByRole("link", { name: "Revisions" }).click();
  await expect(page.locator("ins")).toContainText("return n * 3");
  await expectAccessible(page);
  await press(page, "Restore revision 1");
  await expect(results(page)).toHaveText(["2", "10"]);
});

test("a unit is made, given a lesson, ordered, downloaded and uploaded again", async ({ page, teacher }) => {
  await teacher.visit(page, "/library");
  await page.getByLabel("Unit title").fill("Numbers <b>");
  await press(page, "Make the unit");
  await page.getByLabel("Lesson title").waitFor();
  await teacher.api("PUT", "/exercises/doubling/files", { files: FILES, unit: "numbers-b" });
  await teacher.api("POST", "/exercises/doubling/publish");
  await page.getByLabel("Lesson title").fill("Twice as much");
  await press(page, "New lesson");
  await box(page, "Lesson").fill("# Twice as much\n\n::exercise doubling\n\n::nonsense\n");
  await expect(page.getByText(/^Line 5: /)).toBeVisible();
  await box(page, "Lesson").fill("# Twice as much\n\n::exercise doubling\n");
  await expect(page.getByRole("region", { name: "Preview" })).toContainText("doubling");
  await press(page, "Publish");
  await expect(page.locator("#saving")).toHaveText("✓ Published");

  await page.getByRole("link", { name: "Numbers <b>" }).click();
  await press(page, "Move “Twice as much” up");
  await expect(page.getByRole("list", { name: "Exercises and lessons" }).getByRole("link")).toHaveText([
    "Twice as much",
    "Doubling",
  ]);
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download as a zip")]);
  await page.getByRole("link", { name: "Library" }).first().click();
  await page.getByLabel("Upload a zip").setInputFiles({
    name: download.suggestedFilename(),
    mimeType: "application/zip",
    buffer: readFileSync(await download.path()),
  });
  await expect(page.getByRole("heading", { name: "Unchanged: 2." })).toBeVisible();
});

test("CodeRunner's questions are listed, and a colleague reads one and changes a copy", async ({
  page,
  teacher,
  server,
  otherBrowser,
}) => {
  await teacher.visit(page, "/library");
  await page
    .getByLabel("Upload an export")
    .setInputFiles(join(import.meta.dirname, "../../tests/cases/coderunner/export.xml"));
  await expect(page.getByRole("heading", { name: "Left out: 5. Not published: 3. Published: 5." })).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "In C" })).toContainText("Its type is c_function");

  const desk = await otherBrowser();
  await Teacher.create(server, "Mr Ito", "ito@school.example").visit(desk, "/exercises/greeting/edit");
  await expect(results(desk)).toHaveText(["Hello, Zoë", "Hello, Bo"]);
  await expect(box(desk, "Task")).not.toBeEditable();
  await press(desk, "Make my own copy");
  await expect(desk.getByLabel("Title")).toHaveValue("Greeting (copy)");
  await press(desk, "Publish");
  await expect(desk.locator("#saving")).toHaveText("✓ Published");
});

test("Publish leaves the page where it is, and says how it went", async ({ page, teacher }) => {
  await openDoubling(page, teacher);
  await page.getByText("Copy, move or delete").scrollIntoViewIfNeeded();
  const publish = page.getByRole("button", { name: "Publish" });
  const before = await publish.boundingBox();
  for (const words of ["once it is set", "No mark can change"]) {
    await page.mouse.click((before?.x ?? 0) + 20, (before?.y ?? 0) + 20);
    await expect(page.locator("[data-words]")).toHaveAttribute("data-words", new RegExp(words));
    expect(await publish.boundingBox()).toEqual(before);
  }
  await press(page, "Show");
  await expect(page.getByText("No mark can change")).toBeInViewport();
});

test("a copy has what was just typed, and a picture gets the description that is typed next", async ({
  page,
  teacher,
}) => {
  await openDoubling(page, teacher);
  await press(page, "Publish");
  await expect(page.locator("#saving")).toHaveText("✓ Published");
  await page.getByText("Copy, move or delete").click();
  await page
    .getByLabel("Add a picture")
    .setInputFiles({ name: "IMG_7.svg", mimeType: "image/svg+xml", buffer: Buffer.from(PICTURE) });
  await expect(box(page, "Task")).toHaveValue(/IMG 7/);
  await page.keyboard.type("A bar");
  await page
    .getByLabel("Add a picture")
    .setInputFiles({ name: "second.svg", mimeType: "image/svg+xml", buffer: Buffer.from(PICTURE) });
  await expect(box(page, "Task")).toHaveValue(/second/);
  await press(page, "Make a copy");
  await expect(page.getByLabel("Title")).toHaveValue("Doubling (copy)");
  await expect(box(page, "Task")).toHaveValue(/!\[A bar\]\(img-7.svg\)/);
});

test("an older zip asks before it replaces newer text", async ({ page, teacher }) => {
  const publish = async (task: string): Promise<void> => {
    await teacher.api("PUT", "/exercises/doubling/files", { files: { ...FILES, "statement.md": task } });
    await teacher.api("POST", "/exercises/doubling/publish");
  };
  await publish("Older.");
  await teacher.visit(page, "/library/units/exercises-by-ms-okafor");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download as a zip")]);
  await publish("Newer.");
  await page.goto("/library");
  await page.getByLabel("Upload a zip").setInputFiles(await download.path());
  await expect(page.getByRole("alert")).toContainText("Doubling");
  expect((await savedFiles(teacher))["statement.md"]).toBe("Newer.");
  await press(page, "Replace it");
  await expect(page.getByRole("heading", { name: "Published: 1." })).toBeVisible();
  expect((await savedFiles(teacher))["statement.md"]).toBe("Older.");
});
