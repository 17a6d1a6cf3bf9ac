// Signing out loses no work, and leaves none behind on a shared computer.

import { el, find } from "./dom";
import { sendKeptDrafts } from "./exercise/kept-draft";
import { forgetEverything } from "./storage";

const LAST_SAVE_MS = 3000;

export function watchSignOut(): void {
  const form = document.querySelector<HTMLFormElement>("#sign-out");
  const failure = el(
    "p",
    { class: "notice bad", role: "alert" },
    "You are still signed in, because Pegboard can't be reached. Check the Wi-Fi and try again.",
  );
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    await Promise.race([sendKeptDrafts(), new Promise((resolve) => setTimeout(resolve, LAST_SAVE_MS))]);
    // Until the server has ended the sign-in, the browser's copy may be the only one.
    const answer = await fetch(form.action, { method: "POST" }).catch(() => null);
    if (!answer?.redirected) return find("main").prepend(failure);
    forgetEverything();
    location.replace(answer.url);
  });
  // Back must not bring up a page from memory, with the last child's name and code on it.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
