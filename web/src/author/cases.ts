// The form's tests: each typed case, beside the result that the right answer gives for it.

import type { ExerciseForm, ExpectedResult, FormCase } from "../api-types";
import { type Child, el, fill, quietButton, smallButton, smallPrint, svgImage } from "../dom";
import { type KindOfForm, kindOf } from "./kinds";
import { Spot } from "./view";
import type { WorkingCopy } from "./working-copy";

const HIDDEN_HELP = "Students see only how many of the hidden ones pass.";

interface Row {
  area: HTMLTextAreaElement;
  result: HTMLElement;
}

export class Cases extends Spot {
  readonly element: HTMLElement;
  private readonly rows = new Map<FormCase, Row>();
  private readonly canChange: boolean;
  private readonly help = el("span");
  private readonly heading = el("span");

  constructor(
    private readonly copy: WorkingCopy,
    private readonly form: ExerciseForm,
    private readonly onTyped: () => void,
  ) {
    super("cases", el("ol", { class: "test-rows plain" }));
    this.canChange = copy.canChange && !this.kind.hasPlayer;
    for (const each of form.cases) this.addRow(each);
    // This empty row is added to `form.cases` only when the author edits the tests.
    if (!form.cases.length && !form.generators.length) this.addRow({ text: "", hidden: false, origin: null });
    const generators = form.generators.map((name) => el("code", {}, name)).flatMap((name) => [", ", name]);
    const drawn = generators.length > 0 && ["Further cases are drawn by ", ...generators.slice(1), "."];
    const heads = [this.heading, el("span", {}, "Expected")];
    this.element = this.section(
      "Tests",
      this.help,
      el("div", { class: "test-row heads eyebrow", "aria-hidden": "true" }, ...heads),
      this.control,
      drawn && smallPrint(...drawn),
      this.canChange && smallButton("Add a test", () => this.addAfterLast()),
    );
    this.relabel();
  }

  private get kind(): KindOfForm {
    return kindOf(this.form);
  }

  /** Call it when a puzzle turns out to be a function, or a program. */
  relabel(): void {
    fill(this.help, `${this.kind.help} ${HIDDEN_HELP}`);
    fill(this.heading, this.kind.heading);
    for (const { area } of this.rows.values()) {
      area.setAttribute("aria-label", this.kind.heading);
      area.placeholder = this.placeholder(this.form.function);
    }
  }

  /** Adds a hidden test, unless a test with the same text exists. */
  offer(text: string): void {
    if (this.form.cases.some((each) => each.text === text)) return;
    this.addRow({ text, hidden: true, origin: null });
    this.edited();
  }

  /** Makes the calls follow the function's new name. */
  rename(old: string, name: string): void {
    for (const [each, { area }] of this.rows) {
      if (each.text.startsWith(`${old}(`)) each.text = area.value = name + each.text.slice(old.length);
      area.placeholder = this.placeholder(name);
    }
  }

  /** Counts an empty row as a test where it can be one, since an author has nothing to type into it. */
  includeBlank(): void {
    if (this.kind.blank) this.form.cases = [...this.rows.keys()];
  }

  showResults(results: ExpectedResult[]): void {
    for (const [{ text, hidden }, { result }] of this.rows) {
      const found = results.find((each) => each.case === text && each.hidden === hidden);
      result.classList.remove("is-stale");
      result.classList.toggle("bad", Boolean(found?.problem));
      fill(result, found && shown(found));
    }
  }

  private placeholder(name: string): string {
    if (this.kind.callsFunction) return `${name || "my_function"}(…)`;
    return this.kind.blank ?? "";
  }

  private addAfterLast(): void {
    const hidden = this.form.language === "sql" || ([...this.rows.keys()].at(-1)?.hidden ?? false);
    this.addRow({ text: "", hidden, origin: null }).focus();
    this.edited();
  }

  private addRow(each: FormCase): HTMLElement {
    const { canChange } = this;
    const plain = { autocapitalize: "off", autocorrect: "off", spellcheck: "false", readonly: !canChange };
    const placeholder = this.placeholder(this.form.function);
    const area = el("textarea", { ...plain, "aria-label": this.kind.heading, placeholder });
    const tick = el("input", { type: "checkbox", checked: each.hidden, disabled: !canChange });
    const result = el("output", { class: "well", "aria-label": "Expected", "aria-live": "off" });
    const remove = quietButton("✕", () => this.remove(each, element), { "aria-label": "Remove this test" });
    const hidden = el("label", { class: "choice" }, tick, "Hidden");
    const element: HTMLElement = el("li", { class: "test-row" }, area, result, hidden, canChange && remove);
    const fit = (): void => area.setAttribute("rows", String(area.value.split("\n").length));
    area.value = each.text;
    fit();
    area.addEventListener("input", () => {
      each.text = area.value;
      result.classList.add("is-stale");
      fit();
      this.edited();
    });
    area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || !this.kind.callsFunction || !canChange) return;
      event.preventDefault();
      const next = element.nextElementSibling?.querySelector("textarea");
      if (next) next.focus();
      else if (each.text.trim()) this.addAfterLast();
    });
    tick.addEventListener("change", () => {
      each.hidden = tick.checked;
      this.edited();
    });
    this.control.append(element);
    this.rows.set(each, { area, result });
    return area;
  }

  private remove(each: FormCase, row: HTMLElement): void {
    const near = row.nextElementSibling ?? row.previousElementSibling ?? this.element;
    row.remove();
    near.querySelector("button")?.focus();
    this.rows.delete(each);
    this.edited();
  }

  private edited(): void {
    this.form.cases = [...this.rows.keys()];
    fill(this.remarks);
    this.onTyped();
    this.copy.edited();
  }
}

function shown({ expected, problem, drawing }: ExpectedResult): Child {
  if (drawing) return svgImage(drawing, "The drawing");
  return problem ?? (expected || el("span", { class: "muted" }, "Nothing"));
}
