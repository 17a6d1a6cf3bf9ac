// The words for verdicts and scores.

import type { Report, Verdict } from "../api-types";
import { el } from "../dom";

export const HEADLINES: Record<Verdict, string> = {
  passed: "Solved!",
  wrong_answer: "Not right yet",
  syntax_error: "It can't start yet",
  runtime_error: "It stopped with an error",
  too_slow: "It did not finish",
  out_of_memory: "It ran out of memory",
  too_much_output: "It printed too much",
};

export function headline({ verdict, endless }: Report): string {
  if (verdict !== "too_slow") return HEADLINES[verdict];
  return endless ? "A loop did not finish" : "Too slow";
}

/** Rounds as `server/src/score.rs` does, so that a student sees the number that their teacher sees. */
export function percent(score: number): string {
  const hundredths = Math.round(score * 10_000);
  return `${(score > 0 && score < 1 ? Math.min(9999, Math.max(1, hundredths)) : hundredths) / 100}%`;
}

export function tick(passed: boolean): HTMLElement {
  const label = passed ? "Passed" : "Not passed";
  return el("span", { class: `tick ${passed ? "good" : "bad"}`, role: "img", "aria-label": label }, passed ? "✓" : "✕");
}
