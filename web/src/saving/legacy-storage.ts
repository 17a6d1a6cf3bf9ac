// Moves work that is stored in the old format, without revisions, into the outbox.

import { randomId } from "../api";
import { persistentStore, tabStore } from "../storage";
import type { DraftSetup } from "./draft";
import type { Origin } from "./outbox";
import * as outbox from "./outbox";
import { sendSoon } from "./sender";

export function upgradeStorage(): void {
  const drafts = persistentStore.within("draft");
  for (const slug of drafts.keys()) {
    const source = drafts.get<{ source: string }>(slug)?.source ?? "";
    addDraft(`/exercises/${slug}/draft`, source, { title: slug, href: `/exercises/${slug}` });
    drafts.remove(slug);
  }

  const bests = persistentStore.get<{ size: number; helped: boolean; unsent?: string }[]>("tower-bests");
  if (!bests) return;
  for (const { size, helped, unsent: moves } of bests) {
    const origin = { title: "A tower", href: "/" };
    if (moves)
      outbox.add({ kind: "tower", path: "/puzzles/tower/solutions", solution: { size, moves, helped } }, origin);
  }
  tabStore.set("tower-bests", bests);
  persistentStore.remove("tower-bests");
}

/** The old format names a cell by its position, which only the lesson's page can turn into a route. */
export function upgradeCell(name: string, { path, origin, starter }: DraftSetup): void {
  const cells = persistentStore.within("cell");
  const changes = cells.get<{ of: string; source: string }>(name);
  if (!changes) return;
  if (changes.of === starter) addDraft(path, changes.source, origin);
  else outbox.add({ kind: "earlier-draft", path, source: changes.source, historyId: randomId() }, origin);
  cells.remove(name);
  sendSoon();
}

/** An old draft has no revision. With base 0, a draft on the server causes a conflict and is not overwritten. */
function addDraft(path: string, source: string, origin: Origin): void {
  outbox.add({ kind: "draft", path, source, base: 0, lineage: randomId(), step: 0 }, origin);
}
