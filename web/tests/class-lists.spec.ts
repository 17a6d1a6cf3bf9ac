// Importing a class list into a class that has students already.

import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press } from "./harness/bench";

const choose = (page: Page, text: string) =>
  page
    .getByLabel("Or choose a file")
    .setInputFiles({ name: "list.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
const row = (page: Page, name: string) =>
  page.getByRole("listitem").filter({ has: page.getByRole("checkbox", { name, exact: true }) });

test("the preview shows what changes, asks what is unsure, and takes unticking and pairing by hand", async ({
  page,
  teacher,
}) => {
  const { id, student } = await teacher.newClass("8C");
  const omar = await student("Omar Sy");
  await teacher.api("PATCH", `/students/${omar.id}`, { email: "typo@school.example" });
  for (const name of ["Ida Brandt", "Sam Lee", "Li Wu", "Kit Gone"]) await student(name);
  await page.setViewportSize({ width: 360, height: 740 });
  await teacher.visit(page, `/classes/${id}/roster`);
  await choose(
    page,
    "Name,Email\nOmar Sy,omar@school.example\nIda Novak,\nSamuel Lee,\nLi Wu,\nMrs Costa,\nAbe Adler,\n",
  );

  await expect(row(page, "Omar Sy")).toContainText("typo@school.example → omar@school.example");
  await expect(row(page, "Li Wu")).toContainText("Same");
  const gone = page.getByRole("list", { name: "No longer listed" });
  await expect(gone.getByRole("listitem")).toHaveText(["Ida Brandt", "Kit Gone"]);
  await press(page, "Answer 1 question first");
  await expect(page.getByLabel("Who is row 4?")).toBeFocused();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await page.getByLabel("Who is row 4?").selectOption("Sam Lee");
  await expect(row(page, "Samuel Lee")).toContainText("Changed");
  await press(page, "Pair by hand: Ida Novak");
  await page.getByLabel("Who is row 3?").selectOption("Ida Brandt");
  await expect(gone.getByRole("listitem")).toHaveText(["Kit Gone"]);
  await page.getByRole("checkbox", { name: "Mrs Costa" }).uncheck();
  await press(page, "Add 1 student and update 3");
  await expect(page.locator(".sign-in-card").getByRole("heading")).toHaveText(["Abe Adler"]);
  const { students } = await teacher.api<{ students: { name: string }[] }>("GET", `/classes/${id}/students`);
  expect(students.map(({ name }) => name)).toEqual([
    "Omar Sy",
    "Ida Novak",
    "Samuel Lee",
    "Li Wu",
    "Kit Gone",
    "Abe Adler",
  ]);
});

test("an answer given in two tabs adds the student once", async ({ page, context, teacher }) => {
  const { id, student } = await teacher.newClass("8C");
  await student("Sam Lee");
  const tabs = [page, await context.newPage()];
  for (const tab of tabs) {
    await teacher.visit(tab, `/classes/${id}/roster`);
    await tab.getByLabel("Paste names").fill("Samuel Lee");
    await tab.getByLabel("Who is row 1?").selectOption("A new student");
    await expect(tab.getByRole("button", { name: "Add 1 student" })).toBeEnabled();
  }
  for (const tab of tabs.reverse()) {
    await press(tab, "Add 1 student");
    await tab
      .getByText(/Print these now|The class has just changed/)
      .filter({ visible: true })
      .waitFor();
  }
  await expect(row(page, "Samuel Lee")).toContainText("Same");
  expect(await teacher.api("GET", `/classes/${id}`)).toMatchObject({ student_count: 2 });
});

test("answers outlast a server that is down", async ({ page, server, teacher }) => {
  const { id } = await teacher.newClass("8C");
  await teacher.visit(page, `/classes/${id}/roster`);
  await page.getByLabel("Paste names").fill("Ada Okafor\nMrs Costa");
  await page.getByRole("checkbox", { name: "Mrs Costa" }).waitFor();
  await server.stop();
  await page.getByRole("checkbox", { name: "Mrs Costa" }).click();
  await expect(page.getByText("can't be reached")).toBeVisible();
  await server.start();
  await press(page, "Try again");
  await press(page, "Add 1 student");
  await expect(page.locator(".sign-in-card").getByRole("heading")).toHaveText(["Ada Okafor"]);
});
