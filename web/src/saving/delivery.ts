// The requests that hand one piece of work to the server. Each is idempotent.

import { ApiError, api } from "../api";
import type { Draft, DraftChange, DraftHistory, EarlierDraft, OwnDraft } from "../api-types";
import { fingerprint } from "./fingerprint";
import type { DraftWork, Work } from "./outbox";

export type Delivery =
  /** The server has it, and there is nothing more to do. */
  | { state: "delivered" }
  | { state: "saved"; revision: number }
  /** The server has another text. Ours is now among the earlier drafts, until the student chooses. */
  | { state: "conflict"; theirs: Draft };

/** Browsers let a request outlive its page only up to 64 KiB, and JSON can take several bytes a character. */
const KEEPALIVE_CHARACTERS = 10_000;

/** This page's latest save of each draft. */
const lastSaves = new Map<string, { text: number; revision: number }>();

export async function readDraft(path: string): Promise<Draft | null> {
  return (await api<OwnDraft>("GET", path)).draft ?? null;
}

export async function readHistory(path: string): Promise<EarlierDraft[]> {
  return (await api<DraftHistory>("GET", `${path}/history`)).drafts;
}

export async function deliver(work: Work): Promise<Delivery> {
  if (work.kind === "draft") return saveDraft(rebased(work));
  if (work.kind === "tower") await api("POST", work.path, work.solution, { keepalive: true });
  else await put(`${work.path}/history/${work.historyId}`, { source: work.source });
  return { state: "delivered" };
}

/** An edit made while a save was in flight takes that save as its base revision. */
function rebased(work: DraftWork): DraftWork {
  const last = lastSaves.get(work.path);
  return last && last.revision > work.base && work.ancestors.includes(last.text)
    ? { ...work, base: last.revision }
    : work;
}

async function saveDraft(work: DraftWork): Promise<Delivery> {
  const { path, source, base } = work;
  try {
    await put(path, { source, base });
    lastSaves.set(path, { text: fingerprint(source), revision: base + 1 });
    return { state: "saved", revision: base + 1 };
  } catch (error) {
    const theirs = error instanceof ApiError && error.status === 409 && (await readDraft(path));
    if (!theirs || theirs.revision === base) throw error;
    return reconcile(work, theirs);
  }
}

/** A refused save is no conflict if the server's text is our own, from a save whose answer never came. */
async function reconcile(work: DraftWork, theirs: Draft): Promise<Delivery> {
  const { path, source, lineage } = work;
  if (theirs.source === source) return { state: "saved", revision: theirs.revision };
  if (work.ancestors.includes(fingerprint(theirs.source))) return saveDraft({ ...work, base: theirs.revision });
  // Nor is it a conflict if this text is already an earlier draft: the student has edited it further elsewhere.
  const history = await readHistory(path);
  if (history.some((earlier) => earlier.source === source && earlier.id !== lineage)) return { state: "delivered" };
  await put(`${path}/history/${lineage}`, { source });
  return { state: "conflict", theirs };
}

function put(path: string, body: DraftChange): Promise<void> {
  return api("PUT", path, body, { keepalive: body.source.length < KEEPALIVE_CHARACTERS });
}
