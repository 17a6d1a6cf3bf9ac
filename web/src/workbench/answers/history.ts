// Gives a simple answer form what every editor has: loading, replacing, undo and redo.

import type { BaseEditor, EditorOptions } from "../editor";

export interface Form extends Partial<Pick<BaseEditor, "mark" | "goTo">> {
  /** The answer as it is sent. It is empty while nothing is filled in. */
  read(): string;
  /** Throws if the source is no answer to this form. */
  show(source: string): void;
}

/** Changes that follow each other this quickly are undone together, if both are typing. */
const TYPING_MS = 800;

/** `build` gets the function to call after each change that the student makes. */
export function withHistory(
  options: EditorOptions,
  build: (changed: (isTyping?: boolean) => void) => Form,
): BaseEditor {
  let [past, future, now, typedAt]: [string[], string[], string, number] = [[], [], "", 0];
  const form = build(changed);

  function changed(isTyping = false): void {
    const source = form.read();
    if (source === now) return;
    if (!isTyping || Date.now() - typedAt > TYPING_MS) past.push(now);
    [future, typedAt] = [[], isTyping ? Date.now() : 0];
    settle();
  }

  function settle(): void {
    now = form.read();
    form.mark?.(null);
    options.onEdit(now);
  }

  function travel(from: string[], to: string[]): void {
    const source = from.pop();
    if (source === undefined) return;
    to.push(now);
    form.show(source);
    settle();
  }

  return {
    source: () => now,
    load(source) {
      form.show(source);
      [past, future, now] = [[], [], form.read()];
    },
    replace(source) {
      form.show(source);
      changed();
    },
    undo: () => travel(past, future),
    redo: () => travel(future, past),
    mark: (where, kind) => form.mark?.(where, kind),
    goTo: (where) => form.goTo?.(where),
  };
}

/** Reads a JSON list of texts. An empty source is an empty list. */
export function textsIn(source: string): string[] {
  const texts: unknown = JSON.parse(source || "[]");
  if (!Array.isArray(texts)) throw new TypeError("The answer is not a list.");
  return texts.map(String);
}
