// Signing out leaves nothing behind on a shared computer.

import { forgetEverything } from "./storage";

export function watchSignOut(): void {
  document.querySelector("#sign-out")?.addEventListener("submit", forgetEverything);
}
