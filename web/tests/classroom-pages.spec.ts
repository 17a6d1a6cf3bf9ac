// The teacher's pages, one job at a time.

import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press } from "./harness/bench";
import { unfold } from "./harness/plan";

const WRONG = { source: "def which_disk(m):\n    return (m & -m).bit_length() - 1\n" };
const RIGHT = { source: "def which_disk(m):\n    return (m & -m).bit_length()\n" };

test("every page is accessible and fits a phone, in both colour schemes", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("7B");
  const [ada, ben] = [await student("Ada Okafor-Featherstonehaugh"), await student("Ben Lee")];
  for (const attempt of [WRONG, WRONG, WRONG]) await ada.api("POST", "/exercises/which-disk/attempts", attempt);
  await ben.api("POST", "/exercises/which-disk/attempts", RIGHT);
  await ben.api("PUT", "/presence", { hand_raised: true });

  const tabs = ["", "?projector", "/join", "/students", "/roster", "/cards", "/exercises", "/marks", "/settings"];
  const paths = [
    "/classes",
    ...[...tabs, "/exercises/which-disk", "/exercises/which-disk/regrade"].map((tab) => `/classes/${id}${tab}`),
    `/students/${ada.id}`,
    `/students/${ada.id}/exercises/which-disk`,
  ];
  await page.setViewportSize({ width: 360, height: 740 });
  for (const path of paths) {
    await teacher.visit(page, path);
    await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
    });
    await expectNoSidewaysScroll(page);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await expectAccessible(page);
    }
  }
});

test("a file's columns are reassigned in the preview, and a faulty one cannot be confirmed", async ({
  page,
  teacher,
}) => {
  const { id } = await teacher.newClass("8B");
  await teacher.visit(page, `/classes/${id}/roster`);
  const choose = (text: string) =>
    page
      .getByLabel("Or choose a file")
      .setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

  await choose("Name,Email\n,a@school.example\n");
  await expect(page.getByText("Row 2, column A: the name is missing.")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Add/ })).toBeHidden();

  await choose("Cognome;Nome\nRossi;Giulia\n");
  await expect(page.getByText("Assign the columns")).toBeVisible();
  const names = page.getByRole("list", { name: "Students on the list" }).getByRole("listitem");
  await page.getByLabel("Headings").selectOption("Row 1");
  await page.getByLabel("Column A").selectOption("Family name");
  await page.getByLabel("Column B").selectOption("Given name");
  await expect(names).toHaveText(["Giulia Rossi"]);
  await expectAccessible(page);
  await press(page, "Add 1 student");
  await expect(page.getByRole("heading", { name: "Giulia Rossi" })).toBeVisible();
});

test("one student's new card is shown, and Back returns to the list", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("7B");
  const ada = await student("Ada");
  await student("Ben");
  await teacher.visit(page, `/classes/${id}/students`);
  page.once("dialog", (question) => question.accept());
  await press(page, "New card for Ada");
  await expect(page.locator(".sign-in-card")).toHaveCount(1);
  await expect(page.locator(".sign-in-card .words")).not.toHaveText(ada.secret);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "2 students" })).toBeVisible();
});

test("setting work saves by itself, and a refused form keeps what was typed", async ({ page, teacher }) => {
  const { id } = await teacher.newClass("7B");
  await teacher.api("PATCH", `/classes/${id}`, { time_zone: "Europe/Paris" });
  await teacher.visit(page, `/classes/${id}/exercises`);
  const task = await unfold(page, "Which disk moves?");
  await task.getByLabel("Due").fill("2100-03-28T02:30");
  await expect(task.getByRole("alert")).toContainText("clocks go forward");
  await expect(task.getByLabel("Due")).toHaveValue("2100-03-28T02:30");

  await task.getByLabel("Due").fill("2100-01-08T15:30");
  await task.getByLabel("Line hints").uncheck();
  await expect
    .poll(() => teacher.api("GET", `/classes/${id}/exercises/which-disk`))
    .toMatchObject({ locate: false, due_at: "2100-01-08T14:30:00.000Z" });
  await expect(task.getByRole("status")).toHaveText("✓ Saved");
});

test("on the projector, an opened example takes the whole width until it is closed", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("7B");
  const [ada, ben] = [await student("Ada"), await student("Ben")];
  await ada.api("POST", "/exercises/which-disk/attempts", WRONG);
  await teacher.visit(page, `/classes/${id}?projector`);
  const example = page.locator(".shared-mistake");
  const width = () => example.evaluate(({ clientWidth }) => clientWidth / innerWidth);
  await example.locator("summary").click();
  await ben.api("POST", "/exercises/which-disk/attempts", WRONG);
  await expect(example.locator("summary")).toContainText("2");
  await expect.poll(width).toBeGreaterThan(0.8);
  await example.locator("summary").click();
  await expect.poll(width).toBeLessThan(0.5);
});

test("projector mode lasts through the join link and the tabs", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("7B");
  await student("Ada");
  await teacher.visit(page, `/classes/${id}`);
  for (const name of ["Projector mode", "Show join link", "Go to the live view", "Exercises", "Live"]) {
    await page.getByRole("link", { name, exact: true }).click();
  }
  await expect(page.getByRole("row", { name: "Student 1" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("Ada");
});

test("projector mode lasts through the lessons and back to the class", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("7B");
  await student("Ada");
  await teacher.visit(page, `/classes/${id}/exercises?projector`);
  for (const name of ["Meet the tower", /^Next: /, /^Back: /, "All the parts", "Your classes", /^7B/]) {
    await page.getByRole("link", { name }).first().click();
    await expect(page).toHaveURL(/projector/);
  }
  await expect(page.getByRole("row", { name: "Student 1" })).toBeVisible();
  await page.getByRole("link", { name: "Show names" }).click();
  await expect(page.getByRole("row", { name: "Ada" })).toBeVisible();
});

test("a large class keeps its headings, and a long surname leaves room for marks", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("7B");
  for (let number = 1; number <= 30; number++) await student(`Child ${number}`);
  await student("Zita Wolfeschlegelsteinhausenbergerdorff");
  for (const [tab, width] of [
    ["", 360],
    ["/marks", 360],
    ["", 1280],
    ["/marks", 1280],
  ] as const) {
    await page.setViewportSize({ width, height: 740 });
    await teacher.visit(page, `/classes/${id}${tab}`);
    const last = page.getByRole("row", { name: "Zita" });
    await last.getByRole("rowheader").evaluate((name) => name.scrollIntoView({ block: "nearest" }));
    // On a phone, the downloads come after the marks.
    if (tab === "" || width > 360) {
      await page.keyboard.press("End");
      await expect(page.locator("footer")).toBeInViewport();
    }
    await expect(page.getByRole("columnheader").nth(1)).toBeInViewport({ ratio: 0.95 });
    await expect(last.getByRole("cell").nth(1)).toBeInViewport({ ratio: 0.95 });
  }
});

test("Back does not show a card whose words have been replaced", async ({ page, teacher }) => {
  const { id } = await teacher.newClass("7B");
  await teacher.visit(page, `/classes/${id}/roster`);
  await page.getByLabel("Paste names").fill("Ada\nBen");
  await press(page, "Add 2 students");
  await expect(page.locator(".sign-in-card")).toHaveCount(2);
  await page.getByRole("link", { name: "Students", exact: true }).click();
  page.once("dialog", (question) => question.accept());
  await press(page, "New card for Ada");
  await expect(page.locator(".sign-in-card")).toHaveCount(1);
  await page.goBack();
  await expect(page.getByRole("heading", { name: "2 students" })).toBeVisible();
  await page.goBack();
  await expect(page.getByText("have had new words since")).toBeVisible();
  await expect(page.locator(".sign-in-card").getByRole("heading")).toHaveText(["Ben"]);
});
