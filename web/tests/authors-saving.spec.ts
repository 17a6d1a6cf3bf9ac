// What authors type is kept: beside a colleague's typing, through an outage, and when an answer is lost.

import { randomBytes } from "node:crypto";
import { expect, expectAccessible, test } from "./harness";
import { box, expectSaved, FILES, openDoubling, results, savedFiles, type } from "./harness/author";
import { press } from "./harness/bench";

test("for one field both texts are shown, and nothing else of either author is lost", async ({
  page,
  teacher,
  otherBrowser,
}) => {
  await openDoubling(page, teacher);
  const other = await otherBrowser();
  await openDoubling(other, teacher);
  await box(other, "Task").fill("Their words.");
  await other.getByLabel("Title").fill("Their title");
  await type(other, "Starter", "# theirs");
  await box(other, "Call").last().press("Enter");
  await other.keyboard.type("double(77)");
  await expect(results(other)).toHaveText(["2", "10", "154"]);

  await box(page, "Task").fill("My words.");
  await expect(page.getByRole("alert")).toContainText("Ms Okafor saved this");
  await expect(page.getByRole("figure", { name: "Task: theirs" })).toContainText("Their words.");
  await expect(page.getByRole("figure", { name: "Task: yours" })).toContainText("My words.");
  await expectAccessible(page);
  await page.getByLabel("Stars").selectOption("★★★");
  await press(page, "Keep my changes");
  await expect(page.getByLabel("Title")).toHaveValue("Their title");
  await expect.poll(async () => (await savedFiles(teacher))["statement.md"]).toBe("My words.");
  const files = await savedFiles(teacher);
  expect(files["starter.py"]).toBe("# theirs");
  for (const kept of ["stars = 3", "double(77)", "# The smallest."]) expect(files["exercise.toml"]).toContain(kept);
  await page.getByRole("link", { name: "Revisions" }).click();
  await expect(page.getByRole("main")).toContainText(/Set aside.*Task.*Their words\./s);

  await press(other, "Publish");
  await expect(other.getByText("Somebody else has just changed this")).toBeVisible();
  await expect(box(other, "Task")).toHaveValue("My words.");
});

test("typing outlasts an outage, and signing out leaves no solution in the browser", async ({
  page,
  teacher,
  server,
}) => {
  await openDoubling(page, teacher);
  await server.stop();
  await box(page, "Task").fill("Typed in the dark.");
  await expect(page.getByRole("alert")).toContainText("not saved");
  page.once("dialog", (dialog) => dialog.dismiss());
  await press(page, "Sign out");
  await server.start();
  await expectSaved(page);
  expect((await savedFiles(teacher))["statement.md"]).toBe("Typed in the dark.");

  await page.route("**/files", (route) => (route.request().method() === "PUT" ? route.abort() : route.continue()));
  await box(page, "Task").fill("Typed before a reload.");
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(box(page, "Task")).toHaveValue("Typed before a reload.");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Sign out");
  await expect(page.getByRole("link", { name: "Sign in" }).first()).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain("n * 2");
});

test("changes to different fields are merged with no question, and typing goes on where it was", async ({
  page,
  teacher,
  otherBrowser,
}) => {
  const other = await otherBrowser();
  for (const each of [page, other]) await openDoubling(each, teacher);
  await box(other, "Call").first().fill("double(2)");
  await expect(results(other)).toHaveText(["4", "10"]);
  await box(page, "Call").last().fill("double(6)");
  for (const result of [/^4$/, /^12$/]) await expect(results(page).filter({ hasText: result })).toBeVisible();

  await type(other, "Starter", "# one");
  await expect(results(other)).toContainText(["12"]);
  await other.keyboard.type(" two");
  await expect.poll(async () => (await savedFiles(teacher))["starter.py"]).toBe("# one two");
});

test("changing a test that a colleague has edited is asked about", async ({ page, teacher, otherBrowser }) => {
  const other = await otherBrowser();
  for (const each of [page, other]) await openDoubling(each, teacher);
  await box(other, "Call").last().fill("double(55)");
  await expect(results(other)).toHaveText(["2", "110"]);
  await page.getByLabel("Hidden", { exact: true }).last().uncheck();
  await expect(page.getByRole("figure", { name: "Tests: theirs" })).toContainText("double(55)");
  await press(page, "Drop my changes");
  await expect(results(page)).toHaveText(["2", "110"]);
  await expectSaved(page);
  await page.getByRole("link", { name: "Revisions" }).click();
  await expect(page.getByRole("main")).toContainText(/Tests.*double\(5\)/s);
});

test("a save whose answer was lost does not conflict with itself", async ({ page, teacher }) => {
  await openDoubling(page, teacher);
  await page.route("**/files", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await box(page, "Call").last().fill("double(6)");
  await box(page, "Task").fill("One");
  await expect(page.getByRole("alert")).toContainText("not saved");
  await page.keyboard.type(" two");
  await box(page, "Call").last().fill("double(7)");
  await expect(results(page)).toHaveText(["2", "14"]);
  await expectSaved(page);
  expect((await savedFiles(teacher))["statement.md"]).toBe("One two");
});

test("typing outlasts an outage and a reload, beside megabytes of pictures", async ({ page, teacher }) => {
  const pictures = Object.fromEntries(
    ["a", "b", "c", "d"].map((it) => [`${it}.png`, randomBytes(900_000).toString("base64")]),
  );
  await teacher.api("PUT", "/exercises/doubling/files", { files: FILES, binary_files: pictures });
  await openDoubling(page, teacher);
  await page.route("**/files", (route) => route.abort());
  await box(page, "Task").fill("Typed in the dark.");
  await page.getByLabel("Title").fill("Dark");
  await expect(page.getByRole("alert")).toContainText("not saved");
  await page.route("**/edit", (route) => page.unroute("**/files").then(() => route.continue()));
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(box(page, "Task")).toHaveValue("Typed in the dark.");
  await expectSaved(page);
  expect(await teacher.api("GET", "/exercises/doubling/files")).toMatchObject({
    files: { "statement.md": "Typed in the dark." },
    form: { title: "Dark" },
    binary_files: pictures,
  });
});

test("in an outage, a picture is either kept through a reload or refused", async ({ page, teacher }) => {
  await openDoubling(page, teacher);
  await page.route("**/files", (route) => route.abort());
  const pictures = [..."abcd"].map((it) => ({
    name: `${it}.png`,
    mimeType: "image/png",
    buffer: randomBytes(900_000),
  }));
  await page.getByLabel("Add a picture").setInputFiles(pictures);
  await expect(page.getByText("no room to keep that file").first()).toBeVisible();
  await page.route("**/edit", (route) => page.unroute("**/files").then(() => route.continue()));
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expectSaved(page);
  const { binary_files } = await teacher.api<{ binary_files: object }>("GET", "/exercises/doubling/files");
  const shown = (await box(page, "Task").inputValue()).match(/\w\.png/g);
  expect(Object.keys(binary_files)).toEqual(shown);
});
