// An editor for one file of the working copy.

import { el, fill, notice } from "../dom";
import { succeeds } from "../fallible";
import { openEditor } from "../workbench/editor";
import { formName } from "./field-names";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

export interface CodeFieldOptions {
  /** In place of the file's label on the form. */
  label?: string;
  help?: string;
  isBlocks?: boolean;
  /** Whether the file is deleted when it is emptied. */
  isOptional?: boolean;
  onEdit?(): void;
}

export class CodeField extends Spot {
  readonly element: HTMLElement;

  constructor(copy: WorkingCopy, path: string, options: CodeFieldOptions) {
    const { label = formName(path), help, isBlocks, isOptional } = options;
    const language = isBlocks ? "blocks" : "python";
    const host = el("div", { class: `editor ${language}`, inert: isBlocks && !copy.canChange });
    super(path, host);
    const onEdit = (source: string): void => {
      if (source === "" && isOptional) copy.remove(path);
      else copy.content.files[path] = source;
      fill(this.remarks);
      options.onEdit?.();
      copy.edited();
    };
    const file = { label, isPlain: !path.endsWith(".py"), isReadOnly: !copy.canChange };
    const open = async (): Promise<void> => {
      const editor = await openEditor(language, host, { onEdit, onRun: () => copy.flush(), file }).catch(() => null);
      if (editor && succeeds(() => editor.load(copy.content.files[path] ?? ""))) this.editor = editor;
      else fill(host, notice("warn", `The editor can't show ${path}. Reload the page, or look under Files.`));
    };
    this.element = this.section(label, help, el("div", { class: "bench" }, host));
    this.ready = open();
  }
}
