// An editor with its draft, its buttons and its console: all that a lesson's cell, an exercise and an exam share.

import type { Language, Presentation } from "../api-types";
import { button, type Child, el, fill, notice, quietButton } from "../dom";
import { succeeds } from "../fallible";
import { Draft, type DraftSetup } from "../saving/draft";
import { DraftStatus } from "./draft-status";
import { earlierDrafts } from "./earlier-drafts";
import { type Editor, editorClass, isQuestion, openEditor } from "./editor";
import { downloadPython, fileOpener, nameIn } from "./python-file";
import { Runner } from "./runner";

export interface WorkbenchOptions {
  language: Language;
  /** What an exercise's puzzle or question is built from. */
  shown?: Presentation;
  draft: DraftSetup;
  /** What the program is called when it is downloaded, without `.py`. */
  name: string;
  /** True for a scratch pad program, which has no Reset button and is named by its first line. */
  isOwn?: boolean;
  /** The route that runs the program, if it needs given code or files. */
  runs?: string;
  onRan?(): void;
  /** An exercise's Test button, which replaces Run as the primary button. */
  mainButton?: HTMLElement | undefined;
  /** An exam has no buttons for files, and may allow no running. */
  exam?: { canRun: boolean };
}

export interface Workbench {
  editor: Editor;
  runner: Runner;
}

const TITLES: Record<Language, string> = {
  python: "Python",
  blocks: "Blocks",
  parsons: "Puzzle",
  blanks: "Python",
  sql: "SQL",
};

/** Builds the workbench in `element`. If the editor cannot be fetched, shows a notice and returns null. */
export async function mountWorkbench(element: HTMLElement, options: WorkbenchOptions): Promise<Workbench | null> {
  const { language, shown, mainButton, exam } = options;
  const isCode = !isQuestion(shown?.kind);
  const canRun = isCode && (exam?.canRun ?? true);
  const { starter } = options.draft;
  const draft = new Draft(options.draft);
  const status = new DraftStatus(draft, language, isCode ? "program" : "answer");
  const title = el("span", { class: "eyebrow" }, isCode ? TITLES[language] : "Question");
  const head = el("div", { class: "bench-head no-print" }, title, status.badge);
  const host = el("div", { class: editorClass(language, shown) }, isCode && placeholder(language, draft.source));
  const buttons = el("div", { class: "row tight bench-buttons no-print" });
  const panel = el("div", { class: "console stack tight", "aria-live": "polite" });
  element.classList.add("bench");
  fill(element, head, host, buttons, status.notice, panel);

  const onRun = (): unknown => (canRun ? runner.start(false) : mainButton?.click());
  const onEdit = (source: string): void => {
    draft.edited(source);
    runner.edited();
  };
  const opened = await openEditor(language, host, { onEdit, onRun, shown }).catch(() => null);
  if (!opened) {
    fill(panel, notice("warn", "The editor did not load. Check the Wi-Fi, then reload the page."));
    return null;
  }
  const editor: Editor = { ...opened, replace: (source) => draft.replacing(() => opened.replace(source)) };
  const runner = new Runner(language, options.runs ?? "/runs", editor, panel, options.onRan);

  /** Falls back to the starter, and gives false, if the editor cannot show `source`. */
  function load(source: string): boolean {
    if (succeeds(() => editor.load(source))) return true;
    editor.load(starter);
    runner.tell("warn", "Your saved program could not be opened, so here is the one you started with.");
    return false;
  }

  function replace(source: string, message: string): void {
    if (succeeds(() => editor.replace(source))) runner.tell("info", message);
    else runner.tell("warn", "The editor can't show that program.");
  }

  load(draft.source);
  draft.listen({
    stateChanged: (state) => status.show(state),
    textChanged: (source) =>
      load(source) &&
      runner.tell(
        "info",
        isCode ? "The editor has caught up with your saved code." : "This is your latest saved answer.",
      ),
  });
  // On a computer that was left awake, focusing the editor is the only sign that the student is back.
  host.addEventListener("focusin", (event) => !host.contains(event.relatedTarget as Node) && draft.catchUp());
  const reset = quietButton("Reset", () => replace(starter, "Back to the start. Undo brings your changes back."));
  const tools = [quietButton("Undo", editor.undo), quietButton("Redo", editor.redo), !options.isOwn && reset];
  head.append(el("div", { class: "tools" }, ...tools));
  fill(
    buttons,
    canRun && button("Run", onRun, { class: mainButton ? "button run" : "button run primary" }),
    canRun && language !== "sql" && runner.stepButton,
    language === "blocks" && button("Show as Python", () => runner.showAsPython()),
    mainButton,
  );
  const reopen = (source: string): void => {
    replace(source, "This is an earlier draft. Undo brings back the code you had.");
    element.scrollIntoView({ block: "nearest" });
  };
  const openFile = (source: string, name: string): void =>
    replace(source, `This is ${name}. Undo brings back the code you had.`);
  const save = async (): Promise<void> => {
    const source = language === "python" ? editor.source() : await runner.showAsPython();
    if (source !== null) downloadPython(source, (options.isOwn && nameIn(source)) || options.name);
  };
  const opener = language === "python" ? fileOpener(openFile, (message) => runner.tell("warn", message)) : [];
  const hasFile = isCode && !exam && (language === "python" || language === "blocks");
  const files = hasFile && el("div", { class: "file-buttons" }, ...opener, quietButton("Download", save));
  const drafts = earlierDrafts(options.draft.path, language, reopen);
  element.append(el("div", { class: "row bench-foot no-print" }, drafts, files));
  return { editor, runner };
}

/** Takes up the editor's room, so that the page does not jump when the editor has loaded. */
function placeholder(language: Language, source: string): Child {
  if (language === "blocks") return el("div", { class: "blocks-area is-waiting" });
  return (language === "python" || language === "sql") && el("pre", {}, `${source}\n`);
}
