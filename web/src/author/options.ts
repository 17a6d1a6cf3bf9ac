// The form's less common fields: the summary, hints, rules, how answers are compared, and data files.

import type { ExerciseForm } from "../api-types";
import { button, type Child, el, fill } from "../dom";
import { picker, upload, useEach } from "./uploads";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

const DATA = "files/";
const ANSWERS = {
  "": "All that it prints",
  "last-line": "Its last line",
  "last-number": "The last number in its last line",
};

/** Makes the form's labelled controls, and collects their spots. */
export class Fields {
  readonly spots: Spot[] = [];

  constructor(
    readonly copy: WorkingCopy,
    readonly form: ExerciseForm,
  ) {}

  field<Control extends HTMLInputElement | HTMLSelectElement>(
    name: string,
    label: string,
    control: Control,
    write: (control: Control) => void,
    help?: string,
  ): HTMLElement {
    const spot = new Spot(name, control);
    this.spots.push(spot);
    control.id = `field-${name}`;
    control.disabled = !this.copy.canChange;
    control.addEventListener("input", () => {
      write(control);
      fill(spot.remarks);
      this.copy.edited();
    });
    return el(
      "div",
      { class: "field" },
      el("label", { for: control.id }, label),
      control,
      help && el("small", {}, help),
      spot.remarks,
    );
  }

  text(name: "title" | "summary", label: string, help?: string): HTMLElement {
    const input = el("input", { value: this.form[name], autocomplete: "off" });
    return this.field(name, label, input, ({ value }) => Object.assign(this.form, { [name]: value }), help);
  }
}

export function menu(options: Record<string, string>, chosen: string): HTMLSelectElement {
  return el(
    "select",
    {},
    ...Object.entries(options).map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
  );
}

export function options(fields: Fields): Child[] {
  return [
    fields.text("summary", "Summary", "A line for the students' home page."),
    hints(fields),
    fields.form.language !== "blocks" && rules(fields),
    fields.form.kind !== "game" && fields.form.answer !== "drawing" && comparing(fields),
    fields.form.language !== "blocks" && data(fields.copy),
  ];
}

function rules(fields: Fields): HTMLElement {
  const rule = (name: "forbid" | "require", label: string, help: string): HTMLElement => {
    const input = el("input", {
      value: fields.form[name].join(", "),
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    const write = ({ value }: HTMLInputElement): void => {
      fields.form[name] = value.split(",").flatMap((each) => each.trim() || []);
    };
    return fields.field(name, label, input, write, help);
  };
  return el(
    "div",
    { class: "columns" },
    rule("forbid", "Students may not use", "With commas between: sorted, while, import math"),
    rule("require", "Students must use", "Such as: for, recursion"),
  );
}

function comparing(fields: Fields): HTMLElement {
  const { form } = fields;
  const strictness = {
    "": "Exactly",
    case: "Whatever its capitals",
    spacing: "Whatever its spacing",
    "case,spacing": "Whatever its capitals and spacing",
  };
  const tolerance = el("input", {
    type: "number",
    step: "any",
    min: 0,
    max: 1,
    value: form.tolerance,
    placeholder: "Not at all",
  });
  return el(
    "div",
    { class: "row top" },
    form.kind === "program" &&
      fields.field("answer", "What counts", menu(ANSWERS, form.answer), ({ value }) =>
        Object.assign(form, { answer: value }),
      ),
    fields.field("ignore", "Text has to match", menu(strictness, [...form.ignore].sort().join()), ({ value }) =>
      Object.assign(form, { ignore: value.split(",").filter(Boolean) }),
    ),
    fields.field("tolerance", "A number may be off by", tolerance, ({ value }) =>
      Object.assign(form, { tolerance: value === "" ? null : Number(value) }),
    ),
  );
}

function hints({ copy, form, spots }: Fields): HTMLElement {
  const list = el("div", { class: "stack tight" });
  const spot = new Spot("hints", list);
  spots.push(spot);
  const write = (): void => {
    form.hints = [...list.querySelectorAll("textarea")].map((area) => area.value).filter((text) => text.trim());
    copy.edited();
  };
  const add = (text: string): HTMLElement => {
    const label = `Hint ${list.children.length + 1}`;
    return list.appendChild(
      el("textarea", { rows: 2, "aria-label": label, readonly: !copy.canChange, oninput: write }, text),
    );
  };
  for (const hint of form.hints) add(hint);
  return el(
    "div",
    { class: "field" },
    el("h3", {}, "Hints"),
    el("small", {}, "Students open them one at a time. To remove one, empty it."),
    list,
    copy.canChange && button("Add a hint", () => add("").focus(), { class: "button small" }),
    spot.remarks,
  );
}

function data(copy: WorkingCopy): HTMLElement {
  const [names, problems] = [el("div", { class: "row" }), el("div", { class: "field-remarks" })];
  const list = (): void => {
    const paths = copy.paths.filter((path) => path.startsWith(DATA));
    fill(names, ...paths.map((path) => el("code", {}, path.slice(DATA.length))));
  };
  list();
  const add = (files: File[]): Promise<void> =>
    useEach(files, problems, (file) => upload(copy, DATA + file.name, file).then(list));
  return el(
    "div",
    { class: "field" },
    el("h3", {}, "Files that students' code can open"),
    el("small", {}, "Students can read them too. Change or delete them under Files."),
    names,
    copy.canChange && picker("Add a data file", add),
    problems,
  );
}
