// The words for verdicts.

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

export function tick(passed: boolean): HTMLElement {
  const label = passed ? "Passed" : "Not passed";
  return el("span", { class: `tick ${passed ? "good" : "bad"}`, role: "img", "aria-label": label }, passed ? "✓" : "✕");
}
