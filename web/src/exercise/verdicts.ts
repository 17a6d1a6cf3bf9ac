// The words for verdicts.

import type { Presentation, Report, Verdict, Worth } from "../api-types";
import { el } from "../dom";
import { counted } from "../format";
import { isQuestion } from "../workbench/editor";

const HEADLINES: Record<Verdict, string> = {
  passed: "Solved!",
  wrong_answer: "Not right yet",
  syntax_error: "It can't start yet",
  runtime_error: "It stopped with an error",
  too_slow: "It did not finish",
  out_of_memory: "It ran out of memory",
  too_much_output: "It printed too much",
};

export function outcomeOf({ verdict, untested, practice }: Pick<Report, "verdict" | "untested" | "practice">): string {
  if (untested) return "Handed in";
  return practice && verdict === "passed" ? "Right!" : HEADLINES[verdict];
}

export function headline(report: Report): string {
  if (report.verdict !== "too_slow") return outcomeOf(report);
  return report.endless ? "A loop did not finish" : "Too slow";
}

export function tick(passed: boolean): HTMLElement {
  const label = passed ? "Passed" : "Not passed";
  return el("span", { class: `tick ${passed ? "good" : "bad"}`, role: "img", "aria-label": label }, passed ? "✓" : "✕");
}

/** The words on the button that sends an attempt. */
export function mainLabel({ kind }: Presentation, { is_untested }: Worth, isBusy = false): string {
  if (is_untested) return isBusy ? "Sending…" : "Hand in";
  if (isQuestion(kind)) return isBusy ? "Checking…" : "Check";
  return isBusy ? "Testing…" : "Test";
}

/** As in "2.5 of 4 points". It rounds as the server does: part of the score is never none of them, or all. */
export function pointsOf(score: number, points: number): string {
  const hundredths = Math.round(score * points * 100);
  const earned = score > 0 && score < 1 ? Math.min(Math.max(hundredths, 1), points * 100 - 1) : hundredths;
  return `${earned / 100} of ${counted(points, "point")}`;
}
