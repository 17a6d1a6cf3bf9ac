// Signing in brings a visitor back to the same place, with the same work.

import { isStudent, personId } from "../api";
import { el } from "../dom";
import * as outbox from "../saving/outbox";
import { tabStore, visitorStore } from "../storage";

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

/** Gives the work done in this tab before signing in to the person who has signed in. */
export function adoptVisitorsWork(): void {
  if (!personId) return;
  outbox.takeFromVisitor((entry) => isStudent || entry.kind !== "tower");
  const theirTab = visitorStore.within("tab");
  for (const key of theirTab.keys()) {
    tabStore.set(key, theirTab.get(key));
    theirTab.remove(key);
  }
}
