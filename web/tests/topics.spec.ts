// What to teach next, and how much of a class fits on one screen.

import { expect, expectAccessible, expectNoSidewaysScroll, test } from "./harness";
import { press } from "./harness/bench";
import { HOMEWORK, publish } from "./harness/marking";

const RIGHT = "def which_disk(m):\n    return (m & -m).bit_length()\n";

test("the weakest topic leads to its mistakes, and to work for those who need it", async ({
  page,
  teacher,
  otherBrowser,
}) => {
  const { id, student } = await teacher.newClass("7B", []);
  await teacher.api("PATCH", `/classes/${id}/exercises/which-disk`, { set: true });
  const [ada, ben] = [await student("Ada"), await student("Ben")];
  await ada.api("POST", "/exercises/which-disk/attempts", { source: RIGHT });
  await ben.api("POST", "/exercises/which-disk/attempts", { source: RIGHT.replace("h()", "h() - 1") });
  await teacher.visit(page, `/classes/${id}/topics`);
  await expect(page.locator("tbody tr")).toHaveText([/Ben.*0%/s, /Ada.*100%/s]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "binary" }).first().click();
  await expect(page.getByText("Counts from zero")).toBeVisible();
  await page.getByText("Set for some students: Where").click();
  await expect(page.getByRole("checkbox", { checked: true })).toHaveAccessibleName("Ben 0%");
  await press(page, "Set for those ticked");
  await expect(page.getByText("Set for 1 student")).toBeVisible();

  const theirs = await otherBrowser();
  await ben.visit(theirs, "/");
  await expect(theirs.getByRole("region", { name: "Your topics" })).toContainText("binary");
  await theirs.getByRole("link", { name: /Where is the disk\?.*Picked for you/ }).click();
  await expect(theirs.getByRole("heading", { name: "Where is the disk?" })).toBeVisible();
  await ada.visit(theirs, "/");
  await expect(theirs.getByText("Where is the disk?")).toHaveCount(0);
  await page.getByRole("button", { name: /Set for the class.*Where is the disk/ }).click();
  await expect(page.getByRole("link", { name: "Already set" })).toBeVisible();
  await theirs.reload();
  await expect(theirs.getByText("Where is the disk?", { exact: true })).toBeVisible();
  await page.setViewportSize({ width: 360, height: 640 });
  await expectNoSidewaysScroll(page);
});

test("a class of 30 fits a laptop's screen, and a phone's first screen has marks", async ({ page, teacher }) => {
  const { id, student } = await teacher.newClass("Year 7 Computing, set B");
  const students = [];
  for (let number = 10; number < 40; number++) students.push(await student(`Alexandra Featherstone ${number}`));
  for (const one of students) await one.api("POST", "/exercises/which-disk/attempts", { source: RIGHT });
  await page.setViewportSize({ width: 1366, height: 768 });
  for (const tab of ["", "?projector", "/topics"]) {
    await teacher.visit(page, `/classes/${id}${tab}`);
    await expect(page.locator("tbody tr").nth(29)).toBeInViewport({ ratio: 0.99 });
    await expectAccessible(page);
  }
  await teacher.api("POST", "/units", { title: "Homework" });
  for (let number = 1; number <= 10; number++) await publish(teacher, `Bug${number}`, HOMEWORK.Bug);
  await teacher.api("PUT", `/classes/${id}/units/homework/exam`, { minutes: 40, opens_at: "2020-01-01" });
  for (const one of students) await one.api("POST", "/units/homework/sitting");
  await page.goto(`/classes/${id}?unit=homework`);
  await expect(page.locator(".sittings")).toBeInViewport({ ratio: 0.99 });
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(`/classes/${id}/marks?unit=hanoi`);
  await expect(page.locator("tbody tr").nth(2).locator("td").first()).toBeInViewport({ ratio: 0.99 });
  await expectNoSidewaysScroll(page);
});
