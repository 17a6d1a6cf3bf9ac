// Checks a reader's guess at a question in a lesson, and opens the answer when it is right.

import { find } from "../dom";
import { readWhole } from "../tower/numbers";

export function mountGuess(form: HTMLFormElement): void {
  const guess = find<HTMLInputElement>("input", form);
  const reply = find<HTMLOutputElement>("output", form);
  const { expected = "", right = "", wrong = "" } = form.dataset;
  guess.addEventListener("input", () => reply.replaceChildren());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const isRight = matches(guess.value, expected);
    reply.className = isRight ? "good" : "warn";
    reply.textContent = isRight ? right : wrong;
    if (isRight) form.parentElement?.querySelector("details")?.toggleAttribute("open", true);
  });
}

/** Case and spacing do not matter, nor do words round a number, as in `15 moves` or `disk 1`. */
function matches(guess: string, expected: string): boolean {
  const number = readWhole(expected);
  if (number !== null) return readWhole(guess.replace(/^[^\d−-]+|\D+$/g, "")) === number;
  const plain = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
  return plain(guess) === plain(expected);
}
