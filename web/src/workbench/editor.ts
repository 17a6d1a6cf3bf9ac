// What the Python editor and the blocks editor have in common. Each is fetched only when a page opens it.

import type { Explanation, Language } from "../api-types";

/** A line of Python, or a block. */
export type SourceLocation = Pick<Explanation, "line" | "block">;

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
  /** For an author's file, in place of a student's program. */
  file?: { label: string; isPlain: boolean; isReadOnly: boolean };
}

/** The editor is empty until its first `load`. */
export async function openEditor(language: Language, host: HTMLElement, options: EditorOptions): Promise<Editor> {
  const { create } = await (language === "blocks" ? import("./blocks/editor") : import("./python/editor"));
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
  const load = (source: string): void => {
    editor.load(source);
    notify(editor.source());
  };
  const watch: Editor["watch"] = (view, listener) => {
    listener(editor.source());
    watchers.set(view, listener);
  };
  return { ...editor, load, watch };
}
