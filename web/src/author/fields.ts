// The form's labelled controls.

import type { ExerciseForm } from "../api-types";
import { el, fill, VERBATIM } from "../dom";
import { CodeField, type CodeFieldOptions } from "./code-field";
import { formName } from "./field-names";
import { type KindOfForm, kindOf } from "./kinds";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

export class Fields {
  readonly spots: Spot[] = [];

  constructor(
    readonly copy: WorkingCopy,
    readonly form: ExerciseForm,
  ) {}

  get kind(): KindOfForm {
    return kindOf(this.form);
  }

  field(
    name: string,
    control: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement,
    write: (value: string) => void,
    help?: string,
  ): HTMLElement {
    const spot = new Spot(name, control);
    this.spots.push(spot);
    control.id = `field-${name}`;
    control.disabled = !this.copy.canChange;
    control.addEventListener("input", () => {
      write(control.value);
      fill(spot.remarks);
      this.copy.edited();
    });
    // One menu sets both the decimals and the tolerance.
    const caption = el("label", { for: control.id }, formName(name === "tolerance" ? "decimals" : name));
    return el("div", { class: "field" }, caption, control, help && el("small", {}, help), spot.remarks);
  }

  text(name: "title" | "summary", help?: string): HTMLElement {
    const input = el("input", { value: this.form[name], autocomplete: "off", dir: "auto" });
    return this.field(name, input, (value) => Object.assign(this.form, { [name]: value }), help);
  }

  /** A field for a comma-separated list of names. */
  list(name: "forbid" | "require" | "written" | "topics" | "watch", help: string): HTMLElement {
    const value = this.form[name]?.join(", ");
    const input = el("input", { value, ...VERBATIM });
    const write = (value: string): void => {
      this.form[name] = value.split(",").flatMap((each) => each.trim() || []);
    };
    return this.field(name, input, write, help);
  }

  /** A field for a list with one item on each line. */
  lines(name: "inputs" | "distractors", help: string): HTMLElement {
    const area = el("textarea", { rows: 2, class: "code", ...VERBATIM }, this.form[name]?.join("\n"));
    const write = (value: string): void => {
      this.form[name] = value.split("\n").filter((each) => each.trim());
    };
    return this.field(name, area, write, help);
  }

  /** An empty field leaves the number out. `usual` is what then applies. */
  number(name: "points" | "tries", usual: string, help?: string): HTMLElement {
    const input = el("input", { type: "number", min: 1, max: 1000, value: this.form[name], placeholder: usual });
    const write = (value: string): void => {
      this.form[name] = value === "" ? null : Math.round(Math.min(Math.max(Number(value), 0), 9999));
    };
    return this.field(name, input, write, help);
  }

  /** An editor for one of the exercise's files. */
  code(path: string, settings: CodeFieldOptions): HTMLElement {
    const field = new CodeField(this.copy, path, settings);
    this.spots.push(field);
    return field.element;
  }

  tick(label: string, checked: boolean, write: (isTicked: boolean) => void): HTMLElement {
    const box = el("input", { type: "checkbox", checked, disabled: !this.copy.canChange });
    box.addEventListener("change", () => {
      write(box.checked);
      this.copy.edited();
    });
    return el("label", { class: "choice" }, box, label);
  }
}

export function menu(options: Record<string, string>, chosen: string): HTMLSelectElement {
  const option = ([value, text]: [string, string]) => el("option", { value, selected: value === chosen }, text);
  return el("select", {}, ...Object.entries(options).map(option));
}
