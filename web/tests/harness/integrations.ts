// Steps that the tests of platforms and of providers share.

import { expect, type Page } from "@playwright/test";
import { press, write } from "./bench";
import type { Teacher } from "./school";

export const RIGHT = "def which_disk(m):\n    return (m & -m).bit_length()\n";

export async function fill(page: Page, fields: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(new RegExp(`^${label}`)).fill(value);
}

export async function openIntegrations(page: Page, admin: Teacher): Promise<void> {
  await admin.visit(page, "/admin");
  await page.getByRole("link", { name: "Integrations" }).click();
}

export async function solve(page: Page): Promise<void> {
  await write(page, RIGHT);
  await press(page, "Test");
  await expect(page.getByRole("region", { name: "Test results" })).toHaveAttribute("data-verdict", "passed");
}
