// The words for verdicts and scores.

import { el } from "../dom";
import type { Verdict } from "../workbench/types";

export const HEADLINES: Record<Verdict, string> = {
  passed: "Solved!",
  wrong_answer: "Not right yet",
  syntax_error: "It can't start yet",
  runtime_error: "It stopped with an error",
  too_slow: "Too slow",
  out_of_memory: "It ran out of memory",
  too_much_output: "It printed too much",
};

/** Never rounds up to 100 for an answer that did not pass. */
export function percent(score: number): string {
  return `${score < 1 ? Math.min(99, Math.round(score * 100)) : 100}%`;
}

export function tick(passed: boolean): HTMLElement {
  const label = passed ? "Passed" : "Not passed";
  return el("span", { class: `tick ${passed ? "good" : "bad"}`, role: "img", "aria-label": label }, passed ? "✓" : "✕");
}
