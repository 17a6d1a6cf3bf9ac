// Signing in and out, with work under way, on a computer that others use too.

import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { expectCode, press, pythonEditor, write } from "./harness/bench";
import {
  breakSaving,
  conflict,
  DRAFT,
  earlier,
  expectOnServer,
  mendSaving,
  onServer,
  PAGE,
  status,
  stored,
} from "./harness/drafts";
import { useCard } from "./harness/school";

test("a visitor's code in an exercise is there after signing in", async ({ page, student }) => {
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto(PAGE);
  await write(page, "# before signing in");
  await page.getByRole("banner").getByRole("link", { name: "Sign in" }).click();
  await useCard(page, student);
  await expectCode(page, "# before signing in");
  await expect(pythonEditor(page)).toBeInViewport();
  await expectOnServer(student, "# before signing in");
});

test("a visitor's code in a cell is there after signing in, and so is the visitor", async ({ page, student }) => {
  await page.goto("/lessons/which-disk");
  const cell = page.locator(".cell").last();
  await write(cell, "print('mine')");
  await press(cell, "Run");
  await page.getByRole("link", { name: "Sign in to run" }).click();
  await useCard(page, student);
  await expectCode(cell, "print('mine')");
  await expect(status(cell)).toHaveText("Saved");
  await expect(cell).toBeInViewport({ ratio: 1 });
});

test("a visitor's code does not replace the student's own draft unasked", async ({ page, student }) => {
  await student.api("PUT", DRAFT, { source: "# my own" });
  await page.goto(PAGE);
  await write(page, "# the visitor's");
  await page.getByRole("main").getByRole("link", { name: "Sign in" }).click();
  await useCard(page, student);
  await expect(conflict(page)).toContainText("# my own");
  await expectCode(page, "# the visitor's");
  expect(await onServer(student)).toBe("# my own");
});

test("signing out straight after typing saves the draft, and leaves nothing in the browser", async ({
  page,
  student,
}) => {
  await student.visit(page, PAGE);
  await write(page, "# last words");
  await press(page, "Sign out");
  await expect(page).toHaveURL(/\/sign-in/);
  expect(await stored(page)).toBe("[{},{}]");
  await useCard(page, student);
  await page.goto(PAGE);
  await expectCode(page, "# last words");
});

test("signing out on the first computer leaves newer work from another as it is", async ({
  page,
  student,
  otherBrowser,
}) => {
  const school = await otherBrowser();
  await school.goto("/sign-in");
  await useCard(school, student);
  await breakSaving(school);
  await school.goto(PAGE);
  await write(school, "# older");
  await school.goto("/");

  await student.visit(page, PAGE);
  await write(page, "# newer");
  await expectOnServer(student, "# newer");
  await mendSaving(school);
  await press(school, "Sign out");
  await expect(school).toHaveURL(/\/sign-in/);
  expect(await stored(school)).toBe("[{},{}]");
  expect([await onServer(student), await earlier(student)]).toEqual(["# newer", ["# older"]]);
});

test("signing out while saves fail warns first, and the warning follows the saving", async ({ page, student }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await student.visit(page, PAGE);
  await breakSaving(page);
  await write(page, "# only here");
  await press(page, "Sign out");
  const warning = page.getByRole("alert");
  await expect(warning).toContainText("still signed in, because this work is not saved yet");
  await expect(warning.getByRole("link")).toHaveAttribute("href", PAGE);
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await mendSaving(page);
  await expect(warning).toContainText("Your work is saved now");
  expect(await onServer(student)).toBe("# only here");
  await press(page, "Sign out now");
  await expect(page).toHaveURL(/\/sign-in/);
});

test("signing out after the sign-in has ended warns first, and signing in again saves the work", async ({
  page,
  student,
}) => {
  await student.visit(page, PAGE);
  await pythonEditor(page).waitFor();
  await student.api("POST", "/sign-out");
  await write(page, "# only here");
  await press(page, "Sign out");
  await page.getByRole("link", { name: "Sign in again to save it" }).click();
  await useCard(page, student);
  await expectCode(page, "# only here");
  await expect(status(page)).toHaveText("Saved");
});

test("unsaved work is deleted when its owner says so", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await breakSaving(page);
  await write(page, "# only here");
  await press(page, "Sign out");
  await press(page, "Delete it and sign out");
  await expect(page).toHaveURL(/\/sign-in/);
  expect(await stored(page)).toBe("[{},{}]");
});

test("signing out works in an outage, even if the tab is closed before it ends", async ({ page, student, server }) => {
  await student.visit(page, PAGE);
  await pythonEditor(page).waitFor();
  await server.stop();
  await press(page, "Sign out");
  await expect(page.getByRole("heading", { name: "You are signed out" })).toBeVisible();
  await expect(page.locator("body")).not.toContainText("Ada");
  await expectAccessible(page);
  const next = await page.context().newPage();
  await page.close();
  await server.start();
  await next.goto("/");
  await next.getByRole("banner").getByRole("link", { name: "Sign in" }).click();
  await expect(student.api("GET", "/me")).rejects.toThrow("401");
  await useCard(next, student);
});

test("work that is left at a sign-out in an outage is saved at the next sign-in", async ({ page, student, server }) => {
  await page.goto(`/sign-in?next=${PAGE}`);
  await useCard(page, student);
  await pythonEditor(page).waitFor();
  await server.stop();
  await write(page, "# only here");
  await press(page, "Sign out");
  await press(page, "Leave it here and sign out");
  await expect(page.getByRole("heading", { name: "You are signed out" })).toBeVisible();
  await server.start();
  await useCard(page, student);
  await expectOnServer(student, "# only here");
});

test("a waiting draft outlasts the next student, who never sees it", async ({ page, teacher }) => {
  const lesson = await teacher.newClass("7B");
  const [ada, bo] = [await lesson.student("Ada"), await lesson.student("Bo")];
  await page.goto(`/sign-in?next=${PAGE}`);
  await useCard(page, ada);
  await breakSaving(page);
  await write(page, "# Ada's secret");
  await press(page, "Sign out");
  await press(page, "Leave it here and sign out");
  await expect(page).toHaveURL(/\/sign-in/);
  await mendSaving(page);

  await useCard(page, bo);
  await page.goto(PAGE);
  await expect(pythonEditor(page)).toContainText("def which_disk");
  await press(page, "Sign out");
  await expect(page).toHaveURL(/\/sign-in/);
  expect([await onServer(ada), await onServer(bo), await earlier(bo)]).toEqual([undefined, undefined, []]);

  await useCard(page, ada);
  await expectOnServer(ada, "# Ada's secret");
});

test("signing out in one tab clears the others", async ({ page, student }) => {
  const other = await page.context().newPage();
  await student.visit(page, "/");
  await student.visit(other, PAGE);
  await write(other, "# Ada's code");
  await press(page, "Sign out");
  await expect(other.getByRole("banner").getByRole("link", { name: "Sign in" })).toBeVisible();
  await expect(pythonEditor(other)).toContainText("def which_disk");
  await expect(other.locator("body")).not.toContainText("Ada");
  expect(await stored(other)).toBe("[{},{}]");
});

test("a student's forgotten tab clears when the next one signs in, and a teacher's stays", async ({
  page,
  teacher,
}) => {
  const lesson = await teacher.newClass("7B");
  const [ada, bo] = [await lesson.student("Ada"), await lesson.student("Bo")];
  const [adas, bos] = [await page.context().newPage(), await page.context().newPage()];
  await teacher.visit(page, "/classes");
  await ada.visit(adas, PAGE);
  await write(adas, "# Ada's code");
  await bo.visit(bos, "/");
  await expect(adas.getByRole("banner")).toContainText("Signed in as Bo");
  await expect(pythonEditor(adas)).toContainText("def which_disk");
  await expect(page.getByRole("banner")).toContainText("Signed in as Ms Okafor");
});

test("a tab that has not heard of the next child saves and tests nothing for them", async ({
  page,
  teacher,
  server,
}) => {
  const lesson = await teacher.newClass("7B");
  const [ada, bo] = [await lesson.student("Ada"), await lesson.student("Bo")];
  await ada.visit(page, PAGE);
  await page.context().addCookies([{ name: "pegboard", value: bo.token, url: server.url }]);

  await write(page, "# from Ada's tab");
  await press(page, "Test");
  await expect(status(page)).toHaveText("Not saved");
  await expect(page.locator("#results")).toContainText("Somebody else has signed in");
  expect(await onServer(bo)).toBeUndefined();
  expect(await bo.api("GET", "/exercises/which-disk/attempts")).toEqual({ attempts: [] });
  await page.reload();
  await expect(pythonEditor(page)).not.toContainText("Ada");
});
