// The result of some SQL, or a table of its database.

import type { Table } from "../api-types";
import { el, figure, scrolling, smallPrint, table } from "../dom";
import { counted } from "../format";

export function rowsView(caption: string, { columns, rows, more, marked }: Table, tone = ""): HTMLElement {
  const cell = (text: string | null): HTMLElement => el("td", {}, text ?? el("i", { class: "muted" }, "NULL"));
  const sign = (isMarked: boolean): HTMLElement =>
    el("td", {}, isMarked && el("span", { role: "img", "aria-label": "Differs" }, "▲"));
  const line = (cells: (string | null)[], at: number): HTMLElement =>
    el(
      "tr",
      { class: marked.includes(at) && "differs" },
      marked.length > 0 && sign(marked.includes(at)),
      ...cells.map(cell),
    );
  const headings = [marked.length > 0 && el("td"), ...columns.map((name) => el("th", { scope: "col" }, name))];
  const content = el(
    "div",
    { class: "stack tight" },
    columns.length > 0 && scrolling(caption, table(headings, rows.map(line), "rows")),
    rows.length === 0 && smallPrint("No rows."),
    more > 0 && smallPrint(`Not shown: ${counted(more, "row")}.`),
  );
  return figure(caption, content, `printed ${tone}`);
}
