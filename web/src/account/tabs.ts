// Computers are shared. When a person has gone, none of their tabs goes on showing their name and work.

import { isStudent, whoId } from "../api";
import { onReturn } from "../dom";
import { everyonesComputer, everyonesTab } from "../storage";

const SIGNED_IN = "signed-in";

export function followSignIn(): void {
  // Back must not bring up a page from memory, with the last child's name and code on it.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  if (!whoId || !everyonesComputer.set(SIGNED_IN, whoId)) return;

  let isFollowing = true;
  const check = (): void => {
    const now = everyonesComputer.get<string>(SIGNED_IN);
    if (!isFollowing || now === whoId) return;
    isFollowing = false;
    // A teacher who tries a new card in another tab must not lose the sheet, which cannot be shown again.
    if (now === null || isStudent) clearTab(location.pathname);
  };
  everyonesComputer.watch(check);
  onReturn(check);
}

/** Clears this tab and, through storage, the person's others. Their outbox stays. */
export function clearAllTabs(next: string): void {
  everyonesComputer.remove(SIGNED_IN);
  clearTab(next);
}

function clearTab(next: string): void {
  for (const key of everyonesTab.keys()) everyonesTab.remove(key);
  // The next page may be slow to come, or never come.
  document.body.style.display = "none";
  location.replace(next);
}
