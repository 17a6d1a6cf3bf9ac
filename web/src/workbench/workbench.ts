// An editor with its draft, its buttons and its console: all that a lesson's cell and an exercise share.

import type { Language } from "../api-types";
import { button, el, fill } from "../dom";
import { Draft, type DraftSetup } from "../saving/draft";
import { DraftStatus } from "./draft-status";
import { earlierDrafts } from "./earlier-drafts";
import { type Editor, openEditor, succeeds } from "./editor";
import { fileButtons, nameIn } from "./python-file";
import { Runner } from "./runner";

export interface WorkbenchOptions {
  language: Language;
  draft: DraftSetup;
  /** What the program is called when it is downloaded, without `.py`. */
  name: string;
  /** True for a scratch pad program, which has no Reset button and is named by its first line. */
  isOwn?: boolean;
  /** The route that runs the program, if it needs given code or files. */
  runs?: string;
  onRan?(): void;
  /** An exercise's Test button, which replaces Run as the primary button. */
  mainButton?: HTMLElement;
}

const TITLES: Record<Language, string> = { python: "Python", blocks: "Blocks" };

/** Builds the workbench in `element`. If the editor cannot be fetched, shows a notice and returns null. */
export async function mountWorkbench(element: HTMLElement, options: WorkbenchOptions): Promise<Workbench | null> {
  const { language, mainButton } = options;
  const draft = new Draft(options.draft);
  const status = new DraftStatus(draft, language);
  const head = el("div", { class: "bench-head" }, el("span", { class: "eyebrow" }, TITLES[language]), status.badge);
  const host = el("div", { class: `editor ${language}` }, placeholder(language, draft.source));
  const buttons = el("div", { class: "bench-buttons" });
  const panel = el("div", { class: "console", "aria-live": "polite" });
  element.classList.add("bench");
  fill(element, head, host, buttons, status.notice, panel);

  const watchers = new Watchers();
  const onRun = (): Promise<void> => runner.start(false);
  const onEdit = (source: string): void => {
    draft.edited(source);
    runner.edited();
    watchers.notify(source);
  };
  const opened = await openEditor(language, host, { onEdit, onRun }).catch(() => null);
  if (!opened) {
    fill(panel, el("p", { class: "notice warn" }, "The editor did not load. Check the Wi-Fi, then reload the page."));
    return null;
  }
  const editor: Editor = {
    ...opened,
    replace: (source) => draft.replacing(() => opened.replace(source)),
    watch: (view, listener) => watchers.add(view, listener),
  };
  const runner = new Runner(language, options.runs ?? "/runs", editor, panel, () => step.focus(), options.onRan);
  const step = button("Step through", () => runner.start(true));
  const workbench = new Workbench(editor, runner, options.draft.starter);

  workbench.follow(draft, status, watchers);
  // On a computer that was left awake, focusing the editor is the only sign that the student is back.
  host.addEventListener("focusin", (event) => !host.contains(event.relatedTarget as Node) && draft.catchUp());
  head.append(workbench.tools(!options.isOwn));
  fill(
    buttons,
    button("Run", onRun, { class: mainButton ? "button run" : "button run primary" }),
    step,
    language === "blocks" && button("Show as Python", () => runner.showAsPython()),
    mainButton,
  );
  const reopen = (source: string): void => {
    workbench.replace(source, "This is an earlier draft. Undo brings back the code you had.");
    element.scrollIntoView({ block: "nearest" });
  };
  const openFile = (source: string, name: string): void =>
    workbench.replace(source, `This is ${name}. Undo brings back the code you had.`);
  const files = fileButtons({
    name: (source) => (options.isOwn && nameIn(source)) || options.name,
    python: async () => (language === "python" ? editor.source() : runner.showAsPython()),
    open: language === "python" ? openFile : null,
    refuse: (message) => runner.tell("warn", message),
  });
  element.append(el("div", { class: "bench-foot" }, earlierDrafts(options.draft.path, language, reopen), files));
  return workbench;
}

/** Takes up the editor's room, so that the page does not jump when the editor has loaded. */
function placeholder(language: Language, source: string): HTMLElement {
  return language === "python" ? el("pre", {}, `${source}\n`) : el("div", { class: "blocks-area is-waiting" });
}

export class Workbench {
  constructor(
    readonly editor: Editor,
    readonly runner: Runner,
    private readonly starter: string,
  ) {}

  /** Shows the draft, now and whenever it changes in another tab or on the server. */
  follow(draft: Draft, status: DraftStatus, watchers: Watchers): void {
    this.load(draft.source);
    draft.listen({
      stateChanged: (state) => status.show(state),
      textChanged: (source) => {
        if (this.load(source)) this.runner.tell("info", "The editor has caught up with your saved code.");
        watchers.notify(this.editor.source());
      },
    });
  }

  replace(source: string, message: string): void {
    if (succeeds(() => this.editor.replace(source))) this.runner.tell("info", message);
    else this.runner.tell("warn", "The editor can't show that program.");
  }

  tools(canReset: boolean): HTMLElement {
    const { undo, redo } = this.editor;
    const reset = (): void => this.replace(this.starter, "Back to the start. Undo brings your changes back.");
    const tool = (label: string, use: () => void): HTMLElement => button(label, use, { class: "button quiet small" });
    return el("div", { class: "tools" }, tool("Undo", undo), tool("Redo", redo), canReset && tool("Reset", reset));
  }

  /** Falls back to the starter, and gives false, if the editor cannot show `source`. */
  private load(source: string): boolean {
    if (succeeds(() => this.editor.load(source))) return true;
    this.editor.load(this.starter);
    this.runner.tell("warn", "Your saved program could not be opened, so here is the one you started with.");
    return false;
  }
}

/** The listeners of `Editor.watch`. Each is dropped once its element has left the page. */
export class Watchers {
  private readonly listeners = new Map<Element, (source: string) => void>();

  add(view: Element, listener: (source: string) => void): void {
    this.listeners.set(view, listener);
  }

  notify(source: string): void {
    for (const [view, listener] of this.listeners) {
      if (view.isConnected) listener(source);
      else this.listeners.delete(view);
    }
  }
}
