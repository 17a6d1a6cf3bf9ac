// A whole lesson as it happens in a school: several browsers, plain HTTP, and a host that is not localhost.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import config from "../playwright.config";
import { expect, expectAccessible, PASSWORD, test } from "./harness";
import { press, write } from "./harness/bench";
import { watch } from "./harness/checks";

const HOST = "pegboard.school.test";
const RIGHT = "def which_disk(m):\n    return (m & -m).bit_length()\n";
const FROM_ZERO = "def which_disk(m):\n    return (m & -m).bit_length() - 1\n";

const launch = config.use?.launchOptions;
test.use({
  launchOptions: { ...launch, args: [...(launch?.args ?? []), `--host-resolver-rules=MAP ${HOST} 127.0.0.1`] },
});

const follow = (page: Page, name: string) => page.getByRole("link", { name, exact: true }).first().click();

async function handIn(student: Page, source: string, answer: RegExp): Promise<void> {
  await write(student, source);
  await press(student, "Test");
  await expect(student.locator("#results")).toContainText(answer);
}

test("a teacher takes a class from pasted names to exported marks", async ({ browser, server }) => {
  const school = server.url.replace("127.0.0.1", HOST);
  const problems: string[] = [];
  const open = async (url: string) => {
    const context = await browser.newContext({ baseURL: school, timezoneId: "Europe/Paris" });
    watch(context, () => [school], problems);
    await context.clock.install();
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };

  const teacher = await open(school + new URL(server.setupLink).pathname);
  expect(await teacher.evaluate(() => isSecureContext)).toBe(false);

  const words = await test.step("the teacher makes a class and its cards", async () => {
    await teacher.getByLabel("Your name").fill("Ms Okafor");
    await teacher.getByLabel("E-mail address").fill("okafor@school.example");
    await teacher.getByLabel("Password").fill(PASSWORD);
    await press(teacher, "Create account");
    await expect(teacher.getByLabel("Time zone")).toHaveValue("Europe/Paris");
    await teacher.getByLabel("Class name").fill("7B");
    await press(teacher, "Make the class");
    await teacher.getByLabel("Paste names").fill("Zoë Müller\nSam O'Neill\nAda Okafor\nBen Absent\n");
    await expect(teacher.getByRole("list", { name: "Students on the list" }).getByRole("listitem")).toHaveCount(4);
    await press(teacher, "Add 4 students");
    const cards = teacher.locator(".sign-in-card");
    await expect(cards.getByRole("heading")).toHaveText(["Ada Okafor", "Ben Absent", "Sam O'Neill", "Zoë Müller"]);
    const printed = await cards.locator(".words").allTextContents();
    await teacher.reload();
    await expect(cards.locator(".words")).toHaveText(printed);
    await expectAccessible(teacher);
    return printed;
  });

  await follow(teacher, "Next: show the join link");
  const link = `http://${await teacher.locator(".join-link").textContent()}`;
  const signIn = async (name: string, secret = "") => {
    const student = await open(link);
    await student.getByLabel("Your name").fill(name);
    await student.getByLabel("Your secret words").fill(secret);
    await press(student, "Sign in");
    await expect(student.getByRole("button", { name: "Raise hand" })).toBeVisible();
    await student.goto("/exercises/which-disk");
    return student;
  };
  const ada = await signIn("Ada Okafor", words[0]);
  const sam = await signIn("sam o’neill", words[2]);
  const zoe = await signIn("zoe muller", words[3]?.toUpperCase());
  await expect(teacher.getByText("3 of 4 signed in")).toBeVisible();

  await follow(teacher, "Go to the live view");
  const row = (name: string) => teacher.getByRole("row", { name });
  const help = teacher.getByRole("region", { name: "Needs help" });
  const mistakes = teacher.getByRole("region", { name: "Shared mistakes" });

  await test.step("the live view follows the class", async () => {
    await expect(row("Ada Okafor")).toContainText("Which disk moves?");
    await handIn(ada, RIGHT, /passed/i);
    await expect(row("Ada Okafor").getByRole("link", { name: "Solved 100% 1 try" })).toBeVisible();
    await handIn(sam, FROM_ZERO, /1 too small/);
    await mistakes.getByText("Counts from zero").click();
    await handIn(zoe, `# Zoë's try\n${FROM_ZERO}`, /1 too small/);
    await expect(mistakes.locator("summary")).toContainText("Sam O'Neill, Zoë Müller");
    await expect(mistakes.getByText("bit_length() - 1")).toBeVisible();

    await press(zoe, "Raise hand");
    await expect(help).toContainText(/Zoë Müller\s+Hand up/);
    await expectAccessible(teacher);
    await press(help, "Done with Zoë Müller");
    await expect(zoe.getByRole("button", { name: "Raise hand" })).toBeVisible();
    await expect(help).not.toContainText("Zoë");
  });

  await test.step("the projector shows no name, and recovers when the server comes back", async () => {
    await follow(teacher, "Projector mode");
    await expect(row("Student 4")).toBeVisible();
    await server.stop();
    await expect(teacher.getByText("Reconnecting")).toBeVisible();
    await server.start();
    await handIn(sam, RIGHT, /passed/i);
    await expect(teacher.getByText("2 solved")).toBeVisible();
    await expect(teacher.getByText("Reconnecting")).toBeHidden();
    await expect(teacher.getByRole("main")).not.toContainText(/Ada|Sam|Zoë|Ben/);
    await follow(teacher, "Show names");
  });

  await test.step("the teacher reads one student's work, comments and sets a mark", async () => {
    await row("Zoë Müller").getByRole("link", { name: "Working" }).click();
    await teacher.getByText("Full report").click();
    await expect(teacher.getByText("Hidden: 64 disks").first()).toBeVisible();
    await teacher.getByLabel("New comment").fill("Which disk moves first?");
    await press(teacher, "Send comment");
    await expect(teacher.locator(".comment")).toContainText("Which disk moves first?");
    await teacher.getByLabel("Score, out of 100").fill("60");
    await teacher.getByLabel("Reason").fill("Explained it at the board");
    await press(teacher, "Set the score");
    await expect(teacher.getByText("60% in place of 0%")).toBeVisible();
    // Her page hears of both at its next heartbeat.
    await zoe.clock.fastForward(30_000);
    await expect(zoe.locator("#remarks")).toContainText(/mark to 60%[\s\S]*Which disk moves first\?/, {
      timeout: 45_000,
    });
    await expectAccessible(zoe);
  });

  await follow(teacher, "7B");
  await follow(teacher, "Marks");
  const [download] = await Promise.all([teacher.waitForEvent("download"), press(teacher, "CSV")]);
  const sheet = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\r\n");
  const [headings = [], ...rows] = sheet.map((line) => line.split(","));
  expect(rows.map((cells) => [cells[0], cells[headings.indexOf("which-disk")]])).toEqual([
    ["Ada Okafor", "100"],
    ["Ben Absent", ""],
    ["Sam O'Neill", "100"],
    ["Zoë Müller", "60"],
  ]);
  expect(problems).toEqual([]);
  for (const page of [teacher, ada, sam, zoe]) await page.context().close();
});
