// The requests that hand one piece of work to the server. Each is idempotent.

import { ApiError, api } from "../api";
import type { Draft, DraftChange, DraftHistory, EarlierDraft, NewEarlierDraft, OwnDraft } from "../api-types";
import { type DraftWork, type Edit, type Entry, entries } from "./outbox";

export type Delivery =
  /** The server has it, and there is nothing more to do. */
  | { state: "delivered" }
  | { state: "saved"; revision: number }
  /** The server has a different text. This one is stored as an unsettled earlier draft until the student chooses. */
  | { state: "conflict"; theirs: Draft };

/** Browsers let a request outlive its page only up to 64 KiB, and JSON can take several bytes a character. */
const KEEPALIVE_CHARACTERS = 10_000;

/** The revision that this page last saved in each lineage. */
const lastSaves = new Map<string, number>();

/** The edit that a draft was saved from, if a page saved it. */
export function editOf(draft: Draft | null): Edit | null {
  const [lineage, step] = draft?.edit?.split("x") ?? [];
  return lineage && Number.isInteger(Number(step)) ? { lineage, step: Number(step) } : null;
}

export function readDraft(path: string, person?: string): Promise<OwnDraft> {
  return api("GET", path, undefined, { person });
}

export async function readHistory(path: string, person?: string): Promise<EarlierDraft[]> {
  return (await api<DraftHistory>("GET", `${path}/history`, undefined, { person })).drafts;
}

export async function deliver(work: Entry): Promise<Delivery> {
  // An edit that was made while a save was on its way takes that save as its base.
  if (work.kind === "draft") return saveDraft(work, Math.max(work.base, lastSaves.get(work.lineage) ?? 0));
  if (work.kind === "tower") await api("POST", work.path, work.solution, { keepalive: true, person: work.person });
  else if (work.kind === "marking") await api("POST", work.path, work.change);
  else await put(work, `/history/${work.historyId}`, { source: work.source, step: work.step });
  return { state: "delivered" };
}

async function saveDraft(work: Entry<DraftWork>, base: number): Promise<Delivery> {
  try {
    await put(work, "", { source: work.source, base, edit: `${work.lineage}x${work.step}` });
    lastSaves.set(work.lineage, base + 1);
    return { state: "saved", revision: base + 1 };
  } catch (error) {
    const theirs = error instanceof ApiError && error.status === 409 && (await readDraft(work.path, work.person)).draft;
    if (!theirs || theirs.revision === base) throw error;
    return reconcile(work, theirs);
  }
}

/** Handles a save that got 409. That is no conflict if the cause is an earlier save of ours whose response was lost. */
async function reconcile(work: Entry<DraftWork>, theirs: Draft): Promise<Delivery> {
  const { source, lineage, step } = work;
  const saved = editOf(theirs);
  const savedStep = saved?.lineage === lineage ? saved.step : null;
  if (savedStep === step && theirs.source === source) return { state: "saved", revision: theirs.revision };
  const isNewer = (other: Entry): boolean => other.kind === "draft" && other.lineage === lineage && other.step > step;
  if ((savedStep !== null && savedStep > step) || entries().some(isNewer)) return { state: "delivered" };
  // Even an identical text is saved again, so that another computer's unsent edits cannot replace it unasked.
  if ((savedStep !== null && savedStep < step) || theirs.source === source) return saveDraft(work, theirs.revision);
  // Elsewhere, the student has carried on from this very edit, or has been asked about it.
  const isSeen = (earlier: EarlierDraft): boolean =>
    earlier.id === lineage && earlier.step >= step && !earlier.unsettled;
  if ((await readHistory(work.path, work.person)).some(isSeen)) return { state: "delivered" };
  await put(work, `/history/${lineage}`, { source, step, unsettled: true });
  return { state: "conflict", theirs };
}

function put({ path, person }: Entry, rest: string, body: DraftChange | NewEarlierDraft): Promise<void> {
  return api("PUT", path + rest, body, { keepalive: body.source.length < KEEPALIVE_CHARACTERS, person });
}
