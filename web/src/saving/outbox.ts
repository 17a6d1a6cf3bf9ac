// Work that the server does not have yet. It stays on this computer until its owner has sent it.
//
// All tabs share the outbox, and storage has no locks. So an entry never changes: an edit adds a new
// one and removes the old. Any tab can then send an entry and remove it, without taking a newer one.

import { randomId } from "../api";
import type { PuzzleSolution } from "../api-types";
import { persistentStore, type Store, visitorStore } from "../storage";

/** Where a piece of work was done, to name it in a warning. */
export interface Origin {
  title: string;
  href: string;
}

export interface DraftWork {
  kind: "draft";
  /** The draft's route. */
  path: string;
  source: string;
  /** The revision that the editor last knew to be on the server. */
  base: number;
  /** Fingerprints of the texts that led from that revision to this one. Any of them may have been saved. */
  ancestors: number[];
  /** Shared by the entries of one run of edits. In a conflict, it is their id among the earlier drafts. */
  lineage: string;
}

export interface EarlierDraftWork {
  kind: "earlier-draft";
  path: string;
  source: string;
  historyId: string;
}

export interface TowerWork {
  kind: "tower";
  path: string;
  solution: Required<PuzzleSolution>;
}

export type Work = DraftWork | EarlierDraftWork | TowerWork;
export type Entry<Of extends Work = Work> = Of & { id: string; origin: Origin; madeAt: number };

const stored = persistentStore.within("outbox");
/** The entries that storage refused. They end with the page. */
const inMemory = new Map<string, Entry>();
const listeners: (() => void)[] = [];
let latest = 0;

export function add<Of extends Work>(work: Of, origin: Origin): Entry<Of> {
  latest = Math.max(Date.now(), latest + 1);
  const entry = { ...work, id: randomId(), origin, madeAt: latest };
  if (!stored.set(entry.id, entry)) inMemory.set(entry.id, entry);
  for (const listener of listeners) listener();
  return entry;
}

export function remove({ id }: Entry): void {
  stored.remove(id);
  inMemory.delete(id);
  for (const listener of listeners) listener();
}

const entriesIn = (store: Store): Entry[] => store.keys().flatMap((id) => store.get<Entry>(id) ?? []);
const oldestFirst = (a: Entry, b: Entry): number => a.madeAt - b.madeAt;

export function entries(): Entry[] {
  return [...entriesIn(stored), ...inMemory.values()].sort(oldestFirst);
}

/** Empties the outbox that this tab had before signing in, and moves the wanted entries to this one. */
export function takeFromVisitor(isWanted: (entry: Entry) => boolean): void {
  const theirs = visitorStore.within("outbox");
  for (const entry of entriesIn(theirs).sort(oldestFirst)) {
    if (isWanted(entry)) add(entry, entry.origin);
    theirs.remove(entry.id);
  }
}

export function entriesOf<Kind extends Work["kind"]>(kind: Kind, path: string): Entry<Work & { kind: Kind }>[] {
  return entries().filter((entry): entry is Entry<Work & { kind: Kind }> => entry.kind === kind && entry.path === path);
}

export function outlivesPage({ id }: Entry): boolean {
  return !inMemory.has(id);
}

/** Calls `listener` after every change, by this tab or another. */
export function watch(listener: () => void): void {
  listeners.push(listener);
  stored.watch(listener);
}

export function watchOtherTabs(listener: () => void): void {
  stored.watch(listener);
}
