// Launches from a real counterpart on loopback: Open edX's LTI platform.

import type { FrameLocator, Page } from "@playwright/test";
import { test as base, expect, expectAccessible, expectNoSidewaysScroll, type Teacher } from "./harness";
import { expectCode, press } from "./harness/bench";
import { fill, openIntegrations, RIGHT, solve } from "./harness/integrations";
import { OpenEdx } from "./harness/open-edx";
import { RegisteringPlatform } from "./harness/registering-platform";

const test = base.extend<{ edx: OpenEdx }>({
  edx: async ({ server, otherSites }, use, info) => {
    const edx = await OpenEdx.start(server.url);
    otherSites.push(edx.url);
    await use(edx);
    if (info.status !== info.expectedStatus) await info.attach("Open edX's output", { body: edx.output });
    await edx.dispose();
  },
});

async function registerPlatform(page: Page, admin: Teacher, edx: OpenEdx): Promise<void> {
  const details = await edx.details();
  await openIntegrations(page, admin);
  await page.getByRole("link", { name: "Register by hand" }).click();
  await fill(page, {
    Name: "Open edX",
    "Platform’s address": edx.url,
    Issuer: edx.url,
    "Client ID": details.client_id,
    "Deployment IDs": details.deployment_id,
    "Authentication URL": details.oidc_callback,
    "Access token URL": details.token_url,
    "Platform’s key set URL": details.keyset_url,
  });
  await expectAccessible(page);
  await press(page, "Save");
  await expect(page.getByRole("group", { name: "Open edX" })).toBeVisible();
}

async function openFrame(page: Page, url: string): Promise<FrameLocator> {
  await page.goto(url);
  return page.frameLocator("iframe");
}

async function inNewTab(page: Page, frame: FrameLocator, name: string): Promise<Page> {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), frame.getByRole("button", { name }).click()]);
  return tab;
}

test("from a teacher's first launch in Open edX to a mark in its gradebook", { tag: "@outside" }, async ({
  page,
  teacher,
  edx,
  otherBrowser,
}) => {
  await registerPlatform(page, teacher, edx);

  const ito = await otherBrowser();
  const studio = await openFrame(ito, `${edx.url}/studio`);
  await studio.getByRole("button", { name: "Make my account" }).click();
  await expect(studio.getByLabel("Class name")).toHaveValue("7B Computing");
  await studio.getByRole("button", { name: "Make the class" }).click();
  await studio.getByRole("button", { name: "Choose the exercise Which disk" }).click();
  await expect(studio.getByText("successfully saved")).toBeVisible();
  expect(await ito.context().cookies()).toEqual([]);

  const ada = await otherBrowser();
  const course = await openFrame(ada, `${edx.url}/course/2`);
  const work = await inNewTab(ada, course, "Open in a new tab");
  await expect(work.getByRole("banner")).toContainText("Ada Okafor");
  await solve(work);
  await expect.poll(() => edx.gradebook()).toEqual({ "Ada Okafor": 1 });
  await work.close();
  await expectCode(await inNewTab(ada, course, "Open in a new tab"), RIGHT);

  await ito.goto(`${edx.url}/course/1`);
  await ito.getByRole("link", { name: "Open here" }).click();
  await ito.getByRole("link", { name: "Classes" }).click();
  await ito.getByRole("link", { name: "7B Computing" }).click();
  await expect(ito.getByRole("link", { name: "Zoë O’Brien" }).first()).toBeVisible();
  await ito.getByRole("link", { name: "Course", exact: true }).click();
  await ito.getByText("1 sent").click();
  await expectAccessible(ito);
  await ito.setViewportSize({ width: 360, height: 800 });
  await expectNoSidewaysScroll(ito);

  await ito.getByRole("link", { name: "Ada Okafor" }).click();
  await ito.getByRole("link", { name: "Which disk" }).click();
  await fill(ito, { Score: "80", Reason: "Helped by a friend" });
  await press(ito, "Set the score");
  await expect.poll(() => edx.gradebook()).toEqual({ "Ada Okafor": 0.8 });
});

test("a teacher who has an account connects it from Open edX, and keeps their class", { tag: "@outside" }, async ({
  page,
  teacher,
  edx,
}) => {
  const zoe = await (await teacher.newClass("7B")).student("Zoe O'Brien");
  await registerPlatform(page, teacher, edx);
  const course = await openFrame(page, `${edx.url}/course/1`);
  const tab = await inNewTab(page, course, "Connect my account");
  await expect(tab.getByRole("main")).toContainText("Haruka Ito");
  await expectAccessible(tab);
  await press(tab, "Yes, connect it");
  await expect(tab.getByRole("heading", { name: "Connected" })).toBeVisible();
  await course.getByRole("button", { name: "Carry on" }).click();
  await course.getByLabel("Your class").selectOption("7B");
  await course.getByRole("button", { name: "Use this class" }).click();
  await expect((await inNewTab(page, course, "Open in a new tab")).getByText("Ada Okafor").first()).toBeVisible();

  await page.goto(`${edx.url}/course/3`);
  await page.getByRole("link", { name: "Open here" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-who", zoe.id);
});

test("a registration link is framed by its platform, which is told when to close it", async ({
  page,
  teacher,
  otherSites,
}) => {
  const platform = await RegisteringPlatform.start();
  otherSites.push(platform.url);
  await openIntegrations(page, teacher);
  await fill(page, { "Platform’s name": "Moodle", "Platform’s address": platform.url });
  await press(page, "Make a registration link");
  const link = await page.getByLabel("The registration URL").inputValue();
  await expect(page.getByRole("button", { name: "Make a registration link" })).toBeHidden();
  const frame = await openFrame(page, `${platform.url}/?${new URLSearchParams({ link })}`);
  await frame.getByRole("button", { name: "Register Pegboard" }).click();
  await expect(page).toHaveTitle("org.imsglobal.lti.close");
  await openIntegrations(page, teacher);
  await expect(page.getByRole("group", { name: "Moodle" })).toBeVisible();
  platform.close();
});

test("a platform's form keeps what was typed, when it is refused and when the key is replaced", async ({
  page,
  teacher,
}) => {
  await openIntegrations(page, teacher);
  await page.getByRole("link", { name: "Register by hand" }).click();
  const plain = "http://moodle.school.example";
  await fill(page, {
    Name: "Our Moodle",
    "Platform’s address": plain,
    Issuer: plain,
    "Client ID": "pegboard",
    "Deployment IDs": "1",
    "Authentication URL": plain,
    "Access token URL": plain,
    "Platform’s key set URL": plain,
  });
  await press(page, "Save");
  await expect(page.getByRole("alert")).toContainText("https");
  await expect(page.getByRole("alert")).toBeInViewport({ ratio: 0.9 });

  await page.getByText("The public key, for a platform").click();
  const oldKey = await page.getByLabel("Public key").inputValue();
  page.once("dialog", (question) => question.accept());
  await press(page, "Replace the key");
  await expect(page.getByText("Pegboard has a new key")).toBeVisible();
  await expect(page.getByLabel("Public key")).toBeVisible();
  await expect(page.getByLabel("Public key")).not.toHaveValue(oldKey);
  await expect(page.getByLabel(/^Name/)).toHaveValue("Our Moodle");
  await expect(page.getByLabel(/^Issuer/)).toHaveValue(plain);
});
