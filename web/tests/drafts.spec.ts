// A student's code is saved as they type, waits in the browser through an outage, and is never replaced unasked.

import type { Page, Route } from "@playwright/test";
import { expect, expectNoSidewaysScroll, test } from "./harness";
import { expectCode, press, pythonEditor, write } from "./harness/bench";
import {
  breakSaving,
  conflict,
  DRAFT,
  earlier,
  expectOnServer,
  holdOneSave,
  lookAt,
  mendSaving,
  onServer,
  openEarlierDraft,
  PAGE,
  status,
  stored,
} from "./harness/drafts";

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

test("saving goes on after a change was made and taken back during a slow save", async ({ page, student }) => {
  await page.clock.install();
  await student.visit(page, PAGE);
  await pythonEditor(page).waitFor();
  const slowSave = new Promise<Route>((hold) => holdOneSave(page, hold));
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

test("an unsaved draft survives a reload, and is sent from whichever page is open next", async ({ page, student }) => {
  await student.api("PUT", DRAFT, { source: "# old" });
  await breakSaving(page);
  await student.visit(page, PAGE);
  await write(page, "# only here");
  await expect(status(page)).toHaveText("Not saved yet");
  await page.reload();
  await expectCode(page, "# only here");
  await expect(status(page)).toHaveText("Not saved yet");
  await page.goto("/");
  await mendSaving(page);
  await expectOnServer(student, "# only here");
});

test("typing goes on through a crash of the server", async ({ page, student, server }) => {
  await student.visit(page, PAGE);
  await write(page, "# one");
  await expect(status(page)).toHaveText("Saved");
  await server.stop();
  await page.keyboard.type(" two");
  await expect(status(page)).toHaveText("Not saved yet");
  await page.keyboard.type(" three");
  await server.start();
  await expect(status(page)).toHaveText("Saved");
  await expect(page.getByText("until Pegboard can be reached")).toHaveCount(0);
  expect(await onServer(student)).toBe("# one two three");
});

test("a save whose answer was lost is no conflict, even after more typing and a reload", async ({ page, student }) => {
  await student.visit(page, PAGE);
  const save = new Promise<Route>((hold) => holdOneSave(page, hold));
  await write(page, "# one");
  const held = await save;
  await breakSaving(page);
  await held.fetch();
  await held.abort();
  await page.keyboard.type(" two");
  await page.reload();
  await expect(status(page)).toHaveText("Not saved yet");
  expect(await onServer(student)).toBe("# one");
  await mendSaving(page);
  await expect(status(page)).toHaveText("Saved");
  expect(await onServer(student)).toBe("# one two");
});

test("a page that was made before the last save arrived shows the last edit", async ({ page, student }) => {
  await student.api("PUT", DRAFT, { source: "# older" });
  await student.visit(page, PAGE);
  await write(page, "# the last edit");
  // The server makes the page at once, and the save overtakes it.
  await page.route(`**${PAGE}`, async (route) => {
    const response = await route.fetch();
    await expectOnServer(student, "# the last edit");
    await route.fulfill({ response });
  });
  await page.reload();
  await expect(status(page)).toHaveText("Saved");
  await expectCode(page, "# the last edit");
});

test("an older device catches up when it is looked at, and Undo does not go back", async ({
  page,
  student,
  otherBrowser,
}) => {
  const older = await otherBrowser();
  await student.visit(older, PAGE);
  await write(older, "# older");
  await expect(status(older)).toHaveText("Saved");
  await student.visit(page, PAGE);
  await write(page, "# newer");
  await expectOnServer(student, "# newer");

  await lookAt(older);
  await expectCode(older, "# newer");
  await press(older, "Undo");
  await pythonEditor(older).press("End");
  await older.keyboard.type(" ");
  await expectOnServer(student, "# newer ");
  await expect(older.getByText("has caught up")).toHaveCount(0);
});

test("two tabs are one computer, also with the Wi-Fi down", async ({ page, student }) => {
  const other = await page.context().newPage();
  for (const tab of [other, page]) {
    await student.visit(tab, PAGE);
    await pythonEditor(tab).waitFor();
  }
  await page.context().setOffline(true);
  await write(page, "# one");
  await expectCode(other, "# one");
  await pythonEditor(other).press("End");
  await other.keyboard.type(" two");
  await expectCode(page, "# one two");
  await page.context().setOffline(false);
  for (const tab of [page, other]) await expect(status(tab)).toHaveText("Saved");
  expect(await onServer(student)).toBe("# one two");
});

test("untested code can be got back after Open and a reload", async ({ page, student }) => {
  await student.api("POST", `${PAGE}/attempts`, { source: "# tested" });
  await student.visit(page, PAGE);
  await write(page, "# never tested");
  await page.getByRole("button", { name: /^Open the attempt/ }).click();
  await expectCode(page, "# tested");
  await page.reload();
  await openEarlierDraft(page, "# never tested");
  await expectCode(page, "# never tested");
  await expectOnServer(student, "# never tested");
});

test("so can code that was reset or typed over, even before the server has it", async ({ page, student }) => {
  await breakSaving(page);
  await student.visit(page, PAGE);
  await write(page, "# before the reset");
  await press(page, "Reset");
  await write(page, "# a long line that one slip of a finger wipes out");
  await write(page, "x");
  await page.reload();
  await openEarlierDraft(page, "# before the reset");
  await expectCode(page, "# before the reset");
  await mendSaving(page);
  await expect
    .poll(() => earlier(student))
    .toEqual(["x", "# a long line that one slip of a finger wipes out", "# before the reset"]);
});

test("a draft that is too long says so, and is saved once it is shorter", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await write(page, `# ${"x".repeat(70_000)}`);
  await expect(status(page)).toHaveText("Not saved");
  await expect(page.getByRole("alert")).toContainText("64 KiB");
  await write(page, "# short");
  await expect(status(page)).toHaveText("Saved");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect.poll(() => stored(page)).not.toContain("xxx");
});

test("with no room in the browser a draft is still saved, and leaving it unsaved asks first", async ({
  page,
  student,
}) => {
  await student.visit(page, PAGE);
  await page.evaluate(() => {
    for (let size = 2 ** 22, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(`filler-${count}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await breakSaving(page);
  await write(page, "# in memory");
  await expect(page.getByText("Keep this page open")).toBeVisible();
  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await mendSaving(page);
  await expectOnServer(student, "# in memory");
});

test("a cell's code is saved like an exercise's", async ({ page, student, otherBrowser }) => {
  const cell = (on: Page) => on.locator(".cell").last();
  await student.visit(page, "/lessons/python");
  await write(cell(page), "print('mine')");
  await expect(status(cell(page))).toHaveText("Saved");
  const elsewhere = await otherBrowser();
  await student.visit(elsewhere, "/lessons/python");
  await expectCode(cell(elsewhere), "print('mine')");
  await press(cell(elsewhere), "Reset");
  await expect(status(cell(elsewhere))).toHaveText("Saved");

  await lookAt(page);
  await expect(pythonEditor(cell(page))).toContainText("def triple");
  await openEarlierDraft(cell(page), "mine");
  await expectCode(cell(page), "print('mine')");
});

test("work that pages kept before drafts had revisions is taken up", async ({ page, student }) => {
  await student.api("PUT", DRAFT, { source: "# today" });
  await student.visit(page, "/lessons/python");
  const { cell, source } = await page
    .locator(".cell")
    .last()
    .evaluate((element) => ({ ...element.dataset }));
  const kept = {
    "draft:which-disk": { source: "# last week", editedAt: 0 },
    [`cell:python/${cell}`]: { of: source, source: "# my cell" },
    "tower-bests": [{ size: 1, moves: 1, helped: false, perfect: true, unsent: "AC" }],
  };
  for (const [key, value] of Object.entries(kept)) {
    await page.evaluate(([key, json]) => localStorage.setItem(key, json), [
      `pegboard:${student.id}:${key}`,
      JSON.stringify(value),
    ] as const);
  }
  await page.reload();
  await expect(status(page.locator(".cell").last())).toHaveText("Saved");
  await expectCode(page.locator(".cell").last(), "# my cell");
  await expect.poll(() => student.api("GET", "/puzzles/tower/bests")).toMatchObject({ bests: [{ size: 1 }] });
  await page.goto(PAGE);
  await expect(conflict(page)).toContainText("# today");
  await expectCode(page, "# last week");
});

test("on a phone the editor stays still, whatever the badge says", async ({ page, student }) => {
  await page.setViewportSize({ width: 320, height: 740 });
  await student.visit(page, PAGE);
  const top = () => pythonEditor(page).evaluate((editor) => Math.round(editor.getBoundingClientRect().top + scrollY));
  const before = await top();
  await breakSaving(page);
  await write(page, "# x");
  await expect(status(page)).toHaveText("Not saved yet");
  expect(await top()).toBe(before);
  await expectNoSidewaysScroll(page);
});
