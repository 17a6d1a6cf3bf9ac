// Sends the outbox from whichever page its owner has open, and retries until it is empty.

import { isCleared } from "../account/tabs";
import { type ApiError, personId } from "../api";
import { onReturn } from "../dom";
import { type Delivery, deliver } from "./delivery";
import type { Entry } from "./outbox";
import * as outbox from "./outbox";

export type Outcome = Delivery | { state: "failed"; error: ApiError };

/** Typing starts at most one save in this time. */
const SEND_EVERY_MS = 1500;
const RETRY_MS = 4000;

/** How the latest try went, for the entries that are still waiting. */
const outcomes = new Map<string, Outcome>();
/** Entries of one kind for one route go one at a time, so that an older cannot overtake a newer. */
const queues = new Map<string, Promise<void>>();
const listeners: ((entry: Entry, outcome: Outcome) => void)[] = [];
let isScheduled = false;

export function startSending(): void {
  onReturn(sendAll);
  // The other tab may close before it has sent its entry.
  outbox.watchOtherTabs(() => sendSoon(RETRY_MS));
  document.addEventListener("visibilitychange", send);
  addEventListener("pagehide", send);
  addEventListener("beforeunload", (event) => {
    if (isCleared || unsaved().every(outbox.outlivesPage)) return;
    void send();
    event.preventDefault();
    // Before version 119, Chrome asks for confirmation only if this is set.
    event.returnValue = true;
  });
  void send();
}

export function onOutcome(listener: (entry: Entry, outcome: Outcome) => void): void {
  listeners.push(listener);
}

export const outcomeOf = ({ id }: Entry): Outcome | undefined => outcomes.get(id);

/** The entries of which this computer may have the only copy. */
export function unsaved(): Entry[] {
  return outbox.entries().filter((entry) => outcomeOf(entry)?.state !== "conflict");
}

/** Entries in conflict are always dropped, because the server has their text and asks about it on any computer. */
export function dropAtSignOut(unsavedWork: "keep" | "delete"): void {
  const kept = unsavedWork === "keep" ? unsaved().map(({ id }) => id) : [];
  for (const entry of outbox.entries()) if (!kept.includes(entry.id)) outbox.remove(entry);
}

export function sendSoon(ms: number = SEND_EVERY_MS): void {
  if (isScheduled) return;
  isScheduled = true;
  setTimeout(() => {
    isScheduled = false;
    void send();
  }, ms);
}

/** Sends the entries that are new, or whose last failure was temporary. */
export async function send(): Promise<void> {
  if (!personId || isCleared) return;
  await Promise.all(outbox.entries().filter(isDue).map(queueOf).map(start));
}

/** Sends every entry, even refused ones, since the sign-in or the server's draft may have changed. */
export async function sendAll(): Promise<void> {
  outcomes.clear();
  // A request that was already in flight may be older than the latest edit, so a second round may be needed.
  await Promise.all([send(), ...queues.values()]);
  if (outbox.entries().some((entry) => !outcomeOf(entry))) await send();
}

const canRetry = (outcome: Outcome): boolean => outcome.state === "failed" && outcome.error.isTemporary;

function isDue(entry: Entry): boolean {
  const outcome = outcomeOf(entry);
  return !outcome || canRetry(outcome);
}

const queueOf = ({ kind, path, person }: Entry): string => `${kind} ${path} ${person}`;

function start(queue: string): Promise<void> {
  const running = queues.get(queue) ?? drain(queue).finally(() => queues.delete(queue));
  queues.set(queue, running);
  return running;
}

async function drain(queue: string): Promise<void> {
  const due = (): Entry[] => outbox.entries().filter((entry) => queueOf(entry) === queue && isDue(entry));
  for (const entry of due()) {
    // Another tab may have sent it meanwhile.
    if (outbox.has(entry) && canRetry(await sendOne(entry))) return sendSoon(RETRY_MS);
  }
  if (due().length) sendSoon(due()[0]?.kind === "marking" ? 0 : SEND_EVERY_MS);
}

async function sendOne(entry: Entry): Promise<Outcome> {
  const outcome = await deliver(entry).catch((error: ApiError): Outcome => ({ state: "failed", error }));
  // A refused draft stays, because further editing may make it acceptable. So does marking, until its teacher has seen why.
  const stays = entry.kind === "draft" || entry.kind === "marking";
  const isRejected = outcome.state === "failed" && !stays && [413, 422].includes(outcome.error.status);
  if (outcome.state === "saved" || outcome.state === "delivered" || isRejected) {
    outcomes.delete(entry.id);
    outbox.remove(entry);
  } else {
    outcomes.set(entry.id, outcome);
  }
  for (const listener of listeners) listener(entry, outcome);
  return outcome;
}
