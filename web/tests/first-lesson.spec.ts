// The whole path, from an empty database, through the pages alone.

import { expect, expectAccessible, PASSWORD, test } from "./harness";
import { press, write } from "./harness/bench";
import { RIGHT_PEG_OF } from "./harness/programs";

test("a teacher sets up, a student solves peg_of, and the teacher sees it, also after a restart", async ({
  page,
  server,
  otherBrowser,
}) => {
  await page.goto(server.setupLink);
  await page.getByLabel("Your name").fill("Ms Okafor");
  await page.getByLabel("E-mail address").fill("okafor@school.example");
  await page.getByLabel("Password").fill(PASSWORD);
  await press(page, "Create account");
  await page.getByLabel("Class name").fill("7B");
  await press(page, "Make the class");
  await page.getByLabel("Paste names").fill("Zoë Müller");
  await page.getByRole("button", { name: /1 student/ }).click();
  const card = page.locator(".sign-in-card");
  const words = await card.locator(".words").innerText();
  const classCode = await card.locator(".address strong").last().innerText();
  await page.getByRole("link", { name: "Live", exact: true }).click();

  const tablet = await otherBrowser();
  await tablet.goto("/exercises/peg-of");
  await tablet.getByRole("main").getByRole("link", { name: "Sign in" }).click();
  await tablet.getByLabel("Class code").fill(classCode);
  await press(tablet, "Find my class");
  await tablet.getByLabel("Your name").fill("zoe muller");
  await tablet.getByLabel("Your secret words").fill(words);
  await press(tablet, "Sign in");
  await expect(tablet.getByRole("banner")).toContainText("Signed in as Zoë Müller");

  await press(tablet, "Test");
  await expect(tablet.locator(".verdict")).toContainText("Score 0%");
  await write(tablet, RIGHT_PEG_OF);
  await press(tablet, "Test");
  await expect(tablet.getByRole("heading", { name: "Solved!" })).toBeVisible();
  await expectAccessible(tablet);

  const cell = page.getByRole("row", { name: /Zoë Müller/ }).locator("a[href$='/peg-of']");
  await expect(cell).toHaveText(/Solved\s*100%\s*2 tries/);
  await server.restart();
  await page.reload();
  await cell.click();
  await expect(page.getByRole("main")).toContainText("return way[moved % 3]");
});
