// An editor with its draft, its buttons and its console: all that a lesson's cell and an exercise share.

import { button, el, fill } from "../dom";
import { Draft, type DraftSetup } from "../saving/draft";
import { DraftStatus } from "./draft-status";
import { earlierDrafts } from "./earlier-drafts";
import { type Editor, openEditor, succeeds } from "./editor";
import { Runner } from "./runner";
import type { Language } from "./types";

export interface BenchOptions {
  language: Language;
  draft: DraftSetup;
  /** An exercise's Test button, which then outranks Run. */
  mainButton?: HTMLElement;
}

export interface Bench {
  editor: Editor;
  clearConsole(): void;
}

const TITLES: Record<Language, string> = { python: "Python", blocks: "Blocks" };
const UNOPENED = "Your saved program could not be opened, so here is the one you started with.";

/** Fills `element`. Gives null, and says so there, when the editor could not be fetched. */
export async function mountBench(element: HTMLElement, options: BenchOptions): Promise<Bench | null> {
  const { language } = options;
  const { path, starter } = options.draft;
  const draft = new Draft(options.draft);
  const status = new DraftStatus(draft, language);
  const head = el("div", { class: "bench-head" }, el("span", { class: "eyebrow" }, TITLES[language]), status.badge);
  // Holding the editor's place keeps the page from jumping when it arrives.
  const standIn = language === "python" ? el("pre", {}, `${draft.source}\n`) : el("div", { class: "blocks-area" });
  const host = el("div", { class: `editor ${language}` }, standIn);
  const buttons = el("div", { class: "bench-buttons" });
  const panel = el("div", { class: "console", "aria-live": "polite" });
  element.classList.add("bench");
  fill(element, head, host, buttons, status.notice, panel);

  const onRun = (): Promise<void> => runner.start(false);
  const watchers = new Map<Element, (source: string) => void>();
  const changed = (source: string): void => {
    for (const [view, listener] of watchers) {
      if (view.isConnected) listener(source);
      else watchers.delete(view);
    }
  };
  const onEdit = (source: string): void => {
    draft.edited(source);
    runner.edited();
    changed(source);
  };
  const opened = await openEditor(language, host, { onEdit, onRun }).catch(() => null);
  if (!opened) {
    fill(panel, el("p", { class: "notice warn" }, "The editor did not load. Check the Wi-Fi, then reload the page."));
    return null;
  }
  const editor: Editor = {
    ...opened,
    replace: (source) => draft.replacing(() => opened.replace(source)),
    watch: (view, listener) => watchers.set(view, listener),
  };
  const runner = new Runner(language, editor, panel, () => step.focus());
  const step = button("Step through", () => runner.start(true));

  const load = (source: string): boolean => {
    const isShown = succeeds(() => editor.load(source));
    if (!isShown) {
      editor.load(starter);
      runner.tell("warn", UNOPENED);
    }
    return isShown;
  };
  const putIn = (source: string, news: string): void => {
    if (succeeds(() => editor.replace(source))) runner.tell("info", news);
    else runner.tell("warn", "The editor can't show that program.");
  };
  const reopen = (source: string): void => {
    putIn(source, "This is an earlier draft. Undo brings back the code you had.");
    element.scrollIntoView({ block: "nearest" });
  };
  element.append(earlierDrafts(path, language, reopen));

  load(draft.source);
  draft.listen({
    stateChanged: (state) => status.show(state),
    textChanged(source) {
      if (load(source)) runner.tell("info", "The editor has caught up with your saved code.");
      changed(editor.source());
    },
  });
  // A computer that was left awake gets no other sign that its owner is back.
  host.addEventListener("focusin", (event) => !host.contains(event.relatedTarget as Node) && draft.catchUp());

  const reset = (): void => putIn(starter, "Back to the start. Undo brings your changes back.");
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
