// The marking page's keys.

import { el } from "../dom";

export interface KeyActions {
  /** Returns false if the digit is to be typed into the row's field. */
  digit(digit: string): boolean;
  half(): void;
  fullMarks(): void;
  confirm(): void;
  step(by: number): void;
  stepRow(by: number): void;
  stepQuestion(by: number): void;
  back(): void;
  comment(): void;
  takeOut(): void;
  accept(): void;
}

const HELP = [
  ["0 to 9", "Give the row its points, and move on"],
  [".5", "After a digit, add half a point"],
  ["f", "Give full marks, and move on"],
  ["Enter", "Give the points that are offered, and move on"],
  ["← →", "The answer before or after"],
  ["↑ ↓", "Another row of the rubric"],
  ["Backspace", "Go back to the answer that you last saw"],
  ["[ ]", "The question before or after"],
  ["c", "Write a comment, or just start typing it. ↓ picks an earlier one, and Enter adds it"],
  ["t", "Take this student out of the group, or put them back"],
  ["a", "Accept this answer to a short or predict question"],
];

export function keyHelp(): HTMLElement {
  const rows = HELP.flatMap(([keys, does]) => [el("dt", {}, el("kbd", {}, keys)), el("dd", {}, does)]);
  return el("details", { class: "small key-help" }, el("summary", {}, "Keys"), el("dl", { class: "keys" }, ...rows));
}

export function watchKeys(actions: KeyActions): void {
  const keys: Record<string, () => void> = {
    f: actions.fullMarks,
    enter: actions.confirm,
    arrowleft: () => actions.step(-1),
    arrowright: () => actions.step(1),
    arrowup: () => actions.stepRow(-1),
    arrowdown: () => actions.stepRow(1),
    "[": () => actions.stepQuestion(-1),
    "]": () => actions.stepQuestion(1),
    backspace: actions.back,
    c: actions.comment,
    t: actions.takeOut,
    a: actions.accept,
  };
  let previous = "";
  document.addEventListener("keydown", (event) => {
    const [target, key] = [event.target as HTMLElement, event.key.toLowerCase()];
    // On some keyboards a bracket needs AltGr, which is reported as Ctrl and Alt.
    const hasModifier = event.metaKey || event.ctrlKey !== event.altKey;
    const isTaken = target.closest("input:not([type=checkbox]), textarea, select, form, dialog, header, nav");
    if (event.defaultPrevented || hasModifier || isTaken) return;
    if (key === "enter" && target.closest("a, button, summary")) return;
    if (key.startsWith("arrow") && target.closest("pre, .table-scroll")) return;
    // A key that is held down must not mark one answer after another.
    // eslint-disable-next-line baseline/use-baseline -- Only on-screen keyboards lack it.
    if (event.repeat && !key.startsWith("arrow")) return;
    const isPoint = /^\d$/.test(previous) && [".", ","].includes(key);
    const endsHalf = [".", ","].includes(previous) && /^\d$/.test(key);
    previous = endsHalf ? "" : key;
    if (isPoint) actions.half();
    // Somebody who starts typing a sentence means it as a comment, and not as a row of commands.
    else if (/^\p{L}$/u.test(key) && (event.shiftKey || !(key in keys))) actions.comment();
    else if (endsHalf || (/^\d$/.test(key) ? actions.digit(key) : key in keys)) {
      event.preventDefault();
      keys[key]?.();
    }
  });
}
