// The best result for each size. A student's go to the server through the outbox; anybody else's stay in the tab.

import { accountKey, api, isStudent, personId } from "../api";
import type { PuzzleBest, PuzzleBests } from "../api-types";
import { el, fill, onReturn, smallPrint } from "../dom";
import { counted } from "../format";
import type { TowerWork } from "../saving/outbox";
import * as outbox from "../saving/outbox";
import { send } from "../saving/sender";
import { tabStore } from "../storage";
import { MAX_DISKS } from "./controls";
import type { Game } from "./game";
import { fewestMoves, upTo } from "./rules";

type Best = Omit<PuzzleBest, "perfect">;

const KEY = "tower-bests";
const SOLUTIONS = "/puzzles/tower/solutions";
const bests = new Map((tabStore.get<Best[]>(KEY) ?? []).map((best) => [best.size, best]));
const tables: HTMLElement[] = [];

const waiting = (): TowerWork[] => outbox.entriesOf("tower", SOLUTIONS);

/** `href` leads to the tower on which the game was played. */
export function recordBest({ disks: size, moves, helped }: Game, href: string): void {
  const best = { size, moves: moves.length, helped };
  if (!isBetter(best, bests.get(size))) return;
  // A visitor's result waits in case they sign in. A teacher's counts in no class.
  if (isStudent || !personId) {
    const solution = { size, moves: moves.map(({ from, to }) => from + to).join(" "), helped };
    outbox.add({ kind: "tower", path: SOLUTIONS, solution }, { title: `Your tower of ${counted(size, "disk")}`, href });
    void send();
  }
  include([best]);
}

/** A solution without help beats any solution with help. */
function isBetter(best: Best, before: Best | undefined): boolean {
  if (!before) return true;
  return best.helped === before.helped ? best.moves < before.moves : before.helped;
}

/** Keeps the results in step with the server and with other tabs. */
export function followBests(): void {
  const includeWaiting = (): void =>
    include(waiting().map(({ solution }) => ({ ...solution, moves: solution.moves.split(" ").length })));
  outbox.watch(includeWaiting);
  includeWaiting();
  if (!isStudent) return;
  // Without the server, the table shows what this tab remembers.
  const includeSaved = async (): Promise<void> =>
    include((await api<PuzzleBests>("GET", "/puzzles/tower/bests").catch(() => ({ bests: [] }))).bests);
  onReturn(includeSaved);
  void includeSaved();
}

function include(results: Best[]): void {
  for (const best of results) if (isBetter(best, bests.get(best.size))) bests.set(best.size, best);
  tabStore.set(KEY, [...bests.values()]);
  tables.forEach(drawTable);
}

function whereKept(): string {
  if (isStudent) return waiting().length ? "Not saved yet." : "Your teacher can see these.";
  if (accountKey && !personId) return "They wait on this computer, and are saved once you are in a class.";
  return `Your results last until you close this tab.${personId ? "" : " Sign in to keep them."}`;
}

export function mountBests(root: HTMLElement): void {
  root.setAttribute("aria-label", "Your best results");
  tables.push(root);
  drawTable(root);
}

function drawTable(root: HTMLElement): void {
  const sizes = upTo(MAX_DISKS);
  const headings = sizes.map((size) => el("th", { scope: "col" }, size));
  const head = el("tr", {}, el("th", { scope: "row" }, "Disks"), ...headings);
  const cells = sizes.map((size) => drawCell(bests.get(size)));
  const results = el("tr", {}, el("th", { scope: "row" }, "Your best"), ...cells);
  const key = smallPrint(`✓ means the fewest moves, with no help. ${whereKept()}`);
  fill(root, el("table", { class: "tower-bests" }, el("tbody", {}, head, results)), key);
}

function drawCell(best: Best | undefined): HTMLTableCellElement {
  if (!best) return el("td", { class: "muted" }, "–");
  const isPerfect = !best.helped && BigInt(best.moves) === fewestMoves(best.size);
  const remark = isPerfect ? "✓" : best.helped ? "help" : "";
  return el("td", { class: isPerfect && "good" }, best.moves, " ", el("small", {}, remark));
}
