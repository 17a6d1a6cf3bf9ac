// A draft that was changed on two computers: when the student is asked, and that both texts are kept.

import type { Route } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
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
} from "./harness/drafts";
import { useCard } from "./harness/school";

for (const [choice, chosen, other] of [
  ["Use the saved one", "# from home", "# from school, and more"],
  ["Use the one in the editor", "# from school, and more", "# from home"],
] as const) {
  test(`in a conflict both texts are kept: ${choice}`, async ({ page, student }) => {
    await student.visit(page, PAGE);
    await write(page, "# from");
    await expect(status(page)).toHaveText("Saved");
    await student.api("PUT", DRAFT, { source: "# from home" });
    await page.keyboard.type(" school");
    await expect(conflict(page)).toContainText("# from home");

    // The question can be ignored for a while, and outlasts a reload.
    await page.keyboard.type(", and more");
    await expect.poll(() => earlier(student)).toContain("# from school, and more");
    await page.setViewportSize({ width: 360, height: 740 });
    await page.reload();
    await expect(status(page)).toHaveText("Two versions");
    expect(await onServer(student)).toBe("# from home");
    await expectAccessible(page);
    await expectNoSidewaysScroll(page);

    await press(page, choice);
    await expect(status(page)).toHaveText("Saved");
    await expectCode(page, chosen);
    expect(await onServer(student)).toBe(chosen);
    await openEarlierDraft(page, other);
    await expectCode(page, other);
  });
}

test("code that was saved as the page closed, and carried on elsewhere, raises no question", async ({
  page,
  student,
  otherBrowser,
}) => {
  await student.visit(page, PAGE);
  const save = new Promise<Route>((hold) => holdOneSave(page, hold));
  await write(page, "# at school");
  await (await save).fetch();
  await page.goto("about:blank");

  const home = await otherBrowser();
  await student.visit(home, PAGE);
  await write(home, "# at home");
  await expect.poll(() => earlier(student)).toContain("# at school");
  await expectOnServer(student, "# at home");
  await page.goto(PAGE);
  await expectCode(page, "# at home");
  await expect(status(page)).toHaveText("Saved");
});

test("code that was typed over and undone in an outage is not replaced by older code", async ({
  page,
  student,
  otherBrowser,
}) => {
  const solution = "# the solution, typed on the second computer";
  const first = await otherBrowser();
  for (const [computer, text] of [
    [first, "# older"],
    [page, solution],
  ] as const) {
    await student.visit(computer, PAGE);
    await breakSaving(computer);
    await write(computer, text);
  }
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("x");
  await press(page, "Undo");
  await expectCode(page, solution);
  await mendSaving(first);
  await expectOnServer(student, "# older");
  await mendSaving(page);
  await expect(conflict(page)).toContainText("# older");
  await expectCode(page, solution);
});

test("a conflict that nobody saw is asked about after signing out, on any computer", async ({
  page,
  server,
  student,
  otherBrowser,
}) => {
  const first = await otherBrowser();
  const tab = await page.context().newPage();
  await student.visit(first, PAGE);
  await tab.goto(`/sign-in?next=${PAGE}`);
  await useCard(tab, student);
  await pythonEditor(tab).waitFor();
  await server.stop();
  await write(first, "# older");
  await write(tab, "# newer");
  await expect(status(tab)).toHaveText("Not saved yet");
  await tab.close();
  await server.start();
  await expectOnServer(student, "# older");
  await page.goto("/");
  await press(page, "Sign out");
  await useCard(page, student);
  await page.goto(PAGE);
  await expect(conflict(page)).toContainText("# newer");
  await lookAt(first);
  await press(first, "Use the other one");
  await expectOnServer(student, "# newer");
  await expect.poll(() => earlier(student)).toContain("# older");
  await lookAt(page);
  await expectCode(page, "# newer");
  await expect(status(page)).toHaveText("Saved");
});

test("programs of blocks can be told apart, in a conflict and among the earlier drafts", async ({ page, student }) => {
  const saying = (TEXT: string): string =>
    JSON.stringify({
      blocks: { blocks: [{ type: "text_print", inputs: { TEXT: { shadow: { type: "text", fields: { TEXT } } } } }] },
    });
  const path = "/exercises/smallest-disk/draft";
  await student.api("PUT", path, { source: saying("saved") });
  await student.api("PUT", `${path}/history/a`, { source: saying("hello") });
  await student.api("PUT", `${path}/history/b`, { source: saying("goodbye"), unsettled: true });
  await student.visit(page, "/exercises/smallest-disk");
  await expect(conflict(page)).toContainText("say “goodbye”");
  await page.getByText("Earlier drafts", { exact: true }).click();
  await expect(page.locator(".earlier-drafts pre")).toHaveText(["say “goodbye”", "say “hello”"]);
});
