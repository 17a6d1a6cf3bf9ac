// A teacher's edit changes its own field alone, loses nothing else, and never only looks saved.

import { expect, PASSWORD, test } from "./harness";
import { press } from "./harness/bench";
import { unfold } from "./harness/plan";

const TASK = { name: "Which disk moves?", exact: true };

test("two tabs change different fields of an exercise, a class and a student", async ({ page, context, teacher }) => {
  const { id, student } = await teacher.newClass("7B");
  const ada = await student("Ada");
  const other = await context.newPage();
  const openBoth = async (path: string) => {
    for (const tab of [page, other]) await teacher.visit(tab, path);
  };

  await openBoth(`/classes/${id}/exercises`);
  for (const tab of [page, other]) await unfold(tab, TASK.name);
  await page.getByRole("form", TASK).getByLabel("Due").fill("2100-01-08T15:30");
  await expect(page.getByRole("form", TASK).getByRole("status")).toHaveText("✓ Saved");
  await other.getByRole("form", TASK).getByLabel("Line hints").uncheck();
  await expect(other.getByRole("form", TASK).getByLabel("Due")).toHaveValue("2100-01-08T15:30");
  expect(await teacher.api("GET", `/classes/${id}/exercises/which-disk`)).toMatchObject({
    locate: false,
    due_at: "2100-01-08T15:30:00.000Z",
  });

  await openBoth(`/classes/${id}/settings`);
  await page.getByLabel("Time zone").selectOption("Asia/Tokyo");
  await other.getByRole("textbox", { name: "Name" }).fill("8B");
  for (const tab of [page, other]) {
    await press(tab, "Save");
    await expect(tab.getByText("✓ Saved")).toBeVisible();
  }
  await expect(other.getByRole("heading", { level: 1 })).toHaveText("8B");
  await expect(other.getByLabel("Time zone")).toHaveValue("Asia/Tokyo");

  await openBoth(`/students/${ada.id}`);
  await page.getByLabel("School ID").fill("004101");
  await other.getByLabel("E-mail").fill("ada@school.example");
  for (const tab of [page, other]) {
    await press(tab, "Save");
    await expect(tab.getByText("✓ Saved")).toBeVisible();
  }
  await expect(other.getByLabel("School ID")).toHaveValue("004101");
  await expect(other.getByLabel("E-mail")).toHaveValue("ada@school.example");
});

test("a field that is not saved keeps its warning, and does not hold the other up", async ({
  page,
  server,
  teacher,
}) => {
  const { id } = await teacher.newClass("7B");
  const stored = () => teacher.api("GET", `/classes/${id}/exercises/which-disk`);
  await teacher.visit(page, `/classes/${id}/exercises`);
  const task = await unfold(page, TASK.name);
  await task.getByLabel("Due").pressSequentially("0108");
  await task.getByLabel("Line hints").uncheck();
  await expect.poll(stored).toMatchObject({ locate: false, due_at: null });
  await expect(task.getByRole("alert")).toContainText("“Due” is not saved");

  await server.stop();
  await task.getByLabel("Line hints").check();
  await expect(task.getByText("“Line hints” is not saved")).toBeVisible();
  await server.start();
  await expect.poll(stored, { timeout: 30_000 }).toMatchObject({ locate: true, due_at: null });
  await expect(task.getByRole("alert")).toHaveText([/“Due” is not saved/]);
  await expect(task.getByRole("status")).toBeEmpty();
  const asked = page.waitForEvent("dialog");
  void page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  await task.getByLabel("Due").fill("2100-01-08T15:30");
  await expect.poll(stored).toMatchObject({ due_at: "2100-01-08T15:30:00.000Z" });
  await expect(task.getByRole("alert")).toHaveCount(0);
});

test("a comment that is being typed outlasts setting a score, which the student's badge follows", async ({
  page,
  otherBrowser,
  student,
  teacher,
}) => {
  await student.api("POST", "/exercises/which-disk/attempts", {
    source: "def which_disk(m): return (m & -m).bit_length()",
  });
  await teacher.visit(page, `/students/${student.id}/exercises/which-disk`);
  await page.getByLabel("New comment").fill("Come and see me");
  await page.getByLabel("Score, out of 100").fill("0");
  await page.getByLabel("Reason").fill("Copied");
  await press(page, "Set the score");
  await expect(page.getByText("0% in place of 100%")).toBeVisible();
  await expect(page.getByLabel("New comment")).toHaveValue("Come and see me");
  await press(page, "Send comment");
  await expect(page.locator(".comment")).toContainText("Come and see me");
  await expect(page.getByLabel("New comment")).toBeEmpty();

  const theirs = await otherBrowser();
  await student.visit(theirs, "/exercises/which-disk");
  await expect(theirs.locator("#history")).toContainText("100%");
  await expect(theirs.locator("#solved")).toBeHidden();
  await press(page, "Remove the override");
  await expect(page.getByLabel("Reason")).toBeEmpty();
  await theirs.reload();
  await expect(theirs.locator("#solved")).toBeVisible();
});

test("a double click on a slow link signs a colleague in, and their second link works too", async ({
  page,
  otherBrowser,
  teacher,
}) => {
  const links: string[] = [];
  for (const name of ["7B", "7C", "7D"]) {
    await teacher.visit(page, `/classes/${(await teacher.newClass(name)).id}/settings`);
    await page.getByLabel("A co-teacher’s e-mail").fill("oak@school.example");
    await press(page, "Invite");
    await expect(page.getByLabel("Send them this link")).toHaveValue(/setup/);
    links.push(await page.getByLabel("Send them this link").inputValue());
  }
  await press(page, "Cancel link oak@school.example");
  await expect(page.getByLabel("Send them this link")).toBeHidden();

  const colleague = await otherBrowser();
  await colleague.goto(links[0] ?? "");
  await colleague.getByLabel("Your name").fill("Mr Oak");
  await colleague.getByLabel("Password").fill(PASSWORD);
  const create = await colleague.getByRole("button", { name: "Create account" }).boundingBox();
  const click = (clickCount: number) =>
    colleague.mouse.click((create?.x ?? 0) + 9, (create?.y ?? 0) + 9, { clickCount });
  // The first click reaches the server, and its answer is still on the way at the second.
  const firstArrived = new Promise((resolve) => {
    void colleague
      .route(
        "**/setup/*",
        (route) =>
          fetch(route.request().url(), {
            method: "POST",
            body: new URLSearchParams(route.request().postData() ?? ""),
            redirect: "manual",
          }).then(resolve),
        { times: 1 },
      )
      .then(() => click(1));
  });
  await firstArrived;
  await click(1);
  await expect(colleague.getByRole("heading", { name: "7B" })).toBeVisible();

  await colleague.goto(links[1] ?? "");
  await press(colleague, "Join the class");
  await expect(colleague.locator(".class-card h2")).toHaveText(["7B", "7C"]);
  await colleague.goto(links[2] ?? "");
  await expect(colleague.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
});
