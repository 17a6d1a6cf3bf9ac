// The browser's copy of a draft that the server does not have yet.

import { api, whoId } from "../api";
import { forget, keep, keptKeys, recall } from "../storage";
import type { SavedDraft } from "./types";

const PREFIX = "draft:";
/** A save that was on its way can arrive after a later keystroke. Nobody changes computers this fast. */
const IN_FLIGHT_MS = 60_000;

export interface KeptDraft {
  source: string;
  /** By the server's clock, because school computers' clocks are often wrong. */
  editedAt: number;
}

export const keptDraft = (slug: string): KeptDraft | null => recall(PREFIX + slug);
export const keepDraft = (slug: string, draft: KeptDraft): boolean => keep(PREFIX + slug, draft);
export const forgetDraft = (slug: string): void => forget(PREFIX + slug);
export const draftPath = (slug: string): string => `/exercises/${slug}/draft`;

/** False when the student has since gone on at another computer. */
export function isNewer(kept: KeptDraft, saved: SavedDraft | null): boolean {
  return saved === null || kept.editedAt + IN_FLIGHT_MS > Date.parse(saved.saved_at);
}

/** Tries once to save every draft that is waiting in this browser. */
export async function sendKeptDrafts(): Promise<void> {
  if (!whoId) return;
  const slugs = keptKeys().flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  await Promise.allSettled(slugs.map(send));
}

async function send(slug: string): Promise<void> {
  const { draft } = await api<{ draft: SavedDraft | null }>("GET", draftPath(slug));
  const kept = keptDraft(slug);
  if (!kept || !isNewer(kept, draft)) return;
  await api("PUT", draftPath(slug), { source: kept.source });
  if (keptDraft(slug)?.source === kept.source) forgetDraft(slug);
}
