// Shows what went wrong: a plain message, buttons to go to the line or repair it, and Python's own traceback.

import type { Explanation } from "../api-types";
import { button, type Child, el, figure, fill, row, smallButton } from "../dom";
import type { Editor } from "./editor";
import { followLine } from "./follow-line";

/** Text in `backticks` is set as code. */
export function withCode(sentence: string): Child[] {
  return sentence.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

/** `source` is the program that the explanation is about. The editor may have moved on since. */
export function explain(explanation: Explanation, editor: Editor, source: string): HTMLElement {
  const { message, line, block, traceback, repair } = explanation;
  const goTo = block
    ? smallButton("Show me the block", () => editor.goTo(explanation))
    : typeof line === "number" && lineButton(line, editor, source);
  return el(
    "div",
    { class: "explanation stack tight" },
    el("p", { class: "written" }, ...withCode(message)),
    (goTo || repair) && row(repair && repairButton(repair, editor, source), goTo),
    traceback ? labelledText("Python says", traceback) : null,
  );
}

export function labelledText(label: string, text: string): HTMLElement {
  return figure(label, el("pre", { tabindex: 0 }, text), "printed");
}

function lineButton(line: number, editor: Editor, source: string): HTMLElement {
  const now = (): number => followLine(line, source, editor.source());
  const press = smallButton("", () => editor.goTo({ line: now() }));
  const draw = (): void => fill(press, `Go to line ${line}`, now() !== line && ` (now line ${now()})`);
  editor.watch(press, draw);
  return press;
}

function repairButton(repair: { label: string; source: string }, editor: Editor, broken: string): HTMLElement {
  const said = el("span", { role: "status" });
  let repaired: string | null = null;
  const press = button(repair.label, swap, { class: "button small primary" });

  function swap(): void {
    const isUndo = editor.source() === repaired;
    editor.replace(isUndo ? broken : repair.source);
    if (!isUndo) repaired = editor.source();
    draw();
  }

  function draw(): void {
    const isRepaired = editor.source() === repaired;
    // Repair and undo both replace the whole program, so the button is hidden once the student has typed.
    press.hidden = !isRepaired && editor.source() !== broken;
    press.classList.toggle("primary", !isRepaired);
    fill(press, isRepaired ? "Undo the repair" : repair.label);
    fill(said, isRepaired && "Repaired. Now try it again.");
  }

  editor.watch(press, draw);
  return el("span", { class: "row" }, press, said);
}
