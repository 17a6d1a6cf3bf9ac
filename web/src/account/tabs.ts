// Computers are shared. When a person signs out or is replaced, all of their tabs are cleared.

import { isStudent, personId } from "../api";
import { onReturn } from "../dom";
import { localRoot, sessionRoot } from "../storage";

const SIGNED_IN = "signed-in";

/** A student's school account, which is the same in all of their classes. */
const identityId = document.body.dataset.identity;

/** True while the tab is on its way to another page, after which nothing may be stored. */
export let isCleared = false;

export function followSignIn(): void {
  // Back must not bring up a page from memory, with the last child's name and code on it.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  const person = identityId ?? personId;
  if (identityId) stayInClass();
  if (!person || !localRoot.set(SIGNED_IN, person)) return;

  let isFollowing = true;
  const check = (): void => {
    const now = localRoot.get<string>(SIGNED_IN);
    if (!isFollowing || now === person) return;
    isFollowing = false;
    // A teacher who tries a new card in another tab must not lose the sheet, which cannot be shown again.
    if (now === null || isStudent) clearTab(location.pathname);
  };
  localRoot.watch(check);
  onReturn(check);
}

/** Two tabs may be in two classes. A link or a reload belongs to the class of the tab that is in use. */
function stayInClass(): void {
  const choose = (): void => {
    // biome-ignore lint/suspicious/noDocumentCookie: It has to be set before a click is followed.
    document.cookie = `pegboard-enrolment=${personId}; path=/; samesite=lax`;
  };
  onReturn(() => document.hidden || choose());
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, choose, true);
}

/** Clears this tab and, through storage, the person's others. Their outbox stays. */
export function clearAllTabs(next: string): void {
  localRoot.remove(SIGNED_IN);
  clearTab(next);
}

function clearTab(next: string): void {
  isCleared = true;
  for (const key of sessionRoot.keys()) sessionRoot.remove(key);
  // The next page may be slow to come, or never come.
  document.body.style.display = "none";
  location.replace(next);
}
