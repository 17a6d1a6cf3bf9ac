// Questions about a program that is shown: what it prints, and the values that its variables take.

import type { Presentation } from "../../api-types";
import { el, scrolling, smallPrint, table, VERBATIM } from "../../dom";
import type { BaseEditor, EditorOptions } from "../editor";
import { create } from "../python/editor";
import { withHistory } from "./history";
import { textBox } from "./typed";

const FIRST_ROWS = 4;
const PLAIN = { ...VERBATIM, autocorrect: "off" };

/** Shows the program, on which the stepper can mark lines. */
function showProgram(host: HTMLElement, { program, inputs }: Presentation): BaseEditor {
  const box = host.appendChild(el("div", { class: "editor python shown-program" }));
  const file = { label: "The program", isPlain: false, isReadOnly: true };
  const view = create(box, { onEdit: () => {}, onRun: () => {}, file });
  view.load(program?.trimEnd() ?? "");
  const typed = inputs.flatMap((line) => [", then ", el("code", {}, line)]).slice(1);
  if (inputs.length) host.append(el("p", { class: "answer-part" }, "The user types ", ...typed, "."));
  return view;
}

export function predict(host: HTMLElement, shown: Presentation, options: EditorOptions): BaseEditor {
  const program = showProgram(host, shown);
  const box = el("textarea", { ...PLAIN, class: "code", rows: 5 });
  return withHistory(options, (changed) => ({ ...textBox(host, "What it prints", box, changed), mark: program.mark }));
}

export function trace(host: HTMLElement, shown: Presentation, options: EditorOptions): BaseEditor {
  const [program, names] = [showProgram(host, shown), shown.watch ?? []];
  const grid = table(
    names.map((name) => el("th", { scope: "col" }, el("code", {}, name))),
    [],
    "trace-table",
  );
  const help =
    "Write each new value lower down in its column. Where a variable stays the same, leave its cell empty or write it again.";
  host.append(el("div", { class: "answer-part stack tight" }, smallPrint(help), scrolling("Trace table", grid)));
  const rows: HTMLInputElement[][] = [];

  return withHistory(options, (changed) => {
    function addRow(): void {
      const at = rows.length;
      const cell = (name: string, column: number): HTMLInputElement => {
        const oninput = (): void => {
          if (at === rows.length - 1) addRow();
          changed(true);
        };
        const onkeydown = (event: KeyboardEvent): void => {
          const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
          if (!step) return;
          event.preventDefault();
          rows[at + step]?.[column]?.focus();
        };
        return el("input", { ...PLAIN, class: "code", "aria-label": `${name}, row ${at + 1}`, oninput, onkeydown });
      };
      const cells = names.map(cell);
      rows.push(cells);
      grid.querySelector("tbody")?.append(el("tr", {}, ...cells.map((it) => el("td", {}, it))));
    }
    const column = (index: number): string[] => {
      const texts = rows.map((row) => row[index]?.value ?? "");
      while (texts.at(-1) === "") texts.pop();
      return texts;
    };
    return {
      read() {
        const columns = names.map((name, index) => [name, column(index)] as const);
        return columns.some(([, texts]) => texts.length) ? JSON.stringify(Object.fromEntries(columns)) : "";
      },
      show(source) {
        const given = new Map<string, string[]>(Object.entries(JSON.parse(source || "{}")));
        const columns = names.map((name) => given.get(name) ?? []);
        while (rows.length < Math.max(FIRST_ROWS, ...columns.map((it) => it.length + 1))) addRow();
        for (const [at, row] of rows.entries())
          for (const [index, cell] of row.entries()) cell.value = columns[index]?.[at] ?? "";
      },
      mark(where, kind) {
        program.mark(where, kind);
        const wrong = where?.wrong_cell && rows[where.wrong_cell.row]?.[names.indexOf(where.wrong_cell.name)];
        for (const cell of rows.flat()) cell.setAttribute("aria-invalid", String(cell === wrong));
      },
    };
  });
}
