// What the Python editor and the blocks editor have in common. Each is fetched only when a page opens it.

import type { Language, Spot } from "./types";

/** `blame` is where something went wrong, and `current` is where the stepper stands. */
export type Mark = "blame" | "current";

export interface Editor {
  source(): string;
  /** Swaps the whole program, as one step that `undo` takes back. Throws if the source cannot be shown. */
  replace(source: string): void;
  undo(): void;
  redo(): void;
  /** Moves the editor's one mark, or clears it. An edit clears it too. */
  mark(spot: Spot | null, kind?: Mark): void;
  /** Takes the student to a spot. */
  goTo(spot: Spot): void;
}

export interface EditorOptions {
  source: string;
  onEdit(source: string): void;
  onRun(): void;
}

export async function openEditor(language: Language, host: HTMLElement, options: EditorOptions): Promise<Editor> {
  const { create } = await (language === "blocks" ? import("./blocks/editor") : import("./python/editor"));
  host.replaceChildren();
  return create(host, options);
}
