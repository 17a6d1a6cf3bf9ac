// The scratch pad's programs and files, and `.py` files in and out of any editor.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectNoSidewaysScroll, test } from "./harness";
import { expectCode, press, write } from "./harness/bench";
import { breakSaving, PAGE, status } from "./harness/drafts";

async function open(page: Page, name: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open a file")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
}

async function download(page: Page): Promise<[name: string, text: string]> {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

test("a file that one program writes is shown, is read by the next, and can be deleted", async ({ page, student }) => {
  const files = page.getByRole("region", { name: "Your files" });
  await page.setViewportSize({ width: 360, height: 740 });
  await student.visit(page, "/scratch");
  await write(
    page,
    "with open('<b>.txt', 'a') as diary:\n    print('Day', file=diary, flush=True)\n    print(input(), file=diary)",
  );
  for (const line of ["one", "two"]) {
    await press(page, "Run");
    await page.getByLabel("Your answer").fill(line);
    await page.keyboard.press("Enter");
    await expect(files).toContainText(line);
  }
  await page.getByRole("link", { name: "New program" }).click();
  await expect(page).toHaveURL(/scratch\/2$/);
  await write(page, "print(open('<b>.txt').read().split())");
  await press(page, "Run");
  await expect(page.getByRole("group", { name: "Output" })).toHaveText("['Day', 'one', 'Day', 'two']");
  await write(page, "# Größe, in cm");
  expect((await download(page))[0]).toBe("größe_in_cm.py");
  await files.getByText("<b>.txt").click();
  await expectNoSidewaysScroll(page);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete <b>.txt");
  await expect(files).toContainText("You have none yet");
});

test("New program is empty in two tabs, and beside a program that is not saved yet", async ({ page, student }) => {
  const other = await page.context().newPage();
  await student.visit(other, "/scratch");
  await student.visit(page, "/scratch/2");
  await breakSaving(page);
  await write(page, "# not saved");
  await expect(status(page)).toHaveText("Not saved yet");
  for (const [tab, number] of [
    [other, 1],
    [page, 3],
  ] as const) {
    await tab.getByRole("link", { name: "New program" }).click();
    await expect(tab).toHaveURL(`/scratch/${number}`);
    await expectCode(tab, "");
  }
});

test("a file as Windows saves it opens, can be undone, and is downloaded", async ({ page, student }) => {
  await student.visit(page, PAGE);
  await write(page, "# mine");
  await open(page, "größe.py", Buffer.from("\ufeffgröße = 1\r\nprint(größe)\r\n"));
  await expectCode(page, "größe = 1\nprint(größe)\n");
  expect(await download(page)).toEqual(["which-disk.py", "größe = 1\nprint(größe)\n"]);
  await press(page, "Undo");
  await open(page, "old.py", Buffer.from("größe = 1", "latin1"));
  await expect(page.getByText("old.py is not plain text in UTF-8")).toBeVisible();
  await open(page, "long.py", Buffer.alloc(70_000, "#"));
  await expect(page.getByText("long.py is too long")).toBeVisible();
  await expectCode(page, "# mine");
});

test("blocks are downloaded as their Python", async ({ page, student }) => {
  await student.visit(page, "/exercises/smallest-disk");
  const [, python] = await download(page);
  expect(python).toContain("input(");
});
