// Pressing Test when the server is slow, busy or away, and who it counts for.

import type { Page } from "@playwright/test";
import { expect, test } from "./harness";
import { expectCode, press, write } from "./harness/bench";
import { RIGHT_WHICH_DISK } from "./harness/programs";

const PAGE = "/exercises/which-disk";
const ATTEMPTS = "/exercises/which-disk/attempts";

const solved = (page: Page) => page.getByRole("heading", { name: "Solved!" });

test("an attempt whose answer was lost counts once when Test is pressed again", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await write(page, RIGHT_WHICH_DISK);
  await expect(page.locator(".draft-status")).toHaveText("Saved");
  await page.route(`**${ATTEMPTS}`, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await press(page, "Test");
  await expect(page.getByRole("alert")).toContainText("Your work is still here");
  await press(page, "Test");
  await expect(solved(page)).toBeVisible();
  expect((await student.api<{ attempts: [] }>("GET", ATTEMPTS)).attempts).toHaveLength(1);
});

test("a double click on Test is one attempt, although the report comes between the clicks", async ({
  page,
  student,
}) => {
  await page.clock.install();
  await student.visit(page, PAGE);
  await write(page, RIGHT_WHICH_DISK);
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "Test");
  await expect(solved(page)).toBeVisible();
  // The page has scrolled under the pointer, and a finger's second tap does not say that it is the second.
  await page.getByRole("link", { name: "Go on with the lesson" }).dispatchEvent("click", { detail: 2 });
  await press(page, "Test");
  await expect(page.getByRole("button", { name: "Test", exact: true })).toBeEnabled();
  await page.clock.resume();
  await expect(page).toHaveURL(PAGE);
  expect((await student.api<{ attempts: [] }>("GET", ATTEMPTS)).attempts).toHaveLength(1);
});

test("a notice goes when it stops being true", async ({ page, student }) => {
  await student.api("POST", ATTEMPTS, { source: "# tested" });
  await student.visit(page, PAGE);
  await write(page, "# mine");
  for (const [button, notice] of [
    ["Reset", "Back to the start"],
    [/^Open the attempt/, "This is an earlier attempt"],
  ] as const) {
    await page.getByRole("button", { name: button }).click();
    await expect(page.getByText(notice)).toBeVisible();
    await press(page, "Undo");
    await expect(page.getByText(notice)).toHaveCount(0);
  }
  await page.context().setOffline(true);
  await press(page, "Test");
  await press(page, "Run");
  await expect(page.getByText("can't be reached")).toHaveCount(2);
  await page.context().setOffline(false);
  await expect(page.getByText("can't be reached")).toHaveCount(0);
});

test("a report that was not ready at once arrives by itself", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await write(page, RIGHT_WHICH_DISK);
  await page.route(`**${ATTEMPTS}`, (route) =>
    route.continue({ headers: { ...route.request().headers(), prefer: "respond-async" } }),
  );
  const accepted = page.waitForResponse((response) => response.status() === 202);
  await press(page, "Test");
  await accepted;
  await expect(solved(page)).toBeVisible();
});

test("a busy server's wait is counted down, and then the test goes ahead", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await write(page, RIGHT_WHICH_DISK);
  const busy = { status: 429, headers: { "Retry-After": "3" }, json: { detail: "The queue is full." } };
  await page.route(`**${ATTEMPTS}`, (route) => route.fulfill(busy), { times: 1 });
  await press(page, "Test");
  await expect(page.locator("#results")).toContainText(/The queue is full\. Trying again in \d second/);
  await expect(solved(page)).toBeVisible();
});

test("when the database or the server is away, the page says so and keeps the code", async ({
  page,
  student,
  server,
}) => {
  await student.visit(page, PAGE);
  await write(page, RIGHT_WHICH_DISK);
  const outage = { status: 503, json: { detail: "The disk is full." } };
  await page.route(`**${ATTEMPTS}`, (route) => route.fulfill(outage), { times: 1 });
  await press(page, "Test");
  await expect(page.getByRole("alert")).toContainText("The disk is full. Your work is still here");
  await server.stop();
  await press(page, "Test");
  await expect(page.getByRole("alert")).toContainText("can't be reached");
  await expectCode(page, RIGHT_WHICH_DISK);
  await server.start();
  await press(page, "Test");
  await expect(solved(page)).toBeVisible();
});

test("a teacher's try counts in no class", async ({ page, teacher }) => {
  const lesson = await teacher.newClass("7B");
  await lesson.student("Ada");
  const before = await teacher.api("GET", `/classes/${lesson.id}/progress`);
  await teacher.visit(page, PAGE);
  await expect(page.getByText("It counts in no class")).toBeVisible();
  await write(page, RIGHT_WHICH_DISK);
  await press(page, "Test");
  await expect(solved(page)).toBeVisible();
  expect(await teacher.api("GET", `/classes/${lesson.id}/progress`)).toEqual(before);
});

test("somebody who is not signed in is asked to, and nothing is sent", async ({ page }) => {
  const sent: string[] = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.url()));
  await page.goto(PAGE);
  await press(page, "Run");
  await expect(page.getByRole("link", { name: "Sign in to run" })).toBeVisible();
  await press(page, "Test");
  await expect(page.locator("#results")).toContainText("Sign in to test your code");
  expect(sent).toEqual([]);
});

test.describe("with guests let in", () => {
  test.use({ flags: "--guests" });

  test("a guest can test, and keeps their code through a reload", async ({ page }) => {
    await page.goto(PAGE);
    await write(page, RIGHT_WHICH_DISK);
    await page.reload();
    await press(page, "Test");
    await expect(solved(page)).toBeVisible();
  });
});
