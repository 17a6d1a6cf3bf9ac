// What the form and the files view have in common.

import type { ItemPreview, Remark } from "../api-types";
import { type Child, el, fill, notice } from "../dom";
import type { BaseEditor } from "../workbench/editor";
import { withCode } from "../workbench/explanation";

export interface View {
  element: HTMLElement;
  /** The fields that can show a check's remarks. */
  spots: Spot[];
  showPreview?(preview: ItemPreview): void;
  /** Opens the file that the remark is about, at its line. */
  goTo?(remark: Remark): Promise<void>;
  /** Adds a hidden test. */
  offer?(text: string): void;
}

/** Where an author is typing: in which of a spot's controls, and how far into its text. */
export interface Caret {
  spot: string;
  control: number;
  offset: number;
}

/** A field, with the remarks that are about it underneath. */
export class Spot {
  readonly remarks: HTMLElement = el("div", { class: "field-remarks" });
  editor: BaseEditor | undefined;
  /** Resolves once the field's editor, if it has one, has loaded. */
  ready: Promise<void> = Promise.resolve();

  constructor(
    /** A file's path, or a field of the form. */
    readonly name: string,
    protected readonly control: HTMLElement,
  ) {}

  /** Lays the field out under a heading of its own. */
  protected section(label: string, help: Child, ...content: Child[]): HTMLElement {
    const heading = [el("h2", {}, label), help && el("small", {}, help)];
    return el("section", { class: "field", "aria-label": label }, ...heading, ...content, this.remarks);
  }

  /** Null unless the author is in this field. */
  caret(): Caret | null {
    const active = document.activeElement as HTMLTextAreaElement;
    if (!this.control.contains(active)) return null;
    const offset = this.editor?.caret?.offset() ?? active.selectionStart ?? 0;
    return { spot: this.name, control: this.controls().indexOf(active), offset };
  }

  restore({ control, offset }: Caret): void {
    const found = this.controls()[control];
    found?.focus({ preventScroll: true });
    if (this.editor) this.editor.caret?.moveTo(offset);
    else if (typeof found?.selectionStart === "number") found.setSelectionRange(offset, offset);
  }

  private controls(): HTMLTextAreaElement[] {
    return [this.control, ...this.control.querySelectorAll("input, textarea")] as HTMLTextAreaElement[];
  }

  owns({ file, field }: Remark): boolean {
    return this.name === file || this.name === field;
  }

  show(all: Remark[]): void {
    const own = all.filter((remark) => this.owns(remark));
    const sentence = ({ file, line, message }: Remark): HTMLElement =>
      notice("bad small", file === this.name && line ? `Line ${line}: ` : null, ...withCode(message));
    fill(this.remarks, ...own.map(sentence));
    const line = own.find((remark) => remark.line)?.line;
    this.editor?.mark({ line });
  }

  goTo({ line }: Remark): void {
    this.control.closest("details")?.setAttribute("open", "");
    this.control.scrollIntoView({ block: "center" });
    if (this.editor) this.editor.goTo({ line });
    else (this.control.querySelector("textarea") ?? this.control).focus();
    if (this.control instanceof HTMLTextAreaElement && line) {
      const start = this.control.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
      this.control.setSelectionRange(start, start);
    }
  }
}
