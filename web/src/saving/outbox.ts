// Work that the server does not have yet. It stays on this computer until its owner has sent it.
//
// All tabs share the outbox, and storage has no locks. So an entry never changes: an edit adds a new
// one and removes the old. Any tab can then send an entry and remove it, without taking a newer one.

import { accountKey, personId, randomId } from "../api";
import type { MarkingChange, PuzzleSolution } from "../api-types";
import { localRoot, persistentStore, type Store } from "../storage";

/** Where a piece of work was done, to name it in a warning. */
export interface Origin {
  title: string;
  href: string;
}

/** Names one edit, on any computer. */
export interface Edit {
  /** A random id that all the edits between one save and the next share. */
  lineage: string;
  /** The edit's number within its lineage. */
  step: number;
}

export interface DraftWork extends Edit {
  kind: "draft";
  /** The draft's route. */
  path: string;
  source: string;
  /** The revision that the editor last knew to be on the server. */
  base: number;
}

export interface EarlierDraftWork {
  kind: "earlier-draft";
  path: string;
  source: string;
  /** The lineage of the edit that made the text, or else an id of its own. */
  historyId: string;
  step?: number;
}

export interface TowerWork {
  kind: "tower";
  path: string;
  solution: Required<PuzzleSolution>;
}

/** A teacher's points or comment. */
export interface MarkingWork {
  kind: "marking";
  path: string;
  change: MarkingChange;
}

export type Work = DraftWork | EarlierDraftWork | TowerWork | MarkingWork;
export type Entry<Of extends Work = Work> = Of & {
  id: string;
  origin: Origin;
  madeAt: number;
  /** The student's school account. Pages of the account's other classes send this entry too. */
  account: string | null;
  /** For an entry of another class, the student's id there. */
  person?: string;
};

const stored = persistentStore.within("outbox");
const outboxOf = (person: string): Store => localRoot.within(person).within("outbox");
/** The entries that storage refused. They are lost when the page closes. */
const inMemory = new Map<string, Entry>();
const listeners: (() => void)[] = [];
let latest = 0;

export function add<Of extends Work>(work: Of, origin: Origin): Entry<Of> {
  latest = Math.max(Date.now(), latest + 1);
  const entry = { ...work, id: randomId(), origin, madeAt: latest, account: accountKey };
  if (!stored.set(entry.id, entry)) inMemory.set(entry.id, entry);
  for (const listener of listeners) listener();
  return entry;
}

export function remove({ id, person }: Entry): void {
  (person ? outboxOf(person) : stored).remove(id);
  inMemory.delete(id);
  for (const listener of listeners) listener();
}

/** `step` defaults to 0, because an entry stored by an earlier release has none. */
function entriesIn(store: Store): Entry[] {
  return store
    .keys()
    .flatMap((id) => store.get<Entry>(id) ?? [])
    .map((entry) => ({ step: 0, ...entry }));
}

const oldestFirst = (a: Entry, b: Entry): number => a.madeAt - b.madeAt;

const inThisClass = (): Entry[] => [...entriesIn(stored), ...inMemory.values()].sort(oldestFirst);

function inOtherClasses(): Entry[] {
  if (!personId || !accountKey) return [];
  const owners = new Set(localRoot.keys().map((key) => key.split(":")[0] ?? ""));
  const others = [...owners].filter((person) => person !== personId && person !== accountKey);
  const all = others.flatMap((person) => entriesIn(outboxOf(person)).map((entry) => ({ ...entry, person })));
  return all.filter(({ account }) => account === accountKey).sort(oldestFirst);
}

export function entries(): Entry[] {
  return [...inThisClass(), ...inOtherClasses()];
}

/** Empties the outbox in another store, and moves the wanted entries to this one. */
export function takeFrom(store: Store, isWanted: (entry: Entry) => boolean): void {
  const theirs = store.within("outbox");
  for (const entry of entriesIn(theirs).sort(oldestFirst)) {
    if (isWanted(entry)) add(entry, entry.origin);
    theirs.remove(entry.id);
  }
}

export function entriesOf<Kind extends Work["kind"]>(kind: Kind, path: string): Entry<Work & { kind: Kind }>[] {
  return inThisClass().filter(
    (entry): entry is Entry<Work & { kind: Kind }> => entry.kind === kind && entry.path === path,
  );
}

export function has({ id, person }: Entry): boolean {
  return inMemory.has(id) || (person ? outboxOf(person) : stored).get(id) !== null;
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
