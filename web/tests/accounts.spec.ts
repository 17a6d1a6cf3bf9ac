import type { Page } from "@playwright/test";
import { expect, expectAccessible, expectNoSidewaysScroll, PASSWORD, test } from "./harness";

async function makeAccount(page: Page, name: string, email: string): Promise<void> {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("E-mail address").fill(email);
  await page.getByLabel("Password").fill(PASSWORD);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create account" }).click();
  await expect(page).toHaveURL(/\/classes$/);
}

test("the first teacher invites a second, and resets their password", async ({ page, server, otherBrowser }) => {
  await page.goto(server.setupLink);
  await makeAccount(page, "Ms Ito", "ito@school.example");
  await page.getByRole("link", { name: "Teachers" }).click();
  await page.getByRole("button", { name: "Invite a teacher" }).click();
  const colleague = await otherBrowser();
  await colleague.goto(await page.getByLabel("The link with which").inputValue());
  await makeAccount(colleague, "Mr Oak", "oak@school.example");

  await page.reload();
  await expect(page.getByLabel("The link with which")).toHaveCount(0);
  page.once("dialog", (question) => question.accept());
  await page.getByRole("button", { name: "Reset password" }).click();
  const box = page.getByLabel("The link with which Mr Oak");
  const deadLink = await box.inputValue();
  page.once("dialog", (question) => question.accept());
  await page.getByRole("button", { name: "Reset password" }).click();
  await expect(box.last()).not.toHaveValue(deadLink);
  await expect(box).toHaveCount(1);
  const link = await box.inputValue();
  await colleague.reload();
  await expect(colleague).toHaveURL(/\/sign-in/);
  await colleague.goto(link);
  await colleague.getByLabel("Password").fill("a new password");
  await colleague.getByRole("button", { name: "Save password" }).click();
  await expect(colleague).toHaveURL(/\/classes$/);

  await page.setViewportSize({ width: 390, height: 800 });
  await expectNoSidewaysScroll(page);
});

test("a teacher signs in, makes an API token and revokes it", async ({ page, teacher }) => {
  await page.goto("/account");
  await page.getByLabel("E-mail address").fill("Okafor@school.example");
  await page.getByLabel("Password").fill("not this one");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("do not match");
  await expectAccessible(page);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");

  await page.getByLabel("Name of a new token").fill("Gradebook");
  await page.getByRole("button", { name: "Make token" }).click();
  await expect(page.getByLabel("Your new API token")).toHaveValue(/^pgb_/);
  await expectAccessible(page);
  const token = await page.getByLabel("Your new API token, Gradebook").inputValue();
  await page.getByLabel("Name of a new token").fill("Backups");
  await page.getByRole("button", { name: "Make token" }).click();
  await page.getByRole("button", { name: "Revoke Backups" }).click();
  await expect(page.getByRole("button", { name: "Revoke Backups" })).toHaveCount(0);
  await expect(page.getByLabel("Your new API token, Gradebook")).toHaveValue(token);
  await page.getByRole("button", { name: "Revoke Gradebook" }).click();
  await expect(page.getByRole("button", { name: "Revoke Gradebook" })).toHaveCount(0);
  expect(JSON.stringify(await teacher.api("GET", "/tokens"))).not.toContain("Gradebook");
});

test("one child types their card, and the next scans theirs", async ({ page, teacher }) => {
  const taught = await teacher.newClass("7B");
  const [ada, zoe] = [await taught.student("Ada Lovelace"), await taught.student("Zoë O’Brien")];
  await page.goto("/sign-in");
  await page.getByLabel("Class code").fill(taught.code.toLowerCase());
  await page.keyboard.press("Enter");
  await page.getByLabel("Your name").fill("ada lovelace");
  await page.getByLabel("Your secret words").fill(ada.secret);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("banner")).toContainText("Ada Lovelace");
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByText("You are signed out")).toBeVisible();

  await page.goto(`/join/${taught.code}#${new URLSearchParams({ name: zoe.name, words: zoe.secret })}`);
  await expect(page).toHaveURL(new RegExp(`/join/${taught.code}$`));
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("banner")).toContainText(zoe.name);
});

test("a wrong address gets a page with a way back", async ({ page }) => {
  await page.goto("/no-such-page");
  await expect(page.getByRole("link", { name: "Go to the home page" })).toBeVisible();
});

test("a teacher changes their password, and stays signed in on this computer", async ({ page, teacher }) => {
  await teacher.visit(page, "/account");
  const change = async (current: string): Promise<void> => {
    await page.locator("[name=current]").fill(current);
    await page.locator("[name=new]").fill("a new password");
    await page.getByRole("button", { name: "Change password" }).click();
  };
  await change("not the password");
  await expect(page.getByRole("alert")).toContainText("not your current password");
  await change(PASSWORD);
  await expect(page.getByRole("status").filter({ hasText: "Your password is changed" })).toBeVisible();
  await expect(page.locator("[name=new]")).toHaveValue("");
  await page.reload();
  await expect(page).toHaveURL(/\/account$/);
});
