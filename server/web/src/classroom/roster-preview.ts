// Draws how the server understood a class list.

import { type Child, el } from "../dom";

export interface Preview {
  heading_row: number;
  columns: { letters: string; holds: string }[];
  rows: { number: number; cells: string[] }[];
  doubt: string | null;
  problem: string | null;
  students: { name: string; new: boolean }[];
  skipped: { number: number; text: string; reason: string }[];
}

const SKIPPED_SHOWN = 50;

export function studentList({ students, skipped }: Preview): Child[] {
  const names = students.map((student) => student.name);
  const listed = students.map((student, index) =>
    el(
      "li",
      {},
      el("bdi", {}, student.name),
      " ",
      !student.new && el("span", { class: "badge" }, "Already in the class"),
      student.new && names.indexOf(student.name) < index && el("span", { class: "badge warn" }, "Same name again"),
    ),
  );
  const leftOut = skipped
    .slice(0, SKIPPED_SHOWN)
    .map((row) => el("li", {}, `Row ${row.number}${row.text && `, “${row.text}”`}: ${row.reason}`));
  if (skipped.length > SKIPPED_SHOWN) leftOut.push(el("li", {}, `and ${skipped.length - SKIPPED_SHOWN} more`));
  return [
    el("ol", { class: "name-list", "aria-label": "Students on the list" }, ...listed),
    skipped.length > 0 &&
      el("div", { class: "muted small" }, el("strong", {}, "Left out"), el("ul", { class: "plain" }, ...leftOut)),
  ];
}

/** The top of the table under a menu for each column. A choice changes `preview`, then calls `changed`. */
export function columnChooser(preview: Preview, roles: HTMLTemplateElement, changed: () => unknown): Child[] {
  const menus = preview.columns.map((column) => {
    const menu = el("select", { id: `column-${column.letters}` }, roles.content.cloneNode(true));
    menu.value = column.holds;
    menu.addEventListener("change", () => {
      column.holds = menu.value;
      changed();
    });
    return el("th", { scope: "col" }, el("label", { class: "field" }, `Column ${column.letters}`, menu));
  });
  const rows = preview.rows.map((row) =>
    el(
      "tr",
      { class: row.number <= preview.heading_row && "heading" },
      el("th", { scope: "row" }, row.number),
      ...row.cells.map((cell) => el("td", {}, cell)),
    ),
  );

  const headings = el(
    "select",
    { id: "heading-row" },
    el("option", { value: 0 }, "There are none"),
    ...preview.rows.map((row) => el("option", { value: row.number }, `Row ${row.number}`)),
  );
  headings.value = String(preview.heading_row);
  headings.addEventListener("change", () => {
    preview.heading_row = Number(headings.value);
    changed();
  });

  const head = el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Row"), ...menus));
  return [
    el("label", { class: "choice" }, "Headings", headings),
    el(
      "div",
      { class: "table-scroll", tabindex: 0, role: "region", "aria-label": "The top of the list" },
      el("table", { class: "roster-table" }, head, el("tbody", {}, ...rows)),
    ),
  ];
}
