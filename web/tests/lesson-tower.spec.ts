// Playing and watching the tower, by mouse, finger and keyboard.

import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./harness";
import { press } from "./harness/bench";
import { useCard } from "./harness/school";

const THREE_DISKS = ["AC", "AB", "CB", "AC", "BA", "BC", "AC"];

const tower = (page: Page, name: string): Locator => page.getByRole("group", { name, exact: true });
const peg = (board: Locator, letter = ""): Locator => board.getByRole("button", { name: `Peg ${letter}` });
const said = (board: Locator): Locator => board.getByRole("status");

async function threeDisks(page: Page): Promise<Locator> {
  await page.goto("/lessons/play");
  const board = tower(page, "Tower to play, 3 disks");
  await board.evaluate((element) => element.scrollIntoView({ block: "center" }));
  return board;
}

async function middleOf(target: Locator): Promise<{ x: number; y: number }> {
  const box = await target.boundingBox();
  if (!box) throw new Error("It is not on the page");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

async function clickMoves(board: Locator, moves: string[]): Promise<void> {
  for (const letter of moves.join("")) await peg(board, letter).click();
}

test("a student drags three disks home, and the tick is there on another computer", async ({
  page,
  student,
  otherBrowser,
}) => {
  await student.visit(page, "/");
  const board = await threeDisks(page);
  for (const [from, to] of THREE_DISKS) await peg(board, from).dragTo(peg(board, to));
  await expect(said(board)).toContainText("✓ Perfect! 7 moves");
  const pegC = await middleOf(peg(board, "C"));
  await expect.poll(async () => (await middleOf(board.locator("[data-disk='1']"))).x).toBeCloseTo(pegC.x, 0);
  await expect(tower(page, "Your best results")).toContainText("Your teacher can see these");

  const elsewhere = await otherBrowser();
  await student.visit(elsewhere, "/lessons/play");
  await expect(tower(elsewhere, "Your best results").getByRole("cell", { name: "7 ✓" })).toBeVisible();
});

test("a visitor solves three disks with the keys 1, 2 and 3, without clicking first", async ({ page }) => {
  const board = await threeDisks(page);
  await page.keyboard.type("13");
  await expect(said(board)).toHaveText("Move 1: disk 1 from A to C.");
  await page.keyboard.type("123213212313");
  await expect(said(board)).toContainText("✓ Perfect!");
  await expect(peg(board, "C")).toHaveAccessibleName("Peg C: disks 1, 2, 3");
});

test("arrows, Enter and Escape play too, and typing a guess does not", async ({ page }) => {
  const board = await threeDisks(page);
  await peg(board, "A").focus();
  for (const key of ["Enter", "Escape", "Space", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(said(board)).toHaveText("Move 1: disk 1 from A to B.");
  await page.getByRole("textbox", { name: "fewest moves for three disks" }).pressSequentially("13");
  await expect(said(board)).toHaveText("Move 1: disk 1 from A to B.");
});

test("1, 2 and 3 play the tower once the guess box has scrolled away", async ({ page }) => {
  await page.goto("/lessons/play");
  const guess = page.getByRole("textbox", { name: "fewest moves for two disks" });
  await guess.fill("3");
  const board = tower(page, "Tower to play, any size");
  await board.evaluate((element) => element.scrollIntoView({ block: "center" }));
  await page.keyboard.type("13");
  await expect(said(board)).toHaveText("Move 1: disk 1 from A to C.");
  await expect(guess).toHaveValue("3");
});

test("a drag moves the disk that it began on, even if another was in the air", async ({ page }) => {
  const board = await threeDisks(page);
  await clickMoves(board, ["AB", "A"]);
  await peg(board, "B").dragTo(peg(board, "C"));
  await expect(said(board)).toHaveText("Move 2: disk 1 from B to C.");
  await expect(peg(board, "A")).toHaveAccessibleName("Peg A: disks 2, 3");
});

test("a half-played tower is as it was after Next and Back, and remembers any help", async ({ page }) => {
  const board = await threeDisks(page);
  await press(board, "Step");
  await clickMoves(board, ["AB", "CB"]);
  await press(board, "Undo");
  await page.getByRole("link", { name: /^Next:/ }).click();
  await page.getByRole("link", { name: /^Back:/ }).click();
  await expect(peg(board, "B")).toHaveAccessibleName("Peg B: disk 2");
  await press(board, "Redo");
  await clickMoves(board, THREE_DISKS.slice(3));
  await expect(said(board)).toContainText("Done in 7 moves, with help");
});

test("the turn line goes by the position", async ({ page }) => {
  await page.goto("/lessons/pattern");
  const board = tower(page, "Tower to play, 4 disks");
  for (const [move, line] of [
    ["AC", "The rule never comes this way"],
    ["CB", "Leave disk 1 alone"],
    ["AC", "Disk 1's turn"],
  ] as const) {
    await clickMoves(board, [move]);
    await expect(board.locator(".tower-rule")).toContainText(line);
  }
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });

  test("a finger taps disks across, or lifts one and drags it without scrolling the page", async ({ page }) => {
    const board = await threeDisks(page);
    await peg(board, "A").tap();
    await peg(board, "C").tap();
    await expect(said(board)).toHaveText("Move 1: disk 1 from A to C.");

    const [from, to] = [await middleOf(peg(board, "A")), await middleOf(peg(board, "B"))];
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    for (const point of [{ x: from.x, y: from.y - 40 }, to]) {
      await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(said(board)).toHaveText("Move 2: disk 2 from A to B.");
  });
});

test("an illegal move is refused with its reason, and Undo, Redo and Restart work", async ({ page }) => {
  const board = await threeDisks(page);
  await peg(board, "B").click();
  await expect(said(board)).toHaveText("Peg B has no disk to pick up.");
  await clickMoves(board, ["AC", "AC"]);
  await expect(said(board)).toHaveText("Disk 2 can't go on disk 1, because it is bigger.");
  for (const [button, pegC] of [
    ["Undo", "empty"],
    ["Redo", "disk 1"],
    ["Restart", "empty"],
  ] as const) {
    await press(board, button);
    await expect(peg(board, "C")).toHaveAccessibleName(`Peg C: ${pegC}`);
  }
});

test("Step and Solve go on from a position off the shortest path, and earn no tick", async ({ page }) => {
  const board = await threeDisks(page);
  await clickMoves(board, ["AB", "AC"]);
  await press(board, "Step");
  await expect(said(board)).toHaveText("Move 3: disk 1 from B to A.");
  await press(board, "Solve");
  await expect(said(board)).toContainText("Done in 9 moves, with help.");
  await expect(tower(page, "Your best results").getByRole("cell", { name: "9 help" })).toBeVisible();
});

test("a result from a moment without Wi-Fi reaches the server afterwards", async ({ page, student, problems }) => {
  await student.visit(page, "/");
  const board = await threeDisks(page);
  await page.context().setOffline(true);
  await clickMoves(board, THREE_DISKS);
  await expect(tower(page, "Your best results")).toContainText("Not saved yet");
  await page.context().setOffline(false);
  await expect
    .poll(() => student.api("GET", "/puzzles/tower/bests"))
    .toMatchObject({ bests: [{ size: 3, perfect: true }] });
  expect(problems.splice(0).filter((problem) => !problem.includes("ERR_INTERNET_DISCONNECTED"))).toEqual([]);
});

test("ticks earned in two tabs while the server is down are sent when it is back", async ({
  page,
  student,
  server,
}) => {
  const other = await page.context().newPage();
  for (const tab of [page, other]) await student.visit(tab, "/lessons/play");
  await server.stop();
  await clickMoves(tower(other, "Tower to play, 2 disks"), ["AB", "AC", "BC"]);
  await clickMoves(tower(page, "Tower to play, 1 disk"), ["AC"]);
  await other.close();
  const table = tower(page, "Your best results");
  await expect(table).toContainText("Not saved yet");
  await server.start();
  await expect(table).toContainText("Your teacher can see these");
  await expect(table.getByRole("cell", { name: "✓" })).toHaveText(["1 ✓", "3 ✓"]);
  expect(await student.api("GET", "/puzzles/tower/bests")).toMatchObject({ bests: [{ size: 1 }, { size: 2 }] });
});

test("a visitor is told how long ticks last, and keeps them by signing in", async ({ page, student }) => {
  await page.goto("/lessons/play");
  await clickMoves(tower(page, "Tower to play, 1 disk"), ["AC"]);
  await expect(tower(page, "Your best results")).toContainText("until you close this tab");
  await page.getByRole("link", { name: "Sign in" }).click();
  await useCard(page, student);
  await expect(tower(page, "Tower to play, 1 disk")).toBeInViewport();
  await expect
    .poll(() => student.api("GET", "/puzzles/tower/bests"))
    .toMatchObject({ bests: [{ size: 1, perfect: true }] });
});

test("the free board opens with four disks, goes to eight, and saves as a PNG", async ({ page }) => {
  await page.goto("/lessons/play");
  const board = tower(page, "Tower to play, any size");
  await expect(peg(board, "A")).toHaveAccessibleName("Peg A: disks 1 to 4");
  await board.getByRole("combobox", { name: "Disks" }).selectOption("8");
  const [download] = await Promise.all([page.waitForEvent("download"), press(board, "Save as PNG")]);
  expect(download.suggestedFilename()).toBe("tower-of-8.png");
  expect((await readFile(await download.path())).toString("latin1", 1, 4)).toBe("PNG");
});

test("a disk glides, unless the reader has asked for less motion", async ({ page }) => {
  const board = await threeDisks(page);
  const stepAndCountAnimations = (): Promise<number> =>
    board.getByRole("button", { name: "Step" }).evaluate((step: HTMLElement) => {
      for (const animation of document.getAnimations()) animation.finish();
      step.click();
      return document.getAnimations().length;
    });
  expect(await stepAndCountAnimations()).toBe(1);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await stepAndCountAnimations()).toBe(0);
});

test("watching stops at the biggest disk, and leaves the ruler pattern and the counts", async ({ page }) => {
  await page.goto("/lessons/watch");
  const board = tower(page, "Tower to watch");
  await board.getByLabel("Speed").fill("6");
  await board.getByLabel("Stop when the biggest disk moves").check();
  await press(board, "Play");
  await expect(said(board)).toContainText("the biggest disk has just moved");
  await expect(board.getByRole("img")).toHaveAccessibleName("Peg A: empty. Peg B: disks 1, 2, 3. Peg C: disk 4.");
  await press(board, "Back");
  await press(board, "Step");
  await press(board, "Play");
  await expect(said(board)).toContainText("Finished in 15 moves.");
  await expect(board.getByRole("list", { name: "Which disk moved" })).toHaveText("121312141213121");
  await expect(board.locator(".tower-counters strong")).toHaveText(["8", "4", "2", "1"]);
});

test("three disks play as the three parts of the recursion", async ({ page }) => {
  await page.goto("/lessons/watch");
  const board = tower(page, "Tower to watch in three parts");
  await board.getByLabel("Speed").fill("6");
  for (const [part, words] of ["That was part 1", "That was part 2", "Finished in 7 moves"].entries()) {
    await press(board, "Play");
    await expect(said(board)).toContainText(words);
    await expect(board.locator("[aria-current=step]")).toContainText(`Part ${part + 1}`);
  }
});

test("the tower of 64 disks shows any move, typed or scrubbed, exact to the last digit", async ({ page }) => {
  await page.goto("/lessons/legend");
  const board = tower(page, "Tower at any move");
  const move = board.getByRole("textbox", { name: "Move" });
  await expect(board.locator(".tower-stage [data-disk]")).toHaveCount(64);
  await move.fill("380,000,000");
  await expect(board.locator(".tower-facts")).toContainText("29, and 7 of them are back on it now");
  await move.fill("9,223,372,036,854,775,808");
  await expect(said(board)).toHaveText("Move 9,223,372,036,854,775,808: disk 64 from A to C.");
  await expect(board.locator(".tower-binary")).toHaveText(`1${"0".repeat(63)}`);
  await press(board, "+1");
  await expect(move).toHaveValue("9223372036854775809");

  await board.getByRole("slider").press("End");
  await expect(move).toHaveValue("18446744073709551615");
  await expect(board).toContainText("584,542,046,091 years");
  await move.fill("2^64");
  await expect(said(board)).toContainText("The game is over by then.");
});
