// Checks a reader's guess at a question in a lesson, and opens the answer when it is right.

import { find } from "../dom";
import { judge } from "./guess";

export function mountGuess(form: HTMLFormElement): void {
  const guess = find<HTMLInputElement>("input", form);
  const reply = find<HTMLOutputElement>("output", form);
  guess.addEventListener("input", () => reply.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const ruling = judge(guess.value, form.dataset.expected ?? "");
    reply.className = ruling === "right" ? "good" : ruling === "wrong" ? "warn" : "info";
    reply.textContent = form.dataset[ruling] ?? "";
    if (ruling === "right") form.parentElement?.querySelector("details")?.toggleAttribute("open", true);
  });
}
