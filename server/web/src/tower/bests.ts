// The best result for each size. A student's go to the server; anybody else's stay in the browser.

import { ApiError, api } from "../api";
import { el, fill } from "../dom";
import { keep, recall } from "../storage";
import { MOST_DISKS } from "./controls";
import type { Game } from "./game";

interface Best {
  size: number;
  moves: number;
  helped: boolean;
  /** The fewest moves, with no help. */
  perfect: boolean;
  /** The moves themselves, kept until the server has them. */
  unsent?: string;
}

const KEY = "tower-bests";
const isStudent = document.querySelector("[data-saves-results]") !== null;
const bests = new Map((recall<Best[]>(KEY) ?? []).map((best) => [best.size, best]));
const tables: HTMLElement[] = [];

export function recordBest({ disks: size, moves, helped, isShortest }: Game): void {
  const best: Best = { size, moves: moves.length, helped, perfect: isShortest && !helped };
  if (isStudent) best.unsent = moves.map(({ from, to }) => from + to).join(" ");
  if (isBetter(best, bests.get(size))) bests.set(size, best);
  changed();
  void sendUnsent();
}

/** Any solution of one's own beats any with help. */
function isBetter(best: Best, before: Best | undefined): boolean {
  if (!before) return true;
  return best.helped === before.helped ? best.moves < before.moves : before.helped;
}

/** Brings the server and this browser up to date with each other, now and whenever the Wi-Fi is back. */
export async function syncBests(): Promise<void> {
  if (!isStudent) return;
  addEventListener("online", () => void sendUnsent());
  await sendUnsent();
  // Without the server, the table shows what this browser remembers.
  const saved = await api<{ bests: Best[] }>("GET", "/puzzles/tower/bests").catch(() => ({ bests: [] }));
  for (const best of saved.bests) if (isBetter(best, bests.get(best.size))) bests.set(best.size, best);
  changed();
}

async function sendUnsent(): Promise<void> {
  for (const best of bests.values()) {
    if (best.unsent === undefined) continue;
    try {
      await api("POST", "/puzzles/tower/solutions", { size: best.size, moves: best.unsent, helped: best.helped });
      delete best.unsent;
    } catch (error) {
      // Only a refusal of the solution itself is final.
      if (error instanceof ApiError && error.status === 422) bests.delete(best.size);
    }
    changed();
  }
}

function changed(): void {
  keep(KEY, [...bests.values()]);
  tables.forEach(drawTable);
}

export function mountBests(root: HTMLElement): void {
  root.setAttribute("aria-label", "Your best results");
  tables.push(root);
  drawTable(root);
}

function drawTable(root: HTMLElement): void {
  const sizes = Array.from({ length: MOST_DISKS }, (_, index) => index + 1);
  const isWaiting = [...bests.values()].some((best) => best.unsent !== undefined);
  const where = !isStudent
    ? "Kept in this browser only."
    : isWaiting
      ? "Not saved yet."
      : "Your teacher can see these.";
  fill(
    root,
    el(
      "table",
      { class: "tower-bests" },
      el("tr", {}, el("th", { scope: "row" }, "Disks"), ...sizes.map((size) => el("th", { scope: "col" }, size))),
      el("tr", {}, el("th", { scope: "row" }, "Your best"), ...sizes.map((size) => drawCell(bests.get(size)))),
    ),
    el("p", { class: "muted small" }, `✓ means the fewest moves, with no help. ${where}`),
  );
}

function drawCell(best: Best | undefined): HTMLTableCellElement {
  if (!best) return el("td", { class: "muted" }, "–");
  const remark = best.perfect ? "✓" : best.helped ? "help" : "";
  return el("td", { class: best.perfect && "good" }, best.moves, " ", el("small", {}, remark));
}
