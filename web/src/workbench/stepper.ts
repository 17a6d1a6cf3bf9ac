// Walks through a recorded run, forwards and backwards.

import type { Run, Step, Variable } from "../api-types";
import { button, type Child, el, fill, row, scrubber, setEnabled } from "../dom";
import { endOfRun, outputSoFar, type RunContext } from "./console";
import { Paper } from "./turtle/paper";

/** Opens at step number `first`, counted from 0. The run must have at least one step. */
export function stepper(run: Run, context: RunContext, first: number, close: () => void): HTMLElement {
  const steps = run.trace?.steps ?? [];
  const last = steps.length - 1;
  // A run that is waiting for an answer has more steps to come.
  const outOf = run.end.kind === "needs_input" ? "" : ` of ${steps.length}`;
  // A test ends on the line that gave its answer.
  const isOver = run.end.kind === "finished" && !run.trace?.cut && !(run.test && steps[last]?.returned);
  const slider = scrubber("Step", last);
  const back = button("Back", () => show(slider.valueAsNumber - 1));
  const next = button("Next", () => show(slider.valueAsNumber + 1), { class: "button primary", "data-focus": true });
  const status = el("p", { role: "status" });
  const state = el("div", { class: "stack tight" });
  const paper = run.drawing.length > 0 ? new Paper(run.drawing) : null;

  function show(index: number): void {
    const step = steps[index];
    if (!step) return;
    const atEnd = index === last;
    slider.value = String(index);
    slider.setAttribute("aria-valuetext", `${index + 1}${outOf}`);
    setEnabled(back, index > 0);
    setEnabled(next, !atEnd);
    fill(status, el("strong", {}, `Step ${index + 1}${outOf}. `), atEnd ? ending(run, step) : doing(step, context));
    if (atEnd && run.end.kind === "failed") context.editor.mark(run.end);
    else context.editor.mark(atEnd && isOver ? null : step, "current");
    paper?.show(run.drawing.filter((mark) => atEnd || mark.step <= index).length);
    const before = steps[index - 1];
    const sameCall = before?.depth === step.depth && before.function === step.function;
    fill(
      state,
      step.function !== null && variables(inside(step), step.locals, sameCall ? before.locals : []),
      variables(step.function === null ? "Variables" : "Outside the function", step.globals, before?.globals ?? []),
      ...(atEnd ? endOfRun(run, context) : [outputSoFar(run.output, step.printed)]),
    );
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  show(Math.min(first, last));
  return el(
    "div",
    { class: "stepper stack tight", role: "group", "aria-label": "Stepper" },
    row(back, next, slider, button("Close", close, { class: "button quiet" })),
    status,
    paper && el("div", { class: "turtles" }, paper.canvas),
    state,
  );
}

function doing(step: Step, context: RunContext): string {
  if (step.returned !== null) return givesBack(step);
  return context.language === "blocks" ? "The marked block runs next." : `Line ${step.line} runs next.`;
}

function givesBack(step: Step): string {
  return `${step.function ?? "The function"} gives back ${step.returned}.`;
}

function ending({ end, trace, test }: Run, last: Step): string {
  const advice = test ? "" : " Try a smaller number, or press Run.";
  if (trace?.cut) return `The stepper can't follow any more steps than this.${advice}`;
  if (end.kind === "needs_input") return "The program is waiting for your answer.";
  if (end.kind === "failed") return "The program stopped here.";
  return test && last.returned !== null ? givesBack(last) : "The program has finished.";
}

function inside(step: Step): string {
  return step.depth > 1 ? `Inside ${step.function}, ${step.depth} calls deep` : `Inside ${step.function}`;
}

function variables(title: string, now: Variable[], before: Variable[]): Child {
  if (!now.length) return null;
  const box = ({ name, value }: Variable): HTMLElement => {
    const changed = !before.some((earlier) => earlier.name === name && earlier.value === value);
    return el(
      "div",
      { class: changed ? "variable changed" : "variable" },
      el("dt", {}, name),
      el("dd", {}, value, changed && el("span", { class: "visually-hidden" }, " (just changed)")),
    );
  };
  return el("div", {}, el("p", { class: "eyebrow" }, title), el("dl", { class: "variables" }, ...now.map(box)));
}
