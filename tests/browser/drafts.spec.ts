import type { Page, Route } from "@playwright/test";
import { expect, test } from "./harness";
import { expectCode, press, pythonEditor, write } from "./harness/bench";
import type { Person } from "./harness/school";

const PAGE = "/exercises/which-disk";
const DRAFT = "/exercises/which-disk/draft";

const status = (page: Page) => page.locator(".draft-status");
const stored = (page: Page): Promise<string> => page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
const breakSaving = (page: Page) => page.route(`**${DRAFT}`, (route) => route.abort());

async function onServer(person: Person): Promise<string | undefined> {
  return (await person.api<{ draft: { source: string } | null }>("GET", DRAFT)).draft?.source;
}

test("a draft saves itself and follows the student to another computer", async ({ page, student, otherBrowser }) => {
  await student.visit(page, PAGE);
  await write(page, "# größe <b>\n");
  await expect(status(page)).toHaveText("Saved");
  expect(await stored(page)).not.toContain("größe");
  const elsewhere = await otherBrowser();
  await student.visit(elsewhere, PAGE);
  await expectCode(elsewhere, "# größe <b>\n");
});

test("with the Wi-Fi down a draft is not saved yet, and it is once the Wi-Fi is back", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await pythonEditor(page).waitFor();
  await page.context().setOffline(true);
  await write(page, "# offline");
  await expect(status(page)).toHaveText("Not saved yet");
  expect(await onServer(student)).toBeUndefined();
  await page.context().setOffline(false);
  await expect(status(page)).toHaveText("Saved");
  expect(await onServer(student)).toBe("# offline");
});

test("an unsaved draft survives a reload, and sign-out saves it and clears the browser", async ({
  page,
  student,
  teacher,
}) => {
  await student.api("PUT", DRAFT, { source: "# old" });
  await breakSaving(page);
  await student.visit(page, PAGE);
  await write(page, "# only here");
  await expect(status(page)).toHaveText("Not saved yet");
  await page.reload();
  await expectCode(page, "# only here");
  await expect(status(page)).toHaveText("Not saved yet");

  await page.goto("/");
  await page.unrouteAll();
  expect(await stored(page)).toContain("only here");
  await press(page, "Sign out");
  await expect(page).toHaveURL(/\/sign-in/);
  expect(await stored(page)).toBe("[{},{}]");
  await teacher.visit(page, `/students/${student.id}${PAGE}`);
  await expect(page.locator("main")).toContainText("# only here");
});

test("saving goes on after a change was made and taken back during a slow save", async ({ page, student }) => {
  await page.clock.install();
  await student.visit(page, PAGE);
  const slowSave = new Promise<Route>((hold) => void page.route(`**${DRAFT}`, hold, { times: 1 }));
  await write(page, "# one");
  const held = await slowSave;
  await page.keyboard.type("!");
  await page.keyboard.press("Backspace");
  await page.clock.fastForward(5000);
  await held.continue();
  await expect(status(page)).toHaveText("Saved");
  await write(page, "# two");
  await expect.poll(() => onServer(student)).toBe("# two");
});

test("a sign-out that cannot reach the server says so and keeps the draft", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await pythonEditor(page).waitFor();
  await page.context().setOffline(true);
  await write(page, "# only here");
  await press(page, "Sign out");
  await expect(page.getByRole("alert")).toContainText("still signed in");
  expect(await stored(page)).toContain("only here");
});

test("code left unsaved long ago is offered, and does not replace newer work", async ({ page, student }) => {
  await student.api("PUT", DRAFT, { source: "# today" });
  await student.visit(page, "/");
  const lastWeek = JSON.stringify({ source: "# last week", editedAt: Date.now() - 7 * 86_400_000 });
  const entry = [`pegboard:${student.id}:draft:which-disk`, lastWeek] as const;
  await page.evaluate(([key, value]) => localStorage.setItem(key, value), entry);
  await page.goto(PAGE);
  await expectCode(page, "# today");
  await press(page, "Use the older code");
  await expectCode(page, "# last week");
});

test("a tab left open by the previous child saves and tests nothing for the next", async ({ page, teacher }) => {
  const lesson = await teacher.newClass("7B");
  const [ada, bo] = [await lesson.student("Ada"), await lesson.student("Bo")];
  await ada.visit(page, PAGE);
  await expect(page.getByRole("banner")).toContainText("Signed in as Ada");
  const newTab = await page.context().newPage();
  await bo.visit(newTab, PAGE);

  await write(page, "# from Ada's tab");
  await press(page, "Test");
  await expect(status(page)).toHaveText("Not saved");
  await expect(page.locator("#results")).toContainText("Somebody else has signed in");
  expect(await onServer(bo)).toBeUndefined();
  expect(await bo.api("GET", "/exercises/which-disk/attempts")).toEqual({ attempts: [] });
  await newTab.reload();
  await expect(pythonEditor(newTab)).not.toContainText("Ada");
});
