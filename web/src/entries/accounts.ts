// Conveniences for the account and administration pages, which also work without them.

import { ignoreDoubleClicks } from "../dom";

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

ignoreDoubleClicks();

for (const form of document.querySelectorAll<HTMLFormElement>("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

document.querySelector<HTMLInputElement>(".shown-once")?.select();
for (const field of document.querySelectorAll<HTMLInputElement>(".shown-once, .to-copy")) {
  field.addEventListener("click", () => field.select());
}

// Reloading the answer to a form would otherwise make a second link or token.
history.replaceState(null, "", document.querySelector<HTMLElement>("[data-page]")?.dataset.page);
