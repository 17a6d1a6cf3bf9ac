// Shows a run: what it printed and drew, the question it is waiting on, and how it ended.

import type { CaseResult, ChangedFile, Language, Output, Run } from "../api-types";
import { type Child, el, quietButton, smallPrint, VERBATIM } from "../dom";
import type { Editor } from "./editor";
import { explain } from "./explanation";
import { framePlayer } from "./frames";
import { rowsView } from "./rows";
import { turtlePlayer } from "./turtle/player";

export interface RunContext {
  language: Language;
  editor: Editor;
  /** The program as it was when the run began. */
  source: string;
  /** How much of the drawing was shown before the last answer, and is not played again. */
  marksSeen: number;
  /** Runs the program again, with one more line of input. Null is the end of the input. */
  answer(line: string | null): void;
}

const ESCAPE = "\x1b";
/** The codes that colour or clear a terminal, which a page would show as stray letters. */
const TERMINAL_CODES = new RegExp(`${ESCAPE}(c|\\[[\\d;?]*[A-Za-z])`, "g");

const NO_PRINT = "Finished. Nothing was printed: use print(…) to see a value.";
const NO_OUTPUT: Record<Language, string> = {
  python: NO_PRINT,
  parsons: NO_PRINT,
  blanks: NO_PRINT,
  blocks: "Finished. Nothing was said: use a “say” block to see a value.",
  sql: "Your SQL ran. It gave no result, and changed nothing.",
};

export function wholeRun(run: Run, context: RunContext): Child[] {
  return [run.drawing.length > 0 && turtlePlayer(run.drawing, context.marksSeen), ...endOfRun(run, context)];
}

/** Shows everything about a run except its drawing. */
export function endOfRun(run: Run, context: RunContext): Child[] {
  const { end, drawing, files, tables = [] } = run;
  const screen = outputScreen(run.output);
  if (run.output_cut) screen.append(remark("There was more output than fits here, so some is left out."));
  if (end.kind === "needs_input") screen.append(answerForm(end.prompt, context));
  const isEmpty = [run.output, drawing, files, tables].every((it) => !it.length);
  if (end.kind === "finished" && isEmpty && !run.trace?.cut && !run.test)
    screen.append(remark(NO_OUTPUT[context.language]));
  return [
    screen.hasChildNodes() && screen,
    end.kind === "failed" && el("div", { class: "notice bad" }, explain(end, context.editor, context.source)),
    ...tables.map((it) => rowsView(it.name ? `${it.name}, afterwards` : "Your result", it)),
    // The report shows the two pictures.
    run.test && !drawing.length && answers(run.test),
    ...files.map((file, index) => changedFile(file, index === 0)),
  ];
}

/** The student's answer to a test, beside the right one. */
export function answers({ expected, got, passed }: CaseResult, ...above: Child[]): HTMLElement {
  return el(
    "dl",
    { class: "case-facts" },
    ...above,
    fact("Right answer", expected, "good"),
    fact("Your answer", got, passed ? "good" : "bad"),
  );
}

export function fact(name: string, value: string, tone = ""): HTMLElement {
  return el("div", { class: `well ${tone}` }, el("dt", {}, name), el("dd", {}, value));
}

function changedFile({ name, text, cut }: ChangedFile, open: boolean): HTMLElement {
  if (text === null || text === undefined)
    return el("p", { class: "file" }, "Your program deleted ", el("code", {}, name));
  return el(
    "details",
    { class: "file", open },
    el("summary", {}, el("span", {}, "Your program wrote ", el("code", {}, name))),
    text === "" ? smallPrint("It is empty.") : el("pre", { tabindex: 0 }, text),
    cut && smallPrint("This is only its start."),
  );
}

/** The first `printed` characters of the output, for the stepper. */
export function outputSoFar(output: Output[], printed: number): Child {
  let left = printed;
  const parts: Output[] = [];
  for (const part of output) {
    if (left <= 0) break;
    if (part.kind === "frames") continue;
    const characters = [...part.text];
    parts.push({ kind: part.kind, text: characters.slice(0, left).join("") });
    left -= characters.length;
  }
  return parts.length > 0 && outputScreen(parts);
}

export function outputScreen(output: Output[]): HTMLElement {
  const parts = output.map((part) => {
    if (part.kind === "frames") return framePlayer(part);
    return part.kind === "typed"
      ? el("span", { class: "typed" }, `${part.text}\n`)
      : part.text.replace(TERMINAL_CODES, "");
  });
  return el("div", { class: "screen", role: "group", "aria-label": "Output", tabindex: 0 }, ...parts);
}

function remark(text: string): HTMLElement {
  return el("p", { class: "remark" }, text);
}

/** "No more input" is offered only if the program may be waiting for it: it has no prompt, or can catch `EOFError`. */
function answerForm(prompt: string, context: RunContext): HTMLElement {
  const box = el("input", {
    "aria-label": prompt.trim() || "Your answer",
    placeholder: "Type your answer",
    ...VERBATIM,
    autocorrect: "off",
    enterkeyhint: "send",
  });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    context.answer(box.value);
  };
  box.addEventListener("keydown", (event) => {
    if (!event.ctrlKey || event.key !== "d" || box.value) return;
    event.preventDefault();
    context.answer(null);
  });
  const end = quietButton("No more input", () => context.answer(null), { title: "Ctrl+D" });
  const mayAwaitEnd = !prompt || /\bEOFError\b|\bexcept\s*(Exception\b.*)?:/.test(context.source);
  const enter = el("button", { class: "button small primary" }, "Enter");
  return el("form", { class: "answer", onsubmit }, box, enter, mayAwaitEnd && context.language === "python" && end);
}
