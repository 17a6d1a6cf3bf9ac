// Checks a reader's guess at a question in a lesson, and opens the answer when it is right.

import { find } from "../dom";
import { judge } from "./guess";

export function mountGuess(form: HTMLFormElement): void {
  const guess = find<HTMLInputElement>("input", form);
  const reply = find<HTMLOutputElement>("output", form);
  guess.addEventListener("input", () => reply.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [answer = "", ...synonyms] = form.dataset.expected?.split("\n") ?? [];
    const result = judge(guess.value, answer, synonyms);
    reply.className = result === "right" ? "good" : result === "wrong" ? "warn" : "info";
    reply.textContent = form.dataset[result] ?? "";
    if (result === "right") form.parentElement?.querySelector("details")?.toggleAttribute("open", true);
  });
}
