// The top of a class list, with a menu for what each column holds.

import type { Preview } from "../api-types";
import { type Child, el, scrolling, table } from "../dom";

/** A choice changes `preview`, then calls `changed`. */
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

  const head = [el("th", { scope: "col" }, "Row"), ...menus];
  return [
    el("label", { class: "choice" }, "Headings", headings),
    scrolling("The top of the list", table(head, rows, "roster-table"), "region"),
  ];
}
