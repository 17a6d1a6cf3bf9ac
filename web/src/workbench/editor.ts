// What all the editors have in common: those for code, and the forms of puzzles and questions.
// Each is fetched only when a page opens it.

import type { Explanation, Language, Presentation, Report } from "../api-types";

/** A line of code, a block, or a cell of a trace table. */
export type SourceLocation = Pick<Explanation, "line" | "block"> & Pick<Report, "wrong_cell">;

const QUESTIONS = ["predict", "trace", "short", "choice", "written"] as const;
export type Question = (typeof QUESTIONS)[number];

export const isQuestion = (kind: string | undefined): kind is Question => QUESTIONS.some((it) => it === kind);

/** `error` is where something went wrong, and `current` is the stepper's position. */
export type Mark = "error" | "current";

/** Blockly cannot open every program that the API accepts, so `load` and `replace` may throw. */
export interface BaseEditor {
  source(): string;
  /** Loads a program and clears the undo history, without counting as an edit. Throws if it cannot be shown. */
  load(source: string): void;
  /** Swaps the whole program, as one step that `undo` takes back. Throws if the source cannot be shown. */
  replace(source: string): void;
  undo(): void;
  redo(): void;
  /** Moves the editor's one mark, or clears it. An edit clears it too. */
  mark(where: SourceLocation | null, kind?: Mark): void;
  /** Scrolls to a line or a block. */
  goTo(where: SourceLocation): void;
  /** Only a text editor has a caret. */
  caret?: { offset(): number; moveTo(offset: number): void };
}

export interface Editor extends BaseEditor {
  /** Calls `listener` now and whenever the program changes, for as long as `view` is in the page. */
  watch(view: Element, listener: (source: string) => void): void;
}

export interface EditorOptions {
  onEdit(source: string): void;
  onRun(): void;
  /** What a puzzle or a question is built from. */
  shown?: Presentation | undefined;
  /** For an author's file, in place of a student's program. */
  file?: { label: string; isPlain: boolean; isReadOnly: boolean } | undefined;
}

/** The editor is empty until its first `load`. */
export async function openEditor(language: Language, host: HTMLElement, options: EditorOptions): Promise<Editor> {
  const create = await load(language, options.shown);
  const watchers = new Map<Element, (source: string) => void>();
  const notify = (source: string): void => {
    for (const [view, listener] of watchers) {
      if (view.isConnected) listener(source);
      else watchers.delete(view);
    }
  };
  const onEdit = (source: string): void => {
    options.onEdit(source);
    notify(source);
  };
  host.replaceChildren();
  const editor = create(host, { ...options, onEdit });
  const loadSource = (source: string): void => {
    editor.load(source);
    notify(editor.source());
  };
  const watch: Editor["watch"] = (view, listener) => {
    listener(editor.source());
    watchers.set(view, listener);
  };
  return { ...editor, load: loadSource, watch };
}

async function load(
  language: Language,
  shown?: Presentation,
): Promise<(host: HTMLElement, options: EditorOptions) => BaseEditor> {
  const form = isQuestion(shown?.kind) ? shown.kind : language;
  if (form === "blocks") return (await import("./blocks/editor")).create;
  if (form === "python" || form === "sql" || !shown) {
    const { create } = await import("./python/editor");
    const file = form === "sql" ? { label: "SQL", isPlain: true, isReadOnly: false } : undefined;
    return (host, options) => create(host, { file, ...options });
  }
  const forms = {
    predict: async () => (await import("./answers/reading")).predict,
    trace: async () => (await import("./answers/reading")).trace,
    short: async () => (await import("./answers/typed")).short,
    choice: async () => (await import("./answers/typed")).choice,
    written: async () => (await import("./answers/typed")).written,
    parsons: async () => (await import("./answers/parsons")).parsons,
    blanks: async () => (await import("./answers/blanks")).blanks,
  };
  const create = await forms[form]();
  return (host, options) => create(host, shown, options);
}

/** The classes of the element that holds an editor. SQL is typed in the Python editor. */
export function editorClass(language: Language, shown?: Presentation): string {
  return isQuestion(shown?.kind) ? "editor" : `editor ${language === "sql" ? "python" : language}`;
}
