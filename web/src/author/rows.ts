// The form's small tables: values, options and the rubric.

import type { Choice, Criterion, FormValue } from "../api-types";
import { el, fill, quietButton, smallButton, VERBATIM } from "../dom";
import { formName } from "./field-names";
import type { Fields } from "./fields";
import { Spot } from "./view";

interface Column<Row> {
  key: keyof Row;
  label: string;
  attributes?: Record<string, string | number>;
}

interface RowsOptions<Row> {
  name: "values" | "options" | "rubric";
  help: string;
  /** Begins each control's label, as in "Option 2". */
  noun: string;
  add: string;
  columns: Column<Row>[];
  blank: Row;
  /** How many rows are shown at least. */
  least: number;
}

export function values(fields: Fields): HTMLElement {
  return rows<FormValue>(fields, {
    name: "values",
    help: "Give a name, such as n, and Python that draws it. Then write {{n}} in the task, the code or the options.",
    noun: "Value",
    add: "Add a value",
    columns: [
      { key: "name", label: "name", attributes: { ...VERBATIM, class: "code narrow", placeholder: "n" } },
      { key: "python", label: "Python", attributes: { ...VERBATIM, class: "code", placeholder: "randint(3, 9)" } },
    ],
    blank: { name: "", python: "" },
    least: 0,
  });
}

export function choices(fields: Fields): HTMLElement {
  return rows<Choice>(fields, {
    name: "options",
    help: "Tick each right one. Backticks mark `code`.",
    noun: "Option",
    add: "Add an option",
    columns: [
      { key: "right", label: "is right" },
      { key: "text", label: "text", attributes: { placeholder: "Option" } },
      { key: "hint", label: "hint", attributes: { placeholder: "Hint, if it is picked and wrong" } },
    ],
    blank: { right: false, text: "", hint: "" },
    least: 3,
  });
}

export function rubric(fields: Fields, help: string, least: number): HTMLElement {
  return rows<Criterion>(fields, {
    name: "rubric",
    help,
    noun: "Row",
    add: "Add a row",
    columns: [
      { key: "name", label: "what earns points", attributes: { placeholder: "Gives a reason" } },
      { key: "points", label: "points", attributes: { class: "narrow", min: 1, max: 1000 } },
    ],
    blank: { name: "", points: 1 },
    least,
  });
}

function rows<Row extends object>({ copy, form, spots }: Fields, options: RowsOptions<Row>): HTMLElement {
  const { name, noun, columns, blank } = options;
  const list = el("div", { class: "stack tight" });
  const spot = new Spot(name, list);
  spots.push(spot);
  const all = [...((form[name] ?? []) as Row[])];
  while (all.length < options.least) all.push({ ...blank });
  const edited = (): void => {
    Object.assign(form, { [name]: all });
    fill(spot.remarks);
    copy.edited();
  };

  function control(row: Row, { key, label, attributes }: Column<Row>, at: number): HTMLElement {
    const sort = typeof blank[key];
    const type = sort === "boolean" ? "checkbox" : sort === "number" ? "number" : "text";
    const input = el("input", {
      ...attributes,
      type,
      dir: "auto",
      "aria-label": `${noun} ${at + 1}: ${label}`,
      disabled: !copy.canChange,
    });
    if (type === "checkbox") input.checked = Boolean(row[key]);
    else input.value = String(row[key] ?? "");
    input.addEventListener("input", () => {
      const number = Math.round(Math.min(Math.max(Number(input.value), 0), 9999));
      Object.assign(row, { [key]: { checkbox: input.checked, number, text: input.value }[type] });
      edited();
    });
    return input;
  }

  function draw(): void {
    const line = (row: Row, at: number): HTMLElement => {
      const remove = (): void => {
        all.splice(at, 1);
        draw();
        edited();
        add.focus();
      };
      const button =
        copy.canChange && quietButton("✕", remove, { "aria-label": `Remove ${noun.toLowerCase()} ${at + 1}` });
      return el("div", { class: "form-row" }, ...columns.map((column) => control(row, column, at)), button);
    };
    fill(list, ...all.map(line));
  }

  const add = smallButton(options.add, () => {
    all.push({ ...blank });
    draw();
    list.lastElementChild?.querySelector<HTMLElement>("[type=text]")?.focus();
  });
  draw();
  const heading = [el("h2", {}, formName(name)), el("small", {}, options.help)];
  return el(
    "section",
    { class: "field", "aria-label": formName(name) },
    ...heading,
    list,
    copy.canChange && add,
    spot.remarks,
  );
}
