// An editor for one file of the working copy.

import { el, fill, notice } from "../dom";
import { openEditor, succeeds } from "../workbench/editor";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

export interface CodeFieldOptions {
  label: string;
  help?: string;
  isBlocks?: boolean;
  /** Whether the file is deleted when it is emptied. */
  isOptional?: boolean;
  onEdit?(source: string): void;
}

export interface CodeField {
  element: HTMLElement;
  spot: Spot;
}

export function codeField(copy: WorkingCopy, path: string, options: CodeFieldOptions): CodeField {
  const { label, help, isBlocks, isOptional } = options;
  const language = isBlocks ? "blocks" : "python";
  const host = el("div", { class: `editor ${language}`, inert: isBlocks && !copy.canChange });
  const spot = new Spot(path, host);
  const onEdit = (source: string): void => {
    if (source === "" && isOptional) copy.remove(path);
    else copy.content.files[path] = source;
    fill(spot.remarks);
    options.onEdit?.(source);
    copy.edited();
  };
  const file = { label, isPlain: !path.endsWith(".py"), isReadOnly: !copy.canChange };
  const open = async (): Promise<void> => {
    const editor = await openEditor(language, host, { onEdit, onRun: () => copy.flush(), file }).catch(() => null);
    if (editor && succeeds(() => editor.load(copy.content.files[path] ?? ""))) spot.editor = editor;
    else fill(host, notice("warn", `The editor can't show ${path}. Reload the page, or look under Files.`));
  };
  const element = el(
    "section",
    { class: "code-field field", "aria-label": label },
    el("h2", {}, label),
    help && el("small", {}, help),
    el("div", { class: "bench" }, host),
    spot.remarks,
  );
  spot.ready = open();
  return { element, spot };
}
