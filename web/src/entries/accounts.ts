// Conveniences for the account and administration pages, which also work without them.

import { find } from "../dom";

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

// A second click would make a second link or token, or be refused because of the first.
addEventListener(
  "click",
  (event) => event.detail > 1 && event.target instanceof HTMLButtonElement && event.preventDefault(),
);

for (const form of document.querySelectorAll<HTMLFormElement>("form[data-confirm]")) {
  form.addEventListener("submit", (event) => {
    if (!confirm(form.dataset.confirm)) event.preventDefault();
  });
}

for (const secret of document.querySelectorAll<HTMLInputElement>(".shown-once")) {
  secret.select();
  secret.addEventListener("click", () => secret.select());
}

// Reloading the answer to a form would otherwise make a second link or token.
history.replaceState(null, "", find("[data-page]").dataset.page);
