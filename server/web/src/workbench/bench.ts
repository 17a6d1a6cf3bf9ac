// An editor with its buttons and its console: all that a lesson's cell and an exercise share.

import { button, type Child, el, fill } from "../dom";
import { type Editor, openEditor } from "./editor";
import { Runner } from "./runner";
import type { Language } from "./types";

export interface BenchOptions {
  language: Language;
  /** What Reset goes back to. */
  starter: string;
  source: string;
  onEdit(source: string): void;
  /** An exercise's Test button, which then outranks Run. */
  mainButton?: HTMLElement;
  /** Shown above the editor, beside the language. */
  status?: HTMLElement;
}

export interface Bench {
  editor: Editor;
  clearConsole(): void;
}

const TITLES: Record<Language, string> = { python: "Python", blocks: "Blocks" };

/** Fills `element`. Gives null, and says so there, when the editor could not be fetched. */
export async function mountBench(element: HTMLElement, options: BenchOptions): Promise<Bench | null> {
  const { language, starter } = options;
  const head = el("div", { class: "bench-head" }, el("span", { class: "eyebrow" }, TITLES[language]), options.status);
  // Holding the editor's place keeps the page from jumping when it arrives.
  const standIn = language === "python" ? el("pre", {}, `${options.source}\n`) : el("div", { class: "blocks-area" });
  const host = el("div", { class: `editor ${language}` }, standIn);
  const buttons = el("div", { class: "bench-buttons" });
  const panel = el("div", { class: "console", "aria-live": "polite" });
  element.classList.add("bench");
  fill(element, head, host, buttons, panel);

  const say = (tone: string, ...words: Child[]): void => fill(panel, el("p", { class: `notice ${tone}` }, ...words));
  const onRun = (): Promise<void> => runner.start(false);
  const onEdit = (source: string): void => {
    runner.edited();
    options.onEdit(source);
  };
  const open = (source: string): Promise<Editor | null> =>
    openEditor(language, host, { source, onEdit, onRun }).catch(() => null);

  const asSaved = await open(options.source);
  const editor = asSaved ?? (await open(starter));
  if (!editor) {
    say("warn", "The editor did not load. Check the Wi-Fi, then reload the page.");
    return null;
  }
  if (!asSaved) say("warn", "Your saved program could not be opened, so here is the one you started with.");

  const runner = new Runner(language, editor, panel, () => step.focus());
  const step = button("Step through", () => runner.start(true));
  const reset = (): void => {
    editor.replace(starter);
    runner.clear();
    say("info", "Back to the start. Undo brings your changes back.");
  };
  const tool = (label: string, use: () => void): HTMLElement => button(label, use, { class: "button quiet small" });
  head.append(
    el("div", { class: "tools" }, tool("Undo", editor.undo), tool("Redo", editor.redo), tool("Reset", reset)),
  );
  fill(
    buttons,
    button("Run", onRun, { class: options.mainButton ? "button run" : "button run primary" }),
    step,
    language === "blocks" && button("Show as Python", () => runner.showAsPython()),
    options.mainButton,
  );
  return { editor, clearConsole: () => runner.clear() };
}
