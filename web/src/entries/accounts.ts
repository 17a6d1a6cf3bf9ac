// The account and administration pages.

import { watchForms } from "../classroom/forms";
import { ignoreDoubleClicks } from "../dom";

function showLocalTimes(): void {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  }
}

showLocalTimes();
watchForms(showLocalTimes);
ignoreDoubleClicks();
addEventListener("click", ({ target }) => (target as Element).closest<HTMLInputElement>(".to-copy")?.select());

// A page that reports on something just done names the address that a reload should show.
history.replaceState(null, "", document.querySelector<HTMLElement>("[data-page]")?.dataset.page);
