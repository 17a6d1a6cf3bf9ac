// The form's labelled controls.

import type { ExerciseForm } from "../api-types";
import { el, fill, VERBATIM } from "../dom";
import { formName } from "./field-names";
import { KINDS, type KindOfForm } from "./kinds";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

export class Fields {
  readonly spots: Spot[] = [];

  constructor(
    readonly copy: WorkingCopy,
    readonly form: ExerciseForm,
  ) {}

  get kind(): KindOfForm {
    return KINDS[this.form.kind];
  }

  field(
    name: string,
    control: HTMLInputElement | HTMLSelectElement,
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
    const input = el("input", { value: this.form[name], autocomplete: "off" });
    return this.field(name, input, (value) => Object.assign(this.form, { [name]: value }), help);
  }

  /** A field for a comma-separated list of names. */
  list(name: "forbid" | "require" | "written", help: string): HTMLElement {
    const value = this.form[name]?.join(", ");
    const input = el("input", { value, ...VERBATIM });
    const write = (value: string): void => {
      this.form[name] = value.split(",").flatMap((each) => each.trim() || []);
    };
    return this.field(name, input, write, help);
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
