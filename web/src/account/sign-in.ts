// Signing in brings a visitor back to the same place, with the same work.

import { accountKey, isStudent, personId } from "../api";
import { el } from "../dom";
import * as outbox from "../saving/outbox";
import { localRoot, ownerId, type Store, sessionRoot, tabStore, visitorStore } from "../storage";

export function signInLink(text: string): HTMLElement {
  return el("a", { href: `/sign-in?next=${encodeURIComponent(location.pathname)}` }, text);
}

/** In a lesson or an exercise, adds the reader's position to a sign-in link when it is clicked. */
export function rememberPlace(): void {
  const page = document.querySelector("[data-place]");
  if (!page) return;
  let lastUsed: Element | null = null;
  const note = (event: Event): void => {
    if (!(event.target instanceof Element)) return;
    lastUsed = event.target.closest(".lesson > [id], #bench") ?? lastUsed;
    const link = event.target.closest<HTMLAnchorElement>("a[href^='/sign-in']");
    const next = location.pathname + (lastUsed ? `#${lastUsed.id}` : location.hash);
    if (link) link.search = new URLSearchParams({ next }).toString();
  };
  for (const kind of ["pointerdown", "focusin", "click"]) addEventListener(kind, note, true);
}

/** Moves in the work that was done in this tab before signing in, or with this account before it had a class. */
export function adoptEarlierWork(): void {
  if (ownerId) adopt(visitorStore, visitorStore);
  if (personId && accountKey) adopt(localRoot.within(accountKey), sessionRoot.within(accountKey));
}

function adopt(lasting: Store, inTab: Store): void {
  outbox.takeFrom(lasting, (entry) => isStudent || !personId || entry.kind !== "tower");
  const theirTab = inTab.within("tab");
  for (const key of theirTab.keys()) {
    tabStore.set(key, theirTab.get(key));
    theirTab.remove(key);
  }
}
